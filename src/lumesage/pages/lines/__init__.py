"""Reads the parts of a page into lines: lab rows, exams, vitals and dates."""
