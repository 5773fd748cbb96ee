"""Chooses runs of one test's results. Each run is asked about once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from lumesage.records.edits import Edit
from lumesage.records.files import digest
from lumesage.records.items import Item
from lumesage.tasks.change.planting import Reprinted, as_limit, in_another_unit
from lumesage.tasks.change.series import Point, describe, holds, points_of
from lumesage.tasks.change.wording import wording
from lumesage.tasks.chart import Chart, Entry
from lumesage.tasks.echoes import stands_only_in_its_row
from lumesage.tasks.marking import Reference
from lumesage.tasks.posing import Poser, Posing

_CLAIMS = ("rose_steadily", "fell_steadily", "ended_higher", "ended_lower")


class _Run(NamedTuple):
    entries: list[Entry]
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


_Reprint = Callable[[Entry, Point], Reprinted | None]


def _runs(chart: Chart, length: int) -> Iterator[_Run]:
    for series in chart.series.values():
        for start in range(len(series) - length + 1):
            entries = series[start : start + length]
            if (points := points_of(entries)) and (reference := describe(points)):
                yield _Run(entries, points, reference)


class _Source:
    """Each method takes what it needs of the runs left, and gives no question if it cannot."""

    def __init__(self, chart: Chart, posing: Posing, poser: Poser) -> None:
        self._chart, self._poser = chart, poser
        length = max(2, min(posing.settings.reports_shown, len(chart.checkups)))
        runs = poser.shuffled(_runs(chart, length), lambda run: run.entries[0].fact.field_id)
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
        """By preference where the larger step is the slower one, which only the dates reveal."""
        runs = [run for run in self._open if run.reference["fastest_step"]]
        if not runs:
            return []
        wanted = 1 + self._poser.draw("step", turn) % len(runs[0].reference["steps"])
        fitting = [run for run in runs if run.reference["fastest_step"] == wanted] or runs
        traps = (r for r in fitting if r.reference["fastest_step"] != r.reference["largest_step"])
        return self._take(_Question("pace", "pace", next(traps, fitting[0])))

    def premise(self, turn: int) -> list[_Question]:
        """One claim about two tests: false of one, and true of the other."""
        for claim in self._poser.shuffled(_CLAIMS, lambda claim: (claim, turn)):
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
                    and stands_only_in_its_row(self._chart, entry, run.shown)
                ):
                    yield _Run(run.entries, points, reference), new.edits

    def _planted(self, obstacle: str, end: int) -> list[_Question]:
        """Twins share their edits, so that an edited page gives nothing away."""
        units = wording()["units"]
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
        """A limit or a unit stops the comparison of one twin. A patient gets one planted pair."""
        for obstacle in self._poser.shuffled(("unit", "limit"), lambda name: (name, turn)):
            natural = [run for run in self._blocked if run.reference["obstacle"] == obstacle]
            if natural and self._open:
                return self._take(_Question("change", obstacle, natural[0])) + self.change(turn)
            for end in () if self._has_planted else self._poser.shuffled((0, -1), str):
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


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    poser = Poser(3, wording(), chart, posing)
    for group in _groups(_Source(chart, posing, poser), posing.settings.per_task):
        pair_id = digest(3, chart.patient_id, group[0].run.entries[0].fact.field_id)[:16]
        for asks, kind, run, edits, claim in group:
            reference = run.reference | {"asks": asks}
            if claim:
                reference["premise"] = holds(claim, reference)
            shared = pair_id if len(group) > 1 else None
            yield poser.item(
                asks, run.entries, run.shown, reference, shared, edits, kind, claim=claim
            )
