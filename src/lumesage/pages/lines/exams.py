"""Reads exams, set as prose, under labels or as tables, and gathers each one's text.

`ExamReader` labels the lines. `exam_texts` joins them on each page, and `whole_exams` over page
breaks.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.pages import Line
from lumesage.pages import thresholds
from lumesage.pages.geometry import enclosing
from lumesage.pages.layout.columns import cut_at
from lumesage.pages.layout.cues import (
    ExamPart,
    Part,
    bare_title,
    before_administrative,
    cue,
    header_in,
    is_person,
    is_staff,
    part_labelled,
    split_label,
    without_english,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.side_titles import join_stacked_cells, rows_by_label
from lumesage.pages.lines.exam_tables import (
    LIST_ITEM_START,
    ExamColumn,
    columns_of,
    is_wrapped,
    item_text,
    running_text,
    split_at_table_end,
    table_entries,
)
from lumesage.pages.table.cell_fit import is_sentence

_BRACKETED_END = re.compile(r" ?[(（]([^()（）]{3,14})[)）](?=\s*$)")


class ExamLine(NamedTuple):
    """A line of an exam. `text` has no label, and ends with whatever joins it to the next line."""

    words: Words
    exam: str
    number: int
    part: ExamPart
    text: str


class ExamReader:
    """Reads one file's exams, given in order. A shallow copy remembers its place in the file."""

    def __init__(self) -> None:
        self._number, self._name = 0, ""
        # The part (finding or conclusion) that further text goes to, and the parts that have text.
        self._part: ExamPart | None = None
        self._filled: frozenset[ExamPart] = frozenset()
        self._columns: list[ExamColumn] = []

    def _begin(self, name: str, part: ExamPart | None = "finding") -> None:
        self._number += bool(self._filled) or not self._number
        self._name, self._part, self._filled = name, part, frozenset()

    def _exam_line(self, words: Words, text: str) -> Iterator[ExamLine]:
        if (aside := _BRACKETED_END.search(text)) and is_staff(aside[1]):
            text = text[: aside.start()] + text[aside.end() :]
        if self._part:
            self._filled |= {self._part} if text else set()
            yield ExamLine(words, self._name, self._number, self._part, text)

    def read(self, flat_page: FlatPage, part: Part) -> list[ExamLine]:
        """The lines of `part` that are an exam's text.

        Signatures, captions and notes are left out.
        """
        self._flat_page = flat_page
        if not part.goes_on:
            self._columns = columns_of(flat_page, part.header, part.lines) if part.header else []
            is_chapter = part.title.kind == "exams"
            self._begin("" if is_chapter else part.title.name, None if is_chapter else "finding")
            # Until its finding starts, a department's own form lists the patient's details.
            is_form = "报告" in text_of(part.heading) or ":" in squeeze(text_of(part.heading[:1]))
            if is_form and any(part_labelled(line[0].text) == "finding" for line in part.lines):
                self._part = None
        starts = [0, *(n for n, line in enumerate(part.lines) if header_in(line)), len(part.lines)]
        exam_lines: list[ExamLine] = []
        for start, end in pairwise(starts):
            lines = part.lines[start:end]
            if lines and header_in(lines[0]):
                self._columns = columns_of(flat_page, lines[0], lines[1:])
                self._part, lines = "finding", lines[1:]
            if self._columns:
                exam_lines += self._read_table(lines)
            else:
                exam_lines += (
                    x for own in self._split_off_opinion(lines) for x in self._read_text(own)
                )
        return exam_lines

    def _split_off_opinion(self, lines: list[Words]) -> list[list[Words]]:
        """The lines as one block, or as two if a ruled column at the right holds the opinion."""
        left = min((line[0].left for line in lines), default=0) + thresholds.NARROWEST_COLUMN
        for word in (word for line in lines for word in line if word.left > left):
            borders = self._flat_page.uprights_between(
                word.left - 2, word.left + thresholds.SLACK, word.level
            )
            if borders and part_labelled(word.text) == "conclusion":
                sides = zip(
                    *(cut_at(self._flat_page, line, borders[-1]) for line in lines), strict=True
                )
                return [list(filter(None, side)) for side in sides]
        return [lines]

    def _read_table(self, lines: list[Words]) -> Iterator[ExamLine]:
        body, after = split_at_table_end(self._flat_page, self._columns, lines)
        for words, part, text, opens in list(
            table_entries(self._flat_page, self._columns, body, self._name)
        ):
            if opens:
                self._begin(text)
            self._part = part
            yield from self._exam_line(words, "" if opens else text)
        if after:
            self._columns = []
            yield from self._read_text(after)

    def _heads(self, lines: list[Words]) -> list[Words]:
        """The row labels: those of findings and conclusions, and items with text beside them."""
        flat_page, firsts = self._flat_page, []
        for line in filter(None, map(before_administrative, lines)):
            first = line[:1] if part_labelled(line[0].text) else flat_page.cells(line)[0]
            text, right, level = text_of(first), first[-1].right, level_of(first)
            beside = len(first) < len(line) or any(
                other[0].left > right + thresholds.SLACK and abs(level_of(other) - level) < 1.05
                for other in filter(None, map(before_administrative, lines))
            )
            is_name = len(without_english(text)) <= thresholds.LONGEST_ITEM and not re.search(
                "[，,。；;:：].|[，,。；;]$", text
            )
            is_number = re.fullmatch(r"\W?\d{1,2}\W?", text)
            if part_labelled(text) or (beside and is_name and not is_number):
                firsts.append(first)

        alone = {line[0] for line in lines if len(flat_page.cells(line)) == 1}

        def is_one(upper: Words, lower: Words) -> bool:
            is_label = part_labelled(text_of(upper)) or part_labelled(text_of(lower))
            return not is_label and is_wrapped(flat_page, upper, lower, firsts, alone)

        return join_stacked_cells(flat_page, firsts, is_one)

    def _with_labels_apart(self, line: Words) -> Iterator[Words]:
        """The line, split so that each label is a word of its own at the start of a line."""
        words: Words = []
        for word in line:
            end = split_label(word.text)[1]
            is_label = part_labelled(word.text)
            if is_label and len(words) == 1 and not bare_title(words[0].text):
                words = []
            if is_label and words and end < len(word.text):
                yield words
                words = []
            words += self._flat_page.cut(word, end) if is_label and not words else [word]
        yield words

    def _read_text(self, lines: list[Words]) -> Iterator[ExamLine]:
        if not self._filled:
            left = min((line[0].left for line in lines), default=0)
            lines = list(dropwhile(lambda line: _is_caption(line, left), lines))
        lines = [own for line in lines for own in self._with_labels_apart(line)]
        right = max((line[-1].right for line in lines if is_sentence(text_of(line))), default=1e9)
        for head, own in rows_by_label(self._flat_page, lines, self._heads(lines)):
            label = part_labelled(text_of(head))
            # On a form, advice may be all the conclusion there is.
            if text_of(head) == "建议" and "conclusion" not in self._filled:
                label = "conclusion"
            if self._is_signed(head, own, lines):
                self._part = None
            elif label:
                if label == "finding" and len(self._filled) == 2 and self._part != label:
                    self._begin(self._name)
                self._part = label
            own, is_closed = self._until_closed(head, own)
            is_item = bool(head) and not label
            # A department may give its conclusion first, and then its items with no label.
            if is_item and self._filled == {"conclusion"} and self._part:
                self._part = "finding"
            if is_item and own and self._part:
                words = [word for line in own for word in line]
                yield from self._exam_line([*head, *words], self._items(head, own, right))
            elif not is_item:
                texts = list(running_text(own, right))
                if not own and head:
                    yield from self._exam_line(head, "")
                for number, (line, text) in enumerate(zip(own, texts, strict=True)):
                    pairs = self._pairs(line)
                    yield from self._exam_line(
                        [*head, *line] if not number else line, pairs or text
                    )
            self._part = None if is_closed else self._part

    def _is_signed(self, head: Words, own: list[Words], lines: list[Words]) -> bool:
        """Whether the row is a signature: 诊断 and a name, at the right after a conclusion."""
        if "conclusion" not in self._filled or not text_of(head).startswith("诊断"):
            return False
        left = min(line[0].left for line in lines) + 2 * thresholds.NARROWEST_COLUMN
        return head[0].left > left and sum(len(word.text) for line in own for word in line) <= 4

    def _is_under_its_row(self, head: Words, last: Words, line: Words) -> bool:
        """Whether the line starts in the label's column, below the rule that ends its row."""
        is_beside = bool(head) and last[0].left > head[-1].right > line[0].left
        span = level_of(last), level_of(line)
        return is_beside and bool(self._flat_page.rules_between(*span, head[0].middle))

    def _until_closed(self, head: Words, lines: list[Words]) -> tuple[list[Words], bool]:
        """The lines that belong to the exam, and whether a signature or a note then ends it."""
        own: list[Words] = []
        for line in lines:
            text, kept = squeeze(line[0].text), before_administrative(line)
            is_concluded = self._part == "conclusion" and bool(own or not head)
            is_far = own and level_of(line) - level_of(own[-1]) > thresholds.CLOSING_GAP
            is_out = is_far or (own and self._is_under_its_row(head, own[-1], line))
            if cue("closing").match(text) or (is_concluded and (is_out or is_staff(text))):
                return own, True
            # A signature may stand a little above its label.
            is_aside = own and line[0].left > own[0][0].left + 2 * thresholds.NARROWEST_COLUMN
            if kept and not (is_concluded and is_aside and len(text) < 6):
                own.append(kept)
        return own, False

    def _pairs(self, line: Words) -> str | None:
        """The line's text if it is several `name：value` cells, and else None."""
        cells = [text_of(cell, " ") for cell in self._flat_page.cells(line)]
        if len(cells) < 2 or not all(re.search("[:：]", cell) for cell in cells[::2]):
            return None
        return re.sub("([:：])；", r"\1", "".join(f"{cell.rstrip('；;')}；" for cell in cells))

    def _items(self, head: Words, lines: list[Words], right: float) -> str:
        """The row as `name：text` items. One line may hold several names and texts in turn."""
        cells = [head, *self._flat_page.cells(lines[0])]
        if len(lines) == 1 and len(cells) > 2 and len(cells) % 2 == 0:
            pairs = zip(cells[::2], cells[1::2], strict=True)
            return "".join(item_text(name, text_of(cell, " ")) for name, cell in pairs)
        return item_text(head, "".join(running_text(lines, right)).strip())


def _is_caption(line: Words, left: float) -> bool:
    """Whether a line before the finding is only a caption: an ECG's leads, a scale or a name."""
    text = text_of(line)
    if part_labelled(text) or re.search("[:：，。]", text):
        return False
    is_signed = is_person(text) and line[0].left > left + thresholds.NARROWEST_COLUMN
    is_short = text.isascii() and len(text) < 20
    return bool(is_short or is_signed or cue("tracing").search(squeeze(text)))


class ExamText(NamedTuple):
    """One page's share of an exam's finding or conclusion. `number` counts the file's exams."""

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
    """One file's exams, each joined over its page breaks."""

    def joined(own: list[ExamText], part: ExamPart) -> str | None:
        text = ""
        for piece in (each.text for each in own if each.part == part):
            starts_anew = text.endswith("。") or (text and LIST_ITEM_START.match(piece))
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
