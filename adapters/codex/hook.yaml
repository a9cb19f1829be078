install:
  pre-tool:
    - json: .codex/hooks.json
      fragment:
        hooks:
          PreToolUse:
            - matcher: apply_patch|Bash
              hooks:
                - type: command
                  # Each failure denies. The exception is a person with no role and no stone,
                  # who is warned on each call and can go on. The built-in agents are no roles.
                  command: >-
                    stone hook <%name%> --harness <%harness%> ||
                    { [ $? = 127 ] && [ -z "$STONE_ROLE" ] && [ "$(grep '"agent_type"' | grep -vcE '"agent_type": ?"(default|explorer|worker)"')" = 0 ] || exit 2;
                    echo '{"systemMessage":"This hook needs stone on PATH to protect paths"}'; }
                  onFailure: block
  session-start:
    - json: .codex/hooks.json
      fragment:
        hooks:
          SessionStart:
            - hooks:
                - { type: command, command: stone hook <%name%> --harness <%harness%> }
  own-pre-tool:
    - json: .codex/hooks.json
      fragment:
        hooks:
          PreToolUse:
            - hooks:
                - { type: command, command: <%run%> }
  own-session-start:
    - json: .codex/hooks.json
      fragment:
        hooks:
          SessionStart:
            - hooks:
                - { type: command, command: <%run%> }

payload:
  tool: [tool_name]
  input: [tool_input]
  cwd: [cwd]
  role: [agent_type]

tools:
  apply_patch: { patch: [command] }
  Bash: { shell: [command], cwd: [workdir] }

answers:
  warning: { systemMessage: $text }
  briefing: { hookSpecificOutput: { hookEventName: SessionStart, additionalContext: $text } }
briefing_bytes: 2000
