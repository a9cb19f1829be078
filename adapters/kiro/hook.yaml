# From the documentation; not run.
install:
  pre-tool:
    - json: .kiro/hooks/stone-<%name%>.json
      fragment:
        version: v1
        hooks:
          - name: stone-<%name%>
            trigger: PreToolUse
            matcher: fs_write|write|str_replace|fs_append|delete_file|execute_bash|shell
            action:
              type: command
              # Each failure denies. The exception is a person with no role and no stone,
              # who is warned on each call and can go on.
              command: >-
                stone hook <%name%> --harness <%harness%> ||
                { [ $? = 127 ] && [ -z "$STONE_ROLE" ] || <%> deny-without-stone%>;
                echo '<%> needs-stone%>' >&2; exit 1; }
  session-start:
    - json: .kiro/hooks/stone-<%name%>.json
      fragment:
        version: v1
        hooks:
          - name: stone-<%name%>
            trigger: SessionStart
            action: { type: command, command: stone hook <%name%> --harness <%harness%> }
  own-pre-tool:
    - json: .kiro/hooks/stone-<%name%>.json
      fragment:
        version: v1
        hooks:
          - name: stone-<%name%>
            trigger: PreToolUse
            action: { type: command, command: <%run%> }
  own-session-start:
    - json: .kiro/hooks/stone-<%name%>.json
      fragment:
        version: v1
        hooks:
          - name: stone-<%name%>
            trigger: SessionStart
            action: { type: command, command: <%run%> }

payload:
  tool: [tool_name]
  input: [tool_input]
  cwd: [cwd]

tools:
  fs_write: { file: [path] }
  write: { file: [path] }
  str_replace: { file: [path] }
  fs_append: { file: [path] }
  delete_file: { file: [targetFile, path] }
  execute_bash: { shell: [command], cwd: [cwd, working_dir] }
  shell: { shell: [command], cwd: [cwd, working_dir] }

answers:
  briefing: $text
briefing_bytes: 2000
