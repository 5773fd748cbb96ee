"""A synthetic cohort with the counts of the protocol's attachment. Not the paper's data."""
