# yaml-language-server: $schema=../../.cornerstone/scenarios.schema.json
# Does <%id%> help? Write tasks that an agent could get wrong without it.
# Five tasks show only a large gain, of about 50 points, and twenty show one of 25.
# To show that it does nothing (no-gain) takes at least 30 tasks, and usually 60 or more.
# Check them for free:  stone eval <%id%> --check-only
# Then measure:         stone eval <%id%> --trials 3
component: <%quoted.id%>
role: <%quoted.role%>
<%#guidance%>

# Each variant is compared with `none`, which adds no file.
variants:
  none: []
  draft:
    - { copy: variants/draft.md, to: AGENTS.md }
<%/guidance%>

scenarios:
  # This one only shows the form. Replace it before you spend anything.
  - id: example
    title: The task, in a few words
    # The workspace: `files`, or `fixture: fixtures/<name>`, or `repo_commit: <a commit of this repo>`.
    files:
      greet.sh: |
        echo "Hello"
    # Do not repeat the component's advice here: both variants get this prompt.
    prompt: |
      Make greet.sh greet the name in its first argument, as in "Hello, Ada".
    # What a good result looks like, however the agent got there.
    expect:
      - { check: command, run: "sh -c 'sh greet.sh Bo | grep -qx \"Hello, Bo\"'" }
      - { check: only_changed, paths: [greet.sh] }
    # A solution. `--check-only` shows that it passes, and that doing nothing fails.
    reference:
      - { edit: greet.sh, old: Hello, new: "Hello, $1" }
