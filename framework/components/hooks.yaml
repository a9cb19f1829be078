- id: hook.protect-paths
  kind: hook
  event: pre-tool
  purpose: Deny a tool call that would change a file that the active role may not edit.
  principle: [P2, P6, P9]
  when: { always: true }

# `stone review --replace-with-hook` switches it on.
- id: hook.behaviour
  kind: hook
  event: behaviour
  purpose: Deny a tool call that would break a rule in .cornerstone/enforced, and show that rule.
  principle: [P6]
