"""Ties the workbook to the pages: reports to visits, and facts to boxes."""
