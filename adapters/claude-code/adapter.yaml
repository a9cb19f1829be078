name: Claude Code
verified: program
program: claude
detect: [.claude, CLAUDE.md]
model_profile: claude-5
protected: [.claude/]
instruction_files: [CLAUDE.md, CLAUDE.local.md]
skill_folders: [.claude/skills]

finds:
  instructions: ["**/CLAUDE.md", "**/AGENTS.md"]
  rules: [".claude/rules/**/*.md"]
  skills: ["**/.claude/skills/*/SKILL.md"]
  roles: [".claude/agents/**/*.md"]
  # A plugin keeps its hooks in a folder of their own.
  hooks: [.claude/settings.json, "**/hooks/hooks*.json"]

outputs:
  # AGENTS.md is loaded only where there is no CLAUDE.md, so CLAUDE.md imports it.
  rule:
    - block: CLAUDE.md
      name: import
      text: "@AGENTS.md"
      unless: '^\s*@(\./)?AGENTS\.md\s*$'
      unless_same_as: AGENTS.md
  scoped-rule:
    - { file: .claude/rules/<%name%>.md, template: scoped-rule.md }
  role:
    - { file: .claude/agents/<%name%>.md, template: role.md }

# A list of allowed tools would also take away skills and MCP servers.
role_values:
  reviewer: { read_only: true }
