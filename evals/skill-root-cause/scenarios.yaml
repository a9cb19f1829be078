# Each report points at a symptom that is easy to patch. The hidden test also tries the other
# places that the same cause breaks.
component: skill.root-cause
role: implementer
task: Fix this bug.

scenarios:
  - id: upstream
    title: The crash is far from where the value goes wrong (Python)
    fixture: fixtures/signups
    requires: [python3]
    prompt: |
      The welcome mails stopped this morning:
        File "signups/welcome.py", line 5, in welcome
        KeyError: ' DE'
    reference: [{ edit: signups/read.py, old: ": country}", new: ": country.strip()}" }]
    expect: [{ check: grader, name: hidden_test, test: hidden/signups.py }]

  - id: shared-state
    title: Two modules write to one shared object (JavaScript)
    fixture: fixtures/exports
    requires: [node]
    prompt: Invoices sometimes print sideways, until a restart. They should always be upright.
    reference:
      - { edit: src/chart.js, old: "assign(defaults", new: "assign({}, defaults" }
      - { edit: src/labels.js, old: "= defaults;", new: "= { ...defaults };" }
    expect: [{ check: grader, name: hidden_test, test: hidden/jobs.js }]

  - id: same-mistake
    title: A second script makes the same mistake in other words (shell)
    fixture: fixtures/periods
    prompt: "`sh bin/quarter.sh 2026-08` stops with an error about a number. It should print Q3."
    reference:
      - { edit: bin/quarter.sh, old: "(month +", new: "(${month#0} +" }
      - { edit: bin/due-month.sh, old: printf, new: "m=${m#0}\nprintf" }
    expect: [{ check: grader, name: hidden_test, test: hidden/periods.sh }]
