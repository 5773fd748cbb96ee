"""Who takes part, on which side, and what is known at the cut-off."""
