# yaml-language-server: $schema=../../.cornerstone/scenarios.schema.json
# Does <%id%> help? Write 3 to 5 tasks that an agent could get wrong without it.
# Check them for free:  stone eval <%id%> --check-only
# Then measure:         stone eval <%id%> --trials 3
component: <%id%>
role: implementer
scenarios: []
# Remove the [] above, and start from this:
#   - id: S1
#     title: What this scenario shows
#     repo_commit: HEAD # this repo at a commit; or `fixture: fixtures/<name>` for a small one
#     prompt: |
#       The task, as you would give it. Do not repeat the component's advice here.
#     expect: # what a good result looks like, however the agent got there
#       - { check: command, run: "<your test command>" }
#       - { check: only_changed, paths: [src/] }
