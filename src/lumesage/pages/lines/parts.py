"""Reads each part of a page with the reader that suits it, and labels each line with its part."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.pages import Line, LinePart
from lumesage.pages import thresholds
from lumesage.pages.geometry import enclosing
from lumesage.pages.layout.cues import (
    EXAM_KINDS,
    Part,
    before_administrative,
    cue,
    header_in,
    is_test,
    part_labelled,
    split_label,
    suggests_lab_table,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.titles import recap_opened
from lumesage.pages.lines.exams import ExamLine, ExamReader
from lumesage.pages.lines.lab_rows import RowReader
from lumesage.pages.lines.other_results import (
    ComparedResult,
    InlineResult,
    compared_results,
    doubt_of,
    inline_results,
    transposed_table,
)
from lumesage.pages.lines.vitals import measurement_kind
from lumesage.pages.table.cell_fit import fit
from lumesage.pages.table.codes import name_and_code
from lumesage.pages.table.fields import FIELDS, line_fields
from lumesage.pages.table.ocr_corrections import correct_lookalikes
from lumesage.pages.thresholds import GOOD_FIT

_EXAM_FIELDS = ("exam", "exam_number", "exam_text")


class PartReader:
    """Reads one page. `summary` and `comparisons` fill up while `lines` is consumed."""

    def __init__(self, flat_page: FlatPage, rows: RowReader, exams: ExamReader) -> None:
        self._flat_page, self._page = flat_page, flat_page.page
        self._rows, self._exams = rows, exams
        self.summary: list[str] = []
        self.comparisons: list[ComparedResult] = []

    def lines(self, parts: list[Part]) -> Iterator[Line]:
        for of_exams, run in groupby(parts, _is_exam):
            if of_exams:
                yield from (line for part in run for line in self._exam(part))
            else:
                yield from self._tables(list(run))

    def _line(self, words: Words, part: LinePart | None = None, **fields: Any) -> Line:
        indices = sorted({word.index for word in self._flat_page.boxes(words)})
        if all(map(self._flat_page.is_graphic, words)):
            part = "picture"
        elif self._flat_page.running.issuperset(word.index for word in words) and not fields:
            part = "running"
        box, sure = enclosing(word.box for word in words), min(word.confidence for word in words)
        line = Line(*self._page[:3], text_of(words, "  "), box, sure, words=indices, part=part)
        return line._replace(**fields)

    def _exam(self, part: Part) -> Iterator[Line]:
        """An exam's title and text, with any lab rows and other lines merged in from the top."""
        rows = list(self._rows_among(part))
        taken = {index for row in rows if is_test(row.name or "") for index in row.words}
        own = (
            [w for w in self._flat_page.body(line) if w.index not in taken] for line in part.lines
        )
        passages = self._exams.read(self._flat_page, part._replace(lines=list(filter(None, own))))
        lines = list(map(self._exam_line, passages))
        # An exam's own measurement with a range is a row as well.
        for row in list(rows):
            own_lines = [n for n, line in enumerate(lines) if set(line.words) <= set(row.words)]
            if len(own_lines) == 1:
                exam = {name: getattr(lines[own_lines[0]], name) for name in _EXAM_FIELDS}
                lines[own_lines[0]] = row._replace(**exam)
            if own_lines or not taken.issuperset(row.words):
                rows.remove(row)
        taken |= {index for line in lines for index in line.words}
        if part.heading:
            yield self._line(part.heading, "title")
        levels = {
            word.index: word.level for line in part.lines for word in self._flat_page.boxes(line)
        }
        left = ([word for word in line if word.index not in taken] for line in part.lines)
        others = [self._line(line) for line in left if line] + rows
        others = sorted(others, key=lambda line: levels[line.words[0]])[::-1]
        for line in lines:
            top = min(levels[index] for index in line.words)
            while others and levels[others[-1].words[0]] < top - 0.5:
                yield others.pop()
            yield line
        yield from reversed(others)

    def _exam_line(self, passage: ExamLine) -> Line:
        words, exam, number, part, text = passage
        return self._line(
            words, part, exam=exam or None, exam_number=number, exam_text=text or None
        )

    def _rows_among(self, part: Part) -> Iterator[Line]:
        """Lab rows under an exam's title: its own measurements, or a table with no title."""
        lines = [line for line in map(self._flat_page.body, part.lines) if line]
        lines = [line for line in lines if header_in(line) or not part_labelled(text_of(line))]
        has_ranges = any(h.role == "range" for line in lines for h in header_in(line))
        if not has_ranges and not any(_has_test(line) for line in lines):
            return
        for row, _ in self._rows.read(self._page, self._flat_page.as_printed(lines)):
            is_result = row.unit or row.range or fit("value", row.value or "") >= GOOD_FIT
            is_measured = row.range and has_ranges and part.title.kind != "department"
            if row.name and (is_measured or (is_test(row.name) and is_result)):
                yield self._with_part(row._replace(panel=part.title.name or row.panel), part)

    def _inline_row(self, pair: InlineResult, part: Part) -> Line:
        read = {role: pair.cells.get(role, "") for role in FIELDS}
        exact = min(self._page.confidences) == 1
        fields = {
            role: text if exact else correct_lookalikes(role, text) for role, text in read.items()
        }
        fields["name"], fields["code"] = name_and_code(fields["name"])
        doubt = doubt_of(pair, fields)
        found = line_fields(read, fields)
        line = self._line(pair.words, doubt=doubt, panel=part.title.name or None, **found)
        return line._replace(
            confidence=round(line.confidence * (thresholds.DOUBT_FACTOR if doubt else 1), 4)
        )

    def _panel_summaries(self, part: Part) -> Iterator[int]:
        """The line numbers of each panel summary (小结), whose label may be centred beside it."""
        if part.title.kind in ("summary", "comparison"):
            return
        lines = [before_administrative(self._flat_page.body(line)) for line in part.lines]
        for number, line in enumerate(lines):
            label = split_label(line[0].text)[0] if line else ""
            if not (label and part_labelled(label) == "conclusion") or header_in(line):
                continue
            if recap_opened(label) != "panel_summary" and not re.search("[:：]", line[0].text):
                continue
            # The patient's 诊断 may stand beside a table, on the line of one of its rows.
            if any(map(suggests_lab_table, (word.text for word in line[1:]))) and len(line) > 2:
                continue
            yield number
            for step, reach in ((-1, 1.1), (1, thresholds.WRAPPED_LINE + 0.3)):
                at = number + step
                while 0 <= at < len(lines) and len(self._flat_page.cells(lines[at])) == 1:
                    is_beside = step > 0 or lines[at][0].left > line[0].right
                    is_near = abs(level_of(lines[at]) - level_of(lines[at - step])) < reach
                    if not (is_beside and is_near) or title_in(text_of(lines[at])):
                        break
                    yield at
                    at += step

    def _read_outside_tables(self, part: Part) -> tuple[list[Line], list[Words]]:
        """Reads titles, inline results and panel summaries (小结).

        Gives their lines, and the rest for the row reader.
        """
        # The table reader could take such a title for the end of the name above it.
        is_over_table = part.is_row or (part.title.name and any(map(header_in, part.lines[:1])))
        is_recap = part.title.kind in ("summary", "comparison")
        is_apart = is_over_table and part.heading and not is_recap
        read = [self._line(part.heading, "title")] if is_apart else []
        plain = [part.heading] if part.heading and not is_apart else []
        lines, number = part.lines, 0
        is_headed, recap = False, set(self._panel_summaries(part))
        while number < len(lines):
            line, length = lines[number], 1
            pairs: list[InlineResult] = []
            is_headed = is_headed or bool(header_in(line))
            is_quoting = part.title.kind in ("summary", "comparison") or number in recap
            if self._flat_page.body(line) and not is_quoting:
                pairs, left, length = transposed_table(self._flat_page, lines[number : number + 6])
                if not pairs:
                    (pairs, left), length = inline_results(self._flat_page, line), 1
                    is_whole = not before_administrative(left)
                    is_free = part.title.kind == "vitals" and not is_headed
                    has_colons = text_of(line).replace("：", ":").count(":") > 1
                    is_sure = is_whole and (has_colons or not is_headed)
                    # One test with no colon is left to the table that it may be a row of.
                    # Results of two words are left to it too, since the second may be the range.
                    are_single = not any(" " in pair.cells["value"] for pair in pairs)
                    is_marked = ":" in squeeze(text_of(line)) or (len(pairs) > 1 and are_single)
                    is_marked |= any(measurement_kind(pair.cells["name"]) for pair in pairs)
                    pairs = pairs if is_free or (is_sure and is_marked) else []
            if pairs:
                read += [self._inline_row(pair, part) for pair in pairs]
                read += [self._line(left)] if left else []
            elif _dates_the_header(lines[max(0, number - 1) : number + 1]):
                read.append(self._line(line))
            elif self._flat_page.is_graphic(line[0]) or number in recap:
                read.append(self._line(line, "panel_summary"))
            else:
                plain.append(line)
            number += length
        return read, self._flat_page.as_printed(plain)

    def _tables(self, parts: list[Part]) -> Iterator[Line]:
        """Reads neighbouring parts together, since a table's columns go on past a title."""
        part_of = {
            word.index: part
            for part in parts
            for line in (
                ([part.heading] if part.is_row else [])
                + self._flat_page.as_printed([part.heading, *part.lines])
            )
            for word in self._flat_page.boxes(line)
        }
        plain: list[Words] = []
        read: list[Line] = []
        for part in parts:
            found, others = self._read_outside_tables(part)
            read, plain = read + found, plain + others
            if part.title.kind == "comparison":
                self.comparisons += compared_results(
                    self._flat_page, list(map(self._flat_page.body, part.lines))
                )
        order = {index: rank for rank, index in enumerate(part_of)}

        def rank(line: Line) -> int:
            return min(order[index] for index in line.words)

        read = sorted(read, key=rank)[::-1]
        for line, words in self._rows.read(self._page, plain) if plain else ():
            part = part_of[line.words[0]]
            while read and rank(read[-1]) < rank(line):
                yield self._with_part(read[-1], part_of[read.pop().words[0]])
            if line.name:
                yield self._with_part(self._with_panel(line, part), part)
            else:
                yield from self._prose(line, words, part)
        yield from (self._with_part(line, part_of[line.words[0]]) for line in reversed(read))

    def _prose(self, line: Line, words: Words, part: Part) -> Iterator[Line]:
        """Labels a line that is no table's row, or reads the inline results in it."""
        kind, is_title = (
            part.title.kind,
            line.words[0] in {w.index for w in self._flat_page.boxes(part.heading)},
        )
        if self._flat_page.running.issuperset(line.words):
            yield line._replace(part="running")
        elif kind == "summary" or kind == "comparison":
            own = before_administrative(self._flat_page.body(words))
            if (
                kind == "summary"
                and own
                and not is_title
                and not cue("closing").match(squeeze(own[0].text))
            ):
                self.summary.append(text_of(own, " "))
            yield line._replace(part=kind)
        elif is_title:
            yield line._replace(part="title")
        elif (found := inline_results(self._flat_page, words))[0] and self._are_results(
            found, part
        ):
            yield from (self._with_part(self._inline_row(pair, part), part) for pair in found[0])
            yield from (self._line(left) for left in found[1:] if left)
        else:
            yield line

    def _are_results(self, found: tuple[list[InlineResult], Words], part: Part) -> bool:
        """Whether inline results are really given here, and not just quoted in a sentence."""
        pairs, left = found
        is_number = all(
            len(w.text) <= 4 and not w.text.isalpha() for w in before_administrative(left)
        )
        return is_number or part.title.kind == "vitals" or len(pairs) > 1

    def _with_panel(self, row: Line, part: Part) -> Line:
        """The row with the part's title as its panel, unless its own panel is named in the part."""
        texts = (word.text for line in (part.heading, *part.lines) for word in line)
        is_own = row.panel and any(squeeze(row.panel) in squeeze(text) for text in texts)
        return row if is_own or not part.title.name else row._replace(panel=part.title.name)

    def _with_part(self, line: Line, part: Part) -> Line:
        """The row labelled as a lab row, a vital, or a line of a summary or comparison."""
        kind = part.title.kind
        if not line.name:
            return line
        # In a summary with no table header, a row may be the first detailed result, so it stays a
        # row.
        if (kind == "summary" and any(map(header_in, part.lines))) or (
            kind == "comparison" and part.title.name
        ):
            if kind == "summary":
                self.summary.append(line.text)
            return line._replace(part=kind)
        return line._replace(part="vital" if measurement_kind(line.name) else "row")


def _dates_the_header(lines: list[Words]) -> bool:
    """Whether the second of two lines only adds dates to the header in the first.

    Alone, it would look like the header of a comparison of years.
    """
    roles = [{heading.role for heading in header_in(line)} for line in lines]
    return (
        len(roles) == 2 and "value" in roles[0] and "dated" in roles[1] and "value" not in roles[1]
    )


def _has_test(line: Words) -> bool:
    names = (name_and_code(split_label(word.text)[0])[0] for word in line[:3])
    return (len(line) > 1 or ":" in squeeze(line[0].text)) and any(map(is_test, names))


def _is_exam(part: Part) -> bool:
    """Whether the part is to be read as an exam.

    Lab results may also stand under a title such as 检查结果, or under a department's name.
    """
    is_labelled = any(part_labelled(line[0].text) == "finding" for line in part.lines)
    are_tests = 2 * sum(map(_has_test, part.lines)) > max(2, len(part.lines))
    if part.title.kind == "exams":
        are_tests |= any(
            sum(bool(measurement_kind(w.text)) for w in line) > 1 for line in part.lines
        )
    return part.title.kind in EXAM_KINDS and (is_labelled or not are_tests)
