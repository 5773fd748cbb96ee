"""The case: one patient as a system may see them. It is built once, and stored."""
