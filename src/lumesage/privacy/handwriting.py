"""The space beside a label, where a signature, a seal or a pen's entry may stand unseen by OCR."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lumesage.privacy.page_lines import PageLines
from lumesage.privacy.placement import Field
from lumesage.privacy.regions import Frame, Rectangle, Region, grown, position
from lumesage.privacy.spans import Kind
from lumesage.privacy.vocabulary import vocabulary

# In heights of the label's text.
_SIGNATURE_LENGTH = 9.0
_SIGNATURE_OVERHANG = 1.3
_SIGNATURE_DEPTH = 3.5
_ENTRY_LENGTH = 6.0
_ENTRY_OVERHANG = 0.3
_CLEARANCE = 0.12
# What OCR makes of a signature that shares its label's box.
_SCRAWL = re.compile(r"[ _]*(?:[^\s:]{1,4}(?![^\s]))?[ _]*")
_BLANK = re.compile(r"[ _]*")


def _is_open(field: Field, ends_box: bool) -> bool:
    """Is this the label of a form's field, and may something unread belong to it?"""
    label = field.label
    if not label.has_colon and not (label.has_own_cell and (ends_box or field.values)):
        return False
    if field.kind != "staff":
        return label.meaning.is_sure and not field.values
    # 成人： and 超声检查： head other things.
    word = field.line.text[label.start : label.end].rstrip(": ")
    is_role = word.endswith(vocabulary().titles) or (label.begins_word and len(word) > 1)
    return label.meaning.is_sure or bool(field.values) or (label.has_colon and is_role)


def _obstacles(lines: PageLines, frame: Frame, passable: set[int]) -> np.ndarray:
    """A line with no label counts as one block: it may be a table's row, with a cell unread."""
    bounds = frame.bounds(lines.page.quads)
    blocks: list[np.ndarray | tuple[float, ...]] = []
    for line in lines.lines:
        own = bounds[[box for box in line.boxes if box not in passable]]
        blocks.extend(own)
        if len(own) > 1 and not line.labels:
            blocks.extend(
                (before[2], max(before[1], after[1]), after[0], min(before[3], after[3]))
                for before, after in pairwise(own)
            )
    clearance = frame.height * _CLEARANCE * np.array([-1, 0, 1, 0])
    padded: np.ndarray = np.array(blocks).reshape(-1, 4) + clearance
    return padded


def _spaces(lines: PageLines, field: Field, passable: set[int]) -> Iterator[Region]:
    page, (box, _, start) = lines.page, field.label_end
    frame, text = Frame(page.quads[box]), page.texts[box]
    own, height = frame.own, frame.height
    is_signed = field.kind in ("staff", "name")
    kind: Kind = "signature" if is_signed else field.kind
    end = max(
        [start, *(piece.end for value in field.values for piece in value if piece.box == box)]
    )
    offset = field.label.end - start
    stop = next((later.start for later in field.line.labels if later.start >= offset + end), None)
    limit = min(len(text), len(text) if stop is None else stop - offset)
    is_scrawled = field.kind == "staff" and field.label.meaning.is_sure and not field.values
    is_scrawled &= not vocabulary().not_value.match(text[end:].lstrip())
    filler = (_SCRAWL if is_scrawled else _BLANK).match(
        field.line.text, offset + end, offset + limit
    )
    assert filler is not None
    end = filler.end() - offset
    # OCR may stretch a label's box over a signature that it does not read.
    last_letter = position(page, box, frame, start - 1)
    left = min(position(page, box, frame, start), last_letter + min(height, lines.usual_height))
    length = height * (_SIGNATURE_LENGTH if is_signed else _ENTRY_LENGTH)
    if end < len(text):
        right = farthest = position(page, box, frame, end) - height * _CLEARANCE
    else:
        right, farthest = own.right, max(left + length, own.right + length / 2)
    overhang = height * (_SIGNATURE_OVERHANG if is_signed else _ENTRY_OVERHANG)
    obstacles = _obstacles(lines, frame, passable | {box})
    wanted = Rectangle(left, own.top - overhang, farthest, own.bottom + overhang)
    beside = grown(own._replace(left=left, right=max(left, right)), wanted, obstacles)
    if beside.right - beside.left > height * 0.7:
        yield Region(kind, frame.quad(beside))
    is_beside = any(lines.line_of[value[0].box] is field.line for value in field.values)
    if field.kind == "staff" and not is_beside and end == len(text):
        first = field.line.pieces(field.label.start, field.label.end)[0]
        left = position(page, box, frame, first.start) if first.box == box else own.left
        yield from _under(frame, own._replace(left=left), obstacles)


def _under(frame: Frame, label: Rectangle, obstacles: np.ndarray) -> Iterator[Region]:
    height = frame.height
    depth = label.bottom + _SIGNATURE_DEPTH * height
    strip = label._replace(top=label.bottom, bottom=label.bottom + 1)
    column = grown(strip, strip._replace(bottom=depth), obstacles)
    if column.bottom - column.top > height:
        wanted = column._replace(left=column.left - height, right=column.right + 3 * height)
        yield Region("signature", frame.quad(grown(column, wanted, obstacles)))


def unread_spaces(lines: PageLines, fields: list[Field], burnt: set[int]) -> Iterator[Region]:
    """`burnt` are the boxes that hold nothing but identifiers."""
    scrawls = set(filter(lines.is_scrawl, lines.line_of))
    for field in fields:
        if _is_open(field, lines.ends_box(field.label_end)):
            is_signed = field.kind in ("staff", "name")
            yield from _spaces(lines, field, burnt | scrawls if is_signed else burnt)
