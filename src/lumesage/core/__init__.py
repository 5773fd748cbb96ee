"""What every package shares: records, settings, paths, files, stores, locks and content."""
