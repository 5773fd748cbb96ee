"""The names, numbers and addresses that identify a patient, gathered for de-identification."""

from collections import defaultdict
from collections.abc import Iterable

from lumesage.intake.grid import MISSING, Cell
from lumesage.intake.headers import ID_FIELDS
from lumesage.intake.table import Table
from lumesage.records.cohort import Visit

_NOTHING = MISSING | {"无", "暂无", "未知", "不详", "个人", "其他", "0", "FALSE", "TRUE"}


def with_identifiers(
    visits: list[Visit], tables: Iterable[tuple[Table, list[Cell]]]
) -> list[Visit]:
    """`tables` come with the patient of each row.

    Every visit gets all of its patient's: a report may print an address that only an earlier
    visit's row holds.
    """
    texts: dict[Cell, set[str]] = defaultdict(set)
    for table, patients in tables:
        for column in _identifier_columns(table):
            for patient, cell in set(zip(patients, table.stored(column), strict=True)):
                if cell and cell not in _NOTHING and not table.vocabulary.unit.fullmatch(cell):
                    lines = map(str.strip, cell.splitlines())
                    texts[patient].update(line for line in lines if any(map(str.isalnum, line)))
    joined = {patient: "\n".join(sorted(each)) or None for patient, each in texts.items()}
    return [visit._replace(identifiers=joined.get(visit.patient_id)) for visit in visits]


def _identifier_columns(table: Table) -> list[int]:
    fields = {column: field for field, column in table.fields.items()}
    columns = []
    for column, title in enumerate(table.header.titles):
        if not title or not table.vocabulary.is_identifier(title):
            continue
        if fields.get(column) in ID_FIELDS:
            table.note(
                f"the column {title} identifies a person, yet serves as {fields[column]}, which "
                "every result table shows. Give the workbook a column of study ids."
            )
        # Elsewhere "name" is a person's and 单位 an employer; in a table of results they are not.
        if column not in fields or fields[column] in ID_FIELDS:
            columns.append(column)
    return columns
