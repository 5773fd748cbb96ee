"""Chooses the sheets to read. If a layout cannot be read, the error names the setting to add."""

from collections import Counter
from difflib import get_close_matches

from lumesage.cohort.workbook.grid import Cell, Row, Sheet
from lumesage.cohort.workbook.headers import (
    DATE_START,
    FIELDS,
    HEADER_SEARCH_ROWS,
    NUMBER,
    HeaderVocabulary,
    Kind,
    columns_titled,
    likeliest_header,
    setting_line,
)
from lumesage.cohort.workbook.table_kinds import (
    TableLayout,
    holds_results,
    missing_fields,
    people_layout,
    recognise,
    sign_of_long_labs,
    visits_or_wide,
)
from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.settings.cohort import Reading


def find_layouts(
    sheets: list[Sheet], reading: Reading, vocabulary: HeaderVocabulary, notes: list[Message]
) -> list[TableLayout]:
    """The layout of each sheet that is to be read. Adds a note to `notes` for unread sheets."""
    named = _named_sheets(sheets, reading)
    sheets = [sheet for sheet in sheets if sheet.rows and sheet.name not in reading.skip_sheets]
    _check_configured_columns(sheets, reading, vocabulary)
    found = [(sheet, recognise(sheet, named.get(sheet.name), vocabulary)) for sheet in sheets]
    kinds = [layout.kind for _, layout in found if layout]
    layouts = []
    for sheet, layout in found:
        if layout and sheet.name not in named and layout.kind in ("visits", "wide"):
            layout = visits_or_wide(layout, kinds, reading, vocabulary)
        if layout is None:
            if sheet.name in named or holds_results(sheet, vocabulary):
                raise _unrecognised(sheet, vocabulary)
            layout = people_layout(sheet, vocabulary)
        if layout is None:
            notes.append(
                Message(
                    "Sheet '{sheet}' ({rows:d} rows) was not read: it has no known "
                    "table's headers. If it holds data, name it in cohort.sheets.",
                    sheet=sheet.name,
                    rows=len(sheet.rows),
                )
            )
            continue
        if sheet.name not in named and layout.kind in named.values():
            notes.append(
                Message(
                    "Sheet '{sheet}' was not read: the config names another sheet "
                    "as the {table} table.",
                    sheet=sheet.name,
                    table=layout.kind,
                )
            )
            continue
        _check_complete(layout, vocabulary)
        is_guessed = sheet.name not in named and _is_guessed(layout, reading)
        if is_guessed and (sign := sign_of_long_labs(layout, vocabulary)):
            raise _long_with_unknown_headers(layout, sign, vocabulary)
        layouts.append(layout)
    if sheets and all(layout.kind == "people" for layout in layouts):
        raise _unrecognised(max(sheets, key=lambda each: len(each.rows)), vocabulary)
    return _without_copies(layouts, notes)


def _is_guessed(layout: TableLayout, reading: Reading) -> bool:
    """Whether a sheet was taken for a wide, visits or exams table with no config to say so."""
    if layout.kind == "wide":
        return not reading.wide
    return layout.kind in ("visits", "exams") and layout.kind not in reading.columns


def _without_copies(layouts: list[TableLayout], notes: list[Message]) -> list[TableLayout]:
    """Leaves out an exact copy of a sheet. One that mostly repeats another is kept, with a note."""
    alike = Counter(tuple(layout.header.titles) for layout in layouts)
    first_seen: dict[tuple[Cell, ...], str] = {}
    whole: dict[tuple[tuple[Cell, ...], ...], str] = {}
    kept = []
    for layout in layouts:
        name, titles = layout.sheet.name, tuple(layout.header.titles)
        body = layout.sheet.rows[layout.header.rows.stop :] if alike[titles] > 1 else []
        rows = tuple((*titles, *row) for row in body)
        if rows and (original := whole.setdefault(rows, name)) != name:
            notes.append(
                Message(
                    "Sheet '{sheet}' was not read: it is a copy of sheet '{other}'.",
                    sheet=name,
                    other=original,
                )
            )
            continue
        kept.append(layout)
        sources = Counter(first_seen.setdefault(row, name) for row in rows)
        del sources[name]
        if 2 * sources.total() > len(rows):
            notes.append(
                Message(
                    "Sheet '{sheet}': {count:d} of its {rows:d} rows are also in sheet "
                    "'{other}', and both were read. If it is a copy, "
                    "leave it out with cohort.skip_sheets.",
                    sheet=name,
                    count=sources.total(),
                    rows=len(rows),
                    other=sources.most_common(1)[0][0],
                )
            )
    return kept


def _named_sheets(sheets: list[Sheet], reading: Reading) -> dict[str, Kind]:
    """The kind of each sheet that the config names."""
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


def _check_configured_columns(
    sheets: list[Sheet], reading: Reading, vocabulary: HeaderVocabulary
) -> None:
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


def _check_complete(layout: TableLayout, vocabulary: HeaderVocabulary) -> None:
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


def _unrecognised(sheet: Sheet, vocabulary: HeaderVocabulary) -> UserError:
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


def _long_with_unknown_headers(
    layout: TableLayout, sign: str, vocabulary: HeaderVocabulary
) -> UserError:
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


def _listed(titles: Row, vocabulary: HeaderVocabulary) -> str:
    """The headers as a message shows them. A row of data may hold a name, so is never shown."""
    filled = [title for title in titles if title]
    is_data = any(NUMBER.fullmatch(title) or DATE_START.match(title) for title in filled)
    if is_data and vocabulary.count_headers(titles) < 2:
        return "none (the first rows hold numbers or dates; add a header row)"
    return ", ".join(filled)
