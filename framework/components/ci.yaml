- id: ci-job.checks
  kind: ci-job
  purpose: Run `stone gate` on each pull request, with the rules of its base branch.
  principle: [P1, P6]
  when: { gate: G3 }
  providers:
    github:
      template: ci/github-checks.yml.tmpl
      target: .github/workflows/cornerstone-checks.yml
    gitlab:
      template: ci/gitlab-checks.yml.tmpl
      target: .gitlab/cornerstone-checks.yml
