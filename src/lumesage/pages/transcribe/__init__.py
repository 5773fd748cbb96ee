"""Visits and facts taken from the pages themselves: for photographs, and without a workbook."""
