# For the pre-commit framework. Each hook runs the stone that is on PATH.
- id: stone-check
  name: stone check
  description: Every component has an owner, a review date and an eval
  entry: stone check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
- id: stone-render
  name: stone render --check
  description: The generated files are up to date, and nobody has edited them
  entry: stone render --check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
- id: stone-gate
  name: stone gate
  description: The current branch passes what CI will check
  entry: stone gate
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
