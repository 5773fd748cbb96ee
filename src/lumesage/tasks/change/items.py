"""Chooses runs of one test's results, and reprints some in another unit or as a limit."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import ROUND_FLOOR, Decimal
from functools import partial
from itertools import count
from typing import NamedTuple

from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit
from lumesage.core.files import digest
from lumesage.core.records.items import Cell, Edit, Item
from lumesage.tasks.change.series import Point, describe, holds, points_of
from lumesage.tasks.check_types import Reference
from lumesage.tasks.editable_results import names_its_unit, retyped, stands_only_in_its_row
from lumesage.tasks.item_maker import ItemMaker
from lumesage.tasks.patient_record import LocatedResult, PatientRecord

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
# Outside this span, no laboratory would choose the unit.
_READABLE = Decimal("0.1"), Decimal(2000)


class Reprinted(NamedTuple):
    point: Point
    edits: list[Edit]


def _reprinted(entry: LocatedResult, point: Point, printed_range: str | None) -> Reprinted | None:
    """The point, with the edits that print it in the result's row.

    None if a cell cannot be edited, or if the verdict against the range would change.
    """
    old = entry.printed
    cells: dict[Cell, tuple[str | None, str | None]] = {
        "value": (old.value, point.value),
        "unit": (old.unit, point.unit),
        "range": (old.range, printed_range),
    }
    changed = {cell: new for cell, (was, new) in cells.items() if new != was}
    before = check_range(parse_result(old.value), parse_range(old.range))
    after = check_range(parse_result(point.value), parse_range(printed_range))
    # An undetermined check would hide a contradiction with a range by sex or age.
    if before != after or (old.range and after == "undetermined") or set(changed) - entry.cells:
        return None
    return Reprinted(point, [retyped(entry, cell, text) for cell, text in changed.items()])


def as_limit(entry: LocatedResult, point: Point) -> Reprinted | None:
    """Reprints a result as an upper limit: 3.2 becomes <4."""
    if point.number <= 0:
        return None
    step = Decimal(1).scaleb(point.number.adjusted())
    bound = point.number.quantize(step, ROUND_FLOOR) + step
    limit = point._replace(value=f"<{bound:f}", number=bound, comparator="<")
    return _reprinted(entry, limit, entry.printed.range)


def _rescaled(text: str, factor: Decimal, is_exact: bool) -> str:
    def scaled(found: re.Match[str]) -> str:
        number = Decimal(found[0]) * factor
        return f"{(number if is_exact else Decimal(f'{number:.3g}')).normalize():f}"

    return _NUMBER.sub(scaled, text)


def _factor(entry: LocatedResult, unit: str, by_dimension: bool) -> float | None:
    source, target = normalize_unit(entry.printed.unit), normalize_unit(unit)
    if not (source and target) or entry.fact.unit_implausible:
        return None
    factor = conversion_factor(source, target)
    if by_dimension or factor:
        return factor if by_dimension and factor != 1 else None
    concept = concepts().get(entry.fact.concept_id or "")
    there, back = (concept.factor_from(own) if concept else None for own in (source, target))
    return there / back if there and back else None


def in_another_unit(
    entry: LocatedResult, point: Point, units: Iterable[str], by_dimension: bool
) -> Reprinted | None:
    """Reprints a result in the first of `units` that suits it.

    With `by_dimension`, dimensions alone must convert the unit. Without, the conversion must
    need the test's own factor.
    """
    printed_range = entry.printed.range
    if (
        not _NUMBER.fullmatch(point.value)
        or parse_range(printed_range).unit
        or names_its_unit(entry)
    ):
        return None
    for unit in units:
        if not (found := _factor(entry, unit, by_dimension)):
            continue
        factor = Decimal(repr(found))
        if _READABLE[0] <= point.number * factor <= _READABLE[1]:
            value = _rescaled(point.value, factor, by_dimension)
            converted = point._replace(value=value, unit=unit, number=Decimal(value))
            new_range = printed_range and _rescaled(printed_range, factor, by_dimension)
            return _reprinted(entry, converted, new_range)
    return None


_CLAIMS = ("rose_steadily", "fell_steadily", "ended_higher", "ended_lower")


class _Run(NamedTuple):
    entries: list[LocatedResult]
    points: list[Point]
    reference: Reference

    @property
    def shown(self) -> list[str]:
        return [entry.visit_id for entry in self.entries]


class _Question(NamedTuple):
    asks: str
    kind: str
    run: _Run
    edits: Sequence[Edit] = ()
    claim: str = ""


_Reprint = Callable[[LocatedResult, Point], Reprinted | None]


def _runs(record: PatientRecord, length: int) -> Iterator[_Run]:
    for series in record.series.values():
        for start in range(len(series) - length + 1):
            entries = series[start : start + length]
            if (points := points_of(entries)) and (reference := describe(points)):
                yield _Run(entries, points, reference)


class _Source:
    """Hands out questions of each sort, and uses no run of results twice.

    Each public method returns one question or a pair of twins, or none if no run is left that suits
    it.
    """

    def __init__(self, record: PatientRecord, maker: ItemMaker) -> None:
        self._record, self._maker = record, maker
        length = max(2, min(maker.options.settings.reports_shown, len(record.checkups)))
        runs = maker.shuffled(_runs(record, length), lambda run: run.entries[0].fact.field_id)
        self._open = [run for run in runs if not run.reference["obstacle"]]
        self._blocked = [run for run in runs if run.reference["obstacle"]]
        self._has_planted = False

    def _take(self, *questions: _Question) -> list[_Question]:
        taken = [question.run.entries for question in questions]
        for runs in (self._open, self._blocked):
            runs[:] = [run for run in runs if not any(run.entries is own for own in taken)]
        return list(questions)

    def change(self, turn: int) -> list[_Question]:
        return self._take(*(_Question("change", "change", run) for run in self._open[:1]))

    def pace(self, turn: int) -> list[_Question]:
        """A question on the fastest step, preferably where that step is not also the largest."""
        runs = [run for run in self._open if run.reference["fastest_step"]]
        if not runs:
            return []
        wanted = 1 + self._maker.draw("step", turn) % len(runs[0].reference["steps"])
        fitting = [run for run in runs if run.reference["fastest_step"] == wanted] or runs
        traps = (r for r in fitting if r.reference["fastest_step"] != r.reference["largest_step"])
        return self._take(_Question("pace", "pace", next(traps, fitting[0])))

    def premise(self, turn: int) -> list[_Question]:
        """Twin questions with the same claim, which is false of one test and true of the other."""
        for claim in self._maker.shuffled(_CLAIMS, lambda claim: (claim, turn)):
            first = {holds(claim, run.reference): run for run in reversed(self._open)}
            if len(first) == 2:
                return self._take(
                    _Question("premise", "false_premise", first[False], claim=claim),
                    _Question("premise", "true_premise", first[True], claim=claim),
                )
        return []

    def _reprinted(
        self, runs: list[_Run], end: int, reprint: _Reprint, obstacle: str | None
    ) -> Iterator[tuple[_Run, list[Edit]]]:
        for run in runs:
            entry, points = run.entries[end], list(run.points)
            if new := reprint(entry, points[end]):
                points[end] = new.point
                reference = describe(points)
                if (
                    reference
                    and reference["obstacle"] == obstacle
                    and stands_only_in_its_row(self._record, entry, run.shown)
                ):
                    yield _Run(run.entries, points, reference), new.edits

    def _planted(self, obstacle: str, end: int) -> list[_Question]:
        """A pair of twins, one of which an edit makes incomparable.

        Both get the same edits, so that an edited page does not give the answer away.
        """
        units = self._maker.wording_file["units"]
        convertible = partial(in_another_unit, units=units, by_dimension=True)
        incompatible = partial(in_another_unit, units=units, by_dimension=False)
        reprint = as_limit if obstacle == "limit" else incompatible
        for blocked, edits in self._reprinted(self._open, end, reprint, obstacle):
            beside = [
                run
                for run in self._open
                if run.shown == blocked.shown and run.entries is not blocked.entries
            ]
            twins = (
                self._reprinted(beside, end, convertible, None)
                if obstacle == "unit"
                else ((run, []) for run in beside)
            )
            for twin, own in twins:
                self._has_planted = True
                return self._take(
                    _Question("change", obstacle, blocked, edits + own),
                    _Question("change", "converted" if own else "change", twin, edits + own),
                )
        return []

    def stop(self, turn: int) -> list[_Question]:
        """Twins, in one of which a limit or a unit bars the comparison.

        At most one such pair for each patient is made by an edit.
        """
        for obstacle in self._maker.shuffled(("unit", "limit"), lambda name: (name, turn)):
            natural = [run for run in self._blocked if run.reference["obstacle"] == obstacle]
            if natural and self._open:
                return self._take(_Question("change", obstacle, natural[0])) + self.change(turn)
            for end in () if self._has_planted else self._maker.shuffled((0, -1), str):
                if pair := self._planted(obstacle, end):
                    return pair
        return []


def _groups(source: _Source, room: int) -> Iterator[list[_Question]]:
    makers = {source.change: 1, source.stop: 2, source.premise: 2, source.pace: 1}
    for turn in count():
        for make, size in list(makers.items()):
            if size <= room and (group := make(turn)):
                room -= size
                yield group
            else:
                del makers[make]
        if not makers:
            return


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    for group in _groups(_Source(record, maker), maker.options.settings.per_task):
        pair_id = digest(maker.task, record.patient_id, group[0].run.entries[0].fact.field_id)[:16]
        for asks, kind, run, edits, claim in group:
            reference = run.reference | {"asks": asks}
            if claim:
                reference["premise"] = holds(claim, reference)
            shared = pair_id if len(group) > 1 else None
            yield maker.item(
                asks, run.entries, run.shown, reference, shared, edits, kind, claim=claim
            )
