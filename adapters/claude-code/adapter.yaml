name: Claude Code
verified: program
program: claude
detect: [.claude, CLAUDE.md]
model_profile: claude-5
protected: [.claude/]
instruction_files: [CLAUDE.md, CLAUDE.local.md]
skill_folders: [.claude/skills]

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

role_values:
  default: { tools: "Read, Grep, Glob, Edit, Write, Bash" }
  reviewer: { tools: "Read, Grep, Glob, Bash" }
