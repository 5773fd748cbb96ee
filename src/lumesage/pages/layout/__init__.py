"""Divides a page into its parts, by its rules and fills as well as its text."""
