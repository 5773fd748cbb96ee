"""Values that only their place on the page gives away: below a label, wrapped, or handwritten."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lumesage.privacy.labels import Label, find_labels
from lumesage.privacy.page_lines import Piece, TextLine, box_below, box_beside
from lumesage.privacy.regions import Frame, Rectangle, Region, grown, position
from lumesage.privacy.spans import Kind, Span
from lumesage.privacy.values import labelled_values, phrase_length, read_value
from lumesage.privacy.vocabulary import HAN, fold, vocabulary
from lumesage.records.pages import PageText

# In heights of the label's text.
_SIGNATURE_LENGTH = 8.0
_SIGNATURE_OVERHANG = 1.1
_UNREAD_LENGTH = 4.0
_SURELY_READ = 0.9
_WRAPPED_LINES = 2
# A range or a unit.
_LAB_ROW = re.compile(r"\d\.\d+\s?[-~]{1,2}\s?\d|[A-Za-z\d]/[dmμu]?[Ll]\b|[<>≤≥]\s?\d|[↑↓%]")


class Found(NamedTuple):
    """One identifier, in as many pieces as it has text boxes."""

    kind: Kind
    pieces: list[Piece]


class Placement:
    """The labels of one page, and the values that go with them."""

    def __init__(self, page: PageText, lines: list[TextLine]) -> None:
        self._page = page
        self._line_of = {box: line for line in lines for box in line.boxes}
        self.found: list[Found] = []
        # The last piece of each label that may have handwriting beside it or under it.
        self._open: list[tuple[Label, Piece, bool]] = []
        for line in lines:
            for label, values in labelled_values(line.text, line.labels):
                self._place(line, label, values)

    def _place(self, line: TextLine, label: Label, values: list[Span]) -> None:
        kind = label.meaning.kind
        assert kind is not None
        pieces = list(line.pieces(label.start, label.end))
        found = [Found(kind, list(line.pieces(value.start, value.end))) for value in values]
        ends_box = not self._page.texts[pieces[-1].box][pieces[-1].end :].strip(" _")
        if not found and ends_box and label.begins_word:
            found = list(self._beside(label, pieces[-1].box)) or list(
                self._below(line, label, pieces)
            )
        if found and kind in ("address", "employer"):
            found[-1].pieces.extend(self._wrapped(found[-1]))
        self.found += found
        is_field = label.has_colon or (label.begins_word and ends_box)
        is_plain = label.meaning.is_sure or (
            kind == "staff" and label.has_colon and self._is_role(line, label)
        )
        if is_field and (is_plain or found) and (kind == "staff" or (ends_box and not found)):
            self._open.append((label, pieces[-1], bool(found)))

    @staticmethod
    def _is_role(line: TextLine, label: Label) -> bool:
        """Unlike 成人 or 超声检查, which head other things."""
        word = line.text[label.start : label.end].rstrip(": ")
        return word.endswith(vocabulary().titles) or (label.begins_word and len(word) > 1)

    def _value_in(self, box: int, label: Label, is_trusted: bool) -> list[Found]:
        assert label.meaning.kind is not None
        text = fold(self._page.texts[box])
        labels = find_labels(text)
        stops = (found.start for found in labels if found.has_colon or found.start == 0)
        values = read_value(text[: next(stops, None)], label, is_trusted)
        return [Found(label.meaning.kind, [Piece(box, *value)]) for value in values]

    def _beside(self, label: Label, box: int) -> Iterator[Found]:
        beside = box_beside(self._page, box)
        if beside is not None and self._line_of.get(beside) is not self._line_of[box]:
            yield from self._value_in(beside, label, is_trusted=True)

    def _below(self, line: TextLine, label: Label, pieces: list[Piece]) -> Iterator[Found]:
        """Under a heading, as far down its column as there are such values."""
        page, box = self._page, pieces[-1].box
        frame = Frame(page.quads[box])
        left = frame.bounds([page.quads[pieces[0].box]])[0, 0]
        if len(pieces) == 1:
            left = position(page, box, frame, pieces[0].start)
        about_person = any(other.meaning.kept == "person" for other in line.labels)
        if about_person:
            label = label._replace(has_colon=True)
        below = box_below(page, box, left, frame.own.right)
        is_first = True
        while below is not None and below in self._line_of:
            in_lab_row = bool(_LAB_ROW.search(self._line_of[below].text))
            is_trusted = is_first and about_person and not in_lab_row
            found = self._value_in(below, label, is_trusted)
            text = page.texts[below].strip()
            is_short_number = len(text) < 6 and any(map(str.isdigit, text))
            if not found or (is_short_number and (in_lab_row or not is_first)):
                return
            yield from found
            own = Frame(page.quads[below]).own
            below, is_first = box_below(page, below, own.left, own.right), False

    def _wrapped(self, found: Found) -> Iterator[Piece]:
        page, words = self._page, vocabulary()
        mark = words.address_mark if found.kind == "address" else words.employer_mark
        last = found.pieces[-1]
        for _ in range(_WRAPPED_LINES):
            frame = Frame(page.quads[last.box])
            below = box_below(page, last.box, frame.own.left - 4 * frame.height, frame.own.right)
            if below is None or page.texts[last.box][last.end :].strip():
                return
            text = fold(page.texts[below])
            stops = (
                label.start for label in find_labels(text) if label.has_colon or not label.start
            )
            rest = text[: next(stops, None)]
            rest = rest[: phrase_length(rest)]
            left, top, _, _ = frame.bounds([page.quads[below]])[0]
            start = position(page, last.box, frame, last.start)
            is_aligned = abs(left - start) < frame.height and top < frame.own.bottom + frame.height
            # The tail of a word that the line's end has cut: 公 above and 司 below.
            joined = fold(page.texts[last.box][-1:]) + rest
            is_marked = any(match.end() > 1 for match in mark.finditer(joined))
            is_alone = len(self._line_of.get(below, self._line_of[last.box]).boxes) == 1
            is_tail = is_aligned and is_alone and (last.start > 0 or len(rest) < 6)
            if not rest or words.not_value.match(rest) or _LAB_ROW.search(text):
                return
            if not is_marked and not is_tail:
                return
            last = Piece(below, 0, len(rest))
            yield last

    def unread(self, taken: set[int]) -> Iterator[Region]:
        """The blank beside a label, where handwriting or a seal may stand that OCR cannot read.

        `taken` are the boxes that hold nothing but identifiers.
        """
        page = self._page
        kept = [box for box in self._line_of if box not in taken]
        for label, piece, has_value in self._open:
            assert label.meaning.kind is not None
            frame = Frame(page.quads[piece.box])
            own, height = frame.own, frame.height
            is_signed = label.meaning.kind in ("staff", "name")
            rest = fold(page.texts[piece.box][piece.end :]).strip(" _")
            if rest and (not has_value or find_labels(rest) or len(rest) > 4):
                yield from self._gap_in_box(piece, frame, rest)
                continue
            others = [box for box in kept if box != piece.box]
            if is_signed:
                others = [box for box in others if not self._is_scrawl(box)]
            obstacles = frame.bounds([page.quads[box] for box in others])
            length = height * (_SIGNATURE_LENGTH if is_signed else _UNREAD_LENGTH)
            overhang = height * _SIGNATURE_OVERHANG if is_signed else 0
            left = position(page, piece.box, frame, piece.end) if rest else own.right
            kind: Kind = "signature" if is_signed else label.meaning.kind
            wanted = Rectangle(left, own.top - overhang, own.right + length, own.bottom + overhang)
            beside = grown(own._replace(left=left), wanted, obstacles)
            if beside.right - beside.left > height / 2:
                yield Region(kind, frame.quad(beside))
            if is_signed and not has_value and not label.has_colon:
                yield from self._under(frame, obstacles)

    def _gap_in_box(self, piece: Piece, frame: Frame, rest: str) -> Iterator[Region]:
        """OCR has read two labels as one box, and passed over what is written between them."""
        labels = find_labels(rest)
        if labels and labels[0].start == 0:
            following = len(self._page.texts[piece.box].rstrip(" _")) - len(rest)
            left = position(self._page, piece.box, frame, piece.end - 1) + 0.6 * frame.height
            right = position(self._page, piece.box, frame, following + 1) - frame.height
            if right - left > frame.height:
                yield Region("signature", frame.quad(frame.own._replace(left=left, right=right)))

    @staticmethod
    def _under(frame: Frame, obstacles: np.ndarray) -> Iterator[Region]:
        own, height = frame.own, frame.height
        core = own._replace(top=own.bottom, bottom=own.bottom + 1)
        wanted = Rectangle(
            own.left - height, own.bottom, own.right + height, own.bottom + 3 * height
        )
        under = grown(core, wanted, obstacles)
        if under.bottom - under.top > height:
            yield Region("signature", frame.quad(under))

    def _is_scrawl(self, box: int) -> bool:
        """What OCR makes of handwriting or a seal: a few characters that are no label or result."""
        text = fold(self._page.texts[box]).strip()
        if len(text) > 4 or find_labels(text) or vocabulary().not_value.match(text):
            return False
        line = self._line_of[box]
        if _LAB_ROW.search(line.text) or any(
            label.start <= line.starts[line.boxes.index(box)] < label.end for label in line.labels
        ):
            return False
        is_seal = bool(re.fullmatch(f"[{HAN}]{{0,3}}印|[{HAN}]", text))
        return is_seal or self._page.confidences[box] < _SURELY_READ
