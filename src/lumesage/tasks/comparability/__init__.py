"""Task 2: merge two results from different years, refuse to, or leave it ambiguous."""
