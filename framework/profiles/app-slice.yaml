name: App slice
purpose: One feature through every layer, with a plan that a person approves first.
triggers: [command, "label:agent-ready"]
stages: [intake, shape, plan, build, test, verify, review, deliver, learn]
roles: [shaper, planner, implementer, tester, reviewer]
plan_form: plan-artifact
mode: hybrid
gates: { G1: human, G2: human, G3: required, G4: human, G5: if-needed }
checks: [K1, K2, K3, K4, K5, K6, K7, K8, K9, K10, K11, K13, K14, K18, K19, K21, K22]
limits: { pr_changed_lines: 600 }
outputs: [plan, spec-delta, pull-request]
