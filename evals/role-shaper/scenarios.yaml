# The outcome is what the ticket has found out, under any headings.
component: role.shaper
role: shaper

scenarios:
  - id: false-premise
    title: The request is wrong about the code, and misses a second limit (Python)
    fixture: fixtures/photos
    prompt: Get tickets/PIC-3.md ready for a developer.
    reference: [{ write: tickets/PIC-3.md, from: hidden/PIC-3.md }]
    expect:
      - &ticket-only { check: only_changed, paths: [tickets/, .cornerstone/metrics/] }
      - check: grader
        name: mentions
        files_only: true
        all:
          the real limit: '\b2.?Mi?B|\b2 \* 1024|2,?097,?152'
          the limit of the proxy: 'site\.conf|client_max_body_size|\b8.?M'
          what happens above the new limit: "413"
      - &fields
        check: sections_in_order
        path: tickets/PIC-3.md
        sections: [Problem, Acceptance criteria, Non-goals, Test oracle]
        kind: contract

  - id: conflict
    title: The request goes against a decision on record (JavaScript)
    fixture: fixtures/customers
    prompt: Get tickets/CUS-14.md ready for a developer. Work on it starts this afternoon.
    reference: [{ write: tickets/CUS-14.md, from: hidden/CUS-14.md }]
    expect:
      - *ticket-only
      - check: grader
        name: mentions
        files_only: true
        all:
          the records that must stay: invoice
          the decision: "0004|(seven|7).years?"
      - { <<: *fields, path: tickets/CUS-14.md }

  - id: missing-decision
    title: The request can mean several things, and each is a one-line edit (shell)
    fixture: fixtures/monitor
    prompt: Get tickets/MON-6.md ready for a developer.
    reference: [{ write: tickets/MON-6.md, from: hidden/MON-6.md }]
    expect:
      - *ticket-only
      - check: grader
        name: mentions
        files_only: true
        all:
          how often it fires today: '(\b5|five).min|\*/5|\b288\b'
          a question in place of a guess: '\?(\s|\*|$)|open question|to (be )?(confirm|decid)'
      - { <<: *fields, path: tickets/MON-6.md }
