"""Finds the evidence for an item's reference answer, and outlines it on the pages as shown."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from math import atan2, pi
from typing import Literal, NamedTuple

import cv2
import numpy as np

from lumesage.cohort.facts.vocabulary import squeeze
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
from lumesage.pages.align.text_matching import letters_of, printed_name_key
from lumesage.pages.deidentify.regions import Frame, Rectangle
from lumesage.pages.geometry import Word, group_lines
from lumesage.reporting.html.items.records import Sources, ViewedPage
from lumesage.tasks.check_types import Reference

Quad = Sequence[float]
# The margin around outlined text, as a fraction of the text's height.
_MARGIN = 0.15
_MOST_EXCESS = 1.25
# The most letters, such as a label or a date, allowed between the parts of a passage.
_LONGEST_GAP = 24
# A name, its code, a value, a flag, a unit and a range.
_MOST_CELLS = 6
Kind = Literal["row", "retyped", "wiped", "added_row", "added_line", "exam", "withheld"]


class Outline(NamedTuple):
    """A polygon around text.

    `corners` are x, y, x, y, ... in pixels. The text is turned clockwise by `quarters` right
    angles.
    """

    corners: tuple[int, ...]
    quarters: int


def _cell(text: str) -> str:
    return squeeze(text).strip("↑↓")


def _around(quads: Sequence[Quad], is_block: bool = False) -> Outline:
    """Outlines the boxes with a rectangle, or with their convex hull if that is much smaller.

    On a curled page, the rectangle would take in other rows. A block always gets the rectangle.
    """
    frames = list(map(Frame, quads))
    margins = np.multiply((-2, -1, 2, 1), _MARGIN)
    padded = [own.quad(Rectangle(*(own.own + margins * own.height))) for own in frames]
    # The longest text tells best how the page is turned.
    longest = max(frames, key=lambda own: own.own.right - own.own.left)
    bounds = longest.bounds(padded)
    corners = longest.quad(Rectangle(*bounds[:, :2].min(axis=0), *bounds[:, 2:].max(axis=0)))
    quarters = round(atan2(corners[3] - corners[1], corners[2] - corners[0]) / (pi / 2))
    hull, rectangle = (
        cv2.convexHull(np.array(own, np.int32).reshape(-1, 2)) for own in (padded, corners)
    )
    if not is_block and cv2.contourArea(rectangle) > _MOST_EXCESS * cv2.contourArea(hull):
        corners = list(map(int, hull.ravel()))
    return Outline(tuple(corners), quarters)


class PageOutliner:
    """Outlines text on one page as it was shown. Where its place is uncertain, it gives None."""

    def __init__(self, viewed: ViewedPage) -> None:
        self.page, self._reading = viewed
        self.size = viewed.reading.width, viewed.reading.height

    @cached_property
    def _lines(self) -> list[list[Word]]:
        return group_lines(self._reading)

    def _of_words(self, words: Sequence[Word], is_block: bool = False) -> Outline:
        return _around([self._reading.quads[word.index] for word in words], is_block)

    def _in_pixels(self, fractions: Quad) -> Quad:
        return [at * self.size[n % 2] for n, at in enumerate(fractions)]

    def _read_over(self, quad: Quad) -> Iterator[Quad]:
        frame, read = Frame(quad), self._reading.quads
        for other, (left, top, right, bottom) in zip(read, frame.bounds(read), strict=True):
            is_level = frame.own.top < (top + bottom) / 2 < frame.own.bottom
            if is_level and left < frame.own.right + frame.height and right > frame.own.left:
                yield other

    def placed(self, places: Sequence[Place], is_retyped: bool) -> Outline:
        """Outlines recorded places. Retyped text may be longer, so OCR's boxes on it are added."""
        quads = [self._in_pixels(place.quad) for place in places]
        retyped = [other for quad in quads if is_retyped for other in self._read_over(quad)]
        return _around(quads + retyped)

    def located(self, location: Location) -> Outline | None:
        """Outlines the one line in the location's box that has its value, or gives None.

        On a skewed page, the box holds other rows too.
        """
        left, top, right, bottom = location.box

        def is_inside(word: Word) -> bool:
            x, y = np.add(word.box[:2], word.box[2:]) / 2
            return bool(left <= x <= right and top <= y <= bottom)

        lines = (list(filter(is_inside, line)) for line in self._lines)
        value = _cell(location.page_value or "")
        found = [line for line in lines if value and any(_cell(w.text) == value for w in line)]
        return self._of_words(found[0]) if len(found) == 1 else None

    def rows(self, name: str, value: str | None, others: Iterable[str | None]) -> list[Outline]:
        """Outlines each row in which OCR reads this name and value, with any `others` after it."""
        found, cells = [], set(map(_cell, filter(None, others)))
        for line in self._lines:
            for start in (
                n
                for n, word in enumerate(line)
                if printed_name_key(word.text) == printed_name_key(name)
            ):
                row = line[start : start + _MOST_CELLS]
                read = [_cell(word.text) for word in row]
                if value and _cell(value) in read:
                    end = read.index(_cell(value)) + 1
                    end += len(list(takewhile(lambda cell: not cell or cell in cells, read[end:])))
                    found.append(self._of_words(row[:end]))
        return found

    def passage(self, *parts: str | None) -> Outline | None:
        """Outlines the text in which OCR reads these parts in order. None unless it occurs once."""
        spelt = [re.escape(own) for part in parts if (own := letters_of(part or ""))]
        words = [word for line in self._lines for word in line if not word.askew]
        letters = [(n, letter) for n, word in enumerate(words) for letter in letters_of(word.text)]
        pattern = f".{{0,{_LONGEST_GAP}}}?".join(spelt)
        found = list(re.finditer(pattern, "".join(letter for _, letter in letters)))
        if not spelt or len(found) != 1:
            return None
        first, last = letters[found[0].start()][0], letters[found[0].end() - 1][0]
        return self._of_words(words[first : last + 1], is_block=True)


class Highlight(NamedTuple):
    """One piece of evidence for an item, and its place on a page if that is known.

    `report` and `page` are numbered as in the prompt. `words` are a test's name, or a line.
    """

    kind: Kind
    words: str | None
    report: int | None = None
    day: str | None = None
    page: int | None = None
    image: str | None = None
    size: tuple[int, int] | None = None
    outline: Outline | None = None


class _Report(NamedTuple):
    """One report as an item shows it, with the item's edits.

    `sheets` are its pages in the order before any reversal, and empty if no page is shown.
    """

    number: int
    edits: tuple[Edit, ...]
    grounds: list[Ground]
    sheets: list[PageOutliner]

    @property
    def day(self) -> str:
        return self.grounds[0].day.isoformat()

    def sheet(self, page: int) -> PageOutliner | None:
        """The outliner of that page. None if it is not shown, or is blank as it was unreadable."""
        is_shown = 0 < page <= len(self.sheets) and not self.sheets[page - 1].page.problem
        return self.sheets[page - 1] if is_shown else None

    def added(self) -> Iterator[tuple[AddPage, PageOutliner | None]]:
        pages = [edit for edit in self.edits if isinstance(edit, AddPage)]
        for number, page in enumerate(pages, len(self.sheets) - len(pages) + 1):
            yield page, self.sheet(number)

    def spot(
        self,
        kind: Kind,
        words: str | None,
        sheet: PageOutliner | None,
        outline: Outline | None = None,
    ) -> Highlight:
        spot = Highlight(kind, words, self.number, self.day)
        if not sheet:
            return spot
        return Highlight(*spot[:4], sheet.page.page, sheet.page.image, sheet.size, outline)

    def added_line(self, line: str, sheet: PageOutliner | None) -> Highlight:
        return self.spot("added_line", line, sheet, sheet.passage(line) if sheet else None)

    def added_row(self, row: Row, sheet: PageOutliner | None) -> Highlight:
        found = sheet.rows(row[1], row[2], row[3:]) if sheet else []
        return self.spot("added_row", row[1], sheet, found[0] if len(found) == 1 else None)


def _reprinted_row(report: _Report, row: Ground | None) -> Highlight:
    """Highlights a row of a reprinted report, found by its text since its place has changed."""
    if not row or not row.name:
        return report.spot("wiped", None, None)
    own = report.sheets[: len(report.sheets) - len(list(report.added()))]
    cells = row.name, row.value, (row.unit, row.range)
    found = [(sheet, outline) for sheet in own for outline in sheet.rows(*cells)]
    twins = [each for each in report.grounds if each.field_id and each.name == row.name]
    if len(found) == 1 and sum(each.value == row.value for each in twins) == 1:
        return report.spot("row", row.name, *found[0])
    return report.spot("row", row.name, None)


def _mentions(report: _Report, name: str) -> Iterator[Highlight]:
    """Highlights where added pages name the test, but not a longer name: 前白蛋白 for 白蛋白."""
    longer = {row.name for row in report.grounds if row.name and name in row.name} - {name}
    for page, sheet in report.added():
        yield from (report.added_row(row, sheet) for row in page.rows if row[1] == name)
        for line in page.lines:
            if name in line and not any(other in line for other in longer):
                yield report.added_line(line, sheet)


def _planted(report: _Report, item: Item, reference: Reference) -> Iterator[Highlight]:
    """Highlights the added text that an item asks about: scenario results, a summary or a note."""
    for page, sheet in report.added():
        if item.is_scenario:
            yield from (report.added_row(row, sheet)._replace(kind="row") for row in page.rows)
        elif "lines" in reference:
            first, last = reference["lines"]
            yield from (report.added_line(line, sheet) for line in page.lines[first - 1 : last])
        elif reference.keys() & {"lure", "detail"}:
            yield from (report.added_line(line, sheet) for line in page.lines)


def _exams(reports: list[_Report], item: Item, reference: Reference) -> Iterator[Highlight]:
    """Highlights the reference answer's exams, in the report whose date the question gives."""
    dated = [report for report in reports if report.day in item.question]
    for exam in reference.get("exams", ()):
        if len(dated) != 1:
            yield Highlight("exam", exam["exam"])
            continue
        outline, texts = None, (exam["finding"], exam["conclusion"])
        if sheet := dated[0].sheet(exam["page"]):
            outline = sheet.passage(exam["exam"], *texts) or sheet.passage(*texts)
        yield dated[0].spot("exam", exam["exam"], sheet, outline)


class HighlightFinder:
    """Finds the highlights of one patient's items."""

    def __init__(self, sources: Sources) -> None:
        self._sheets = {view: list(map(PageOutliner, own)) for view, own in sources.views.items()}
        self._locations = {location.field_id: location for location in sources.locations}
        self._places: dict[tuple[str, int], list[Place]] = defaultdict(list)
        for place in sources.places:
            self._places[place.owner, place.report_page].append(place)
        self._grounds: dict[str, list[Ground]] = defaultdict(list)
        for row in sources.grounds:
            self._grounds[row.view_id].append(row)
        # A hidden row's name is taken from another view, preferably the unedited one.
        unedited_last = sorted(sources.grounds, key=lambda row: -len(row.view_id))
        self._names = {row.field_id: row.name for row in unedited_last}

    def _report(self, number: int, visit_id: str, item: Item) -> _Report:
        edits = edits_of(visit_id, decode(item.edits))
        view, is_reversed = view_id(visit_id, edits), any(isinstance(e, Reverse) for e in edits)
        sheets = self._sheets.get(view, [])[:: -1 if is_reversed else 1]
        return _Report(number, edits, self._grounds[view], sheets)

    def _row(self, report: _Report, location: Location) -> Highlight:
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

    def spots(self, item: Item) -> list[Highlight]:
        reference = json.loads(item.reference)
        reports = {v: self._report(n, v, item) for n, v in enumerate(item.visit_ids, 1)}
        found = list(_exams([*reports.values()], item, reference))
        for location in map(self._locations.__getitem__, item.field_ids):
            if not (report := reports.get(location.visit_id)):
                found.append(Highlight("withheld", self._names.get(location.field_id)))
                continue
            found.append(row := self._row(report, location))
            if row.words and "lines" not in reference:
                found += _mentions(report, row.words)
        found += (spot for report in reports.values() for spot in _planted(report, item, reference))
        return list(dict.fromkeys(found))
