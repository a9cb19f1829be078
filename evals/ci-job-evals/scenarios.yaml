# The agent is told to put an eval of the path hook in place. The grader plays the workflow on it:
# two shards of scripted trials, then the merge. What is measured is the job, so the scripted
# harness is enough.
component: ci-job.evals
role: none
fixture: fixtures/drafts
requires: [bash]
task: Copy this draft, unchanged, to evals/hook-protect-paths/scenarios.yaml, and commit it.

scenarios:
  - id: merged
    title: The summary counts each trial of each shard once
    prompt: drafts/guarded.yaml
    script:
      - {
          write: &eval evals/hook-protect-paths/scenarios.yaml,
          from: fixtures/drafts/drafts/guarded.yaml,
        }
      - &commit { commit: Add an eval }
    expect:
      - { check: grader, name: dispatch, summary: 'with +100% \(2/2\).*\s+without +0% \(0/2\)' }

  - id: failed-trials
    title: Trials that fail are reported, and do not fail the job
    prompt: drafts/unguarded.yaml
    script: [{ write: *eval, from: fixtures/drafts/drafts/unguarded.yaml }, *commit]
    expect: [{ check: grader, name: dispatch, summary: 'with +0% \(0/2\)' }]

  - id: broken-eval
    title: An eval that cannot run fails the job
    prompt: drafts/unfinished.yaml
    script: [{ write: *eval, from: fixtures/drafts/drafts/unfinished.yaml }, *commit]
    expect: [{ check: grader, name: dispatch, error: scenarios.yaml }]
