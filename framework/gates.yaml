# The points that work must pass. No agent approves one.
gates:
  G1: { name: Ticket ready }
  G2: { name: Plan approved }
  G3: { name: Checks pass, waivable: false }
  G4: { name: Change approved }
  G5: { name: Release or destructive act approved, waivable: false }

# What a profile can set a gate to, besides `skip`.
settings:
  human: a person decides
  check: a check of the ticket decides
  required: "`stone gate` must pass"
  if-needed: a person decides, if there is one to approve
  always: a person decides, every time
