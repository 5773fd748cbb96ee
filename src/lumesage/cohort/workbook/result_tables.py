"""Lab results and exams, from sheets with one in each row or with one column for each analyte."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat

from lumesage.cohort.workbook.grid import MISSING, Cell, NumberCell, Row
from lumesage.cohort.workbook.headers import columns_titled, setting_line, split_bracket
from lumesage.cohort.workbook.linking import Owner
from lumesage.cohort.workbook.number_formats import without_float_noise
from lumesage.cohort.workbook.table import RowContext, SheetTable, carried_down
from lumesage.cohort.workbook.table_kinds import unclaimed_columns
from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.records.cohort import ExamRow, FieldIds, LabRow
from lumesage.core.settings.cohort import Analyte, Wide

_BOUND = re.compile(r"[-+]?[\d.,]+")
_CODE = re.compile(r"-?9{3,}([.,][09]+)?")
_NO_BOUND = MISSING | {"-", "--", "—", "/"}


def long_labs(
    table: SheetTable, context: RowContext, owners: list[Owner], field_ids: FieldIds
) -> Iterator[LabRow]:
    column = table.fields["value"]
    names = table.texts("name")
    panels = carried_down(table.texts("panel"), context.continues)
    _refuse_personal_columns(table, owners)
    patients, visits = [patient for patient, _ in owners], [visit for _, visit in owners]
    # Column by column, which is several times faster than a call with keywords for each row.
    columns: dict[str, Iterable[object]] = {
        "field_id": map(field_ids.next, patients, visits, panels, names),
        "patient_id": patients,
        "visit_id": visits,
        "source_sheet": repeat(table.sheet.name),
        "source_row": table.row_numbers,
        "source_column": repeat(column + 1),
        "raw_name": names,
        "raw_value": _values(table),
        "native_number": map(isinstance, table.cells(column), repeat(NumberCell)),
        "panel": panels,
        "unit_raw": _units(table),
        "range_raw": _ranges(table),
        "flag_raw": table.texts("flag"),
        "specimen": table.texts("specimen"),
        "method": table.texts("method"),
        "status_raw": table.texts("status"),
        "dated_at": context.dated_at,
        "sampled_at": context.sampled_at,
        "reported_at": context.reported_at,
        "exported_at": context.exported_at,
    }
    defaults = {field: repeat(value) for field, value in LabRow._field_defaults.items()}
    in_order = ((defaults | columns)[field] for field in LabRow._fields)
    return map(LabRow._make, zip(*in_order, strict=False))


def exams(table: SheetTable, context: RowContext, owners: list[Owner]) -> Iterator[ExamRow]:
    names, findings, conclusions = map(table.texts, ("exam", "finding", "conclusion"))
    for index, (patient, visit) in enumerate(owners):
        yield ExamRow(
            patient_id=patient,
            visit_id=visit,
            source_sheet=table.sheet.name,
            source_row=table.row_numbers[index],
            exam=names[index],
            finding=findings[index],
            conclusion=conclusions[index],
            dated_at=context.dated_at[index],
            reported_at=context.reported_at[index],
        )


def _refuse_personal_columns(table: SheetTable, owners: list[Owner]) -> None:
    """Refuses a "name" or 单位 column that holds the person or their employer, not the test."""
    for field in ("name", "unit"):
        title = table.header.titles[table.fields[field]] if field in table.fields else None
        if not title or field in table.vocabulary.configured["labs"]:
            continue
        if not table.vocabulary.is_identifier(title):
            continue
        texts = table.texts(field)
        distinct = set(filter(None, texts))
        if field == "unit":
            is_personal = 2 * sum(map(table.vocabulary.is_employer, distinct)) > len(distinct)
        else:
            pairs = set(zip((patient for patient, _ in owners), texts, strict=True))
            is_personal = len(pairs) == len(dict(pairs)) and len(set(owners)) < len(owners)
        if is_personal:
            raise UserError(
                f"{table.sheet.place()}: the column {title} seems to be about the person, not the "
                f"test. Name the test's column with {setting_line('labs', field)}"
                + (", or give '' if there is none." if field == "unit" else ".")
            )


def _values(table: SheetTable) -> Row:
    """Each row's result, joined with the comparator and text columns that OMOP keeps apart."""
    values = table.numbers("value")
    if "comparator" in table.fields:
        for index, code in enumerate(table.texts("comparator")):
            if code and code not in MISSING and (value := values[index]) and value not in MISSING:
                sign = table.vocabulary.comparators.get(code.removesuffix(".0"))
                if sign is None:
                    raise table.fault(index, "comparator", "is not the code of <, <=, =, >= or >.")
                values[index] = sign + value
    if "text_value" in table.fields:
        pairs = zip(values, table.texts("text_value"), strict=True)
        return [value if value and value not in MISSING else text for value, text in pairs]
    return values


def _units(table: SheetTable) -> Row:
    units = table.texts("unit")
    in_header = table.header_unit(table.fields["value"])
    if in_header and table.vocabulary.unit.fullmatch(in_header):
        return [unit or in_header for unit in units]
    return units


def _ranges(table: SheetTable) -> Row:
    columns = map(table.numbers, ("range", "range_low", "range_high"))
    return [whole or joined_bounds(low, high) for whole, low, high in zip(*columns, strict=True)]


def joined_bounds(low: Cell, high: Cell) -> Cell:
    """One range from a low and a high cell. A code such as -999 is no bound."""
    if low and _CODE.fullmatch(low) and low.startswith("-"):
        low, high = None, None if high and _CODE.fullmatch(high) else high
    if high and _CODE.fullmatch(high) and high.startswith("-"):
        high = None
    low, high = (None if bound in _NO_BOUND else bound for bound in (low, high))
    if low and high:
        if low == high and not _BOUND.fullmatch(low):
            return low
        # A hyphen beside a minus sign would read two ways.
        return f"{low}{'~' if '-' in low + high else '-'}{high}"
    if low and _BOUND.fullmatch(low):
        return f"≥{low}"
    if high and _BOUND.fullmatch(high):
        return f"≤{high}"
    return low or high


def wide_labs(
    table: SheetTable, context: RowContext, owners: list[Owner], field_ids: FieldIds
) -> Iterator[LabRow]:
    columns = [
        (column, analyte, table.cells(column), without_float_noise(table.cells(column)))
        for column, analyte in _analytes(table).items()
    ]
    merged, spanned = table.sheet.merged, 0
    for index, (patient, visit) in enumerate(owners):
        for column, analyte, cells, values in columns:
            value = values[index]
            if value is None or value in MISSING:
                continue
            if merged and (table.row_numbers[index], column) in merged:
                spanned += 1
                continue
            yield LabRow(
                field_id=field_ids.next(patient, visit, analyte.panel, analyte.name),
                patient_id=patient,
                visit_id=visit,
                source_sheet=table.sheet.name,
                source_row=table.row_numbers[index],
                source_column=column + 1,
                raw_name=analyte.name,
                raw_value=value,
                native_number=isinstance(cells[index], NumberCell),
                panel=analyte.panel,
                unit_raw=analyte.unit,
                range_raw=analyte.range,
                specimen=analyte.specimen,
                dated_at=context.dated_at[index],
                sampled_at=context.sampled_at[index],
                reported_at=context.reported_at[index],
                exported_at=context.exported_at[index],
            )
    if spanned:
        table.note(
            Message(
                "results are merged down over {count:d} further cells. "
                "Each is read once, for its top row.",
                count=spanned,
            )
        )


def ignored_columns(table: SheetTable) -> set[int]:
    """The columns that the config leaves out on purpose."""
    wide = table.reading.wide or Wide()
    titles = table.header.titles
    return {column for title in wide.ignore for column in columns_titled(titles, title)}


def _analytes(table: SheetTable) -> dict[int, Analyte]:
    """The test in each column of a wide table, by its header and by the config."""
    wide, header = table.reading.wide or Wide(), table.header
    documented = {
        column: analyte
        for title, analyte in wide.analytes.items()
        for column in columns_titled(header.titles, title)
    }
    chosen = (
        documented if wide.analytes else unclaimed_columns(header, table.match, table.vocabulary)
    )
    columns = sorted(set(chosen) - ignored_columns(table))
    headed = {column: _name_and_unit(table, column) for column in columns}
    uses = Counter(name for name, _ in headed.values())
    analytes = {}
    for column, (name, unit) in headed.items():
        whole, low, high = without_float_noise(
            header.legend_cell(field, column) for field in ("range", "range_low", "range_high")
        )
        from_header = Analyte(
            # 白细胞(10^9/L) and 白细胞(/HP) must not become one name.
            name=name if uses[name] == 1 else header.titles[column],
            unit=unit,
            range=whole or joined_bounds(low, high),
            panel=header.legend_cell("panel", column)
            or (header.groups[column] if header.groups else None),
            specimen=header.legend_cell("specimen", column),
        )
        given = documented.get(column, Analyte()).model_dump(exclude_none=True)
        analytes[column] = from_header.model_copy(update=given)
    return analytes


def _name_and_unit(table: SheetTable, column: int) -> tuple[str, str | None]:
    title = str(table.header.titles[column])
    if unit := table.header.legend_cell("unit", column):
        return title, unit
    name, bracket = split_bracket(title)
    if not bracket or not table.vocabulary.unit.fullmatch(bracket):
        return title, None
    # In 淋巴细胞(%) the sign is also part of the name: without it, the name means the count.
    return (title if bracket == "%" else name), bracket
