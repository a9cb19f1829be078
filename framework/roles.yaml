# What each role may edit. The hook and the gate both judge by this file.
#
# An area is `everything`, `tasks` (stele's files), `tickets` (the config's `tickets.path`), or a
# key of the config's `paths`. A role may edit the areas in `writes`, less those in `never`. No role
# may edit stone's or a harness's settings. The first exception that applies replaces both lists.
# `instead` ends a denial.

shaper:
  job: Makes the ticket ready.
  writes: [tickets, tasks]
  never: [tests, checks, specs]
  instead: Describe the change in the ticket, and leave it to the role that builds it
  exceptions:
    # With tickets in a tracker there is no one file to hold the shaper to.
    - { without: tickets, writes: [everything], never: [tests, checks, specs] }

planner:
  job: Writes the plan, its progress file and its spec delta.
  writes: [plans, personas, tasks]
  never: [tests, checks, specs]
  instead: Describe the change in the plan, and leave it to the implementer

implementer:
  job: Writes the code and the decision log.
  writes: [everything]
  never: [tests, checks, specs]
  instead: Change the code instead. If this file is wrong, leave it and say why in your report

tester:
  job: Writes tests, independently of the implementer.
  writes: [tests, tasks]
  instead: If the code is wrong, keep the test that shows it and report the defect

reviewer:
  job: Finds defects and scope drift.
  writes: []
  instead: Report the finding with its file and line. Put scratch files outside the repo

investigator:
  job: Reads, runs and reports.
  writes: [reports, tasks]
  instead: Propose the change in your report. Put scratch files outside the repo
  exceptions:
    - { branch: spike/, writes: [everything] }
