"""The typed records that steps write and read."""
