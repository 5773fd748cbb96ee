"""What a page says of how a result was measured, which a workbook often leaves out."""

import re
from collections.abc import Iterable

from lumesage.facts.spelling import fold, squeeze
from lumesage.pages.layout.cues import cue
from lumesage.pages.table.contents import is_method
from lumesage.records.files import digest
from lumesage.records.pages import Line


def printed_method(row: Line) -> str | None:
    """A digest, since it is only compared, and the page's text is not de-identified yet."""
    cells = re.split(r"[()\[\]【】]", fold(row.text.replace("  ", "(")))
    methods = sorted({squeeze(cell).rpartition(":")[2] for cell in cells if is_method(cell)})
    return digest(*methods)[:12] if methods else None


def method_notes(lines: Iterable[Line]) -> str:
    """The notes, squeezed, that speak of a method. A test named there may have changed its own."""
    notes = (squeeze(line.text) for line in lines if not (line.name or line.exam_number))
    return "|".join(filter(cue("method_note").search, notes))
