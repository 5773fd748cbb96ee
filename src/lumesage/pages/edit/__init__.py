"""Makes an item's edits in a page's pixels."""
