"""Decides what kind of table a header heads."""

from typing import NamedTuple

from lumesage.intake.grid import Row, Sheet
from lumesage.intake.header_rows import NUMBER, Header, candidate_headers
from lumesage.intake.headers import (
    FIELDS,
    ID_FIELDS,
    TIME_FIELDS,
    Kind,
    Match,
    Vocabulary,
    columns_titled,
    header_key,
)
from lumesage.settings.cohort import Reading

SAMPLE_ROWS = 500
_DAY_FIELDS = (*(field for field in TIME_FIELDS if field != "exported_at"), "day_offset")
# A table needs one field from each group.
_REQUIRED: dict[Kind, tuple[tuple[str, ...], ...]] = {
    "labs": (("name",), ("value",), ID_FIELDS),
    "exams": (("finding", "conclusion"), ID_FIELDS),
    "visits": (("patient_id",), ("visit_id", "registered_at", "date")),
    "wide": (ID_FIELDS, ("date", "visit_id", *_DAY_FIELDS)),
    "people": (ID_FIELDS,),
}


class Layout(NamedTuple):
    sheet: Sheet
    kind: Kind
    header: Header
    match: Match


def missing_fields(layout: Layout) -> list[str]:
    fields = layout.match.columns.keys()
    return [group[0] for group in _REQUIRED[layout.kind] if fields.isdisjoint(group)]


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


def recognise(sheet: Sheet, named: Kind | None, vocabulary: Vocabulary) -> Layout | None:
    """The first complete header, else the best incomplete one, which makes a helpful error."""
    headers = list(candidate_headers(sheet, vocabulary))

    def layouts(*kinds: Kind) -> list[Layout]:
        return [
            Layout(sheet, kind, header, vocabulary.match(header.titles, kind))
            for header in headers
            for kind in kinds
        ]

    def best(choices: list[Layout]) -> Layout | None:
        complete = (layout for layout in choices if not missing_fields(layout))
        return next(complete, max(choices, key=lambda each: len(each.match.columns), default=None))

    if named:
        return best(layouts(named))
    long = best([each for each in layouts("labs", "exams") if _looks_long(each, vocabulary)])
    if long and not missing_fields(long):
        return long
    other = best([each for each in layouts("visits", "wide") if not missing_fields(each)])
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
    finding = vocabulary.match(titles, "exams").columns.get("finding")
    has_findings = finding not in (None, columns.get("name"))
    if has_findings and columns.keys().isdisjoint(("unit", "range", "range_high")):
        return False
    # A lone "name" is the person's.
    has_name = "name" in columns and not vocabulary.is_administrative(titles[columns["name"]] or "")
    return has_name or "value" in columns or "range" in columns


def visits_or_wide(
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
    if missing_fields(wide) or (is_named_visits and not missing_fields(visits)):
        return visits
    if reading.wide and any(columns_titled(layout.header.titles, t) for t in reading.wide.analytes):
        return wide
    if missing_fields(visits):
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


def _has_numbers(rows: list[Row], columns: list[int]) -> bool:
    return any(
        NUMBER.fullmatch(row[column] or "")
        for row in rows[:SAMPLE_ROWS]
        for column in columns
        if column < len(row)
    )


def holds_results(sheet: Sheet, vocabulary: Vocabulary) -> bool:
    """An unrecognised sheet with numbers against ids is too likely data to pass with a note."""
    for header in candidate_headers(sheet, vocabulary):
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


def people_layout(sheet: Sheet, vocabulary: Vocabulary) -> Layout | None:
    for header in candidate_headers(sheet, vocabulary):
        layout = Layout(sheet, "people", header, vocabulary.match(header.titles, "people"))
        has_identifiers = any(map(vocabulary.is_identifier, filter(None, header.titles)))
        has_details = "patient_id" in layout.match.columns and len(layout.match.columns) > 1
        if not missing_fields(layout) and (has_identifiers or has_details):
            return layout
    return None
