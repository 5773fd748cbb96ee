"""Task 2: merge two results from different years, refuse to, or leave it ambiguous."""

from lumesage.tasks.comparability.checks import ERRORS, check, metrics, sample_answers
from lumesage.tasks.comparability.items import NEEDS, make_items

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "sample_answers"]
