name: Code audit
purpose: Search the code for one kind of problem, and change nothing.
triggers: [command, "schedule:monthly"]
stages: [intake, review, deliver, learn]
roles: [investigator, reviewer]
plan_form: none
mode: agent-centric
gates: { G1: human, G2: skip, G3: skip, G4: human, G5: if-needed }
checks: []
outputs: [report]
