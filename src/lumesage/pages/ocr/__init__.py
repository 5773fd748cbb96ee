"""OCR: from a page's pixels to its text boxes, rules, fills and pictures."""
