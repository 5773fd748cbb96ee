"""Reads a workbook: files become grids, grids become tables, and tables become visits."""
