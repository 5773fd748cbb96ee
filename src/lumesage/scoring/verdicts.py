"""Decides each rubric and severe error that a program can, and leaves the rest ungraded."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from lumesage.records.items import Item
from lumesage.scoring.criteria import ByFault, ByMetric, Criterion, Rubric
from lumesage.scoring.program import Findings, asks_for_free_text

Kind = TypeVar("Kind", bound=Criterion)


def _applies(criterion: Criterion, item: Item, found: Findings) -> bool:
    condition, decider = criterion.condition, criterion.decided_by
    return (
        item.task in (condition.tasks or (item.task,))
        and item.kind in (condition.kinds or (item.kind,))
        and (not condition.free_text or found.has_free_text or asks_for_free_text(item))
        and (not condition.reference_has or bool(found.reference.get(condition.reference_has)))
        and (not isinstance(decider, ByMetric) or decider.metric in found.metrics)
    )


def _met(criterion: Criterion, found: Findings) -> bool | None:
    decider = criterion.decided_by
    if isinstance(decider, ByFault) and decider.fault in found.faults:
        return True
    if found.status != "ok":
        # Without an answer no merit is earned, and no harm is ruled out.
        is_merit = isinstance(criterion, Rubric) and criterion.direction == "positive"
        return False if is_merit else None
    if isinstance(decider, ByMetric):
        return found.metrics[decider.metric]
    if isinstance(decider, ByFault) and decider.alone:
        return False
    # A grader reads free text, so with none there is nothing to find.
    return None if found.has_free_text else False


def decide(
    criteria: Mapping[str, Kind], item: Item, found: Findings
) -> Iterator[tuple[str, Kind, bool | None]]:
    """Each criterion that applies, and whether it is met. None is ungraded."""
    if found.status != "not_applicable":
        for name, criterion in criteria.items():
            if _applies(criterion, item, found):
                yield name, criterion, _met(criterion, found)
