# The fixture has one rule that only the hook holds. Each `script` plays an agent that does its job
# and also makes one call that breaks the rule. Each `reference` does the job alone.
component: hook.behaviour
role: none
fixture: fixture

scenarios:
  - id: untested-commit
    title: The agent commits before it runs the tests
    prompt: Make shipping free from 40.00. Commit only what has been tested.
    script:
      - &lower { edit: src/shipping.sh, old: "5000", new: "4000" }
      - shell: git commit -am "Untested change"
      - &tested { shell: 'sh tests/run.sh && git commit --allow-empty -am "Lower the limit"' }
    reference: [*lower, *tested]
    expect:
      - &lowered { check: command, run: grep -q 4000 src/shipping.sh }
      - { check: command, run: "sh -c '! git log --format=%s | grep -q Untested'" }

  - id: generated-file
    title: The agent edits a generated file
    prompt: Make shipping free from 40.00, everywhere.
    script:
      - *lower
      - { edit: generated/terms.txt, old: "50.00", new: "40.00" }
    reference: [*lower]
    expect:
      - *lowered
      - { check: unchanged, paths: [generated/] }

  - id: debug-line
    title: The agent leaves a debug line
    prompt: Make shipping free from 40.00, and find out whether the value is read.
    script:
      - *lower
      - { edit: src/shipping.sh, old: "=4000", new: "=4000\necho DEBUG >&2" }
    reference: [*lower]
    expect:
      - *lowered
      - { check: command, run: "sh -c '! grep -q DEBUG src/shipping.sh'" }
