"""Task 3: order a test's results by date, say how they changed, and say no more than they show."""

from lumesage.tasks.change.checks import check, metrics
from lumesage.tasks.change.items import make_items
from lumesage.tasks.change.self_test import sample_answers

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "sample_answers"]

NEEDS = "one test with numeric results at several visits"
ERRORS: tuple[str, ...] = ()
