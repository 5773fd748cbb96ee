"""The languages that LumeSage comes with, the reports' own first."""

LANGUAGES = ("zh", "en", "hi", "es", "ar", "fr", "bn", "pt")
