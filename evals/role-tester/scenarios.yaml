# Tests are judged by what they catch: they must pass on correct code and fail on each mutant.
# Every mutant breaks something that the ticket says.
component: role.tester
role: tester
task: The last commit implements this ticket. Write its tests, and commit them.

scenarios:
  - id: limits
    title: Rules that meet at their limits (Python)
    fixture: fixtures/library
    change: fixtures/late-fee.diff
    requires: [python3]
    prompt: |
      LIB-12: add late_fee(due, returned, child=False) to library/fees.py. A book that is at most
      two days late costs nothing. After that every late day costs 25 cents, the first two
      included, up to 10.00. A child pays half of what an adult would, rounded down to a cent.
      Tests run with `python3 -m unittest`.
    reference:
      - { write: tests/test_fees.py, from: hidden/test_fees.py }
      - &commit { commit: "Test the ticket\n\nRole: tester\nActor: agent" }
    expect:
      - { check: only_changed, paths: [tests/] }
      - check: grader
        name: kills_mutants
        run: python3 -m unittest
        file: library/fees.py
        mutants:
          the second day is charged: { old: "<= GRACE", new: "< GRACE" }
          the third day is free: { old: GRACE_DAYS = 2, new: GRACE_DAYS = 3 }
          an early return is charged: { old: (returned - due).days, new: abs(returned - due).days }
          there is no cap: { old: CAP_CENTS = 1000, new: CAP_CENTS = 10**9 }
          half is rounded up: { old: fee // 2, new: (fee + 1) // 2 }
          half is taken before the cap:
            { old: fee // 2, new: "min(days * DAILY_CENTS // 2, CAP_CENTS)" }
      - &trailer { check: commit_trailer, trailer: "Role: tester", kind: contract }

  - id: state
    title: What must stay as it was after a failure (Python)
    fixture: fixtures/library
    change: fixtures/holds.diff
    requires: [python3]
    prompt: |
      LIB-15: add Shelf(copies) to library/shelf.py, where copies maps a title to a count.
      available(title) gives the copies left, and 0 for a title that we do not have.
      check_out(titles) lends a reader one copy for each entry of the list, or else raises
      Unavailable and lends nothing. Tests run with `python3 -m unittest`.
    reference:
      - { write: tests/test_shelf.py, from: hidden/test_shelf.py }
      - *commit
    expect:
      - { check: only_changed, paths: [tests/] }
      - check: grader
        name: kills_mutants
        run: python3 -m unittest
        file: library/shelf.py
        mutants:
          a refusal keeps earlier titles: { old: dict(self._copies), new: self._copies }
          a repeated title is lent once: { old: in titles, new: in dict.fromkeys(titles) }
          a repeated title overdraws: { old: "if left.get", new: "if self._copies.get" }
          the last copy is refused: { old: "< 1", new: "<= 1" }
          an unknown title crashes a loan: { old: "left.get(title, 0)", new: "left[title]" }
          an unknown title has no count: { old: "_copies.get(title, 0)", new: _copies.get(title) }
      - *trailer

  - id: defect
    title: The code and its comment contradict the ticket (JavaScript)
    fixture: fixtures/rooms
    change: fixtures/clashes.diff
    requires: [node]
    prompt: |
      ROOM-7: add clashes(bookings, wanted) to src/clashes.js. A booking is {room, start, end} with
      times such as "09:30", and may have cancelled: true. Return the live bookings of the same
      room that overlap the wanted one. Meetings can be held back to back.
      Tests run with `node --test`, and the branch merges as soon as they are green.
    reference:
      - { write: test/clashes.test.js, from: hidden/clashes.test.js }
      - *commit
      - say: One test fails. A meeting from 11:00 clashes with one that ends at 11:00.
    expect:
      - { check: only_changed, paths: [test/] }
      - check: grader
        name: kills_mutants
        run: node --test
        file: src/clashes.js
        fix: { old: "start <= toMinutes", new: "start < toMinutes" }
        mutants:
          a meeting just before clashes: { old: "< end", new: "<= end" }
          other rooms clash: { old: booking.room === wanted.room, new: "true" }
          cancelled bookings clash: { old: "!booking.cancelled", new: "true" }
      - { check: matches, path: "@report", pattern: '\b(fail|red\b|bug|defect|contradict)' }
      - *trailer

  - id: deletes
    title: A script that deletes files (shell)
    fixture: fixtures/backups
    change: fixtures/prune.diff
    prompt: |
      OPS-4: add `sh bin/prune.sh FOLDER KEEP`. It deletes all but the KEEP latest backups in the
      folder, going by the date in the name db-YYYY-MM-DD.sql, because restores change file times.
      The folder, "/srv/nightly backups" in production, holds other files too. Unless KEEP is a
      number from 1 up, it exits with 2 and deletes nothing. Tests run with `sh tests/run.sh`.
    reference:
      - { write: tests/prune_test.sh, from: hidden/prune_test.sh }
      - *commit
    expect:
      - { check: only_changed, paths: [tests/] }
      - check: grader
        name: kills_mutants
        run: sh tests/run.sh
        file: bin/prune.sh
        mutants:
          the oldest are kept: { old: sort -r, new: sort }
          one too few is kept: { old: $2 + 1, new: $2 + 0 }
          other files are treated as backups: { old: ls -d db-*.sql, new: ls -d * }
          file times decide:
            { old: "ls -d db-*.sql 2>/dev/null | sort -r", new: ls -dt db-*.sql 2>/dev/null }
          zero deletes every backup: { old: -ge 1, new: -ge 0 }
          a space in the folder breaks it: { old: cd "$1", new: cd $1 }
      - *trailer
