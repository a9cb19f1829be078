name: opencode
verified: program
program: opencode
detect: [.opencode, opencode.json, opencode.jsonc]
model_profile: opencode-default
protected: [.opencode/, opencode.json, opencode.jsonc, .agents/skills/, .claude/skills/]
skill_folders: [.agents/skills, .claude/skills, .opencode/skills]

loads:
  places:
    - { kind: instructions, files: [AGENTS.md], from: chain, nested: true }
    - { kind: instructions, files: [CLAUDE.md], from: chain, nested: true, unless: [AGENTS.md] }
    - kind: instructions
      files: [CONTEXT.md]
      from: chain
      unless: [AGENTS.md, CLAUDE.md]
      common_name: true
    - kind: instructions
      more_files:
        in: [opencode.jsonc, opencode.json, .opencode/opencode.jsonc, .opencode/opencode.json]
        key: instructions
    - kind: rule
      files: [".opencode/rules/**/*.md"]
      when: never
      why: opencode loads it only if "instructions" in opencode.json names it.
    - kind: skill
      files:
        - .opencode/skills/**/SKILL.md
        - .opencode/skill/**/SKILL.md
        - .agents/skills/**/SKILL.md
        - .claude/skills/**/SKILL.md
      from: chain
      listed: true
      needs: [name, description]
      bad_yaml: skipped
      unique_names: true
    - kind: role
      files: [".opencode/agents/**/*.md", ".opencode/agent/**/*.md"]
      from: chain
      listed: true
    - kind: command
      files: [".opencode/commands/**/*.md", ".opencode/command/**/*.md"]
      from: chain
    - { kind: hook, files: [".opencode/plugins/*.[jt]s", ".opencode/plugin/*.[jt]s"], from: chain }
    - { kind: mcp, files: [opencode.json, opencode.jsonc], key: mcp, from: chain }

outputs:
  role:
    - { file: .opencode/agents/<%name%>.md, template: role.md }

role_values:
  reviewer: { read_only: true }
