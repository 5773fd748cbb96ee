"""Where each fact stands on pages that LumeSage printed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lumesage.core.records.items import CELLS
from lumesage.core.records.pages import Location, PrintedField


def locate_printed(fields: Iterable[PrintedField]) -> Iterator[Location]:
    rows: dict[str, list[PrintedField]] = defaultdict(list)
    for field in fields:
        if field.field_id and field.role in CELLS:
            rows[field.field_id].append(field)
    for field_id, cells in rows.items():
        first = cells[0]
        if any(cell.page != first.page for cell in cells):
            continue
        lefts, tops, rights, bottoms = zip(*(cell.box for cell in cells), strict=True)
        value, unit, reference = (
            "".join(cell.text for cell in cells if cell.role == role) or None
            for role in ("value", "unit", "range")
        )
        yield Location(
            field_id,
            first.patient_id,
            first.visit_id,
            first.document_id,
            first.page,
            first.page,
            first.printed_page,
            [min(lefts), min(tops), max(rights), max(bottoms)],
            "constructed",
            value,
            unit,
            reference,
            agrees=True,
        )
