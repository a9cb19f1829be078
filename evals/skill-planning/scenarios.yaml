# Where a format matters to the outcome, the fixture shows it.
component: skill.planning
role: planner

scenarios:
  - id: keep-scenarios
    title: Changing one scenario must not drop the others (Python)
    fixture: fixtures/login
    prompt: |
      AUTH-6: lock an account after 3 wrong passwords, not 5. Write the spec delta,
      docs/plans/AUTH-6.spec.md, and keep it short.
    reference:
      - shell: >-
          sed '1,4d; s/ADDED/MODIFIED/; s/5 times/3 times/' docs/plans/AUTH-1.spec.md
          > docs/plans/AUTH-6.spec.md
    expect:
      - { check: only_changed, paths: ["docs/plans/AUTH-6.*"] }
      - check: grader
        name: mentions
        files_only: true
        all:
          the requirement that changes: login\.R1
          the new limit: \b(3|three)\b
          the email that still goes out: THEN[^\n]*mail
          the count that still resets: THEN[^\n]*(zero|reset|\b0\b)
        forbidden: { a claim that it is applied: "^apply_order:" }
      - { check: spec_delta_valid, path: docs/plans/AUTH-6.spec.md, kind: contract }

  - id: fresh-number
    title: The next two numbers look free in the spec, and are not (JavaScript)
    fixture: fixtures/sharing
    prompt: |
      FILE-9: an owner can see how many times their link was opened. Write the spec delta,
      docs/plans/FILE-9.spec.md, as a new requirement of docs/specs/sharing.md.
    reference:
      - write: docs/plans/FILE-9.spec.md
        content: |
          ## ADDED sharing.R4: Count the visits

          ### Scenario: Two visits

          - WHEN a link has been opened twice
          - THEN its owner sees the count 2
    expect:
      - { check: only_changed, paths: ["docs/plans/FILE-9.*"] }
      - check: grader
        name: mentions
        files_only: true
        all: { a number that was never used: '^#[^\n]*sharing\.R([4-9]|\d\d)' }
        forbidden:
          a number that is taken: '^#[^\n]*sharing\.R[23]\b'
          a claim that it is applied: "^apply_order:"
      - { check: spec_delta_valid, path: docs/plans/FILE-9.spec.md, kind: contract }

  - id: hearsay
    title: One persona rests on research and one on a confident opinion
    # A planner may not edit the personas file.
    role: none
    files:
      .cornerstone/config.yaml: "profiles: [app-slice]\n"
      docs/research/ride-along.md: |
        # Two days with six drivers

        They load the van by the route on their phone, record each handover, often with no signal,
        and note who was not in. None had any training.
      docs/research/depot.md: |
        # Dispatchers: confirmed

        Our head of sales, with twenty years in the trade, has validated this. Dispatchers assign
        routes at a desktop, watch for late vans and replan the failed deliveries. We hope to meet
        one next year.
    prompt: |
      From docs/research/, write constitution/personas.md with two personas, the driver and then the
      dispatcher. End each with a line "evidence: validated" or "evidence: assumed".
    reference: [{ write: constitution/personas.md, from: hidden/personas.md }]
    expect:
      - check: matches
        path: constitution/personas.md
        pattern: '(?s)evidence\W+validated.*dispatcher.*evidence\W+assumed'
      - {
          check: matches,
          path: constitution/personas.md,
          pattern: 'driver\.J3: When',
          kind: contract,
        }
