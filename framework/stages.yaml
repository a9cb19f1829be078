# In order. A profile uses some of them, and a mode says who drives each.
intake: Take in a request, and choose its profile.
shape: Make the ticket ready.
plan: Decide how to build it.
build: Write the code.
test: Write tests from the ticket.
verify: Run the checks.
review: Look for defects and scope drift.
deliver: Open the pull request, or hand over the report.
learn: Turn what went wrong into a check or an eval scenario.
