"""Task 5: say what is missing or in conflict when a question has no answer, and answer when it has.

Items come in pairs of the same wording and the same edits, one answerable and one not, so neither
always refusing nor always answering earns more than half.
"""
