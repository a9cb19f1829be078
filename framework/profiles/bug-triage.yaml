name: Bug triage
purpose: Reproduce and rank a bug report, and change no code.
triggers: [command, "ci:issue-opened", "schedule:daily"]
stages: [intake, deliver]
roles: [investigator]
plan_form: none
mode: agent-centric
gates: { G1: skip, G2: skip, G3: skip, G4: human, G5: if-needed }
checks: []
outputs: [report]
