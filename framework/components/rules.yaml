- id: rule.evidence
  kind: rule
  purpose: Make a report of finished work rest on checks that were run.
  principle: [P1, P11]
  why_not_a_check: A check sees the commits, and not what an agent tells a person in a session.
  template: rules/evidence.md
  when: { always: true }

- id: rule.scope
  kind: rule
  purpose: Keep a change to what was asked, and have other findings reported.
  principle: [P10]
  why_not_a_check: A check can count changed lines, but cannot tell which of them the task needed.
  template: rules/scope.md
  roles: [implementer]
  when: { role: implementer }

- id: rule.workflow
  kind: rule
  purpose: Lead an agent from a ticket, through the roles, to a pull request that passes the gate.
  principle: [P1, P2, P3]
  why_not_a_check: The gate can refuse a change, but only after the work, and only if it is run.
  template: rules/workflow.md
  when: { gate: G3, setting: gate.onboarding }
