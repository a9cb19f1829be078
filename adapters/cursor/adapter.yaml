name: Cursor
verified: docs
program: cursor-agent
detect: [.cursor, .cursorrules]
model_profile: cursor-default
protected: [.cursor/, .agents/skills/]
instruction_files: [.cursorrules]
skill_folders: [.agents/skills, .cursor/skills]

finds:
  instructions: ["**/AGENTS.md", .cursorrules]
  rules: ["**/.cursor/rules/**/*.mdc", "**/.cursor/rules/**/*.md"]
  skills: [".agents/skills/*/SKILL.md", ".cursor/skills/*/SKILL.md"]
  roles: [".cursor/agents/*.md"]
  hooks: [.cursor/hooks.json]

outputs:
  scoped-rule:
    - { file: .cursor/rules/<%name%>.mdc, template: scoped-rule.mdc }
  role:
    - { file: .cursor/agents/<%name%>.md, template: role.md }

covers:
  role: a role runs as a subagent only, and hooks are not told the role. Set STONE_ROLE; `stone gate` judges the commits
