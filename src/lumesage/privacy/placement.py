"""Joins each label on a page to its value: in the same box, beside it, below it, or wrapped."""

from collections.abc import Iterator
from typing import NamedTuple

from lumesage.privacy.labels import Label, find_labels
from lumesage.privacy.names import given_name
from lumesage.privacy.page_lines import PageLines, Piece, TextLine
from lumesage.privacy.regions import Frame, position
from lumesage.privacy.spans import Kind, Span
from lumesage.privacy.values import labelled_values, phrase_length, read_value
from lumesage.privacy.vocabulary import fold, vocabulary

_WRAPPED_LINES = 2
# A number this short could be a result or a row number.
_SHORT_NUMBER = 5


class Field(NamedTuple):
    """A label and its values. A value has as many pieces as it has text boxes."""

    kind: Kind
    label: Label
    line: TextLine
    values: list[list[Piece]]

    @property
    def label_end(self) -> Piece:
        return self.line.pieces(self.label.start, self.label.end)[-1]


def _before_next_label(text: str) -> str:
    stops = (label.start for label in find_labels(text) if label.has_colon or not label.start)
    return text[: next(stops, None)]


def _values_in(lines: PageLines, box: int, label: Label, is_trusted: bool) -> list[list[Piece]]:
    text = _before_next_label(fold(lines.page.texts[box]))
    return [[Piece(box, *value)] for value in read_value(text, label, is_trusted)]


def _below(lines: PageLines, field: Field) -> Iterator[list[Piece]]:
    """Under a heading, as far down its column as there are such values."""
    label = field.label
    is_about_person = any(other.meaning.kept == "person" for other in field.line.labels)
    # Among 性别 and 年龄, a heading such as Name or 单位 has only one meaning.
    label = label._replace(has_colon=label.has_colon or is_about_person)
    below, is_first = lines.below(field.line.pieces(label.start, label.end)), True
    while below is not None:
        text, is_in_lab_row = lines.page.texts[below], lines.line_of[below].is_lab_row
        is_signed = field.kind == "staff" and bool(given_name(text) or lines.is_scrawl(below))
        is_trusted = is_first and (is_signed or (is_about_person and not is_in_lab_row))
        is_short = len(text) <= _SHORT_NUMBER and any(map(str.isdigit, text))
        if lines.follows_label(below) or (is_short and not is_trusted):
            return
        if not (values := _values_in(lines, below, label, is_trusted)):
            return
        yield from values
        below, is_first = lines.below([lines.whole(below)]), False


def _wrapped(lines: PageLines, kind: Kind, last: Piece) -> Iterator[Piece]:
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
        # The line's end may have cut the telling word in two: 公 above and 司 below.
        joined = fold(page.texts[last.box][last.end - 1]) + rest[:length]
        is_marked = any(match.end() > 1 for match in mark.finditer(joined))
        is_shorter = length < last.end - last.start
        if not is_marked and not (is_aligned and is_shorter and (last.start or length < 6)):
            return
        last = Piece(below, 0, length)
        yield last


def _field(lines: PageLines, line: TextLine, label: Label, spans: list[Span]) -> Field:
    assert label.meaning.kind is not None
    values = [line.pieces(span.start, span.end) for span in spans]
    field = Field(label.meaning.kind, label, line, values)
    is_phrase = field.kind in ("address", "employer")
    if label.begins_word and lines.ends_box(field.label_end):
        # Handwriting stands off the line, and so do both lines of an address in one cell.
        for box in lines.beside(field.label_end.box) if is_phrase or not values else ():
            if lines.line_of[box] is not line:
                values += _values_in(lines, box, label, is_trusted=True)
        if not values:
            values += _below(lines, field)
    if values and is_phrase:
        values[-1] += _wrapped(lines, field.kind, values[-1][-1])
    return field


def find_fields(lines: PageLines) -> list[Field]:
    return [
        _field(lines, line, label, spans)
        for line in lines.lines
        for label, spans in labelled_values(line.text, line.labels, on_page=True)
    ]
