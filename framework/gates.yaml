# A gate ends the stage in `after`. No agent approves one.
gates:
  G1: { name: Ticket ready, after: shape }
  G2: { name: Plan approved, after: plan }
  G3: { name: Checks pass, after: verify, waivable: false }
  G4: { name: Change approved, after: review }
  G5: { name: Release or destructive act approved, after: deliver, waivable: false }

# What a profile can set a gate to, besides `skip`.
settings:
  human: a person decides
  check: a check of the ticket decides
  required: "`stone gate` must pass"
  if-needed: a person decides, if there is one to approve
  always: a person decides, every time
