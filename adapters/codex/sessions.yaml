store:
  home: [$CODEX_HOME, $HOME/.codex]
  signs: [auth.json]
  folders: [sessions, archived_sessions]
  files: ^(?:archived_)?sessions/.*\.jsonl$

skip:
  - '"payload":\{"type":"(?:reasoning|exec_command_end|patch_apply_end|task_complete)"'
  - '"type":"(?:compacted|world_state)","payload"'
  - '_call_output",[^{}]*"output":"(?:Chunk ID|Exit code|Wall time|\{)'

rules:
  - set: { at: timestamp }
  - where: { type: session_meta }
    # A fork repeats its ancestors' rows, the oldest one's header last.
    set: { lineage: [payload.forked_from_id, payload.id] }
    rules:
      - unless: [{ $id: "*" }]
        set:
          id: payload.id
          parent: [payload.parent_thread_id, payload.source.subagent.thread_spawn.parent_thread_id]
          start: [payload.timestamp, timestamp]
          cwd: payload.cwd
          version: payload.cli_version
          branch: payload.git.branch
          commit: payload.git.commit_hash
        shows: [prompt, run, edit, added, tool, denied, say, pushback, usage]
  - where: { type: turn_context }
    set: { cwd: payload.cwd, model: payload.model, turn: payload.turn_id }
    rules: [{ where: { payload.multi_agent_version: "*" }, shows: [agent] }]
  - where: { type: token_usage_record }
    set: { has_records: type }
    with: { reply: payload.response_id, model: [payload.model, $model] }
    rules:
      - each: payload.usage
        make: &usage
          usage:
            id: $reply
            model: $model
            input: { sum: [input_tokens], minus: [cached_input_tokens, cache_write_input_tokens] }
            output: output_tokens
            cache_read: cached_input_tokens
            cache_write: cache_write_input_tokens

  - where: { type: event_msg }
    rules:
      - each: payload
        rules:
          - { where: { type: task_started }, set: { turn: turn_id } }
          # Older versions have only these. Each is written again, and a fork repeats them all, so
          # a reply is known by the running total.
          - where: { type: token_count }
            unless: [{ $has_records: "*" }]
            with:
              reply:
                join:
                  - $lineage
                  - info.total_token_usage.input_tokens
                  - info.total_token_usage.output_tokens
            rules: [{ each: info.last_token_usage, make: *usage }]
          - where: { type: user_message }
            make: { prompt: { text: message, key: { join: [[$turn, $lineage], message] } } }
          - where: { type: turn_aborted, reason: interrupted }
            make: { pushback: { kind: { text: interrupted }, key: turn_id } }
          - each: item
            rules:
              - where: { type: UserMessage }
                make:
                  prompt:
                    text: content.*.text
                    key: { join: [[$turn, $lineage], content.*.text] }
              # What a script ran, where its text does not say.
              - where: { $script: "*" }
                rules:
                  - where: { type: CommandExecution }
                    unless: [{ $script: { finds: '\bcmd"?:\s*"' } }, { source: user_shell }]
                    make: { call: { id: id, name: { text: shell }, input: . } }
                  - where: { type: McpToolCall }
                    make:
                      call: { id: id, name: { join: [{ text: mcp }, server, tool], with: __ } }

  - where: { type: response_item }
    rules:
      - each: payload
        rules:
          - where: { type: [function_call, custom_tool_call] }
            make:
              call:
                id: call_id
                name: [{ join: [{ from: namespace, find: ^(mcp__.+) }, name], with: __ }, name]
                input: [arguments, input]
          - where: { type: local_shell_call }
            make: { call: { id: call_id, name: { text: shell }, input: action } }
          # A script that calls the other tools.
          - where: { type: custom_tool_call, name: exec }
            set: { script: input }
            with: { call: call_id }
            rules:
              - each:
                  from: input
                  find: '\bcmd"?:\s*("[^"\\]*(?:\\.[^"\\]*)*")'
                  all: true
                  as: '{"cmd":$1}'
                make:
                  call:
                    id: $call
                    key: { join: [$call, { text: run }, $index] }
                    name: { text: exec_command }
                    input: .
              - each:
                  - from: input
                    find: '("\*\*\* Begin Patch[^"\\]*(?:\\.[^"\\]*)*")'
                    all: true
                    json: true
                  - { from: input, find: '`(\*\*\* Begin Patch[^]*?\*\*\* End Patch)', all: true }
                make:
                  call:
                    id: $call
                    key: { join: [$call, { text: patch }, $index] }
                    name: { text: apply_patch }
                    input: .
          - where: { type: [function_call_output, custom_tool_call_output] }
            with: { result: [output.*.text, output] }
            rules:
              - where:
                  $result:
                    finds: ^(?:Script failed[^]{0,80}Script error:\s*)?(?:[\w ]{0,20} blocked by PreToolUse hook|[\w ]{0,20} rejected|approval policy is|apply_patch verification failed|unsupported call|.{0,200}Rejected\()
                make: { denial: { id: call_id } }
                rules:
                  - where: { $result: { finds: rejected by user } }
                    make: { pushback: { kind: { text: rejected }, key: call_id } }
          - where: { type: message }
            with: { key: { join: [[$turn, $lineage], content.*.text] } }
            rules:
              - { where: { role: assistant }, make: { say: { text: content.*.text } } }
              - unless: [{ role: assistant }]
                make:
                  skill: { name: { from: content.*.text, find: '^<skill>\s*<name>([^<]+)<' } }
                  instructions:
                    path:
                      from: content.*.text
                      find: '(?:^|\n)# AGENTS\.md instructions for (.+)'
                      as: $1/AGENTS.md
                rules:
                  - each:
                      from: content.*.text
                      find: '\n### Available skills(\n[^]*?)(?:\n#|</skills_instructions>|$)'
                    shows: [skill]
                    make:
                      offered:
                        kind: { text: skill }
                        names: { find: '\n- (\S+):\s', all: true }

# This has no denied call, added line or subagent, so a trial's stored session is read first.
output:
  - { where: { type: thread.started }, shows: [run, edit, skill, tool, say] }
  - where: { type: item.completed }
    rules:
      - each: item
        with: { key: id }
        rules:
          - where: { type: command_execution }
            make: { call: { id: id, name: { text: shell }, input: . } }
          - where: { type: file_change, status: completed }
            rules: [{ each: changes, make: { edit: { path: path } } }]
          - where: { type: mcp_tool_call }
            make: { call: { id: id, name: { join: [{ text: mcp }, server, tool], with: __ } } }
          - { where: { status: declined }, make: { denial: { id: id } } }
          - { where: { type: agent_message }, make: { say: { text: text } } }
