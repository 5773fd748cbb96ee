"""Results, ranges, units and concepts, parsed from what a report prints."""
