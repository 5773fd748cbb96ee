"""What the Snakefile needs to plan a run: who is in it, and which results are still true."""
