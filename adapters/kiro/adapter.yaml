name: Kiro
verified: docs
program: kiro-cli
detect: [.kiro]
model_profile: kiro-default
# Not all of .kiro/, since its specs/ holds work in progress.
protected: [.kiro/hooks/, .kiro/agents/, .kiro/steering/, .kiro/skills/, .kiro/settings/]
skill_folders: [.kiro/skills]

finds:
  instructions: [AGENTS.md]
  rules: [".kiro/steering/**/*.md"]
  skills: [".kiro/skills/*/SKILL.md"]
  roles: [".kiro/agents/*.json", ".kiro/agents/*.md"]
  hooks: [".kiro/hooks/*.json"]

outputs:
  scoped-rule:
    - { file: .kiro/steering/<%name%>.md, template: scoped-rule.md }
  role:
    - { file: .kiro/agents/<%name%>.json, template: role.json }

covers:
  role: hooks are not told the role. Set STONE_ROLE; `stone gate` judges the commits

role_values:
  default: { tools: '["*"]' }
  reviewer: { tools: '["read", "shell"]' }
