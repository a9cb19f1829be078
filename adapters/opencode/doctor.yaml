install: Run `npm install --global opencode-ai`
tested_with: 1.19.5

checks:
  - id: hooks-on
    needs: hook
    when:
      - { env: OPENCODE_PURE, is: ["1", "true"] }
    problem: OPENCODE_PURE switches plugins off, and the hooks are plugins
    fix: Unset that variable
  - id: project-config
    when:
      - { env: OPENCODE_DISABLE_PROJECT_CONFIG, is: ["1", "true"] }
    problem: OPENCODE_DISABLE_PROJECT_CONFIG hides the repo's instructions, roles and hooks
    fix: Unset that variable
  - id: skills
    level: warning
    needs: skill
    when:
      - { env: OPENCODE_DISABLE_EXTERNAL_SKILLS, is: ["1", "true"] }
    problem: OPENCODE_DISABLE_EXTERNAL_SKILLS hides the repo's skills
    fix: Unset that variable
