"""Ties the workbook to the pages: reports to visits, facts to boxes."""
