# What each role may edit is in framework/roles.yaml.
- id: role.shaper
  kind: role
  purpose: Turn a request into a ticket that can be built and tested.
  principle: [P3]
  description: Use before any work on a vague request, to make its ticket ready. Writes no code.
  template: roles/shaper.md
  when: { role: shaper }

- id: role.planner
  kind: role
  purpose: Plan a change, so that a person can approve it before code is written.
  principle: [P7, P8, P11]
  description: Use to plan a ready ticket that spans several files or steps. Writes no code.
  template: roles/planner.md
  when: { role: planner }

- id: role.implementer
  kind: role
  purpose: Build what a ready ticket asks, and leave the tests and checks to others.
  principle: [P1, P2, P9]
  description: Use to write the code for a ready ticket. Does not edit tests.
  template: roles/implementer.md
  when: { role: implementer }

- id: role.tester
  kind: role
  purpose: Write tests from the ticket, independently of the author of the code.
  principle: [P2]
  description: Use to write the tests for a ticket or a bug. Edits tests only.
  template: roles/tester.md
  when: { role: tester }

- id: role.reviewer
  kind: role
  purpose: Find defects and scope drift before a person spends time on the change.
  principle: [P2, P10]
  description: Use to review a finished change against its ticket. Edits nothing.
  template: roles/reviewer.md
  when: { role: reviewer }

- id: role.investigator
  kind: role
  purpose: Answer a question about the code with evidence, and change no product code.
  principle: [P9, P11]
  description: Use to reproduce a bug, trace a cause or audit code. Reports, and fixes nothing.
  template: roles/investigator.md
  when: { role: investigator }
