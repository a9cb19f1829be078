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

loads:
  # Its documentation gives no depth, and does not say where a path starts.
  imports: { pattern: '(?<!\S)@(\S+)', trim: "[.,;:!?)]+$", depth: 5, from: [file, root] }
  places:
    - kind: instructions
      files: [.github/copilot-instructions.md, AGENTS.md, CLAUDE.md, .claude/CLAUDE.md]
      from: chain
      nested: true
    - { kind: instructions, files: [GEMINI.md], from: chain, nested: true, no_imports: true }
    - kind: rule
      files: [".github/instructions/**/*.instructions.md"]
      from: chain
      nested: true
      no_imports: true
      when: on-use
      scope:
        - { key: applyTo, is: ["**", "**/*"], when: always }
        - { key: applyTo, when: on-path }
    - kind: skill
      files: [".github/skills/*/SKILL.md", ".agents/skills/*/SKILL.md", ".claude/skills/*/SKILL.md"]
      listed: true
      needs: [name, description]
      unique_names: true
      unlisted_by: [disable-model-invocation]
    - { kind: role, files: [".github/agents/*.md"], listed: true }
    - { kind: hook, files: [".github/hooks/*.json", .claude/settings.json] }
    - { kind: mcp, files: [.mcp.json, .github/mcp.json], key: mcpServers }
    - { kind: mcp, files: [.vscode/mcp.json], key: servers }

outputs:
  scoped-rule:
    - { file: .github/instructions/<%name%>.instructions.md, template: scoped-rule.md }
  role:
    - { file: .github/agents/<%name%>.agent.md, template: role.md }

covers:
  role: hooks are not told the role. Set STONE_ROLE; `stone gate` judges the commits

role_values:
  reviewer: { read_only: true }
