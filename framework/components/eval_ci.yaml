- id: ci-job.evals
  kind: ci-job
  purpose: Run the evals that are due on several machines, on a schedule and on demand, and merge them.
  principle: [P5]
  needs: [eval.ci.install]
  providers:
    github:
      template: eval/github-evals.yml.tmpl
      target: .github/workflows/cornerstone-evals.yml

- id: ci-job.audit
  kind: ci-job
  purpose: Run an audit on several machines, on demand, and merge its shards after each phase.
  principle: [P5]
  needs: [eval.ci.install]
  providers:
    github:
      template: eval/github-audit.yml.tmpl
      target: .github/workflows/cornerstone-audit.yml
