- id: skill.stele
  kind: skill
  purpose: Write task state before the work, and resume from it without redoing or losing any.
  principle: [P8, P11]
  why_not_a_check: Whether a half-made edit is finished, and what the next reader needs, is judgment.
  description: >-
    Use when the project's instructions point to a stele/ folder, or when the user asks to resume
    work or to keep task state with stele. Otherwise do not use.
  template: stele/skill.md
  when: { exists: stele }

- id: hook.session-start
  kind: hook
  event: session-start
  purpose: Give each new session the briefing of `stone task resume` before its first action.
  principle: [P6, P8]
  when: { exists: stele }
