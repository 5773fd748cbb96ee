"""The typed records that every step shares, and the files that hold them."""
