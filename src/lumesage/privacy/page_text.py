"""Decides which of a page's text is burnt."""

from collections import defaultdict

from lumesage.privacy.handwriting import unread_spaces
from lumesage.privacy.identifiers import Known, found_in_lines
from lumesage.privacy.page_lines import PageLines, Piece
from lumesage.privacy.placement import find_fields
from lumesage.privacy.regions import Region, region_of
from lumesage.privacy.spans import Span, merged
from lumesage.records.pages import PageText


def find_on_page(page: PageText, known: Known, is_burnt: bool = False) -> list[Region]:
    """Everything to burn but barcodes, QR codes and exam dates.

    On a page that `is_burnt`, a label with nothing read beside it hides no handwriting.
    """
    lines = PageLines(page)
    fields = find_fields(lines)
    by_box = defaultdict(list)
    for kind, pieces in found_in_lines(lines, fields, known):
        for piece in pieces:
            by_box[piece.box].append(Span(piece.start, piece.end, kind))
    located = [
        (Piece(box, span.start, span.end), span.kind)
        for box, spans in sorted(by_box.items())
        for span in merged(spans)
    ]
    burnt = {piece.box for piece, _ in located if piece == lines.whole(piece.box)}
    regions = [region_of(page, *piece, kind) for piece, kind in located]
    return regions if is_burnt else [*regions, *unread_spaces(lines, fields, burnt)]
