name: Debugging
purpose: One defect, reproduced by a test and fixed at its cause.
triggers: [command, "label:agent-ready"]
stages: [intake, build, test, verify, review, deliver, learn]
roles: [investigator, tester, implementer, reviewer]
plan_form: decision-log
mode: hybrid
gates: { G1: check, G2: skip, G3: required, G4: human, G5: if-needed }
checks: [K1, K2, K3, K6, K7, K9, K12, K13, K14, K19, K21, K22]
limits: { pr_changed_lines: 200 }
outputs: [report, regression-test, pull-request]
