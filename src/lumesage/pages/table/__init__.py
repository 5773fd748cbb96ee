"""Reads lab tables from lines of words.

In order: `notes` sets aside what is in no column, `detection` finds each table's headings and
columns, `assignment` puts text into the columns, `wrapping` joins wrapped cells, `entries` decides
what is a lab row, `fields` extracts its fields, and `doubts` lists the reasons to check it.
"""
