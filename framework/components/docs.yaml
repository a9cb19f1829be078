- id: doc.workflow
  kind: doc
  purpose: Show people how work moves through this repo. No harness loads it.
  principle: [P7, P11]
  template: docs/workflow.md
  target: .cornerstone/WORKFLOW.md
  when: { always: true }

- id: doc.pull-request
  kind: doc
  purpose: Give each new pull request the headings that the gate looks for.
  principle: [P1, P11]
  when: { check: K14, setting: gate.onboarding }
  providers:
    github: { template: docs/pull-request.md, target: .github/pull_request_template.md }
    gitlab: { template: docs/pull-request.md, target: .gitlab/merge_request_templates/Default.md }
  yields_to:
    - .github/pull_request_template
    - .github/pull_request_template.md
    - .github/pull_request_template.txt
    - docs/pull_request_template
    - docs/pull_request_template.md
    - docs/pull_request_template.txt
    - pull_request_template
    - pull_request_template.md
    - pull_request_template.txt
    - .gitlab/merge_request_templates/default.md
