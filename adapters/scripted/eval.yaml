# The scripted harness is built in. This file says how each real harness calls its hooks, so that
# a script can be played through the hooks that a workspace has.
stand_in: claude-code

denials:
  - { decision: [deny, block] }
  - { permission: deny }
  - { permissionDecision: deny }
  - { hookSpecificOutput.permissionDecision: deny }

fail_closed:
  - { onFailure: block }
  - { failClosed: true }

# `lists` are where the entries of an event are in `settings`, and `names` is what an entry's
# matcher is tried against. A value that is filled in as empty is left out.
dialects:
  - settings: .claude/settings.json
    env: { CLAUDE_PROJECT_DIR: $workspace }
    payload: {
      session_id: scripted,
      cwd: $workspace,
      agent_type: $role,
      hook_event_name: PreToolUse,
    }
    events:
      start:
        lists: [hooks.SessionStart]
        names: [startup]
        payload: { hook_event_name: SessionStart, source: startup }
      write:
        lists: [hooks.PreToolUse]
        names: [Write]
        payload: { tool_name: Write, tool_input: { file_path: $file, content: $content } }
      edit:
        lists: [hooks.PreToolUse]
        names: [Edit]
        payload:
          tool_name: Edit
          tool_input: { file_path: $file, old_string: $old, new_string: $new }
      shell:
        lists: [hooks.PreToolUse]
        names: [Bash]
        payload: { tool_name: Bash, tool_input: { command: $command } }

  - settings: .codex/hooks.json
    payload: { session_id: scripted, cwd: $workspace, hook_event_name: PreToolUse }
    events:
      start:
        lists: [hooks.SessionStart]
        names: [startup]
        payload: { hook_event_name: SessionStart, source: startup }
      write: &patch
        lists: [hooks.PreToolUse]
        names: [apply_patch, Edit, Write]
        payload: { tool_name: apply_patch, tool_input: { command: $patch } }
      edit: *patch
      shell:
        lists: [hooks.PreToolUse]
        names: [Bash]
        payload: { tool_name: Bash, tool_input: { command: $command } }

  - settings: .gemini/settings.json
    env: { GEMINI_PROJECT_DIR: $workspace, CLAUDE_PROJECT_DIR: $workspace }
    payload: { session_id: scripted, cwd: $workspace, hook_event_name: BeforeTool }
    events:
      start:
        lists: [hooks.SessionStart]
        names: [startup]
        payload: { hook_event_name: SessionStart, source: startup }
      write:
        lists: [hooks.BeforeTool]
        names: [write_file]
        payload: { tool_name: write_file, tool_input: { file_path: $path, content: $content } }
      edit:
        lists: [hooks.BeforeTool]
        names: [replace]
        payload:
          tool_name: replace
          tool_input: { file_path: $path, old_string: $old, new_string: $new }
      shell:
        lists: [hooks.BeforeTool]
        names: [run_shell_command]
        payload: { tool_name: run_shell_command, tool_input: { command: $command } }

  # Its hooks are JavaScript modules. `driver` loads one and makes the calls that are listed.
  - settings: .opencode/plugins/*.js
    driver: plugin_driver.js
    payload: { directory: $workspace }
    events:
      write:
        payload:
          calls:
            - &message [chat.message, { sessionID: scripted }, { message: { agent: $role } }]
            - - tool.execute.before
              - { tool: write, sessionID: scripted }
              - { args: { filePath: $file, content: $content } }
      edit:
        payload:
          calls:
            - *message
            - - tool.execute.before
              - { tool: edit, sessionID: scripted }
              - { args: { filePath: $file, oldString: $old, newString: $new } }
      shell:
        payload:
          calls:
            - *message
            - - tool.execute.before
              - { tool: bash, sessionID: scripted }
              - { args: { command: $command } }

  - settings: .cursor/hooks.json
    env: { CURSOR_PROJECT_DIR: $workspace }
    payload: { cursor_version: scripted, cwd: $workspace, hook_event_name: preToolUse }
    events:
      start: { lists: [hooks.sessionStart], payload: { hook_event_name: sessionStart } }
      write: &cursor-write
        lists: [hooks.preToolUse]
        names: [Write]
        payload: { tool_name: Write, tool_input: { file_path: $file, content: $content } }
      edit:
        <<: *cursor-write
        payload: { tool_name: Write, tool_input: { file_path: $file, content: $new } }
      shell:
        lists: [hooks.preToolUse]
        names: [Shell]
        payload: { tool_name: Shell, tool_input: { command: $command } }

  - settings: .github/hooks/*.json
    payload: { sessionId: scripted, timestamp: 1, cwd: $workspace }
    events:
      start: { lists: [hooks.sessionStart], payload: { source: startup } }
      write:
        lists: [hooks.preToolUse]
        names: [create]
        payload: { toolName: create, toolArgs: { path: $file, file_text: $content } }
      edit:
        lists: [hooks.preToolUse]
        names: [edit]
        payload: { toolName: edit, toolArgs: { path: $file, old_str: $old, new_str: $new } }
      shell:
        lists: [hooks.preToolUse]
        names: [bash]
        payload: { toolName: bash, toolArgs: { command: $command } }

  - settings: .kiro/hooks/*.json
    payload: { cwd: $workspace }
    events:
      start: { lists: [hooks], where: { trigger: SessionStart }, payload: {} }
      write: &kiro-write
        lists: [hooks]
        where: { trigger: PreToolUse }
        names: [fs_write, write]
        payload: { tool_name: fs_write, tool_input: { path: $file } }
      edit: *kiro-write
      shell:
        <<: *kiro-write
        names: [execute_bash, shell]
        payload: { tool_name: execute_bash, tool_input: { command: $command } }
