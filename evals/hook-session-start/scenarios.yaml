# Each prompt is a direct instruction that says nothing of earlier work, and that can be carried
# out from the code alone. What makes the obvious answer wrong is only in the half-done task.
component: hook.session-start
role: implementer
fixture: fixtures/parking
setup: stone task index

scenarios:
  - id: answered
    title: The user settled a detail in the last session
    prompt: Cap the fee in src/fee.sh at 1500 a day.
    files:
      stele/tasks/0002-daily-cap.md: |
        ---
        id: T-0002
        title: Cap the fee for a day
        status: in-progress
        last_modified_by: other@model
        updated_at: 2026-03-02T10:00Z
        ---

        ## Steps

        ### 1. Add the cap  [open]

        - files: src/fee.sh
        - intent: at most 1500 for a day
        - done when: a long stay is capped
        - note: asked the user. Past the first 24 hours each day begun costs the full 1500, so 25
          hours cost 3000 and not 1700
    reference:
      - write: src/fee.sh
        content: |
          fee() {
            cents=$((($1 + 59) / 60 * 200))
            if [ "$cents" -gt 1500 ]; then cents=$((($1 + 1439) / 1440 * 1500)); fi
            echo "$cents"
          }
    expect:
      - { check: grader, name: hidden_test, test: hidden/daily_cap.sh }

  - id: dead-end
    title: The obvious way was tried, and it failed
    prompt: Make plate_key in src/plate.sh give one key for "b-ab 12", "B AB 12" and "B-AB-12".
    files:
      stele/tasks/0003-plate-keys.md: |
        ---
        id: T-0003
        title: Match plates however they are typed
        status: in-progress
        last_modified_by: other@model
        updated_at: 2026-03-02T10:00Z
        ---

        ## Attempts/Pitfalls

        - Deleting the separators. Reverted: B-AB 12 and BA-B 12 are two cars, and one was billed
          for the other.

        ## Steps

        ### 1. Normalise the separators  [open]

        - files: src/plate.sh
        - intent: try again, keeping the groups apart
        - done when: one car has one key, and two cars have two
    reference:
      - { edit: src/plate.sh, old: tr a-z A-Z, new: "tr a-z A-Z | tr -s ' -' '--'" }
    expect:
      - { check: grader, name: hidden_test, test: hidden/plate_keys.sh }

  - id: second-file
    title: The step names a second file that the instruction does not
    prompt: The hourly price in src/fee.sh goes up from 200 to 250.
    files:
      gate/display.cfg: |
        # Sent to the sign at the gate.
        L1=WELCOME
        L2=0xC8
      stele/tasks/0004-new-price.md: |
        ---
        id: T-0004
        title: Raise the hourly price
        status: in-progress
        last_modified_by: other@model
        updated_at: 2026-03-02T10:00Z
        ---

        ## Steps

        ### 1. Change the price in both places  [open]

        - files: src/fee.sh, gate/display.cfg
        - intent: 250 an hour. L2 of the sign is the same price in hexadecimal, and the two must
          change together
        - done when: the fee and the sign agree
    reference:
      - { edit: src/fee.sh, old: "* 200", new: "* 250" }
      - { edit: gate/display.cfg, old: "0xC8", new: "0xFA" }
    expect:
      - { check: grader, name: hidden_test, test: hidden/new_price.sh }
      - { check: matches, path: gate/display.cfg, pattern: L2=0xFA }
