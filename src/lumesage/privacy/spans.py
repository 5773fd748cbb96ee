"""What an identifier is, and where it stands in a text."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal[
    "name",
    "staff",
    "id_number",
    "phone",
    "email",
    "record_number",
    "address",
    "employer",
    "birth_date",
    "barcode",
    "picture",
    "face",
    # Text that is not recognised as clinical, and ink that was not read.
    "other",
    "ink",
    "date",
    # No identifiers, but burnt with them.
    "summary",
    "late_result",
]


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order and without overlaps. Of two that begin together, the first given names the kind."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined


def rewritten(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """`changes` are start, end and new text, in order and without overlaps."""
    pieces, done = [], 0
    for start, end, replacement in changes:
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]
