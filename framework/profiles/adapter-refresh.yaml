name: Adapter refresh
purpose: Bring adapters and model profiles up to date with a new model or harness, and rerun the evals.
triggers: [command, "schedule:weekly"]
stages: [intake, build, test, verify, review, deliver, learn]
roles: [investigator, implementer, tester, reviewer]
plan_form: decision-log
mode: agent-centric
gates: { G1: skip, G2: skip, G3: required, G4: human, G5: if-needed }
checks: [K1, K6, K7, K13, K14, K22]
limits: { pr_changed_lines: 600 }
outputs: [report, eval-results, pull-request]
