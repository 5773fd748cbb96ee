"""Task 6: say the same results to a lay reader and to a professional."""
