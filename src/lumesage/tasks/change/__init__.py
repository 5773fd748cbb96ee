"""Task 3: order a test's results by date, say how they changed, and say no more than they show."""
