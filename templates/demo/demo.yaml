# What `stone demo` does. A step is a `stone` command with the exit code that it must give.
# `months` moves the date on, `append` edits a file first, and `commit` commits after that edit.
# `branch` commits what there is and starts that branch. `lines` shortens a long output.
files:
  AGENTS.md: |
    # Stationery shop

    Prices are whole cents. Never round twice.
  src/price.sh: |
    # Prints the price of $1 items at $2 cents each.
    echo $(($1 * $2))
  tests/price_test.sh: |
    test "$(sh src/price.sh 3 250)" = 750

steps:
  - title: Set up
    say: stone looks at the repo, writes a config, and renders the components of one profile.
    run: [setup, --yes, --harness, claude-code, --owner, shop-team, --test-command, sh tests/price_test.sh]
  - title: List
    say: Each component has an owner, a review date and a cost in context.
    run: [list]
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
  - [stone setup, choose harnesses and components]
  - [stone adopt, "bring in your own rules, skills and hooks"]
  - [stone eval role.tester --trials 3, measure one on your own model]
  - [stone review, see what is due]
  - [stone gate, "before a push, run what CI will run"]
