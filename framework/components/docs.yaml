- id: doc.workflow
  kind: doc
  purpose: Show people how work moves through this repo. No harness loads it.
  principle: [P7, P11]
  template: docs/workflow.md
  target: .cornerstone/WORKFLOW.md
  when: { always: true }
