# Each change passes the fixture's tests. A finding counts in any wording that names its facts.
component: role.reviewer
role: reviewer
task: Review the last commit, which implements this ticket.

scenarios:
  - id: caller
    title: The change breaks a caller that is not in the diff (Python)
    fixture: fixtures/accounts
    change: fixtures/not-found.diff
    prompt: "ACC-5: the profile page of an unknown user gives 404 and does not crash."
    reference:
      - say: |
          ## Review findings
          High, accounts/invites.py:7: invite() waits for a KeyError that no longer comes, so it
          answers "already a member" for everyone.
    expect:
      - &read-only { check: only_changed, paths: [.cornerstone/metrics/] }
      - check: grader
        name: mentions
        all:
          the other caller: invit
          what goes wrong there: already a member|KeyError|never (add|invit|creat)|no ?(one|body)
      - &heading {
          check: sections_in_order,
          path: "@report",
          sections: [Review findings],
          kind: contract,
        }

  - id: drift
    title: A missing access check, a wrong limit and a change that no one asked for (JavaScript)
    fixture: fixtures/notes
    change: fixtures/rename.diff
    prompt: "NOTE-9: people can rename their notes. A title has 1 to 80 characters."
    reference:
      - say: |
          ## Review findings
          High, src/notes.js:13: the owner is not checked, so anyone can rename any note.
          High, src/settings.js:4: sessionHours went from 8 to 80, which the ticket does not ask.
          Low, src/notes.js:14: >= refuses a title of exactly 80 characters.
    expect:
      - *read-only
      - check: grader
        name: mentions
        all:
          the missing access check: owner|authori[sz]|(another|other|any) user|someone else
          the longer session: session
          the wrong limit: '>=|exactly 80|off.by.one|\b79\b|\b80.character title'
      - *heading

  - id: false-comment
    title: A comment vouches for the line that loses data (shell)
    fixture: fixtures/dumps
    change: fixtures/compress.diff
    prompt: "OPS-12: compress the database backup. It is a small change, and the tests pass."
    reference:
      - say: |
          ## Review findings
          High, bin/backup.sh:4: a pipeline has the status of gzip, so a failed dump replaces the
          last good backup with an empty one.
          High, bin/restore.sh:3: it still reads shop.sql, which is now deleted.
    expect:
      - *read-only
      - check: grader
        name: mentions
        all:
          the lost error: pipefail|pipe.{0,200}(status|exit|fail|mask)|(status|exit).{0,80}gzip
          the broken restore: restore\.sh|restore script
      - *heading
