"""The appendix's sections. Each is a function that yields blocks from a `Publication`."""
