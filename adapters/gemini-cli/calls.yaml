# What each tool does, beyond the `tools` of hook.yaml.
tools:
  write_file: { written: [content] }
  replace: { written: [new_string], replaced: [old_string] }
  read_file: { read: [file_path, absolute_path] }
  read_many_files: { read: [include, paths] }
  activate_skill: { skill: [name] }
  invoke_agent: { agent: [agent_name] }
  delegate_to_agent: { agent: [agent_name] }
server_tools: ^mcp_([^_]+)_(.+)$
