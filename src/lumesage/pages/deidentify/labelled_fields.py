"""Joins each label on a page to its value: in the same box, beside it, below it, or wrapped."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lumesage.pages.deidentify.clinical_words import count_words
from lumesage.pages.deidentify.labels import (
    Label,
    find_labels,
    labelled_values,
    phrase_length,
    read_value,
)
from lumesage.pages.deidentify.names import could_be_name, given_name, is_everyday
from lumesage.pages.deidentify.page_lines import BoxSpan, PageLines, TextLine
from lumesage.pages.deidentify.regions import Frame, position
from lumesage.pages.deidentify.vocabulary import Kind, Span, fold, is_han, vocabulary

_WRAPPED_LINES = 2
_LATIN_REST = re.compile(r"[A-Z][A-Za-z'-]+(?: [A-Z][A-Za-z'-]+)?")
# A number this short could be a result or a row number.
_SHORT_NUMBER = 5


class Field(NamedTuple):
    """A label and its values. A value has as many pieces as it has text boxes."""

    kind: Kind
    label: Label
    line: TextLine
    values: list[list[BoxSpan]]

    @property
    def label_end(self) -> BoxSpan:
        return self.line.pieces(self.label.start, self.label.end)[-1]


def _before_next_label(text: str) -> str:
    stops = (label.start for label in find_labels(text) if label.has_colon or not label.start)
    stop = next(stops, len(text))
    # The text may be only the start of a longer label, such as the 咨询 of 咨询电话.
    is_glued = stop < min(4, len(text)) and all(map(is_han, text[: stop + 1]))
    return "" if is_glued and not could_be_name(text[:stop]) else text[:stop]


def _values_in(lines: PageLines, box: int, label: Label, is_trusted: bool) -> list[list[BoxSpan]]:
    text = _before_next_label(fold(lines.page.texts[box]))
    return [[BoxSpan(box, *value)] for value in read_value(text, label, is_trusted)]


def _may_be_signature_cell(lines: PageLines, box: int) -> bool:
    """Whether the box is a later cell of a row, with no digits and not just everyday words."""
    text = lines.page.texts[box]
    is_worded = not is_everyday(text) and not any(map(str.isdigit, text))
    return is_worded and lines.line_of[box].boxes[0] != box


def _next_cell(lines: PageLines, field: Field) -> list[list[BoxSpan]]:
    """The value in the next cell, which on a cover or in a grid may be far from its label."""
    line, label = field.line, field.label
    place = line.boxes.index(field.label_end.box) + 1
    if place == len(line.boxes) or not lines.is_in_patient_block(line):
        return []
    starts = {other.start for other in line.labels}
    is_alone = place + 1 == len(line.boxes) or line.starts[place + 1] in starts
    if not is_alone or line.starts[place] in starts or field.kind in ("staff", "record_number"):
        return []
    return _values_in(lines, line.boxes[place], label._replace(has_colon=True), is_trusted=True)


def _below(lines: PageLines, field: Field) -> Iterator[list[BoxSpan]]:
    """The values under a label that heads a column, as far down as they go."""
    label = field.label
    is_about_person = field.line.is_about_person and lines.is_in_patient_block(field.line)
    is_about_person &= len(field.line.labels) > 1
    is_staff_column = field.kind == "staff" and label.meaning.is_sure and not label.has_colon
    # Among 性别 and 年龄, a heading such as Name or 单位 has only one meaning.
    label = label._replace(has_colon=label.has_colon or is_about_person)
    below, is_first = lines.below(field.line.pieces(label.start, label.end)), True
    while below is not None and (is_first or len(lines.line_of[below].boxes) > 1):
        text, line = lines.page.texts[below], lines.line_of[below]
        is_row_of_values = not line.is_in_table and not any(
            own.has_colon or (own.has_own_cell and own.meaning.is_sure) for own in line.labels
        )
        is_signed = field.kind == "staff" and bool(given_name(text) or lines.is_scrawl(below))
        is_trusted = is_first and (is_signed or (is_about_person and is_row_of_values))
        is_trusted |= (
            is_staff_column and label.has_own_cell and _may_be_signature_cell(lines, below)
        )
        is_short = len(text) <= _SHORT_NUMBER and any(map(str.isdigit, text))
        if lines.follows_label(below) or (is_short and not is_trusted):
            return
        if not (values := _values_in(lines, below, label, is_trusted)):
            return
        # A sentence that merely starts with a capitalised word is not a name.
        if (
            text[:1].isascii()
            and field.kind in ("name", "staff")
            and text[values[-1][-1].end :].strip()
        ):
            return
        yield from values
        below, is_first = lines.below([lines.whole(below)]), False


def _wrapped(lines: PageLines, kind: Kind, last: BoxSpan) -> Iterator[BoxSpan]:
    """The further lines of an address or an employer whose first line ends with `last`."""
    page, words = lines.page, vocabulary()
    mark = words.address_mark if kind == "address" else words.employer_mark
    for _ in range(_WRAPPED_LINES):
        below = lines.below([last])
        if below is None:
            below = lines.below([last._replace(start=0)])
        if below is None or lines.follows_label(below):
            return
        text = fold(page.texts[below])
        rest = _before_next_label(text)
        length = phrase_length(rest)
        if not length or words.not_value.match(rest) or rest.startswith((":", "。"), length):
            return
        frame = Frame(page.quads[last.box])
        left, top, _, _ = frame.bounds([page.quads[below]])[0]
        if top > frame.own.bottom + 1.3 * frame.height or lines.line_of[below].is_lab_row:
            return
        is_aligned = abs(left - position(page, last.box, frame, last.start)) < frame.height
        # The line break may split the word that marks an address or employer, such as 公司.
        joined = fold(page.texts[last.box][last.end - 1]) + rest[:length]
        is_marked = any(match.end() > 1 for match in mark.finditer(joined))
        is_shorter = length < last.end - last.start
        if not is_marked and not (is_aligned and is_shorter and (last.start or length < 6)):
            return
        last = BoxSpan(below, 0, length)
        yield last


def _rest_of_name(lines: PageLines, last: BoxSpan) -> Iterator[BoxSpan]:
    """The rest of a name that reached the end of its cell and goes on under its label."""
    page, below = lines.page, lines.below([last._replace(start=0)])
    if below is None or not lines.ends_box(last) or lines.follows_label(below):
        return
    frame, rest = Frame(page.quads[last.box]), fold(page.texts[below]).rstrip()
    begun = page.texts[last.box][last.start : last.end]
    is_close = frame.bounds([page.quads[below]])[0, 1] < frame.own.bottom + frame.height / 2
    is_short = len(begun) < 3 and len(begun + rest) < 5 and all(map(is_han, rest))
    is_rest = _LATIN_REST.fullmatch(rest) if begun.isascii() else is_short
    words = count_words(rest)
    if is_close and is_rest and words.unknown and not words.clinical and not find_labels(rest):
        yield BoxSpan(below, 0, len(rest))


def _field(lines: PageLines, line: TextLine, label: Label, spans: list[Span]) -> Field:
    assert label.meaning.kind is not None
    values = [line.pieces(span.start, span.end) for span in spans]
    field = Field(label.meaning.kind, label, line, values)
    is_phrase = field.kind in ("address", "employer")
    if label.begins_word and lines.ends_box(field.label_end):
        # Handwriting, or a two-line address, may be beside the label but not on its line.
        for box in lines.beside(field.label_end.box) if is_phrase or not values else ():
            if lines.line_of[box] is not line:
                values += _values_in(lines, box, label, is_trusted=True)
        if not values:
            values += list(_below(lines, field)) or _next_cell(lines, field)
    if values and is_phrase:
        values[-1] += _wrapped(lines, field.kind, values[-1][-1])
    if values and field.kind in ("name", "staff"):
        values[-1] += _rest_of_name(lines, values[-1][-1])
    return field


def find_fields(lines: PageLines) -> list[Field]:
    return [
        _field(lines, line, label, spans)
        for line in lines.lines
        for label, spans in labelled_values(line.text, line.labels, on_page=True)
    ]
