"""Chooses the sheets to read, each with its header and its kind of table."""

from lumesage.intake.copies import without_copies
from lumesage.intake.grid import Sheet
from lumesage.intake.headers import Vocabulary
from lumesage.intake.layout_checks import (
    check_complete,
    check_configured_columns,
    long_with_unknown_headers,
    named_sheets,
    unrecognised,
)
from lumesage.intake.long_signs import sign_of_long_labs
from lumesage.intake.table_kinds import (
    Layout,
    holds_results,
    people_layout,
    recognise,
    visits_or_wide,
)
from lumesage.settings.cohort import Reading


def find_layouts(
    sheets: list[Sheet], reading: Reading, vocabulary: Vocabulary, notes: list[str]
) -> list[Layout]:
    named = named_sheets(sheets, reading)
    sheets = [sheet for sheet in sheets if sheet.rows and sheet.name not in reading.skip_sheets]
    check_configured_columns(sheets, reading, vocabulary)
    found = [(sheet, recognise(sheet, named.get(sheet.name), vocabulary)) for sheet in sheets]
    kinds = [layout.kind for _, layout in found if layout]
    layouts = []
    for sheet, layout in found:
        if layout and sheet.name not in named and layout.kind in ("visits", "wide"):
            layout = visits_or_wide(layout, kinds, reading, vocabulary)
        if layout is None:
            if sheet.name in named or holds_results(sheet, vocabulary):
                raise unrecognised(sheet, vocabulary)
            layout = people_layout(sheet, vocabulary)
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
        check_complete(layout, vocabulary)
        is_guessed = sheet.name not in named and _is_guessed(layout, reading)
        if is_guessed and (sign := sign_of_long_labs(layout, vocabulary)):
            raise long_with_unknown_headers(layout, sign, vocabulary)
        layouts.append(layout)
    if sheets and all(layout.kind == "people" for layout in layouts):
        raise unrecognised(max(sheets, key=lambda each: len(each.rows)), vocabulary)
    return without_copies(layouts, notes)


def _is_guessed(layout: Layout, reading: Reading) -> bool:
    """Whether only its headers say that a sheet is something other than long lab results."""
    if layout.kind == "wide":
        return not reading.wide
    return layout.kind in ("visits", "exams") and layout.kind not in reading.columns
