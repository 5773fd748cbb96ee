"""Finds each sheet's header and decides what kind of table it heads."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import zip_longest
from typing import NamedTuple

from lumesage.intake.grid import Row, Sheet
from lumesage.intake.headers import (
    FIELDS,
    ID_FIELDS,
    TIME_FIELDS,
    Kind,
    Match,
    Vocabulary,
    columns_titled,
    header_key,
    setting_line,
)
from lumesage.records.errors import UserError
from lumesage.settings.cohort import Reading

_HEADER_SEARCH_ROWS = 30
_SAMPLE_ROWS = 500
_MOST_LONG_COLUMNS = 6
_NUMBER = re.compile(r"[<>≤≥]?\s*[-+]?\d+([.,]\d+)?")
_DATE = re.compile(r"\d+[-/.年]\d+[-/.月]\d")
_DAY_FIELDS = (*(field for field in TIME_FIELDS if field != "exported_at"), "day_offset")
# A table needs one field from each group.
_REQUIRED: dict[Kind, tuple[tuple[str, ...], ...]] = {
    "labs": (("name",), ("value",), ID_FIELDS),
    "exams": (("finding", "conclusion"), ID_FIELDS),
    "visits": (("patient_id",), ("visit_id", "registered_at", "date")),
    "wide": (ID_FIELDS, ("date", "visit_id", *_DAY_FIELDS)),
    "people": (ID_FIELDS,),
}


class Header(NamedTuple):
    """`rows` are places in `Sheet.rows`. Only a two-row header has `groups` or `units`."""

    rows: range
    titles: Row
    groups: Row
    units: Row


class Layout(NamedTuple):
    sheet: Sheet
    kind: Kind
    header: Header
    match: Match


def find_layouts(
    sheets: list[Sheet], reading: Reading, vocabulary: Vocabulary, notes: list[str]
) -> list[Layout]:
    named = _named_sheets(sheets, reading)
    sheets = [sheet for sheet in sheets if sheet.rows and sheet.name not in reading.skip_sheets]
    _check_configured_columns(sheets, reading, vocabulary)
    found = [(sheet, _recognise(sheet, named.get(sheet.name), vocabulary)) for sheet in sheets]
    kinds = [layout.kind for _, layout in found if layout]
    layouts = []
    for sheet, layout in found:
        if layout and sheet.name not in named and layout.kind in ("visits", "wide"):
            layout = _visits_or_wide(layout, kinds, reading, vocabulary)
        if layout is None:
            if _holds_results(sheet, vocabulary):
                raise _unrecognised(sheet, vocabulary)
            layout = _people(sheet, vocabulary)
        if layout is None:
            notes.append(
                f"Sheet '{sheet.name}' ({len(sheet.rows)} rows) was not read: it has no known "
                "table's headers. If it holds data, name it in cohort.sheets."
            )
            continue
        if sheet.name not in named and layout.kind in named.values():
            notes.append(
                f"Sheet '{sheet.name}' was not read: the config names another sheet "
                f"as the {layout.kind} table."
            )
            continue
        _check_complete(layout)
        if layout.kind == "wide" and not reading.wide and _may_be_long(layout, vocabulary):
            raise _unrecognised(sheet, vocabulary)
        layouts.append(layout)
    if sheets and all(layout.kind == "people" for layout in layouts):
        raise _unrecognised(max(sheets, key=lambda each: len(each.rows)), vocabulary)
    return layouts


def spare_columns(header: Header, match: Match, vocabulary: Vocabulary) -> list[int]:
    """The titled columns that say nothing about the person or the visit."""
    return [
        column
        for column, title in enumerate(header.titles)
        if title
        and column not in match.columns.values()
        and vocabulary.ranks(title).keys().isdisjoint(FIELDS["wide"])
        and not vocabulary.is_administrative(title)
    ]


def _named_sheets(sheets: list[Sheet], reading: Reading) -> dict[str, Kind]:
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
    sheets: list[Sheet], reading: Reading, vocabulary: Vocabulary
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
    heads = [row for sheet in sheets for row in sheet.rows[:_HEADER_SEARCH_ROWS]]
    cells = [cell for row in heads for cell in row if cell]
    for setting, title in wanted:
        if sheets and not columns_titled(cells, title):
            tops = [_likeliest_header(sheet, vocabulary) for sheet in sheets]
            close = get_close_matches(title, [cell for row in tops for cell in row if cell], n=1)
            found = _listed(max(tops, key=vocabulary.count_headers))
            raise UserError(
                f"{sheets[0].path}: {setting} names the column '{title}', which no sheet has. "
                + (f"Did you mean '{close[0]}'?" if close else f"Headers found: {found}.")
            )


def _recognise(sheet: Sheet, named: Kind | None, vocabulary: Vocabulary) -> Layout | None:
    """The first complete header, else the best incomplete one, which makes a helpful error."""
    headers = list(_candidate_headers(sheet, vocabulary))

    def layouts(*kinds: Kind) -> list[Layout]:
        return [
            Layout(sheet, kind, header, vocabulary.match(header.titles, kind))
            for header in headers
            for kind in kinds
        ]

    def best(choices: list[Layout]) -> Layout | None:
        complete = (layout for layout in choices if not _missing(layout))
        return next(complete, max(choices, key=lambda each: len(each.match.columns), default=None))

    if named:
        if not headers:
            raise _unrecognised(sheet, vocabulary)
        return best(layouts(named))
    long = best([each for each in layouts("labs", "exams") if _looks_long(each, vocabulary)])
    if long and not _missing(long):
        return long
    other = best([each for each in layouts("visits", "wide") if not _missing(each)])
    # A long sheet with an unknown header must not pass for a wide one.
    if long and not (other and _is_surely_not_long(other, vocabulary)):
        return long if _is_surely_data(long.match) else None
    return other


def _is_surely_data(match: Match) -> bool:
    """A list of tests and their ranges has neither ids nor results."""
    fields = match.columns.keys()
    has_results = not fields.isdisjoint(("value", "finding")) and len(fields) > 2
    return has_results or not fields.isdisjoint(ID_FIELDS)


def _is_surely_not_long(layout: Layout, vocabulary: Vocabulary) -> bool:
    return _is_about_visits(layout, vocabulary) or bool(vocabulary.configured["wide"])


def _is_about_visits(layout: Layout, vocabulary: Vocabulary) -> bool:
    is_named = header_key(layout.sheet.name) in vocabulary.visit_sheets
    return is_named or "summary" in layout.match.columns


def _looks_long(layout: Layout, vocabulary: Vocabulary) -> bool:
    titles, columns = layout.header.titles, layout.match.columns
    if layout.kind == "exams":
        return "finding" in columns or {"exam", "conclusion"} <= columns.keys()
    has_findings = "finding" in vocabulary.match(titles, "exams").columns
    if has_findings and columns.keys().isdisjoint(("unit", "range", "range_high")):
        return False
    # A lone "name" is the person's.
    has_name = "name" in columns and not vocabulary.is_administrative(titles[columns["name"]] or "")
    return has_name or "value" in columns or "range" in columns


def _candidate_headers(sheet: Sheet, vocabulary: Vocabulary) -> Iterator[Header]:
    head = sheet.rows[: _HEADER_SEARCH_ROWS + 1]
    for place, row in enumerate(head[:_HEADER_SEARCH_ROWS]):
        below = head[place + 1] if place + 1 < len(head) else []
        if not vocabulary.count_headers(row) or any(_DATE.match(cell or "") for cell in row):
            continue
        if _lists_headers(head[place:], vocabulary):
            continue
        if _continues_header(row, below, vocabulary):
            yield _joined(range(place, place + 2), row, below, vocabulary)
        above = head[place - 1] if place else []
        # A lone cell above is a title, not the name of a group of columns.
        is_grouped = sum(map(bool, above)) > 1 and not vocabulary.count_headers(above)
        groups = _spread(above, len(row)) if is_grouped and not above[0] else []
        yield Header(range(place, place + 1), row, groups, [])


def _lists_headers(rows: list[Row], vocabulary: Vocabulary) -> bool:
    """A data dictionary has other headers, not ids, under the name of an id."""
    for top, *below in zip_longest(*rows):
        if not vocabulary.ranks(top).keys().isdisjoint(ID_FIELDS):
            meanings = {tuple(vocabulary.ranks(cell)) for cell in (top, *below)} - {()}
            return len(meanings) > 2
    return False


def _continues_header(row: Row, below: Row, vocabulary: Vocabulary) -> bool:
    """A second header row has no numbers, and nothing of its own under an id or a date."""
    if any(_NUMBER.fullmatch(cell) or _DATE.match(cell) for cell in below if cell):
        return False
    keys = [
        (top, bottom)
        for top, bottom in zip_longest(row, below)
        if not vocabulary.ranks(top).keys().isdisjoint((*ID_FIELDS, *TIME_FIELDS))
    ]
    if not keys or any(bottom and not vocabulary.ranks(bottom) for _, bottom in keys):
        return False
    # Otherwise it could be a first result, such as 阴性, that lacks its id.
    has_groups = any(low and not top for top, low in zip_longest(row, below))
    has_units = any(vocabulary.unit.fullmatch(cell.strip("()（）")) for cell in below if cell)
    if not (has_groups or has_units or vocabulary.count_headers(below)):
        return False
    under_value = (low for top, low in zip_longest(row, below) if "value" in vocabulary.ranks(top))
    return bool(below) and all(not cell or vocabulary.ranks(cell) for cell in under_value)


def _joined(rows: range, upper: Row, lower: Row, vocabulary: Vocabulary) -> Header:
    header = Header(rows, [], [], [])
    pairs = list(zip_longest(upper, lower))
    is_unit_row = sum(bool(vocabulary.unit.fullmatch(cell)) for cell in lower if cell) * 2 >= sum(
        bool(bottom) and bottom != top for top, bottom in pairs
    )
    for (top, bottom), group in zip(pairs, _spread(upper, len(pairs)), strict=True):
        title, unit = bottom or top, None
        if top and bottom and top != bottom:
            if is_unit_row:
                title, unit = top, bottom.strip("()（）")
            elif vocabulary.ranks(top + bottom):
                title = top + bottom
            elif vocabulary.ranks(top) and not vocabulary.ranks(bottom):
                title = top
        header.titles.append(title)
        header.units.append(unit)
        is_group = title == bottom and group != title and not vocabulary.ranks(group)
        header.groups.append(group if is_group else None)
    return header


def _spread(row: Row, width: int) -> Row:
    """A group's name stands over its first column only."""
    spread: Row = []
    for column in range(width):
        cell = row[column] if column < len(row) else None
        spread.append(cell or (spread[-1] if spread else None))
    return spread


def _visits_or_wide(
    layout: Layout, kinds: list[Kind], reading: Reading, vocabulary: Vocabulary
) -> Layout | None:
    """Both have ids and dates; `kinds` says what else is in the workbook."""
    visits, wide = (
        layout._replace(kind=kind, match=vocabulary.match(layout.header.titles, kind))
        for kind in ("visits", "wide")
    )
    spare = spare_columns(wide.header, wide.match, vocabulary)
    has_numbers = _has_numbers(layout.sheet.rows[layout.header.rows.stop :], spare)
    is_named_visits = header_key(layout.sheet.name) in vocabulary.visit_sheets and len(kinds) > 1
    if _missing(wide) or (is_named_visits and not _missing(visits)):
        return visits
    if reading.wide and any(columns_titled(layout.header.titles, t) for t in reading.wide.analytes):
        return wide
    if _missing(visits):
        if "labs" in kinds and _is_about_visits(visits, vocabulary):
            return visits
        # With only a visit id, it may as well be a bill or a questionnaire.
        has_patients = "patient_id" in wide.match.columns
        is_likely = has_patients or (has_numbers and "labs" not in kinds)
        return wide if spare and (is_likely or reading.wide) else None
    if "labs" in kinds:
        lists_visits = not visits.match.columns.keys().isdisjoint(("visit_id", "summary", "height"))
        return wide if has_numbers and not lists_visits else visits
    return wide if has_numbers or (spare and "exams" not in kinds) else visits


def _may_be_long(layout: Layout, vocabulary: Vocabulary) -> bool:
    """Few columns, and one of words that changes within a sample: names under an unknown header."""
    spare = spare_columns(layout.header, layout.match, vocabulary)
    rows = layout.sheet.rows[layout.header.rows.stop :][:_SAMPLE_ROWS]
    if len(spare) > _MOST_LONG_COLUMNS or not _has_numbers(rows, spare):
        return False
    columns = dict(enumerate(zip_longest(*rows)))
    keys = [columns[column] for column in layout.match.columns.values() if column in columns]
    samples = len(set(zip(*keys, strict=True)))
    return any(
        all(columns[column])
        and not _has_numbers(rows, [column])
        and len(set(zip(*keys, columns[column], strict=True))) > samples
        for column in spare
        if column in columns
    )


def _has_numbers(rows: list[Row], columns: list[int]) -> bool:
    return any(
        _NUMBER.fullmatch(row[column] or "")
        for row in rows[:_SAMPLE_ROWS]
        for column in columns
        if column < len(row)
    )


def _holds_results(sheet: Sheet, vocabulary: Vocabulary) -> bool:
    """An unrecognised sheet with numbers against ids is too likely data to pass with a note."""
    for header in _candidate_headers(sheet, vocabulary):
        match = vocabulary.match(header.titles, "wide")
        has_id = any(
            vocabulary.ranks(header.titles[column]).get(field) != "vague"
            for field, column in match.columns.items()
            if field in ID_FIELDS
        )
        spare = spare_columns(header, match, vocabulary)
        if has_id and _has_numbers(sheet.rows[header.rows.stop :], spare):
            return True
    return False


def _people(sheet: Sheet, vocabulary: Vocabulary) -> Layout | None:
    for header in _candidate_headers(sheet, vocabulary):
        layout = Layout(sheet, "people", header, vocabulary.match(header.titles, "people"))
        if not _missing(layout) and any(map(vocabulary.is_identifier, filter(None, header.titles))):
            return layout
    return None


def _missing(layout: Layout) -> list[str]:
    fields = layout.match.columns.keys()
    return [group[0] for group in _REQUIRED[layout.kind] if fields.isdisjoint(group)]


def _check_complete(layout: Layout) -> None:
    sheet, kind, header, match = layout
    where = sheet.place(sheet.row_numbers[header.rows.start])
    found = f"Headers found: {_listed(header.titles)}."
    for field in _missing(layout):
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


def _likeliest_header(sheet: Sheet, vocabulary: Vocabulary) -> Row:
    head = sheet.rows[:_HEADER_SEARCH_ROWS]
    return max(head, key=lambda row: (vocabulary.count_headers(row), sum(map(bool, row))))


def _unrecognised(sheet: Sheet, vocabulary: Vocabulary) -> UserError:
    row = _likeliest_header(sheet, vocabulary)
    return UserError(
        f"{sheet.place()}: no table was recognised. Headers found: {_listed(row)}. "
        "For one result per row, add `columns: {labs: {patient_id: HEADER, date: HEADER, "
        "name: HEADER, value: HEADER}}` (cohort.columns). For one column per test, add "
        "`wide: {columns: {patient_id: HEADER, date: HEADER}}` (cohort.wide.columns). "
        "If other sheets hold results too, name this one in cohort.sheets or cohort.wide.sheet. "
        f"To leave the sheet out, add `skip_sheets: ['{sheet.name}']`."
        + (" If the headers look garbled, set cohort.encoding." if sheet.separator else "")
    )


def _listed(titles: Row) -> str:
    """A row of data may hold a name, so it is never shown."""
    if any(_NUMBER.fullmatch(title) or _DATE.match(title) for title in titles if title):
        return "none (the first rows hold numbers or dates; add a header row)"
    return ", ".join(title for title in titles if title)
