"""The findings and conclusions of examinations, as prose, under labels or in tables."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from lumesage.facts.spelling import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word, enclosing
from lumesage.pages.layout.columns import cut_at, gutter
from lumesage.pages.layout.cues import (
    ExamPart,
    bare,
    before_particulars,
    cue,
    header_in,
    is_staff,
    names_an_exam,
    part_labelled,
    split_label,
    without_english,
)
from lumesage.pages.layout.heads import Headed, by_heads, is_boxed, stacked
from lumesage.pages.layout.parts import Part
from lumesage.pages.layout.sheet import Sheet, Words, level_of, text_of
from lumesage.pages.table.contents import is_sentence
from lumesage.records.pages import Line

_LISTED = re.compile(r"\(?\d{1,2}[.、)）](?!\d)|[①-⑳]|[^\s，。,:：]{1,7}[:：]")


class ExamText(NamedTuple):
    """One page's share of an exam's finding or conclusion. `number` counts a file's exams."""

    exam: str | None
    part: ExamPart
    text: str
    box: list[float]
    confidence: float
    number: int
    page: int


class Exam(NamedTuple):
    exam: str | None
    finding: str | None
    conclusion: str | None
    page: int
    confidence: float


class Passage(NamedTuple):
    """A line of an exam. `text` is without its label, and ends as it joins on to the next."""

    words: Words
    exam: str
    number: int
    part: ExamPart
    text: str


class _Column(NamedTuple):
    role: str
    right: float


def exam_texts(lines: Iterable[Line]) -> Iterator[ExamText]:
    own = (line for line in lines if line.exam_number and line.exam_text)
    runs = groupby(own, lambda line: (line.page, line.exam_number, line.part == "conclusion"))
    for (page, number, concludes), run in runs:
        parts = list(run)
        text = "".join(line.exam_text or "" for line in parts).rstrip("\n；")
        box, sure = enclosing(line.box for line in parts), min(x.confidence for x in parts)
        assert number
        yield ExamText(
            parts[0].exam, "conclusion" if concludes else "finding", text, box, sure, number, page
        )


def whole_exams(texts: Iterable[ExamText]) -> list[Exam]:
    """Of one file, each joined over its page breaks."""

    def joined(own: list[ExamText], part: ExamPart) -> str | None:
        text = ""
        for piece in (each.text for each in own if each.part == part):
            starts_anew = text.endswith("。") or (text and _LISTED.match(piece))
            text += "\n" + piece if starts_anew else piece
        return text or None

    exams = [list(own) for _, own in groupby(texts, lambda text: text.number)]
    return [
        Exam(
            own[0].exam,
            joined(own, "finding"),
            joined(own, "conclusion"),
            own[0].page,
            min(text.confidence for text in own),
        )
        for own in exams
    ]


def _running_text(lines: list[Words], right: float) -> Iterator[str]:
    """Each line with its ending: none where it only wrapped at `right`."""
    for line, following in zip(lines, [*lines[1:], []], strict=False):
        text, width = text_of(line, " "), line[-1].right - line[0].left
        is_full = line[-1].right > right - thresholds.FULL_LINE_SLACK
        wraps = is_full and width > thresholds.SHORTEST_FULL_LINE and text[-1] not in "。；;"
        goes_on = following and (wraps or text[-1] in "，,、")
        if not goes_on or (_LISTED.match(following[0].text) and text[-1] not in "，,、"):
            yield text + "\n"
        else:
            yield text + " " * bool(re.fullmatch("[a-z,.][a-z]", text[-1] + following[0].text[0]))


def _in_columns(sheet: Sheet, line: Words, columns: list[_Column]) -> list[Words]:
    cells = []
    for column in columns:
        cell, line = cut_at(sheet, line, column.right)
        cells.append(cell)
    return cells


def _columns(sheet: Sheet, header: Words, lines: list[Words]) -> list[_Column]:
    headings = header_in(header)
    rows = [line for line in lines if not part_labelled(line[0].text)]
    rights = [
        gutter(sheet, [header, *rows], (a.left + a.right) / 2, (b.left + b.right) / 2)
        for a, b in pairwise(headings)
    ]
    measured = any(heading.role in ("unit", "range") for heading in headings)

    def role(text: str, own: str) -> str:
        labelled = None if measured and own == "flag" else part_labelled(text)
        return labelled or ("finding" if own == "value" else own)

    return [
        _Column(role(h.text, h.role), right)
        for h, right in zip(headings, [*rights, 1e9], strict=True)
    ]


class ExamReader:
    """Takes one file's exams in order. A shallow copy stays where it was."""

    def __init__(self) -> None:
        self._number, self._name = 0, ""
        # The part that further text belongs to, and those that have had any.
        self._part: ExamPart | None = None
        self._filled: frozenset[ExamPart] = frozenset()
        self._columns: list[_Column] = []

    def _begin(self, name: str, part: ExamPart | None = "finding") -> None:
        self._number += bool(self._filled) or not self._number
        self._name, self._part, self._filled = name, part, frozenset()

    def _passage(self, words: Words, text: str) -> Iterator[Passage]:
        if self._part:
            self._filled |= {self._part} if text else set()
            yield Passage(words, self._name, self._number, self._part, text)

    def read(self, sheet: Sheet, part: Part) -> list[Passage]:
        """`part` holds only lines that may be an exam's. What is not given back is not."""
        self._sheet = sheet
        if not part.goes_on:
            self._columns = _columns(sheet, part.header, part.lines) if part.header else []
            is_chapter = part.title.kind == "exams"
            self._begin("" if is_chapter else part.title.name, None if is_chapter else "finding")
            # Until its finding starts, a department's own sheet lists the patient's particulars.
            is_sheet = "报告" in text_of(part.heading) or ":" in squeeze(text_of(part.heading[:1]))
            if is_sheet and any(part_labelled(line[0].text) == "finding" for line in part.lines):
                self._part = None
        starts = [0, *(n for n, line in enumerate(part.lines) if header_in(line)), len(part.lines)]
        passages: list[Passage] = []
        for start, end in pairwise(starts):
            lines = part.lines[start:end]
            if lines and header_in(lines[0]):
                self._columns = _columns(sheet, lines[0], lines[1:])
                self._part, lines = "finding", lines[1:]
            if self._columns:
                passages += self._read_table(lines)
            else:
                passages += (x for own in self._opinion_apart(lines) for x in self._read_text(own))
        return passages

    def _opinion_apart(self, lines: list[Words]) -> list[list[Words]]:
        """A form may keep a ruled column at the right for the doctor's opinion."""
        left = min((line[0].left for line in lines), default=0) + thresholds.NARROWEST_COLUMN
        for word in (word for line in lines for word in line if word.left > left):
            walls = self._sheet.uprights_between(word.left - 2, word.left + 0.3, word.level)
            if walls and part_labelled(word.text) == "conclusion":
                sides = zip(*(cut_at(self._sheet, line, walls[-1]) for line in lines), strict=True)
                return [list(filter(None, side)) for side in sides]
        return [lines]

    def _read_table(self, lines: list[Words]) -> Iterator[Passage]:
        sheet, columns = self._sheet, self._columns
        roles = [column.role for column in columns]
        end = next((n for n, line in enumerate(lines) if self._ends_table(line)), len(lines))
        # A conclusion's label may be centred beside several lines.
        label = [sheet.cells(line)[0] for line in lines[end:][:1] if part_labelled(line[0].text)]
        body, after = lines[:end], lines[end:]
        if label:
            first, _ = by_heads(sheet, lines[: end + 6], label)
            body = [line for line in body if line in first.lines]
            after = [line for line in lines if line not in body]
        cells = [_in_columns(sheet, line, columns) for line in body]
        names = [place for place, role in enumerate(roles) if role == "name"] or [len(roles)]
        sides = [
            list(self._rows(cells, start, stop)) for start, stop in pairwise([*names, len(roles)])
        ]
        rows = sorted((row for side in sides for row in side), key=_reading_order)
        named = [text_of(row.head) for row in rows if row.head]
        of_exams = "conclusion" in roles or sum(map(names_an_exam, named)) > len(named) / 2
        of_exams &= not cue("department").fullmatch(squeeze(self._name))
        # A department's opinion spans all its rows, in a column of its own.
        opinion = [] if of_exams else list(self._cells_of(Headed([], body), "conclusion"))
        if "name" not in roles:
            rows = [Headed([], body)]
        for row in rows:
            yield from self._exam_row(row) if of_exams else self._item_row(row)
        for own, right in opinion:
            self._part = "conclusion"
            kept = list(filter(None, map(before_particulars, own)))
            for line, text in zip(kept, _running_text(kept, right), strict=True):
                yield from self._passage(line, text)
        if after:
            self._columns = []
            yield from self._read_text(after)

    def _ends_table(self, line: Words) -> bool:
        text = line[0].text
        names = (column.right for column in self._columns if column.role == "name")
        is_first = line[0].left < next(names, self._columns[0].right)
        is_closing = not before_particulars(line) or cue("closing").match(squeeze(text))
        return bool(
            (is_first and part_labelled(text)) or (is_closing and (is_first or is_staff(text)))
        )

    def _rows(self, cells: list[list[Words]], start: int, stop: int) -> Iterator[Headed]:
        """Of the columns from `start`, which holds the names."""
        if start == stop:
            return
        # A signature or an opinion beside several rows would blur where each starts.
        wanted = [n for n in range(start, stop) if self._columns[n].role != "other"]
        lines = [own for line in cells if (own := [word for n in wanted for word in line[n]])]
        firsts = [line[start] for line in cells if line[start]]
        alone = {
            line[start][0] for line in cells if line[start] and not any(line[start + 1 : stop])
        }

        is_one = partial(self._is_wrapped, column=firsts, alone=alone)
        yield from by_heads(self._sheet, lines, stacked(self._sheet, firsts, is_one))

    def _is_wrapped(
        self, upper: Words, lower: Words, column: list[Words], alone: set[Word]
    ) -> bool:
        """Whether two close cells with no rule between are one name. Some have nothing beside."""
        if upper[0] in alone or lower[0] in alone:
            return True
        ruled = [
            bool(self._sheet.rules_between(a[0].level, b[0].level, a[0].middle))
            for a, b in pairwise(column)
            if a is not upper
        ]
        is_ruled = sum(ruled) >= thresholds.MOSTLY_RULED * len(ruled)
        return is_ruled and is_boxed(self._sheet, upper, lower)

    def _cells_of(self, row: Headed, *roles: str) -> Iterator[tuple[list[Words], float]]:
        """The lines of the row in each column with one of these roles, and where that ends."""
        lines = [_in_columns(self._sheet, line, self._columns) for line in row.lines]
        for place, column in enumerate(self._columns):
            own = [line[place] for line in lines if line[place]]
            if own and column.role in roles:
                yield own, min(column.right - 0.5, max(line[-1].right for line in own) + 1.5)

    def _exam_row(self, row: Headed) -> Iterator[Passage]:
        if row.head:
            self._begin(text_of(row.head))
            yield from self._passage(row.head, "")
        parts: tuple[ExamPart, ...] = ("finding", "conclusion")
        for part in parts:
            for lines, right in self._cells_of(row, part):
                self._part = part
                for line, text in zip(lines, _running_text(lines, right), strict=True):
                    yield from self._passage(line, text)

    def _item_row(self, row: Headed) -> Iterator[Passage]:
        cells = list(self._cells_of(row, "finding", "unit", "flag"))
        texts = ["".join(_running_text(lines, right)).strip() for lines, right in cells]
        self._part = "finding"
        if texts:
            words = [word for lines, _ in cells for line in lines for word in line]
            yield from self._passage([*row.head, *words], _item(row.head, " ".join(texts)))

    def _heads(self, lines: list[Words]) -> list[Words]:
        """Labels, and the names of items that have their text beside them."""
        sheet, firsts = self._sheet, []
        for line in filter(None, map(before_particulars, lines)):
            first = line[:1] if part_labelled(line[0].text) else sheet.cells(line)[0]
            text, right, level = text_of(first), first[-1].right, level_of(first)
            beside = len(first) < len(line) or any(
                other[0].left > right + 0.3 and abs(level_of(other) - level) < 1.05
                for other in filter(None, map(before_particulars, lines))
            )
            is_name = len(without_english(text)) <= thresholds.LONGEST_ITEM and not re.search(
                "[，,。；;:：].|[，,。；;]$", text
            )
            is_number = re.fullmatch(r"\W?\d{1,2}\W?", text)
            if part_labelled(text) or (beside and is_name and not is_number):
                firsts.append(first)

        alone = {line[0] for line in lines if len(sheet.cells(line)) == 1}

        def is_one(upper: Words, lower: Words) -> bool:
            is_label = part_labelled(text_of(upper)) or part_labelled(text_of(lower))
            return not is_label and self._is_wrapped(upper, lower, firsts, alone)

        return stacked(sheet, firsts, is_one)

    def _with_labels_apart(self, line: Words) -> Iterator[Words]:
        """A label is cut from its text, and starts a line."""
        words: Words = []
        for word in line:
            end = split_label(word.text)[1]
            is_label = part_labelled(word.text)
            if is_label and len(words) == 1 and not bare(words[0].text):
                words = []
            if is_label and words and end < len(word.text):
                yield words
                words = []
            words += self._sheet.cut(word, end) if is_label and not words else [word]
        yield words

    def _read_text(self, lines: list[Words]) -> Iterator[Passage]:
        if not self._filled:
            # The leads of an ECG and the scales of a chart come before any finding.
            lines = list(dropwhile(lambda line: _is_caption(text_of(line)), lines))
        lines = [own for line in lines for own in self._with_labels_apart(line)]
        right = max((line[-1].right for line in lines if is_sentence(text_of(line))), default=1e9)
        for head, own in by_heads(self._sheet, lines, self._heads(lines)):
            label = part_labelled(text_of(head))
            # On a form, advice may be all the conclusion there is.
            if text_of(head) == "建议" and "conclusion" not in self._filled:
                label = "conclusion"
            if label:
                if label == "finding" and len(self._filled) == 2 and self._part != label:
                    self._begin(self._name)
                self._part = label
            own, is_closed = self._until_closed(head, own)
            is_item = bool(head) and not label
            if is_item and own and self._part:
                words = [word for line in own for word in line]
                yield from self._passage([*head, *words], self._items(head, own, right))
            elif not is_item:
                texts = list(_running_text(own, right))
                if not own and head:
                    yield from self._passage(head, "")
                for number, (line, text) in enumerate(zip(own, texts, strict=True)):
                    pairs = self._pairs(line)
                    yield from self._passage([*head, *line] if not number else line, pairs or text)
            self._part = None if is_closed else self._part

    def _until_closed(self, head: Words, lines: list[Words]) -> tuple[list[Words], bool]:
        """The lines that are the exam's own, and whether a signature or a note then ends it."""
        own: list[Words] = []
        for line in lines:
            text, kept = squeeze(line[0].text), before_particulars(line)
            is_concluded = self._part == "conclusion" and bool(own or not head)
            is_far = own and level_of(line) - level_of(own[-1]) > thresholds.CLOSING_GAP
            if cue("closing").match(text) or (is_concluded and (is_far or is_staff(text))):
                return own, True
            # A signature may stand a little above its label.
            is_aside = own and line[0].left > own[0][0].left + 2 * thresholds.NARROWEST_COLUMN
            if kept and not (is_concluded and is_aside and len(text) < 6):
                own.append(kept)
        return own, False

    def _pairs(self, line: Words) -> str | None:
        """A line of several `name：value` cells."""
        cells = [text_of(cell, " ") for cell in self._sheet.cells(line)]
        if len(cells) < 2 or not all(re.search("[:：]", cell) for cell in cells[::2]):
            return None
        return re.sub("([:：])；", r"\1", "".join(f"{cell.rstrip('；;')}；" for cell in cells))

    def _items(self, head: Words, lines: list[Words], right: float) -> str:
        """A row may hold further names and texts, in turn."""
        cells = [head, *self._sheet.cells(lines[0])]
        if len(lines) == 1 and len(cells) > 2 and len(cells) % 2 == 0:
            pairs = zip(cells[::2], cells[1::2], strict=True)
            return "".join(_item(name, text_of(cell, " ")) for name, cell in pairs)
        return _item(head, "".join(_running_text(lines, right)).strip())


def _is_caption(text: str) -> bool:
    return text.isascii() and len(text) < 20 and ":" not in text and not part_labelled(text)


def _item(head: Words, text: str) -> str:
    name = without_english(text_of(head).rstrip(":："))
    ending = "\n" if text.endswith("。") else "；"
    return f"{name}：" * bool(name) + text.rstrip("；;") + ending


def _reading_order(row: Headed) -> tuple[float, float]:
    return (round(level_of(row.head)), row.head[0].left) if row.head else (-1e9, 0)
