name: Refactor or migration
purpose: A change of structure that keeps behaviour, pinned by tests before it starts.
triggers: [command]
stages: [intake, shape, plan, build, test, verify, review, deliver, learn]
roles: [shaper, planner, tester, implementer, reviewer]
plan_form: plan-artifact
mode: hybrid
gates: { G1: human, G2: human, G3: required, G4: human, G5: if-needed }
checks: [K1, K2, K3, K6, K7, K8, K9, K10, K11, K12, K13, K14, K19, K21, K22]
limits: { pr_changed_lines: 600 }
outputs: [plan, pull-request]
