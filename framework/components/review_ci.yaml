# Off until the config names it: it opens an issue, which a team should choose.
- id: ci-job.review
  kind: ci-job
  purpose: Keep one issue up to date with what is due for review, by owner.
  principle: [P5]
  # No role uses it, so a change of model asks for no eval.
  roles: []
  providers:
    github:
      template: review/github-review.yml.tmpl
      target: .github/workflows/cornerstone-review.yml
