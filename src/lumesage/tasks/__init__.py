"""The tasks, one to a folder, and what they share. `registry` finds them, and `api` is public."""
