# What each tool does, beyond the `tools` of hook.yaml. A hook sees each of the shells as Bash.
tools:
  exec_command: { shell: [cmd], cwd: [workdir] }
  shell_command: { shell: [command], cwd: [workdir] }
  shell: { shell: [command], cwd: [workdir] }
  apply_patch: { patch: [command, input] }
  view_image: { read: [path] }
  spawn_agent: { agent: [agent_type], default_agent: default }
server_tools: ^mcp__(.+?)_{2,}(.+)$
# There is no tool for skills: the agent prints the file.
skill_reads: '\b(?:cat|sed|head|tail|nl|less|bat|awk|Get-Content) [^|;&>\n]{0,400}?([\w.:-]+)[\\/]SKILL\.md'
