"""Plans and runs the workflow: which jobs a study needs, and which results are up to date."""
