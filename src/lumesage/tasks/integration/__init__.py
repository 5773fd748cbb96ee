"""Task 4: bring an organ's exams and tests together, and check a summary against the details."""
