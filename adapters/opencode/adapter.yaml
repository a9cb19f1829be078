name: opencode
verified: program
program: opencode
detect: [.opencode, opencode.json, opencode.jsonc]
model_profile: opencode-default
protected: [.opencode/, opencode.json, opencode.jsonc, .agents/skills/, .claude/skills/]
skill_folders: [.agents/skills, .claude/skills, .opencode/skills]

finds:
  instructions: ["**/AGENTS.md"]
  rules: [".opencode/rules/**/*.md"]
  skills: [".agents/skills/*/SKILL.md", ".opencode/skills/*/SKILL.md", ".opencode/skill/*/SKILL.md"]
  roles: [".opencode/agents/**/*.md", ".opencode/agent/**/*.md"]

outputs:
  role:
    - { file: .opencode/agents/<%name%>.md, template: role.md }

role_values:
  reviewer: { read_only: true }
