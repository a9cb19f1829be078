install:
  pre-tool:
    - json: .claude/settings.json
      fragment:
        hooks:
          PreToolUse:
            - matcher: Edit|Write|MultiEdit|NotebookEdit|Bash
              hooks:
                - type: command
                  # Each failure denies. The exception is a person with no role and no stone,
                  # who is warned on each call and can go on. A subagent of their own is no role.
                  command: >-
                    stone hook <%name%> --harness <%harness%> ||
                    { [ $? = 127 ] && [ -z "$STONE_ROLE" ] && [ "$(grep -cE '"agent_type": ?"(<%role_pattern%>)"')" = 0 ] || <%> deny-without-stone%>;
                    echo '{"systemMessage":"<%> needs-stone%>"}'; }
                  onFailure: block
  session-start:
    - json: .claude/settings.json
      fragment:
        hooks:
          SessionStart:
            - hooks:
                - { type: command, command: stone hook <%name%> --harness <%harness%> }
  own-pre-tool:
    - json: .claude/settings.json
      fragment:
        hooks:
          PreToolUse:
            - hooks:
                - { type: command, command: <%run%> }
  own-session-start:
    - json: .claude/settings.json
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
project_variable: CLAUDE_PROJECT_DIR
also_run_by: [cursor, copilot]

tools:
  Write: { file: [file_path] }
  Edit: { file: [file_path] }
  MultiEdit: { file: [file_path] }
  NotebookEdit: { file: [notebook_path] }
  Bash: { shell: [command] }

answers:
  warning: { systemMessage: $text }
  briefing: { hookSpecificOutput: { hookEventName: SessionStart, additionalContext: $text } }
briefing_bytes: 2000
