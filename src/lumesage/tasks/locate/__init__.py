"""Task 1: give one result's value, unit, range and page, and say where in the report it stands."""
