"""A study's settings, checked before any work is done."""
