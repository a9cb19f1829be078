name: Claude Code
verified: program
program: claude
detect: [.claude, CLAUDE.md]
model_profile: claude-5
protected: [.claude/]
skill_folders: [.claude/skills]

loads:
  drops_comments: true
  # The limit follows the model's context window. This is what a run as "sonnet" showed.
  list_limit: 23000
  excludes: { in: [.claude/settings.local.json, .claude/settings.json], key: claudeMdExcludes }
  imports:
    pattern: '(?<=^|[\s*])@((?:\\ |[^\s\\])+)'
    trim: "#.*|[.,;:!?)*]+$"
    depth: 4
    skips: '\.(png|jpe?g|gif|webp|ico|pdf|zip|gz)$'
    ignores_scope: true
    inside_start: true
  places:
    - { kind: instructions, files: [CLAUDE.md, .claude/CLAUDE.md], from: chain, nested: true }
    - { kind: instructions, files: [CLAUDE.local.md], from: chain, nested: true }
    - kind: instructions
      files: [AGENTS.md, .claude/AGENTS.md]
      from: chain
      nested: true
      unless: [CLAUDE.md, .claude/CLAUDE.md, CLAUDE.local.md]
    - kind: rule
      files: [".claude/rules/**/*.md"]
      from: chain
      nested: true
      bad_yaml: ignored
      scope:
        - { key: paths, is: ["**"], when: always }
        - { key: paths, when: on-path }
    - kind: skill
      files: [".claude/skills/*/SKILL.md"]
      from: chain
      nested: true
      listed: true
      bad_yaml: ignored
      max_description: 1536
      named_by_path: true
      unique_names: true
      also_listed: [when_to_use]
      unlisted_by: [disable-model-invocation, paths]
    - kind: command
      files: [".claude/commands/**/*.md"]
      from: chain
      listed: true
      bad_yaml: ignored
      max_description: 1536
      named_by_path: true
      unique_names: true
      unlisted_by: [disable-model-invocation]
    - kind: role
      files: [".claude/agents/**/*.md"]
      from: chain
      listed: true
      needs: [name, description]
      bad_yaml: skipped
    - { kind: hook, files: [.claude/settings.json], from: start }
    - kind: hook
      files: ["hooks/hooks*.json"]
      from: start
      when: never
      why: Claude Code runs a plugin's hooks only where that plugin is installed.
    - { kind: mcp, files: [.mcp.json], key: mcpServers, from: chain }

outputs:
  # AGENTS.md is loaded only where there is no CLAUDE.md, so CLAUDE.md imports it.
  rule:
    - block: CLAUDE.md
      name: import
      text: "@AGENTS.md"
      unless_imported: AGENTS.md
      unless_same_as: AGENTS.md
  scoped-rule:
    - { file: .claude/rules/<%name%>.md, template: scoped-rule.md }
  role:
    - { file: .claude/agents/<%name%>.md, template: role.md }

# A list of allowed tools would also take away skills and MCP servers.
role_values:
  reviewer: { read_only: true }
