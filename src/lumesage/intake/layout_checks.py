"""Refuses a layout that cannot be read, with the headers found and the setting to add."""

from difflib import get_close_matches

from lumesage.intake.grid import Row, Sheet
from lumesage.intake.header_rows import DATE, HEADER_SEARCH_ROWS, NUMBER, likeliest_header
from lumesage.intake.headers import FIELDS, Kind, Vocabulary, columns_titled, setting_line
from lumesage.intake.table_kinds import Layout, missing_fields
from lumesage.records.errors import UserError
from lumesage.settings.cohort import Reading


def named_sheets(sheets: list[Sheet], reading: Reading) -> dict[str, Kind]:
    named: dict[str, Kind] = {name: kind for kind, name in reading.sheets.items()}
    if reading.wide and reading.wide.sheet:
        named[reading.wide.sheet] = "wide"
    present = [sheet.name for sheet in sheets]
    for name in (*named, *reading.skip_sheets):
        if name not in present:
            setting = {None: "skip_sheets", "wide": "wide.sheet"}.get(named.get(name), "sheets")
            raise UserError(
                f"{sheets[0].path}: cohort.{setting} names the sheet '{name}', "
                f"but the sheets are: {', '.join(present)}."
            )
    return named


def check_configured_columns(sheets: list[Sheet], reading: Reading, vocabulary: Vocabulary) -> None:
    wanted: list[tuple[str, str]] = []
    for kind, columns in vocabulary.configured.items():
        setting = "cohort.wide.columns" if kind == "wide" else f"cohort.columns.{kind}"
        for field, title in columns.items():
            if field not in FIELDS[kind]:
                raise UserError(
                    f"{setting} has no field '{field}'. Its fields are: {', '.join(FIELDS[kind])}."
                )
            if title:
                wanted.append((f"{setting}.{field}", title))
    if reading.wide:
        wanted += [("cohort.wide.analytes", title) for title in reading.wide.analytes]
        wanted += [("cohort.wide.ignore", title) for title in reading.wide.ignore]
    heads = [row for sheet in sheets for row in sheet.rows[:HEADER_SEARCH_ROWS]]
    cells = [cell for row in heads for cell in row if cell]
    for setting, title in wanted:
        if sheets and not columns_titled(cells, title):
            tops = [likeliest_header(sheet, vocabulary) for sheet in sheets]
            close = get_close_matches(title, [cell for row in tops for cell in row if cell], n=1)
            found = _listed(max(tops, key=vocabulary.count_headers), vocabulary)
            raise UserError(
                f"{sheets[0].path}: {setting} names the column '{title}', which no sheet has. "
                + (f"Did you mean '{close[0]}'?" if close else f"Headers found: {found}.")
            )


def check_complete(layout: Layout, vocabulary: Vocabulary) -> None:
    sheet, kind, header, match = layout
    where = sheet.place(sheet.row_numbers[header.rows.start])
    found = f"Headers found: {_listed(header.titles, vocabulary)}."
    for field in missing_fields(layout):
        raise UserError(
            f"{where}: this {kind} table has no column for '{field}'. {found} "
            f"Add {setting_line(kind, field)}, or leave the sheet out with "
            f"`skip_sheets: ['{sheet.name}']`."
        )
    for field, columns in match.ties.items():
        titles = [header.titles[column] or "" for column in columns]
        remedy = f"Choose one with {setting_line(kind, field, titles[0])}."
        raise UserError(
            f"{where}: the columns {' and '.join(titles)} could each be '{field}'. {found} "
            + (remedy if len(set(titles)) > 1 else "Rename all but one of them.")
        )


def unrecognised(sheet: Sheet, vocabulary: Vocabulary) -> UserError:
    row = likeliest_header(sheet, vocabulary)
    return UserError(
        f"{sheet.place()}: no table was recognised. Headers found: {_listed(row, vocabulary)}. "
        "For one result per row, add `columns: {labs: {patient_id: HEADER, date: HEADER, "
        "name: HEADER, value: HEADER}}` (cohort.columns). For one column per test, add "
        "`wide: {columns: {patient_id: HEADER, date: HEADER}}` (cohort.wide.columns), with "
        "`day_offset: HEADER` in place of the date if the file counts days. "
        "If other sheets hold results too, name this one in cohort.sheets or cohort.wide.sheet. "
        f"To leave the sheet out, add `skip_sheets: ['{sheet.name}']`."
        + (" If the headers look garbled, set cohort.encoding." if sheet.separator else "")
    )


def long_with_unknown_headers(layout: Layout, sign: str, vocabulary: Vocabulary) -> UserError:
    sheet, kind, header, _ = layout
    setting = (
        f"`wide: {{sheet: '{sheet.name}'}}` (cohort.wide.sheet)"
        if kind == "wide"
        else f"`sheets: {{{kind}: '{sheet.name}'}}` (cohort.sheets)"
    )
    meaning = "has one column per test" if kind == "wide" else f"lists {kind}"
    return UserError(
        f"{sheet.place()} seems to have one lab result per row, under headers that are not known: "
        f"{sign}. Headers found: {_listed(header.titles, vocabulary)}. "
        "Add `columns: {labs: {name: HEADER, value: HEADER, unit: HEADER, range: HEADER}}` "
        f"(cohort.columns), with those that it has. If it really {meaning}, add {setting}. "
        f"To leave it out, add `skip_sheets: ['{sheet.name}']`."
    )


def _listed(titles: Row, vocabulary: Vocabulary) -> str:
    """A row of data may hold a name, so it is never shown."""
    filled = [title for title in titles if title]
    is_data = any(NUMBER.fullmatch(title) or DATE.match(title) for title in filled)
    if is_data and vocabulary.count_headers(titles) < 2:
        return "none (the first rows hold numbers or dates; add a header row)"
    return ", ".join(filled)
