"""Reads each part of a page in its own way, into lines that say which part they stand in."""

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
from lumesage.pages.table.fields import FIELDS
from lumesage.pages.table.ocr_corrections import correct_lookalikes
from lumesage.pages.thresholds import GOOD

_OF_EXAMS = ("exam", "exam_number", "exam_text")


class PartReader:
    """Of one page. `summary` and `comparisons` are filled as its lines are read."""

    def __init__(self, sheet: FlatPage, rows: RowReader, exams: ExamReader) -> None:
        self._sheet, self._page = sheet, sheet.page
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
        indices = sorted({word.index for word in self._sheet.boxes(words)})
        if self._sheet.pictured.issuperset(word.index for word in words):
            part = "picture"
        elif self._sheet.running.issuperset(word.index for word in words) and not fields:
            part = "running"
        box, sure = enclosing(word.box for word in words), min(word.confidence for word in words)
        line = Line(*self._page[:3], text_of(words, "  "), box, sure, words=indices, part=part)
        return line._replace(**fields)

    def _exam(self, part: Part) -> Iterator[Line]:
        rows = list(self._rows_among(part))
        taken = {index for row in rows if is_test(row.name or "") for index in row.words}
        own = ([w for w in self._sheet.body(line) if w.index not in taken] for line in part.lines)
        passages = self._exams.read(self._sheet, part._replace(lines=list(filter(None, own))))
        lines = list(map(self._passage, passages))
        # An exam's own measurement with a range is a row as well.
        for row in list(rows):
            own_lines = [n for n, line in enumerate(lines) if set(line.words) <= set(row.words)]
            if len(own_lines) == 1:
                exam = {name: getattr(lines[own_lines[0]], name) for name in _OF_EXAMS}
                lines[own_lines[0]] = row._replace(**exam)
            if own_lines or not taken.issuperset(row.words):
                rows.remove(row)
        taken |= {index for line in lines for index in line.words}
        if part.heading:
            yield self._line(part.heading, "title")
        levels = {word.index: word.level for line in part.lines for word in self._sheet.boxes(line)}
        left = ([word for word in line if word.index not in taken] for line in part.lines)
        others = [self._line(line) for line in left if line] + rows
        others = sorted(others, key=lambda line: levels[line.words[0]])[::-1]
        for line in lines:
            top = min(levels[index] for index in line.words)
            while others and levels[others[-1].words[0]] < top - 0.5:
                yield others.pop()
            yield line
        yield from reversed(others)

    def _passage(self, passage: ExamLine) -> Line:
        words, exam, number, part, text = passage
        return self._line(
            words, part, exam=exam or None, exam_number=number, exam_text=text or None
        )

    def _rows_among(self, part: Part) -> Iterator[Line]:
        """Lab rows under an exam's title: its own measurements, or a table with no title."""
        lines = [line for line in map(self._sheet.body, part.lines) if line]
        lines = [line for line in lines if header_in(line) or not part_labelled(text_of(line))]
        has_ranges = any(h.role == "range" for line in lines for h in header_in(line))
        if not has_ranges and not any(_has_test(line) for line in lines):
            return
        for row, _ in self._rows.read(self._page, self._sheet.as_printed(lines)):
            is_result = row.unit or row.range or fit("value", row.value or "") >= GOOD
            is_measured = row.range and has_ranges and part.title.kind != "department"
            if row.name and (is_measured or (is_test(row.name) and is_result)):
                yield self._classed(row._replace(panel=part.title.name or row.panel), part)

    def _pair(self, pair: InlineResult, part: Part) -> Line:
        read = {role: pair.cells.get(role, "") for role in FIELDS}
        exact = min(self._page.confidences) == 1
        fields = {
            role: text if exact else correct_lookalikes(role, text) for role, text in read.items()
        }
        fields["name"], fields["code"] = name_and_code(fields["name"])
        doubt = doubt_of(pair, fields)
        found: dict[str, Any] = {role: text or None for role, text in fields.items()}
        found |= {f"raw_{role}": read[role] for role in FIELDS if read[role] != fields[role]}
        line = self._line(pair.words, doubt=doubt, panel=part.title.name or None, **found)
        return line._replace(confidence=round(line.confidence * (0.5 if doubt else 1), 4))

    def _panel_summaries(self, part: Part) -> Iterator[int]:
        """The lines of each 小结, whose label may be centred beside them."""
        if part.title.kind in ("summary", "comparison"):
            return
        lines = [before_administrative(self._sheet.body(line)) for line in part.lines]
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
                while 0 <= at < len(lines) and len(self._sheet.cells(lines[at])) == 1:
                    is_beside = step > 0 or lines[at][0].left > line[0].right
                    is_near = abs(level_of(lines[at]) - level_of(lines[at - step])) < reach
                    if not (is_beside and is_near) or title_in(text_of(lines[at])):
                        break
                    yield at
                    at += step

    def _without_columns(self, part: Part) -> tuple[list[Line], list[Words]]:
        """What stands in no table's columns, read; and the part's other lines."""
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
            if self._sheet.body(line) and not is_quoting:
                pairs, left, length = transposed_table(self._sheet, lines[number : number + 6])
                if not pairs:
                    (pairs, left), length = inline_results(self._sheet, line), 1
                    is_whole = not before_administrative(left)
                    is_free = part.title.kind == "vitals" and not is_headed
                    has_colons = text_of(line).replace("：", ":").count(":") > 1
                    is_sure = is_whole and (has_colons or not is_headed)
                    # One test with no colon is left to the table that it may be a row of.
                    # So are results of two words, of which the second may be the range.
                    are_single = not any(" " in pair.cells["value"] for pair in pairs)
                    is_marked = ":" in squeeze(text_of(line)) or (len(pairs) > 1 and are_single)
                    is_marked |= any(measurement_kind(pair.cells["name"]) for pair in pairs)
                    pairs = pairs if is_free or (is_sure and is_marked) else []
            if pairs:
                read += [self._pair(pair, part) for pair in pairs]
                read += [self._line(left)] if left else []
            elif _dates_the_header(lines[max(0, number - 1) : number + 1]):
                read.append(self._line(line))
            elif line[0].index in self._sheet.pictured or number in recap:
                read.append(self._line(line, "panel_summary"))
            else:
                plain.append(line)
            number += length
        return read, self._sheet.as_printed(plain)

    def _tables(self, parts: list[Part]) -> Iterator[Line]:
        """Neighbouring parts are read together, since a table's columns go on past a title."""
        part_of = {
            word.index: part
            for part in parts
            for line in (
                [part.heading] * part.is_row + self._sheet.as_printed([part.heading, *part.lines])
            )
            for word in self._sheet.boxes(line)
        }
        plain: list[Words] = []
        read: list[Line] = []
        for part in parts:
            found, others = self._without_columns(part)
            read, plain = read + found, plain + others
            if part.title.kind == "comparison":
                self.comparisons += compared_results(
                    self._sheet, list(map(self._sheet.body, part.lines))
                )
        order = {index: rank for rank, index in enumerate(part_of)}

        def rank(line: Line) -> int:
            return min(order[index] for index in line.words)

        read = sorted(read, key=rank)[::-1]
        for line, words in self._rows.read(self._page, plain) if plain else ():
            part = part_of[line.words[0]]
            while read and rank(read[-1]) < rank(line):
                yield self._classed(read[-1], part_of[read.pop().words[0]])
            if line.name:
                yield self._classed(self._under_its_title(line, part), part)
            else:
                yield from self._prose(line, words, part)
        yield from (self._classed(line, part_of[line.words[0]]) for line in reversed(read))

    def _prose(self, line: Line, words: Words, part: Part) -> Iterator[Line]:
        kind, is_title = (
            part.title.kind,
            line.words[0] in {w.index for w in self._sheet.boxes(part.heading)},
        )
        if self._sheet.running.issuperset(line.words):
            yield line._replace(part="running")
        elif kind == "summary" or kind == "comparison":
            own = before_administrative(self._sheet.body(words))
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
        elif (found := inline_results(self._sheet, words))[0] and self._are_results(found, part):
            yield from (self._classed(self._pair(pair, part), part) for pair in found[0])
            yield from (self._line(left) for left in found[1:] if left)
        else:
            yield line

    def _are_results(self, found: tuple[list[InlineResult], Words], part: Part) -> bool:
        """Rather than a sentence that quotes one."""
        pairs, left = found
        is_number = all(
            len(w.text) <= 4 and not w.text.isalpha() for w in before_administrative(left)
        )
        return is_number or part.title.kind == "vitals" or len(pairs) > 1

    def _under_its_title(self, row: Line, part: Part) -> Line:
        """A title that shares its line with other text is known only to the part."""
        texts = (word.text for line in (part.heading, *part.lines) for word in line)
        is_own = row.panel and any(squeeze(row.panel) in squeeze(text) for text in texts)
        return row if is_own or not part.title.name else row._replace(panel=part.title.name)

    def _classed(self, line: Line, part: Part) -> Line:
        kind = part.title.kind
        if not line.name:
            return line
        # With no header, a row may be the first of the details.
        if (kind == "summary" and any(map(header_in, part.lines))) or (
            kind == "comparison" and part.title.name
        ):
            self.summary += [line.text] if kind == "summary" else []
            return line._replace(part=kind)
        return line._replace(part="vital" if measurement_kind(line.name) else "row")


def _dates_the_header(lines: list[Words]) -> bool:
    """A header's second line may date its results. Alone, it would head a comparison of years."""
    roles = [{heading.role for heading in header_in(line)} for line in lines]
    return (
        len(roles) == 2 and "value" in roles[0] and "dated" in roles[1] and "value" not in roles[1]
    )


def _has_test(line: Words) -> bool:
    names = (name_and_code(split_label(word.text)[0])[0] for word in line[:3])
    return (len(line) > 1 or ":" in squeeze(line[0].text)) and any(map(is_test, names))


def _is_exam(part: Part) -> bool:
    """Lab results may stand under a title such as 检查结果, or under a department's name."""
    is_labelled = any(part_labelled(line[0].text) == "finding" for line in part.lines)
    are_tests = 2 * sum(map(_has_test, part.lines)) > max(2, len(part.lines))
    if part.title.kind == "exams":
        are_tests |= any(
            sum(bool(measurement_kind(w.text)) for w in line) > 1 for line in part.lines
        )
    return part.title.kind in EXAM_KINDS and (is_labelled or not are_tests)
