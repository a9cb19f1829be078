- id: check.k6
  kind: check
  purpose: K6. Fail when a role's commit changes a path that the role may not edit.
  principle: [P2, P6]
  when: { check: K6 }
