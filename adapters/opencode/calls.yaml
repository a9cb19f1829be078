# What each tool does, beyond the `tools` of hook.yaml.
tools:
  write: { written: [content] }
  edit: { written: [newString], replaced: [oldString] }
  multiedit: { edits: [edits], written: [newString], replaced: [oldString] }
  read: { read: [filePath] }
  skill: { skill: [name] }
  task: { agent: [subagent_type] }
  # Built in, though they are named like a server's tools.
  plan_enter: {}
  plan_exit: {}
  list_mcp_resources: {}
  list_mcp_resource_templates: {}
  read_mcp_resource: {}
server_tools: ^([^_]+)_(.+)$
