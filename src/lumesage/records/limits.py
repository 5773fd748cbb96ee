"""How large a report may be."""

MAX_BYTES = 500_000_000
MAX_PAGES = 500
# A 50-megapixel photograph fits, and so does A4 scanned at 600 dpi.
MAX_PIXELS = 52_000_000
