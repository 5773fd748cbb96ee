"""The report, on screen and as HTML."""
