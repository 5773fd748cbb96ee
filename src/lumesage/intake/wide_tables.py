"""Sheets with one column per analyte."""

from collections import Counter
from collections.abc import Iterator

from lumesage.intake.float_noise import without_noise
from lumesage.intake.grid import MISSING, NumberCell
from lumesage.intake.headers import columns_titled, split_bracket
from lumesage.intake.linking import Owner
from lumesage.intake.long_tables import joined_bounds
from lumesage.intake.row_context import RowContext
from lumesage.intake.table import Table
from lumesage.intake.table_kinds import spare_columns
from lumesage.records.cohort import FieldIds, LabRow
from lumesage.settings.cohort import Analyte, Wide


def wide_labs(
    table: Table, context: RowContext, owners: list[Owner], field_ids: FieldIds
) -> Iterator[LabRow]:
    columns = [
        (column, analyte, table.cells(column), without_noise(table.cells(column)))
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
            f"results are merged down over {spanned} further cells. "
            "Each is read once, for its top row."
        )


def ignored_columns(table: Table) -> set[int]:
    """Those that the config leaves out on purpose."""
    wide = table.reading.wide or Wide()
    titles = table.header.titles
    return {column for title in wide.ignore for column in columns_titled(titles, title)}


def _analytes(table: Table) -> dict[int, Analyte]:
    wide, header = table.reading.wide or Wide(), table.header
    documented = {
        column: analyte
        for title, analyte in wide.analytes.items()
        for column in columns_titled(header.titles, title)
    }
    chosen = documented if wide.analytes else spare_columns(header, table.match, table.vocabulary)
    columns = sorted(set(chosen) - ignored_columns(table))
    headed = {column: _name_and_unit(table, column) for column in columns}
    uses = Counter(name for name, _ in headed.values())
    analytes = {}
    for column, (name, unit) in headed.items():
        whole, low, high = without_noise(
            header.says(field, column) for field in ("range", "range_low", "range_high")
        )
        from_header = Analyte(
            # 白细胞(10^9/L) and 白细胞(/HP) must not become one name.
            name=name if uses[name] == 1 else header.titles[column],
            unit=unit,
            range=whole or joined_bounds(low, high),
            panel=header.says("panel", column)
            or (header.groups[column] if header.groups else None),
            specimen=header.says("specimen", column),
        )
        given = documented.get(column, Analyte()).model_dump(exclude_none=True)
        analytes[column] = from_header.model_copy(update=given)
    return analytes


def _name_and_unit(table: Table, column: int) -> tuple[str, str | None]:
    title = str(table.header.titles[column])
    if unit := table.header.says("unit", column):
        return title, unit
    name, bracket = split_bracket(title)
    if not bracket or not table.vocabulary.unit.fullmatch(bracket):
        return title, None
    # In 淋巴细胞(%) the sign is also part of the name: without it, the name means the count.
    return (title if bracket == "%" else name), bracket
