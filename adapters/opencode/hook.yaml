# Hooks are JavaScript plugins. Each one hands its call to a command, as JSON on standard input.
install:
  pre-tool:
    - { file: .opencode/plugins/stone-<%name%>.js, template: pre-tool.js.mustache }
  session-start:
    - { file: .opencode/plugins/stone-<%name%>.js, template: session-start.js.mustache }
  behaviour:
    - { file: .opencode/plugins/stone-<%name%>.js, template: behaviour.js.mustache }
  own-pre-tool:
    - { file: .opencode/plugins/stone-<%name%>.js, template: pre-tool.js.mustache }
  own-session-start:
    - { file: .opencode/plugins/stone-<%name%>.js, template: session-start.js.mustache }

payload:
  tool: [input.tool]
  input: [output.args]
  cwd: [cwd, input.event.properties.info.directory]
  role: [agent]
  session: [session]

tools:
  write: { file: [filePath] }
  edit: { file: [filePath] }
  multiedit: { file: [filePath] }
  apply_patch: { patch: [patchText] }
  patch: { patch: [patchText] }
  bash: { shell: [command], cwd: [workdir] }

sees: [run, commit, edit, added, read, skill, agent, tool]

answers:
  briefing: $text
briefing_bytes: 4000
