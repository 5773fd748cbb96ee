"""De-identification: finds identifiers in text and on pages, and removes them.

`identifiers` is the entry point for text, and `redaction` for page images. To "burn" a region is to
replace its pixels. "Folded" text has been through `vocabulary.fold`.
"""
