"""The lock, deviations from it, and who may be ranked."""
