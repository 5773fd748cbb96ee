"""Turns an item into a prompt on each track, and checks the prompt for leaks."""
