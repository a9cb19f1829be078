store:
  home: [$GEMINI_CLI_HOME/.gemini, $HOME/.gemini]
  signs: [oauth_creds.json]
  folders: [tmp]
  files: ^tmp/[^/]+/chats/.+\.jsonl?$
  folder_file: [../.project_root, ../../.project_root]

rules:
  - where: { sessionId: "*", projectHash: "*" }
    unless: [{ $id: "*" }]
    set: { id: sessionId, cwd_hash: projectHash, start: startTime, at: startTime }
    shows: [prompt, run, edit, added, read, tool, denied, say, pushback, usage]
    rules:
      # The header names no version. Those that write a `kind` have all of these.
      - { where: { kind: "*" }, shows: [command, skill, agent] }
      - where: { kind: subagent }
        set: { parent: { from: $file, find: '/([\da-f-]{36})/[^/]+$' }, cwd: directories.0 }

  # A message is written again each time that it changes. Older versions wrote one document.
  - each: [messages, $$set.messages, .]
    where: { id: "*", type: [user, gemini] }
    set: { at: timestamp }
    with: { key: { join: [id, timestamp] }, text: [content.*.text, content] }
    rules:
      - where: { type: user }
        rules:
          - where: { $text: { finds: ^\s*<(?:session|loaded)_context> } }
            set: { cwd: { from: $text, find: 'Workspace Directories:\*\*\n\s*- (.+)' } }
            rules:
              - each: &contexts { from: $text, find: "--- Context from: (.+) ---", all: true }
                make: { instructions: { path: . } }
          - unless: [{ $text: { finds: ^\s*<(?:session|loaded)_context> } }]
            make:
              command:
                name: {
                  from: [displayContent.*.text, displayContent],
                  find: '^/([\w:.-]+)(?:\s|$)',
                }
              prompt: { text: { from: $text, drop: "<hook_context>[^]*?</hook_context>" } }
      - where: { type: gemini }
        make:
          say: { text: $text }
          usage:
            id: id
            model: model
            input: { sum: [tokens.input, tokens.tool], minus: [tokens.cached] }
            output: { sum: [tokens.output, tokens.thoughts] }
            cache_read: tokens.cached
        rules:
          - each: toolCalls
            with: { text: result.*.functionResponse.response.output }
            make: { call: { id: id, key: { join: [$key, id] }, name: name, input: args } }
            rules:
              - where: { status: [error, cancelled] }
                # A server's tool that fails was still used.
                unless: [{ status: error, name: { finds: ^mcp_ } }]
                make: { denial: { id: id } }
              - where: {
                  result.*.functionResponse.response.error: {
                    finds: &blocked "^Tool execution (?:blocked|denied)",
                  },
                }
                make: { denial: { id: id } }
              - where: { status: cancelled }
                make: { pushback: { kind: { text: rejected }, key: { join: [$key, id] } } }
              - { each: *contexts, make: { instructions: { path: . } } }

# This has no subagent's calls, so a trial's stored session is read first.
output:
  - set: { at: timestamp }
  - { where: { type: init }, shows: [run, edit, added, read, skill, agent, tool, denied] }
  - where: { type: tool_use }
    make: { call: { id: tool_id, name: tool_name, input: parameters } }
  - where: { type: tool_result, output: { finds: *blocked } }
    make: { denial: { id: tool_id } }
