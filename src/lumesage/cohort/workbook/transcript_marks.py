"""The columns that mark a workbook as LumeSage's own transcript of the pages.

Every copy keeps them, so that a transcript is never taken for an independent check of the pages.
"""

from collections.abc import Iterator, Sequence

from lumesage.cohort.workbook.grid import Cell
from lumesage.cohort.workbook.linking import Owner
from lumesage.cohort.workbook.table import SheetTable
from lumesage.core.files import digest
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Cohort, Mark, Support

FILE, PAGE = "来源文件 file", "来源页 page"
TO_CHECK, CHECKED, READ_AS = "待核对 to check", "已核对 checked", "读取依据 read as"
# In `READ_AS`, before the digest of the row's report.
READ_FROM = " @"
_TITLES = FILE, PAGE, TO_CHECK, CHECKED, READ_AS
_SEALED = {
    "visits": (),
    "labs": ("name", "value", "unit", "range", "flag"),
    "exams": ("exam", "finding", "conclusion"),
}
_YES = {"yes", "y", "ok", "true", "1", "是", "对", "已核对", "√", "✓", "✔"}
_NO = {"", "no", "n", "false", "0", "否"}
_FROM_PAGES: tuple[Support, ...] = ("text_layer", "agreed", "unconfirmed")


def seal(support: Support, cells: Sequence[Cell]) -> str:
    """The cell that records how a row was read, with a digest of the row, so that an edit shows."""
    return f"{support} #{digest(support, [''.join((c or '').split()) for c in cells])[:8]}"


def _is_transcript(tables: Sequence[SheetTable]) -> bool:
    return any(title in table.header.titles for table in tables for title in _TITLES)


def _column(table: SheetTable, title: str) -> Sequence[Cell]:
    titles = list(table.header.titles)
    return table.cells(titles.index(title)) if title in titles else [None] * len(table.row_numbers)


def _read_marks(table: SheetTable, owners: Sequence[Owner]) -> Iterator[Mark]:
    """Yields how far each row is confirmed. A changed or added row is unconfirmed until checked."""
    if table.kind not in ("visits", "labs", "exams"):
        return
    files, _, _, checked, seals = (_column(table, title) for title in _TITLES)
    sealed = [files] if table.kind == "visits" else list(map(table.texts, _SEALED[table.kind]))
    changed = 0
    for index, ((patient_id, visit_id), *cells) in enumerate(zip(owners, *sealed, strict=True)):
        tick = (checked[index] or "").lower()
        if tick not in _YES | _NO:
            column = list(table.header.titles).index(CHECKED)
            raise table.fault_in_column(index, column, "is neither yes nor empty.")
        sealed_as, _, read_from = (seals[index] or "").partition(READ_FROM)
        support = next((own for own in _FROM_PAGES if seal(own, cells) == sealed_as), None)
        changed += support is None and tick in _NO
        listed = (files[index] or "").splitlines() if table.kind == "visits" else []
        yield Mark(
            patient_id,
            visit_id,
            table.kind,
            table.sheet.name,
            table.row_numbers[index],
            "verified" if tick in _YES else support or "unconfirmed",
            [name.strip().replace("\\", "/") for name in listed if name.strip()],
            read_from or None,
        )
    if changed:
        table.note(
            Message(
                "{count:d} rows are not as they were read from the pages, and stay unconfirmed "
                "until they are marked as checked.",
                count=changed,
            )
        )


def transcript_marks(
    tables: Sequence[SheetTable], owners: Sequence[Sequence[Owner]], cohort: Cohort
) -> list[Mark]:
    """A mark for each row of a transcript, and none for any other workbook."""
    if not _is_transcript(tables):
        return []
    listed = {(v.source_sheet, v.source_row): (v.patient_id, v.visit_id) for v in cohort.visits}
    marks: list[Mark] = []
    for table, of_rows in zip(tables, owners, strict=True):
        if table.kind == "visits":
            of_rows = [listed.get((table.sheet.name, n), (None, None)) for n in table.row_numbers]
        marks += _read_marks(table, of_rows)
    return marks
