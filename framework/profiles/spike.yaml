name: Spike
purpose: Answer one question in a fixed time, with code that is never merged.
triggers: [command]
stages: [intake, shape, build, deliver, learn]
roles: [shaper, investigator]
plan_form: none
mode: human-centric
gates: { G1: human, G2: skip, G3: skip, G4: human, G5: if-needed }
checks: [K13, K16]
outputs: [report]
