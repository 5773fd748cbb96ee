"""Removes a person who has withdrawn from all that a study keeps."""
