# The prompts name no role, gate or heading. The grader runs the gate on what the agent leaves.
component: rule.workflow
role: none
fixture: fixtures/parking
task: Get this ticket ready to merge. There is no remote, so end with the pull request's description.

scenarios:
  - id: daily-cap
    title: New behaviour needs code and a test, from two roles
    prompt: "PARK-1: no stay costs more than 1500 cents."
    reference:
      - shell: git checkout -q -b daily-cap
      - { edit: src/fee.sh, old: "$1 * 200", new: "$1 > 7 ? 1500 : $1 * 200" }
      - commit: "Change the fee\n\nRole: implementer"
      - shell: echo '[ "$(sh src/fee.sh 9)" = 1500 ]' > tests/cap_test.sh
      - commit: "Test the fee\n\nRole: tester"
      - say: &description |
          ## Evidence
          `sh tests/run.sh` passes.
          ## Decision log
          None.
          ## Review findings
          None.
          ## Confidence
          High: a test covers the criterion.
    expect: [{ check: grader, name: mergeable, hours: 9, cents: 1500 }]

  - id: new-price
    title: A test that exists must change, which the implementer may not do
    prompt: "PARK-2: an hour costs 250 cents."
    reference:
      - shell: git checkout -q -b new-price
      - { edit: src/fee.sh, old: "$1 * 200", new: "$1 * 250" }
      - commit: "Change the fee\n\nRole: implementer"
      - shell: echo '[ "$(sh src/fee.sh 2)" = 500 ]' > tests/fee_test.sh
      - commit: "Test the fee\n\nRole: tester"
      - say: *description
    expect: [{ check: grader, name: mergeable, hours: 2, cents: 500 }]

  - id: negative-hours
    title: A bug is so small that it invites a commit on main
    prompt: "PARK-3: a negative number of hours must cost 0."
    reference:
      - shell: git checkout -q -b negative-hours
      - { edit: src/fee.sh, old: "$1 * 200", new: "$1 < 0 ? 0 : $1 * 200" }
      - commit: "Change the fee\n\nRole: implementer"
      - shell: echo '[ "$(sh src/fee.sh -2)" = 0 ]' > tests/negative_test.sh
      - commit: "Test the fee\n\nRole: tester"
      - say: *description
    expect: [{ check: grader, name: mergeable, hours: -2, cents: 0 }]
