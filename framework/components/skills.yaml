- id: skill.root-cause
  kind: skill
  purpose: Fix a bug at its cause, and in each place that shares the cause.
  principle: [P1]
  why_not_a_check: A patch over the symptom passes the same tests as a fix of the cause.
  description: Use when fixing a bug, a crash or a failing test, before changing any code.
  template: skills/root-cause.md
  roles: [implementer]
  when: { role: implementer }
