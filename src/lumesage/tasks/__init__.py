"""One module per task: its items and its program checks."""
