"""Aligns the workbook with the pages: reports with visits, and facts with their boxes."""
