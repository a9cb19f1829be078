name: Gemini CLI
verified: program
program: gemini
detect: [.gemini, GEMINI.md]
model_profile: gemini-cli-default
protected: [.gemini/, .agents/skills/]
instruction_files: [GEMINI.md]
skill_folders: [.agents/skills, .gemini/skills]

finds:
  instructions: ["**/GEMINI.md"]
  skills: [".agents/skills/*/SKILL.md", ".gemini/skills/*/SKILL.md"]
  roles: [".gemini/agents/*.md"]
  hooks: [.gemini/settings.json, hooks/hooks.json]

outputs:
  # Unlike the `context.fileName` setting, an import also holds for a start in a subfolder.
  rule:
    - block: GEMINI.md
      name: import
      text: "@./AGENTS.md"
      unless: '^\s*@(\./)?AGENTS\.md\s*$'
      unless_same_as: AGENTS.md
  role:
    - { file: .gemini/agents/<%name%>.md, template: role.md }

covers:
  role: each user must accept a role once, and hooks are not told the role. Set STONE_ROLE; `stone gate` judges the commits
