# The checks of `stone gate`. One with `needs` runs a command of the config: `all_checks` where
# that is listed and set, else the first.

- id: check.manifest
  kind: check
  description: Manifest rules
  purpose: Fail when the config or the manifest breaks a rule of `stone check`.
  principle: [P5]
  when: { always: true }

- id: check.drift
  kind: check
  description: Generated files
  purpose: Fail when a generated file differs from what the config asks for.
  principle: [P5]
  when: { always: true }

- id: check.k1
  kind: check
  description: Lint
  purpose: K1. Run the repo's lint and format checks.
  principle: [P1]
  when: { check: K1 }
  needs: [commands.lint, commands.all_checks]

- id: check.k2
  kind: check
  description: Types
  purpose: K2. Run the repo's type check.
  principle: [P1]
  when: { check: K2 }
  needs: [commands.typecheck, commands.all_checks]

- id: check.k3
  kind: check
  description: Unit tests
  purpose: K3. Run the repo's unit tests.
  principle: [P1]
  when: { check: K3 }
  needs: [commands.test_unit, commands.all_checks]

- id: check.k4
  kind: check
  description: Integration tests
  purpose: K4. Run the repo's integration tests.
  principle: [P1]
  when: { check: K4 }
  needs: [commands.test_integration]

- id: check.k5
  kind: check
  description: Acceptance tests
  purpose: K5. Run the repo's acceptance tests.
  principle: [P1]
  when: { check: K5 }
  needs: [commands.test_acceptance]

- id: check.k6
  kind: check
  description: Protected paths
  purpose: K6. Fail when a role's commit changes a path that the role may not edit.
  principle: [P2, P6]
  when: { check: K6 }

- id: check.k7
  kind: check
  description: Change size
  purpose: K7. Fail when a change has more lines than its profile allows.
  principle: [P10]
  when: { check: K7 }

- id: check.k8
  kind: check
  description: Architecture
  purpose: K8. Run the repo's architecture rules.
  principle: [P6]
  when: { check: K8 }
  needs: [commands.architecture]

- id: check.k9
  kind: check
  description: Complexity
  purpose: K9. Run the repo's check of function length and complexity.
  principle: [P6]
  when: { check: K9 }
  needs: [commands.complexity]

- id: check.k10
  kind: check
  description: Mutation tests
  purpose: K10. Run the repo's mutation tests on the changed code.
  principle: [P1, P2]
  when: { check: K10 }
  needs: [commands.mutation]

- id: check.k11
  kind: check
  description: Property tests
  purpose: K11. Run the repo's property tests.
  principle: [P1]
  when: { check: K11 }
  needs: [commands.property]

- id: check.k12
  kind: check
  description: Differential tests
  purpose: K12. Run the repo's comparison of the old behaviour with the new.
  principle: [P1]
  when: { check: K12 }
  needs: [commands.differential]

- id: check.k13
  kind: check
  description: Secrets
  purpose: K13. Run the repo's secret scanner.
  principle: [P9]
  when: { check: K13 }
  needs: [commands.secrets]

- id: check.k14
  kind: check
  description: Evidence
  purpose: K14. Fail when a pull request lacks its evidence, decisions, review findings or confidence.
  principle: [P1, P11]
  when: { check: K14 }

- id: check.k15
  kind: check
  description: Instruction size
  purpose: K15. Fail when an instruction file is over its line limit.
  principle: [P4]
  when: { check: K15 }

- id: check.k16
  kind: check
  description: Spike branches
  purpose: K16. Fail when a spike branch heads for the main or the integration branch.
  principle: [P7]
  when: { always: true }

- id: check.k18
  kind: check
  description: Personas
  purpose: K18. Fail when the personas file is invalid, or a plan names what it lacks.
  principle: [P3, P11]
  when: { check: K18 }

- id: check.k19
  kind: check
  description: Specs
  purpose: K19. Fail when a spec delta is invalid, or the specs differ from the applied deltas.
  principle: [P11]
  when: { check: K19 }

- id: check.k21
  kind: check
  description: Ticket
  purpose: K21. Fail when the ticket lacks a field that makes it ready.
  principle: [P3]
  when: { check: K21 }

- id: check.k22
  kind: check
  description: Instruction text
  purpose: K22. Fail when new instruction text installs, overrides, hides or names an unknown host.
  principle: [P9]
  when: { check: K22 }

- id: check.weakened-tests
  kind: check
  description: Deleted, skipped or focused tests
  purpose: Fail when a change deletes, skips or focuses a test.
  principle: [P1, P2]
  when: { gate: G3 }

- id: check.plans
  kind: check
  description: Plan rules
  purpose: Fail when a changed plan lacks a section, or does not state a risk that it must.
  principle: [P3, P11]
  when: { role: planner }

- id: check.census
  kind: check
  description: Task files
  purpose: Fail when stele's task files or their index are out of order.
  principle: [P8]
  when: { exists: stele }
