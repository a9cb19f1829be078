name: Dependency upgrade
purpose: A new version of a dependency, and the changes that it forces.
triggers: [command, "ci:dependency-pr", "schedule:weekly"]
stages: [intake, build, test, verify, review, deliver]
roles: [investigator, implementer, tester, reviewer]
plan_form: decision-log
mode: agent-centric
gates: { G1: skip, G2: skip, G3: required, G4: human, G5: if-needed }
checks: [K1, K2, K3, K4, K5, K6, K7, K9, K13, K14, K22]
limits: { pr_changed_lines: 300 }
outputs: [report, pull-request]
