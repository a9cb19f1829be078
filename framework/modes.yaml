# A mode says who drives each stage: a person those in `human`, and an agent the rest. It never
# changes a gate. In every mode an agent tests, and reviews before a person does.
agent-centric:
  human: [learn]
hybrid:
  human: [plan, deliver, learn]
human-centric:
  human: [intake, shape, plan, build, deliver, learn]
