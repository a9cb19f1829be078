name: Full project
purpose: A product or a large feature, cut into slices that each run as their own profile.
triggers: [command]
stages: [intake, shape, plan, verify, review, deliver, learn]
roles: [shaper, planner, reviewer]
plan_form: plan-artifact
mode: hybrid
gates: { G1: human, G2: human, G3: required, G4: human, G5: always }
checks: [K1, K2, K3, K4, K5, K6, K7, K8, K9, K13, K14, K15, K18, K19, K21, K22]
limits: { pr_changed_lines: 600 }
outputs: [personas, plan, tickets]
