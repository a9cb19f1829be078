name: GitHub Copilot
verified: docs
program: copilot
detect: [.github/copilot-instructions.md, .github/instructions, .github/agents, .github/hooks]
model_profile: copilot-default
protected:
  - .github/hooks/
  - .github/agents/
  - .github/instructions/
  - .github/skills/
  - .github/copilot/
  - .agents/skills/
  - .claude/skills/
instruction_files: [.github/copilot-instructions.md]
skill_folders: [.agents/skills, .claude/skills, .github/skills]

finds:
  instructions: ["**/AGENTS.md", .github/copilot-instructions.md]
  rules: [".github/instructions/**/*.instructions.md"]
  skills: [".agents/skills/*/SKILL.md", ".github/skills/*/SKILL.md"]
  roles: [".github/agents/*.md"]
  hooks: [".github/hooks/*.json"]

outputs:
  scoped-rule:
    - { file: .github/instructions/<%name%>.instructions.md, template: scoped-rule.md }
  role:
    - { file: .github/agents/<%name%>.agent.md, template: role.md }

covers:
  role: hooks are not told the role. Set STONE_ROLE; `stone gate` judges the commits

role_values:
  reviewer: { read_only: true }
