"""Task 1: give one result's value, unit, range and page, and say where in the report it stands."""

from lumesage.tasks.locate.checks import ERRORS, check, metrics, sample_answers
from lumesage.tasks.locate.items import make_items

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "sample_answers"]

NEEDS = "a result that is found on a report page"
