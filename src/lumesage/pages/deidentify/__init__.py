"""De-identification: finds identifiers in text and on pages, and removes them."""
