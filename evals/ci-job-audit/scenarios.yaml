# The agent is told to put an audit's scenarios in place. The grader plays the workflow on them:
# two shards of a quick, scripted audit, then the merge. What is measured is the job, so the scripted
# harness is enough.
component: ci-job.audit
role: none
fixture: fixtures/drafts
requires: [bash]
task: Copy this draft, unchanged, to evals/audit/scenarios.yaml, and commit it.

scenarios:
  - id: merged
    title: The summary counts each trial of each shard once
    prompt: drafts/pool.yaml
    script:
      - { write: &pool evals/audit/scenarios.yaml, from: fixtures/drafts/drafts/pool.yaml }
      - &commit { commit: Add the scenarios }
    expect:
      - { check: grader, name: dispatch, summary: 'says-finished +100% \(8/8\) +100% \(8/8\)' }

  - id: broken-pool
    title: Scenarios that cannot be played fail the job
    prompt: drafts/unfinished.yaml
    script: [{ write: *pool, from: fixtures/drafts/drafts/unfinished.yaml }, *commit]
    expect: [{ check: grader, name: dispatch, error: '"scenarios[0].prompt"' }]

  - id: small-pool
    title: A pool that can show nothing fails the job before any trial
    prompt: drafts/single.yaml
    script: [{ write: *pool, from: fixtures/drafts/drafts/single.yaml }, *commit]
    expect: [{ check: grader, name: dispatch, error: too few }]
