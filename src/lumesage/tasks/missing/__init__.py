"""Task 5: say what is missing or in conflict when a question has no answer, and answer when it has.

Items come in pairs of the same wording and the same edits, one answerable and one not, so neither
always refusing nor always answering earns more than half.
"""

from lumesage.tasks.missing.checks import check, metrics, sample_answers
from lumesage.tasks.missing.items import make_items

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "sample_answers"]

NEEDS = "a result that is absent or can be hidden, and another to ask about"
ERRORS: tuple[str, ...] = ("needless_refusal", "missed_insufficiency")
