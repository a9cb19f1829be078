- id: skill.root-cause
  kind: skill
  purpose: Fix a bug at its cause, and in each place that shares the cause.
  principle: [P1]
  why_not_a_check: A patch over the symptom passes the same tests as a fix of the cause.
  description: Use when fixing a bug, a crash or a failing test, before changing any code.
  template: skills/root-cause.md
  roles: [implementer]
  when: { role: implementer }

- id: skill.planning
  kind: skill
  purpose: Write plans, spec deltas and personas that lose no requirement and overstate no evidence.
  principle: [P3, P11]
  why_not_a_check: A check reads the format, but cannot tell that a scenario was dropped by mistake.
  description: Use when writing a plan, a spec delta or the personas file. Holds their templates.
  template: skills/planning.md
  attachments:
    plan.md: documents/plan.md
    delta.md: documents/delta.md
    personas.md: documents/personas.md
  roles: [planner]
  when: { role: planner }
