name: Single ticket
purpose: One small, well-defined change, from ticket to pull request.
triggers: [command, "label:agent-ready"]
stages: [intake, shape, build, test, verify, review, deliver]
roles: [shaper, implementer, tester, reviewer]
plan_form: decision-log
mode: agent-centric
gates: { G1: check, G2: skip, G3: required, G4: human, G5: if-needed }
checks: [K1, K2, K3, K6, K7, K9, K13, K14, K18, K19, K21, K22]
limits: { pr_changed_lines: 600 }
outputs: [pull-request, decision-log]
