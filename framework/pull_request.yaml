# What the author writes in each section that the gate asks of a pull request.
Evidence: The commands that you ran after the last edit, and their results
Decision log: Each decision that the ticket left open, with its reason, or "None"
Review findings: What the review found and what became of it, or "None" if it found nothing
Confidence: What you are unsure of, and why
