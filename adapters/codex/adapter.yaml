name: Codex
verified: program
program: codex
detect: [.codex]
model_profile: codex-default
protected: [.codex/, .agents/skills/]
instruction_files: [AGENTS.override.md]
skill_folders: [.agents/skills, .codex/skills]

finds:
  instructions: ["**/AGENTS.md", "**/AGENTS.override.md"]
  skills: ["**/.agents/skills/*/SKILL.md", ".codex/skills/*/SKILL.md"]
  roles: [".codex/agents/*.toml"]
  hooks: [.codex/hooks.json]

outputs:
  # Without this the model sees only the names of skills. A second `features` table would make
  # the file invalid, so where the repo has one `stone doctor` names the line to add.
  skill:
    - block: .codex/config.toml
      name: skill-descriptions
      text: "[features]\nomit_skill_descriptions = false"
      unless: '^\s*(\[\s*"?features"?\s*\]|"?features"?\s*[.=])'
  role:
    - { file: .codex/agents/<%name%>.toml, template: role.toml }

covers:
  role: a role runs as a subagent only. Set STONE_ROLE to hold a whole session to a role's paths
