"""The systems under test. Each sees a prompt and nothing else."""
