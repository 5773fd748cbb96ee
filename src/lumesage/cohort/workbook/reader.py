"""Reads a cohort from a workbook: an Excel file, a file of separated text, or a folder of them."""

from collections.abc import Container
from pathlib import Path

from lumesage.cohort.workbook.csv_grid import read_csv
from lumesage.cohort.workbook.dates import is_valid_format
from lumesage.cohort.workbook.grid import MAX_FILE_BYTES, Sheet, oversized
from lumesage.cohort.workbook.headers import HeaderVocabulary
from lumesage.cohort.workbook.linking import SourceTable, link
from lumesage.cohort.workbook.people import with_one_id_each
from lumesage.cohort.workbook.result_tables import exams, ignored_columns, long_labs, wide_labs
from lumesage.cohort.workbook.sheets import find_layouts
from lumesage.cohort.workbook.table import SheetTable, read_context
from lumesage.cohort.workbook.transcript_marks import transcript_marks
from lumesage.cohort.workbook.visit_details import read_details
from lumesage.cohort.workbook.xls_grid import LAST_ROW, read_xls
from lumesage.cohort.workbook.xlsx_grid import read_xlsx
from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Cohort, FieldIds
from lumesage.core.settings.cohort import Reading
from lumesage.core.tables import garbage_collection_paused

EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xls")
_TEXT = (".csv", ".tsv", ".txt")
# In a folder these are refused rather than passed over, since they may hold results.
_OTHER_SPREADSHEETS = (".xlsb", ".et", ".ods")


def read_excel(path: Path) -> list[Sheet]:
    return read_xls(path) if path.suffix.lower() == ".xls" else read_xlsx(path)


def workbook_files(path: Path) -> list[Path]:
    """The files that `read_cohort` reads. Lock files and hidden files are not among them."""
    if not path.exists():
        raise UserError(
            f"{path} does not exist. Check the path, or cohort.workbook. For a study from reports "
            "alone, run `lumesage configure cohort.workbook=null`."
        )
    files = [path]
    if path.is_dir():
        files = sorted(
            file
            for file in path.iterdir()
            if file.suffix.lower() in (*EXCEL_SUFFIXES, *_TEXT, *_OTHER_SPREADSHEETS)
            and not file.name.startswith(("~$", "."))
            and not file.is_dir()
        )
    if not files:
        raise UserError(f"{path} holds no .xlsx, .xlsm, .xls, .csv, .tsv or .txt file.")
    for file in files:
        if file.suffix.lower() not in (*EXCEL_SUFFIXES, *_TEXT):
            raise UserError(
                f"{file} is not an .xlsx, .xlsm, .xls, .csv, .tsv or .txt file. "
                "Save it from Excel or WPS as .xlsx."
            )
    return files


@garbage_collection_paused()
def read_cohort(path: Path, reading: Reading, withdrawn: Container[str] = ()) -> Cohort:
    """Reads the workbook at `path`.

    A row of a `withdrawn` patient keeps its patient id even with no visit, so that it can be
    left out.
    """
    if reading.date_format and not is_valid_format(reading.date_format):
        raise UserError(
            f"cohort.date_format is '{reading.date_format}', but must be MDY, DMY, YMD or a "
            "strptime pattern with a year, a month and a day, such as '%m/%d/%Y %H:%M:%S'."
        )
    vocabulary = HeaderVocabulary(reading)
    notes: list[Message] = []
    layouts = find_layouts(_read_sheets(path, reading, vocabulary), reading, vocabulary, notes)
    sources = []
    for layout in layouts:
        table = SheetTable(layout, reading, vocabulary, notes)
        if layout.sheet.path.suffix.lower() == ".xls" and layout.sheet.row_numbers[-1] == LAST_ROW:
            table.note(
                Message(
                    "it ends at row {n}, the last that an .xls file can hold. "
                    "If the export was cut short there, export it again as .xlsx or CSV.",
                    n=LAST_ROW,
                )
            )
        context = read_context(table)
        sources.append(SourceTable(table, context, read_details(table, context)))
    if not any(source.table.row_numbers for source in sources):
        raise UserError(f"{path} has no rows of data.")
    sources = with_one_id_each(sources)
    visits, owners = link(sources)
    cohort, field_ids = Cohort(visits, [], []), FieldIds()
    sources = [source for source in sources if source.table.kind != "people"]
    marks = transcript_marks([source.table for source in sources], owners, cohort)
    for (table, context, _), of_rows in zip(sources, owners, strict=True):
        for index, (owner, visit_id) in enumerate(of_rows):
            if not owner and (named := context.patients[index]) and named in withdrawn:
                of_rows[index] = named, visit_id
        if table.kind == "labs":
            cohort.labs.extend(long_labs(table, context, of_rows, field_ids))
        elif table.kind == "wide":
            cohort.labs.extend(wide_labs(table, context, of_rows, field_ids))
        elif table.kind == "exams":
            cohort.exams.extend(exams(table, context, of_rows))
        table.note_unread_columns(ignored_columns(table))
    return cohort._replace(notes=tuple(notes), marks=tuple(marks))


def _read_sheets(path: Path, reading: Reading, vocabulary: HeaderVocabulary) -> list[Sheet]:
    sheets: dict[str, Sheet] = {}
    for file in workbook_files(path):
        try:
            in_file = _read_file(file, reading, vocabulary)
        except OSError as error:
            raise UserError(f"{file} cannot be read: {error.strerror}.") from None
        filled = [sheet for sheet in in_file if sheet.rows] or in_file[:1]
        for sheet in filled if path.is_dir() else in_file:
            name = sheet.name
            if path.is_dir():
                name = file.stem if len(filled) == 1 else f"{file.stem}/{name}"
            if name in sheets:
                raise UserError(
                    f"{sheets[name].path} and {file} would both be the sheet '{name}'. "
                    "Remove one if it is a copy, or rename it."
                )
            sheets[name] = sheet._replace(name=name)
    return list(sheets.values())


def _read_file(file: Path, reading: Reading, vocabulary: HeaderVocabulary) -> list[Sheet]:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise oversized(file, f"{MAX_FILE_BYTES // 2**20} MiB a file")
    if file.suffix.lower() in EXCEL_SUFFIXES:
        return read_excel(file)
    if file.stem in reading.skip_sheets:
        return [Sheet(file, file.stem, [], [])]
    return [read_csv(file, reading.encoding, vocabulary.count_headers)]
