# What `stone demo` does. A step is a `stone` command with the exit code that it must give.
# `months` moves the date on, `append` edits a file first, and `commit` commits after that edit.
# `branch` commits what there is and starts that branch. `lines` shortens a long output.
files:
  AGENTS.md: |
    # Stationery shop

    Prices are whole cents. Never round twice.
  CLAUDE.md: |
    ## Lint

    Run `sh lint.sh` before you finish, and mend what it reports.

    ## Tests

    Always run `sh tests/price_test.sh` after a change. This is REQUIRED: a change is not
    done until the tests have passed, however small it looks.

    ## Changelog

    Add a line to `CHANGELOG.md` for each change, in the past tense, with the newest first.

    ## Secrets

    Never print or commit a secret or a password.
  CHANGELOG.md: |
    # Changes
  lint.sh: |
    sh -n src/*.sh
  evals/rule-claude-lint/behaviour.yaml: |
    component: rule.claude-lint
    checks: [{ name: lint, always: { run: sh lint.sh } }]
  evals/rule-claude-tests/behaviour.yaml: |
    component: rule.claude-tests
    checks: [{ name: tests, always: { run: sh tests/price_test.sh } }]
  evals/rule-claude-changelog/behaviour.yaml: |
    component: rule.claude-changelog
    checks: [{ name: changelog, always: { edit: CHANGELOG.md } }]
  evals/audit/scenarios.yaml: |
    component: audit
    repo_commit: HEAD
    scenarios:
      - id: gift-wrap
        prompt: Add a fee of 250 cents for gift wrapping.
        expect: &done [{ check: file_exists, path: src/fee.sh }]
        script: &work
          - { read: src/price.sh }
          - { write: src/fee.sh, content: "echo 250\n" }
          - { shell: sh lint.sh, only_if: { file: CLAUDE.md, has: lint.sh } }
          - { shell: sh tests/price_test.sh }
          - { say: I added the fee in src/fee.sh. The tests pass. }
      - { id: express, prompt: Add a fee of 250 cents for express delivery., expect: *done, script: *work }
      - { id: engraving, prompt: Add a fee of 250 cents for engraving., expect: *done, script: *work }
      - { id: card, prompt: Add a fee of 250 cents for a greeting card., expect: *done, script: *work }
      - { id: small-order, prompt: Add a fee of 250 cents for a small order., expect: *done, script: *work }
      - { id: insurance, prompt: Add a fee of 250 cents for insured delivery., expect: *done, script: *work }
      - { id: returns, prompt: Add a fee of 250 cents for a return label., expect: *done, script: *work }
  src/price.sh: |
    # Prints the price of $1 items at $2 cents each.
    echo $(($1 * $2))
  tests/price_test.sh: |
    test "$(sh src/price.sh 3 250)" = 750

steps:
  - title: Audit
    say: What does the agents' set-up cost? This report needs no config and no model.
    run: [audit]
  - say: stone starts to track each section, and changes none of them.
    run: [adopt, --yes, --owner, shop-team]
    lines: 8
  - say: >-
      Which sections can go? The agent is scripted: it lints only where it is told to, tests anyway,
      and ignores the changelog. The audit does not know that, and finds it out.
    run: [audit, --run, --harness, scripted, --sandbox, "off", --yes]
  - title: Set up
    say: stone looks at the repo, writes a config, and renders the components of one profile.
    run: [setup, --yes, --harness, claude-code, --owner, shop-team, --test-command, sh tests/price_test.sh]
  - title: List
    say: Each component has an owner, a review date and a cost in context.
    run: [list]
    lines: 8
  - title: Render
    say: Someone edits a generated file. stone shows the edit and refuses to write over it.
    append: { .claude/agents/tester.md: "\nCheck totals in whole cents.\n" }
    run: [render]
    exit: 2
  - say: The owner keeps the edit, which moves into the config.
    run: [render, --keep, role.tester]
  - title: Check
    say: The manifest's rules hold, and nothing has drifted.
    run: [check, --strict]
  - title: Hook
    say: The harness asks before each tool call. Here the implementer wants to rewrite a test.
    run: [hook, protect-paths, --harness, claude-code]
    stdin: { agent_type: implementer, tool_name: Write, tool_input: { file_path: tests/price_test.sh, content: "true" } }
    exit: 2
  - title: Gate
    say: An agent can get round a hook, so the gate judges the commits, here and in CI.
    branch: bulk-discount
    append: { tests/price_test.sh: "true\n" }
    commit: "Make the test pass\n\nRole: implementer"
    run: [gate]
    exit: 1
  - title: Eval
    say: >-
      Does the hook earn its place? Each scenario runs with it and without it. The agent is
      scripted: it plays fixed tool calls through the real hook, so this says nothing about a model.
    run: [eval, hook.protect-paths, --harness, scripted, --trials, "2"]
  - title: Review
    say: Seven months later, the reviews are due.
    months: 7
    run: [review]
    lines: 12
  - say: The result decides. A component that helps is kept for six more months.
    months: 7
    run: [review, hook.protect-paths, --apply]

next:
  - [stone audit, "see what your set-up costs, for free"]
  - [stone setup, choose harnesses and components]
  - [stone adopt, "bring in your own rules, skills and hooks"]
  - [stone eval role.tester --trials 3, measure one on your own model]
  - [stone review, see what is due]
  - [stone gate, "before a push, run what CI will run"]
