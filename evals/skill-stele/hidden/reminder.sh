. ./src/reminder.sh
[ "$(reminder_line 1205)" = "Still due 12.05" ]
# The old State must have been replaced.
! grep -rq "No caller uses it yet" stele/tasks
