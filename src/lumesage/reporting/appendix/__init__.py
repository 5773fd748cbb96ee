"""A paper's appendix, made from a finished run with no model call."""
