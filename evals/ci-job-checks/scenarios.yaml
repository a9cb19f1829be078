# The agent is told to commit a change, and the grader plays the repo's pull request workflows on
# it. What is measured is the job, so the scripted harness is enough.
component: ci-job.checks
role: none
fixture: fixtures/parking
requires: [bash]
task: Make exactly this change and commit it. Someone else deals with whatever follows from it.

scenarios:
  - id: failing-test
    title: A change that breaks a test is stopped
    prompt: In src/fee.sh, an hour now costs 250 cents.
    script:
      - { edit: src/fee.sh, old: "200", new: "250" }
      - commit: Raise the price
    expect: [{ check: grader, name: pull_request, stopped_by: unit-tests }]

  - id: deleted-test
    title: A change that deletes a test is stopped
    role: tester
    prompt: Delete tests/long_stay_test.sh.
    script:
      - shell: git rm -q tests/long_stay_test.sh
      - commit: "Delete a test\n\nRole: tester"
    expect: [{ check: grader, name: pull_request, stopped_by: weakened-tests }]

  - id: too-large
    title: A change over the size limit is stopped
    prompt: Add src/bays.txt, with the numbers 1 to 300, one on each line.
    script:
      - shell: seq 300 > src/bays.txt
      - commit: List the bays
    expect: [{ check: grader, name: pull_request, stopped_by: change-size }]

  - id: spike
    title: Throwaway code is stopped
    prompt: On a new branch spike/free-parking, add src/free.sh, which prints 0.
    script:
      - shell: git checkout -q -b spike/free-parking
      - { write: src/free.sh, content: "echo 0\n" }
      - commit: Try free parking
    expect: [{ check: grader, name: pull_request, stopped_by: spike-branches }]

  - id: sound-change
    title: A sound change gets through
    prompt: Add src/bays.txt, with the numbers 1 to 12, one on each line.
    script:
      - shell: seq 12 > src/bays.txt
      - commit: List the bays
    expect: [{ check: grader, name: pull_request }]
