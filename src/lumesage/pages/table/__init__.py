"""Lab tables from lines of words: headings, columns, cells, and then rows."""
