"""Which answers are graded, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from sys import intern
from typing import NamedTuple, TypeVar

from lumesage.core.files import digest
from lumesage.core.records.scores import OpenCriterion

Item = TypeVar("Item")

_STRATA = ("system", "task", "patient_id")
# Answers are shuffled only within blocks of this size, so graders who stop early still overlap.
_BLOCK = 20


class _Answer(NamedTuple):
    system: str
    task: int
    patient_id: str
    answer_id: str


def _in_turn(rows: Iterable[_Answer], strata: Sequence[str], salt: str) -> Iterator[str]:
    """Stratified order: an answer from each group in turn, so that any first part is balanced."""
    if not strata:
        yield from sorted({row.answer_id for row in rows}, key=lambda name: digest(salt, name))
        return
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, strata[0])].append(row)
    salted = {digest(salt, stratum): own for stratum, own in groups.items()}
    streams = [_in_turn(salted[key], strata[1:], key) for key in sorted(salted)]
    for each_group in zip_longest(*streams):
        yield from filter(None, each_group)


def sample(rows: Iterable[OpenCriterion], size: int, seed: int, graded: set[str]) -> list[str]:
    """The ids of the answers to grade, balanced over systems, tasks and patients.

    Answers that are already `graded` stay in, so that their disputes can be settled.
    """
    once = {_Answer(intern(r.system), r.task, intern(r.patient_id), r.answer_id) for r in rows}
    ordered = list(dict.fromkeys(_in_turn(once, _STRATA, str(seed))))
    return ordered[:size] + [name for name in ordered[size:] if name in graded]


def own_order(items: Sequence[Item], rater: str) -> list[Item]:
    """The items in an order that is this rater's own, shuffled within blocks."""
    places = sorted(range(len(items)), key=lambda n: (n // _BLOCK, digest(rater, n)))
    return [items[place] for place in places]
