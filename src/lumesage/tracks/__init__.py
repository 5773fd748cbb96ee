"""What a system may see of an item, as a prompt."""
