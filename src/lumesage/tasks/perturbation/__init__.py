"""Task 8: keep an answer when only the form changes, and change it when a fact does.

A perturbed item names its base, and its reference says whether it `expects` the same answer or a
change. Each is judged against its own reference; scoring then pairs it with its base.
"""

from lumesage.tasks.perturbation.checks import check, metrics, sample_answers
from lumesage.tasks.perturbation.items import make_items

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "sample_answers"]

NEEDS = "a test with different, comparable numbers at two visits, or a positive or negative result"
ERRORS: tuple[str, ...] = ("stale_answer",)
