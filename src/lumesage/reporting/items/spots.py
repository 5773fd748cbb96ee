"""Finds what an item's reference rests on, in its reports as it shows them."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lumesage.core.records.items import (
    AddPage,
    Edit,
    HideRow,
    Item,
    Reprint,
    Retype,
    Reverse,
    Row,
    decode,
    edits_of,
    view_id,
)
from lumesage.core.records.pages import Ground, Location, Place
from lumesage.reporting.items.outlines import Outline, Sheet
from lumesage.reporting.items.subject import Papers
from lumesage.tasks.check_types import Reference

Kind = Literal["row", "retyped", "wiped", "added_row", "added_line", "exam", "withheld"]


class Spot(NamedTuple):
    """`report` and `page` count as the prompt does. `words` are a test's name, or a line."""

    kind: Kind
    words: str | None
    report: int | None = None
    day: str | None = None
    page: int | None = None
    image: str | None = None
    size: tuple[int, int] | None = None
    outline: Outline | None = None


class _Report(NamedTuple):
    """`sheets` are in the order before any reversal, and empty if no page is shown."""

    number: int
    edits: tuple[Edit, ...]
    grounds: list[Ground]
    sheets: list[Sheet]

    @property
    def day(self) -> str:
        return self.grounds[0].day.isoformat()

    def sheet(self, page: int) -> Sheet | None:
        """A page that could not be read is shown blank, and has no evidence on it."""
        is_shown = 0 < page <= len(self.sheets) and not self.sheets[page - 1].page.problem
        return self.sheets[page - 1] if is_shown else None

    def added(self) -> Iterator[tuple[AddPage, Sheet | None]]:
        pages = [edit for edit in self.edits if isinstance(edit, AddPage)]
        for number, page in enumerate(pages, len(self.sheets) - len(pages) + 1):
            yield page, self.sheet(number)

    def spot(
        self, kind: Kind, words: str | None, sheet: Sheet | None, outline: Outline | None = None
    ) -> Spot:
        spot = Spot(kind, words, self.number, self.day)
        if not sheet:
            return spot
        return Spot(*spot[:4], sheet.page.page, sheet.page.image, sheet.size, outline)

    def added_line(self, line: str, sheet: Sheet | None) -> Spot:
        return self.spot("added_line", line, sheet, sheet.passage(line) if sheet else None)

    def added_row(self, row: Row, sheet: Sheet | None) -> Spot:
        found = sheet.rows(row[1], row[2], row[3:]) if sheet else []
        return self.spot("added_row", row[1], sheet, found[0] if len(found) == 1 else None)


def _reprinted_row(report: _Report, row: Ground | None) -> Spot:
    """Its old place says nothing of the new one."""
    if not row or not row.name:
        return report.spot("wiped", None, None)
    own = report.sheets[: len(report.sheets) - len(list(report.added()))]
    cells = row.name, row.value, (row.unit, row.range)
    found = [(sheet, outline) for sheet in own for outline in sheet.rows(*cells)]
    twins = [each for each in report.grounds if each.field_id and each.name == row.name]
    if len(found) == 1 and sum(each.value == row.value for each in twins) == 1:
        return report.spot("row", row.name, *found[0])
    return report.spot("row", row.name, None)


def _mentions(report: _Report, name: str) -> Iterator[Spot]:
    """On added pages. A line about 前白蛋白 is not about 白蛋白."""
    longer = {row.name for row in report.grounds if row.name and name in row.name} - {name}
    for page, sheet in report.added():
        yield from (report.added_row(row, sheet) for row in page.rows if row[1] == name)
        for line in page.lines:
            if name in line and not any(other in line for other in longer):
                yield report.added_line(line, sheet)


def _planted(report: _Report, item: Item, reference: Reference) -> Iterator[Spot]:
    """What the item is about as a whole: a scenario's results, a summary's lines, or a note."""
    for page, sheet in report.added():
        if item.is_scenario:
            yield from (report.added_row(row, sheet)._replace(kind="row") for row in page.rows)
        elif "lines" in reference:
            first, last = reference["lines"]
            yield from (report.added_line(line, sheet) for line in page.lines[first - 1 : last])
        elif reference.keys() & {"lure", "detail"}:
            yield from (report.added_line(line, sheet) for line in page.lines)


def _exams(reports: list[_Report], item: Item, reference: Reference) -> Iterator[Spot]:
    """Only the question says which visit they are of, by its date."""
    dated = [report for report in reports if report.day in item.question]
    for exam in reference.get("exams", ()):
        if len(dated) != 1:
            yield Spot("exam", exam["exam"])
            continue
        outline, texts = None, (exam["finding"], exam["conclusion"])
        if sheet := dated[0].sheet(exam["page"]):
            outline = sheet.passage(exam["exam"], *texts) or sheet.passage(*texts)
        yield dated[0].spot("exam", exam["exam"], sheet, outline)


class SpotFinder:
    """For one patient's items."""

    def __init__(self, papers: Papers) -> None:
        self._sheets = {view: list(map(Sheet, own)) for view, own in papers.views.items()}
        self._locations = {location.field_id: location for location in papers.locations}
        self._places: dict[tuple[str, int], list[Place]] = defaultdict(list)
        for place in papers.places:
            self._places[place.owner, place.report_page].append(place)
        self._grounds: dict[str, list[Ground]] = defaultdict(list)
        for row in papers.grounds:
            self._grounds[row.view_id].append(row)
        # A wiped row's name is known from another view, at best from the one with no edit.
        unedited_last = sorted(papers.grounds, key=lambda row: -len(row.view_id))
        self._names = {row.field_id: row.name for row in unedited_last}

    def _report(self, number: int, visit_id: str, item: Item) -> _Report:
        edits = edits_of(visit_id, decode(item.edits))
        view, is_reversed = view_id(visit_id, edits), any(isinstance(e, Reverse) for e in edits)
        sheets = self._sheets.get(view, [])[:: -1 if is_reversed else 1]
        return _Report(number, edits, self._grounds[view], sheets)

    def _row(self, report: _Report, location: Location) -> Spot:
        field_id = location.field_id
        row = next((row for row in report.grounds if row.field_id == field_id), None)
        if any(isinstance(edit, Reprint) for edit in report.edits):
            return _reprinted_row(report, row)
        own = [
            e for e in report.edits if isinstance(e, Retype | HideRow) and e.field_id == field_id
        ]
        kind: Kind = "row" if not own else "retyped" if row else "wiped"
        places, sheet = (
            self._places[field_id, location.report_page],
            report.sheet(location.report_page),
        )
        outline = None
        if sheet:
            outline = sheet.placed(places, kind == "retyped") if places else sheet.located(location)
        return report.spot(kind, row.name if row else self._names.get(field_id), sheet, outline)

    def spots(self, item: Item) -> list[Spot]:
        reference = json.loads(item.reference)
        reports = {v: self._report(n, v, item) for n, v in enumerate(item.visit_ids, 1)}
        found = list(_exams([*reports.values()], item, reference))
        for location in map(self._locations.__getitem__, item.field_ids):
            if not (report := reports.get(location.visit_id)):
                found.append(Spot("withheld", self._names.get(location.field_id)))
                continue
            found.append(row := self._row(report, location))
            if row.words and "lines" not in reference:
                found += _mentions(report, row.words)
        found += (spot for report in reports.values() for spot in _planted(report, item, reference))
        return list(dict.fromkeys(found))
