# What each tool does, beyond the `tools` of hook.yaml.
tools:
  Write: { written: [content] }
  Edit: { written: [new_string], replaced: [old_string] }
  MultiEdit: { edits: [edits], written: [new_string], replaced: [old_string] }
  NotebookEdit: { written: [new_source] }
  Read: { read: [file_path] }
  Skill: { skill: [skill, command] }
  Agent: { agent: [subagent_type], default_agent: general-purpose }
  Task: { agent: [subagent_type], default_agent: general-purpose }
server_tools: ^mcp__(.+?)__(.+)$
