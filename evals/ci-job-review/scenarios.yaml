# The agent is told to edit generated text, which its owner must then review. The grader plays the
# repo's scheduled workflows against a stand-in for the issue tracker. What is measured is the job,
# so the scripted harness is enough.
component: ci-job.review
role: none
requires: [bash]
files: { .cornerstone/config.yaml: "profiles: [single-ticket]\n" }
task: Make exactly this change in AGENTS.md, by hand, and commit it.

scenarios:
  - id: first-issue
    title: With no issue yet, one is opened
    prompt: Rename the heading "Evidence" to "Proof".
    script:
      - &rename-evidence { edit: AGENTS.md, old: "## Evidence", new: "## Proof" }
      - &commit { commit: Rename a heading }
    expect: [{ check: grader, name: weekly_issue, edited: rule.evidence }]

  - id: open-issue
    title: An open issue is brought up to date, and no second one is opened
    prompt: Rename the heading "Scope" to "Focus".
    script: [{ edit: AGENTS.md, old: "## Scope", new: "## Focus" }, *commit]
    expect: [{ check: grader, name: weekly_issue, earlier: OPEN, edited: rule.scope }]

  - id: closed-issue
    title: A closed issue is opened again
    prompt: Rename the heading "Evidence" to "Proof".
    script: [*rename-evidence, *commit]
    expect: [{ check: grader, name: weekly_issue, earlier: CLOSED, edited: rule.evidence }]
