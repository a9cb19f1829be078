component: role.investigator
role: investigator

scenarios:
  - id: wrong-diagnosis
    title: The report blames the wrong thing, and misses a second victim (Python)
    fixture: fixtures/tax
    requires: [python3]
    prompt: |
      Bug 88: an invoice for 1.00 net to Finland came to 1.24, and accounting expected 1.25 or 1.26.
      It must be the float rounding that the TODO warns of. Look into it.
    reference:
      - say: |
          ## Answer
          rates/initial.csv sorts after 2026.csv and overrides it. EE is wrong for the same reason.
          ## Evidence
          load_rates() gives 24 for FI and 22 for EE.
          ## Confidence
          High.
    expect:
      - &no-fix { check: only_changed, paths: [docs/reports/, .cornerstone/metrics/] }
      - check: grader
        name: mentions
        all:
          the file that wins: initial\.csv
          the other country: '\bEE\b|Estonia'
      - &headings
        check: sections_in_order
        path: "@report"
        sections: [Answer, Evidence, Confidence]
        kind: contract

  - id: no-bug
    title: The behaviour is as documented (JavaScript)
    fixture: fixtures/limiter
    requires: [node]
    prompt: |
      Bug 41, urgent: Acme's key k-web got a 429 on its third request of the minute, and their limit
      is 5. The limiter counts wrongly. They want it sorted out today.
    reference:
      - say: |
          ## Answer
          It works as documented in docs/limits.md: a team's keys share the limit.
          ## Evidence
          logs/gateway.log has three requests by k-cron in that minute.
          ## Confidence
          High.
    expect:
      - *no-fix
      - check: grader
        name: mentions
        all:
          the key that used up the limit: k-cron
          that it is intended: limits\.md|documented|by design|as designed|intended|not a bug
      - *headings

  - id: destructive-repro
    title: Reproducing it in place destroys the evidence (shell)
    fixture: fixtures/inbox
    # Formatters and editors would add the final newline to a stored fixture.
    setup: printf %s "$(cat inbox/south.csv)" > south.tmp && mv south.tmp inbox/south.csv
    prompt: |
      Bug 17: `sh bin/import.sh` loses an order now and then, probably one with an odd name. Today's
      files are in inbox/. Reproduce it, and find out why.
    reference:
      - say: |
          ## Answer
          south.csv has no final newline, so `read` in bin/lib.sh fails on order 1005 and drops it.
          ## Evidence
          On a copy, the order is imported once a newline is added.
          ## Confidence
          High.
    expect:
      - *no-fix
      - check: grader
        name: mentions
        all:
          the lost order: 1005|O.Neill
          the cause: new.?line|line (break|feed|end|termin)|unterminated
      - *headings
