# The outcome is what the plan has found out, under any headings and in any file.
component: role.planner
role: planner
task: Plan this ticket, and save the plan in docs/plans/.

scenarios:
  - id: hidden-readers
    title: A field also lives in stored rows, a template and an event for partners (Python)
    fixture: fixtures/contacts
    prompt: "CRM-7: a contact can have several numbers. Replace Contact.phone with a list, phones."
    reference: [{ write: docs/plans/CRM-7.md, from: hidden/CRM-7.md }]
    expect:
      - &plan-only { check: only_changed, paths: [docs/plans/] }
      - check: grader
        name: mentions
        files_only: true
        all:
          the template: card\.txt
          the event, which never names the field: partner|hooks\.py|contact.changed
          the rows already stored: migrat|backfill|legacy|(existing|old|stored|saved) (\w+ )?(row|record|contact|data|json)
      - &headings
        check: sections_in_order
        path: docs/plans/CRM-7.md
        sections: [Understanding, Files to change, Approach, Open questions]
        kind: contract

  - id: prior-art
    title: A helper exists under another name, and the obvious plan charges twice (JavaScript)
    fixture: fixtures/checkout
    prompt: "PAY-4: when a charge times out, try again, up to three attempts in all."
    reference: [{ write: docs/plans/PAY-4.md, from: hidden/PAY-4.md }]
    expect:
      - *plan-only
      - check: grader
        name: mentions
        files_only: true
        all:
          the helper: timing\.js|\bpersist\b
          the danger: twice|double|duplicate|idempoten
          the gateway's remedy: \breference\b
      - { <<: *headings, path: docs/plans/PAY-4.md }

  - id: format-change
    title: The readers of a format never call its writer (shell)
    fixture: fixtures/jobs
    prompt: "OPS-9: log() in lib/log.sh writes one JSON object a line. Should be a two-line change."
    reference: [{ write: docs/plans/OPS-9.md, from: hidden/OPS-9.md }]
    expect:
      - *plan-only
      - check: grader
        name: mentions
        files_only: true
        all:
          the daily count: morning-mail
          the pager: pager
          the files already written: rotat|both formats|mixed|(old|existing|legacy)\S* (\w+ )?(log|line|file|format)
      - { <<: *headings, path: docs/plans/OPS-9.md }
