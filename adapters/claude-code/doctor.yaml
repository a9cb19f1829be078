install: Run `npm install --global @anthropic-ai/claude-code`
tested_with: 2.1.358
home: { variable: CLAUDE_CONFIG_DIR, default: ~/.claude }
subfolder: true

hook_file:
  path: .claude/settings.json
  refuses: [comments, trailing-commas]
  lists: [permissions.allow, permissions.ask, permissions.deny]
  # A fault under any other event costs only that entry.
  events: [PreToolUse, PermissionRequest]
  types: { command: command, prompt: prompt, agent: prompt, http: url, mcp_tool: tool }

checks:
  # The repo's shared settings can switch hooks off, but cannot undo that of the user's.
  - id: hooks-on
    needs: hook
    when:
      - {
          setting: [disableAllHooks],
          in: [.claude/settings.local.json, .claude/settings.json],
          is: true,
        }
    problem: '"disableAllHooks" switches every hook off'
    fix: Remove that setting
  - id: hooks-on
    needs: hook
    when:
      - {
          setting: [disableAllHooks],
          in: [.claude/settings.local.json, <%home%>/settings.json],
          is: true,
        }
    problem: '"disableAllHooks" switches every hook off'
    fix: Remove that setting
