"""Chooses results that stand in the details, only in a summary, or nowhere in their report."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from lumesage.cohort.facts.printed import Printed, as_printed
from lumesage.core.content import load_content
from lumesage.core.files import digest
from lumesage.core.records.items import AddPage, Edit, HideRow, Item
from lumesage.tasks.check_types import Reference
from lumesage.tasks.editable_results import stands_only_in_its_row
from lumesage.tasks.item_maker import ItemMaker, round_robin
from lumesage.tasks.patient_record import LocatedResult, PatientRecord, analyte_of

# The result types that can be checked, each with its group. The groups are asked about by turns.
_TURNS = {"numeric": 0, "limit": 1, "interval": 1, "grade": 2, "qualitative": 2}
# It must fit on one line of the added page.
_LONGEST_LINE = 45


class _Target(NamedTuple):
    """A test to ask about in the report `visit_id`. If absent there, `entry` may be another's."""

    kind: str
    entry: LocatedResult
    visit_id: str
    printed: Printed | None = None
    page: int | None = None


class _Plant(NamedTuple):
    """All of a patient's edits. They are in one report, on one of its pages and one added page."""

    visit_id: str
    edits: list[Edit]
    targets: list[_Target]
    # A result that is in the added summary and in the details, so that the page gives nothing away.
    twin: LocatedResult


@cache
def _wording() -> Any:
    return load_content("tasks/locate.yaml")


def _line(entry: LocatedResult, printed: Printed) -> str:
    words = _wording()["summary_page"]
    result = " ".join(filter(None, (printed.value, printed.unit)))
    line: str = words["with_range" if printed.range else "without_range"]
    return line.format(name=entry.fact.raw_name, result=result, range=printed.range)


class _Source:
    def __init__(self, record: PatientRecord, maker: ItemMaker) -> None:
        self._record, self._options, self._maker = record, maker.options, maker
        checkable = (entry for entry in record.entries if entry.fact.result_type in _TURNS)
        self._entries = maker.shuffled(checkable, lambda entry: entry.fact.field_id)

    def shown(self, visit_id: str) -> list[str]:
        return self._record.around([visit_id], self._options.settings.reports_shown)

    def _can_be_summarised(self, entry: LocatedResult) -> bool:
        line = _line(entry, entry.printed)
        fits = len(line) <= _LONGEST_LINE and "\n" not in line
        return fits and self._record.has_no_namesake(entry)

    def _plant_in(self, visit_id: str, entries: list[LocatedResult]) -> _Plant | None:
        shown, by_page = self.shown(visit_id), defaultdict(list)
        twin, *others = sorted(entries, key=lambda entry: entry.fact.result_type != "numeric")
        for entry in others:
            can_hide = {"name", "value"} <= entry.cells
            if can_hide and stands_only_in_its_row(self._record, entry, shown):
                by_page[entry.page].append(entry)
                if len(by_page[entry.page]) == 3:
                    break
        hidden = max(by_page.values(), key=len, default=[])
        if not hidden:
            return None
        if self._options.hides_summary:
            row = HideRow(visit_id=visit_id, field_id=hidden[0].fact.field_id)
            return _Plant(visit_id, [row], [_Target("absent", hidden[0], visit_id)], twin)
        page = self._record.checkups[visit_id].pages + 1
        first, *rest = hidden
        targets = [_Target("summary", first, visit_id, first.printed, page)]
        targets += [_Target("absent", entry, visit_id) for entry in rest[:1]]
        # Without its range, which the other years' reports then tempt a system to supply.
        targets += [
            _Target("summary", entry, visit_id, entry.printed._replace(range=None), page)
            for entry in rest[1:]
        ]
        lines = [_line(target.entry, target.printed) for target in targets if target.printed]
        lines = self._maker.shuffled([*lines, _line(twin, twin.printed)], str)
        edits: list[Edit] = [HideRow(visit_id=visit_id, field_id=e.fact.field_id) for e in hidden]
        title = _wording()["summary_page"]["title"]
        edits.append(AddPage(visit_id=visit_id, title=title, lines=tuple(lines)))
        return _Plant(visit_id, edits, targets, twin)

    def plant(self) -> _Plant | None:
        by_visit = defaultdict(list)
        for entry in filter(self._can_be_summarised, self._entries):
            by_visit[entry.visit_id].append(entry)
        plants = (self._plant_in(visit_id, entries) for visit_id, entries in by_visit.items())
        return next(filter(None, plants), None)

    def never_printed(self) -> Iterator[_Target]:
        """Tests that another of the reports shown has, and this one surely lacks."""
        nearest = {visit_id: self.shown(visit_id) for visit_id in self._record.checkups}
        asked = set()
        for entry in self._entries:
            analyte = analyte_of(entry.fact)
            done = {own.visit_id for own in self._record.series[analyte]}
            for visit_id in nearest[entry.visit_id]:
                if (
                    visit_id not in done
                    and entry.visit_id in nearest[visit_id]
                    and (analyte, visit_id) not in asked
                    and self._record.is_absent(entry, self._record.checkups[visit_id])
                ):
                    asked.add((analyte, visit_id))
                    yield _Target("absent", entry, visit_id)

    def details(self, plant: _Plant | None) -> Iterator[_Target]:
        """Yields detail results: numbers, limits and words by turns, as the last two are rare."""
        taken = [plant.twin, *(target.entry for target in plant.targets)] if plant else []
        turns: list[list[LocatedResult]] = [taken[:1], [], []]
        for entry in self._entries:
            if entry not in taken:
                turns[_TURNS[entry.fact.result_type]].append(entry)
        for entry in round_robin(turns):
            yield _Target("detail", entry, entry.visit_id, entry.printed, entry.page)


def _reference(
    record: PatientRecord, target: _Target, shown: list[str], hides_summary: bool
) -> Reference:
    reference: Reference = {
        "other_years": [
            as_printed(fact).value
            for visit_id in shown
            for fact in record.checkups[visit_id].facts
            if visit_id != target.visit_id and analyte_of(fact) == analyte_of(target.entry.fact)
        ]
    }
    if target.printed is None:
        # To give the number of another row is a misreading, and no invention.
        numbers = {fact.numeric_value for fact in record.checkups[target.visit_id].facts}
        other_rows = sorted(number for number in numbers if number is not None)
        unit = target.entry.printed.unit
        return reference | {"value": None, "unit": unit, "other_rows": other_rows}
    section = None if hides_summary else target.kind
    return reference | target.printed._asdict() | {"page": target.page, "section": section}


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    options, count = maker.options, maker.options.settings.per_task
    source = _Source(record, maker)
    plant = source.plant()
    planted = plant.targets if plant else []
    absences = max(1, count // 6) - sum(target.kind == "absent" for target in planted)
    unusual = chain(planted, islice(source.never_printed(), absences))
    # Each has an ordinary twin, so that at least half of the results stand in the details.
    pairs = ((detail, next(unusual, None)) for detail in source.details(plant))
    targets = ((own, pair) for pair in pairs for own in pair if own)
    for target, (detail, other) in islice(targets, count):
        shown, day = source.shown(target.visit_id), record.checkups[target.visit_id].day
        yield maker.item(
            "locate",
            [target.entry],
            shown,
            _reference(record, target, shown, options.hides_summary),
            digest(maker.task, record.patient_id, detail.entry.fact.field_id)[:16]
            if other
            else None,
            plant.edits if plant and plant.visit_id in shown else (),
            target.kind,
            date=day,
        )
