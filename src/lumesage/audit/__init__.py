"""The data audit: aggregate counts of what a cohort holds and lacks."""
