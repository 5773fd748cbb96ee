"""The item viewer, which shows the prompts and replies behind each figure of the report."""
