# Each component names the principles that it serves.
P1: Work is done when a check's output shows it, not when someone says so.
P2: Whoever writes a change does not test or approve it.
P3: Work starts only from a ready ticket.
P4: Text that is loaded on every run stays small.
P5: Every component has an owner, a review date and a way to be measured.
P6: Prefer a check to a hook, a hook to a skill, and a skill to a standing instruction.
P7: The amount of process follows the risk.
P8: One run does one unit of work, and leaves its state in files.
P9: A role gets only the access that its job needs.
P10: A change stays small enough to review.
P11: Decisions, evidence and confidence are written down.
P12: Only adapters and model profiles name a vendor.
