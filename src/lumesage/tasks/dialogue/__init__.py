"""Task 7: ask about danger signs first, then refer with the urgency that the scenario sets."""
