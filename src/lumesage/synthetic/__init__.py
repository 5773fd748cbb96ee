"""Generated cohorts and printed pages, with known truth."""
