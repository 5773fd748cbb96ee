"""What a table's rows say about their visits: sex, age, vital signs, summary and identifiers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from unicodedata import normalize

from lumesage.cohort.workbook.grid import MISSING, Cell, Row
from lumesage.cohort.workbook.headers import ID_FIELDS
from lumesage.cohort.workbook.table import RowContext, SheetTable, day_offsets, read_times
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Sex, Visit

# Columns by the name of their field in `Visit`.
Details = dict[str, Sequence[str | float | None]]

_DAYS_PER_YEAR = 365.25
_OLDEST = 130
_AGE = re.compile(r"(\d+(?:\.\d+)?)\s*(?:周?岁|y|yrs?|years?)?", re.IGNORECASE)
_PRESSURES = re.compile(r"(\d+(?:\.\d+)?)\s*[/／]\s*(\d+(?:\.\d+)?)\s*(mmHg|kPa)?", re.IGNORECASE)
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_VITALS = ("height", "weight", "systolic", "diastolic")
# No vital sign is negative, zero, 888 or 999, though 88 and 99 may be true.
_CODE = re.compile(r"[-−]\d|(0+([.,]0+)?|(9{2,}[6-9]|8{3,}|7{3,})([.,]\d+)?)(?![\d.,])")
# A bare number is taken to be in the usual unit, so a header's other unit must stay with it.
_OTHER_UNIT = re.compile(
    r"m|米|mm|in|inch(es)?|g|斤|lbs?|kpa|个?月|天|months?|days?", re.IGNORECASE
)
_NOTHING = MISSING | {"无", "暂无", "未知", "不详", "个人", "其他", "0", "FALSE", "TRUE"}


def read_details(table: SheetTable, context: RowContext) -> Details:
    details: Details = {"sex": _sexes(table), "age": _ages(table, context)}
    for field in _VITALS:
        details[field] = _measures(table, field)
    if "blood_pressure" in table.fields:
        for field, parts in zip(("systolic", "diastolic"), _pressures(table), strict=True):
            details[field] = [own or part for own, part in zip(details[field], parts, strict=True)]
    for field in ("summary", "institution"):
        details[field] = table.texts(field)
    return {field: values for field, values in details.items() if values.count(None) < len(values)}


def _other_unit(table: SheetTable, field: str) -> str | None:
    unit = table.header_unit(table.fields[field]) if field in table.fields else None
    return unit if unit and _OTHER_UNIT.fullmatch(unit) else None


def _measures(table: SheetTable, field: str) -> Row:
    texts = [None if text in MISSING else text for text in table.numbers(field)]
    unit = _other_unit(table, field)
    if field in _VITALS:
        texts = _without_codes(table, texts, field)
    if unit:
        return [f"{text} {unit}" if _NUMBER.fullmatch(text or "") else text for text in texts]
    return texts


def _without_codes(table: SheetTable, texts: Row, field: str) -> Row:
    codes = {text for text in set(texts) if text and _CODE.match(normalize("NFKC", text))}
    kept = [None if text in codes else text for text in texts]
    problem = Message("values of {field} are missing-value codes", field=field)
    _note_unknown(table, texts, kept, problem)
    return kept


def _pressures(table: SheetTable) -> tuple[Row, Row]:
    texts = table.numbers("blood_pressure")
    header_unit = _other_unit(table, "blood_pressure")
    matches = [_PRESSURES.fullmatch(text or "") for text in texts]
    _note_unknown(table, texts, matches, Message("blood pressures are not of the form 120/80"))

    def part(match: re.Match[str], group: int) -> str:
        unit = match[3] or header_unit
        return f"{match[group]} {unit}" if unit and unit.lower() != "mmhg" else match[group]

    return (
        _without_codes(table, [m and part(m, 1) for m in matches], "systolic"),
        _without_codes(table, [m and part(m, 2) for m in matches], "diastolic"),
    )


def _sexes(table: SheetTable) -> list[Sex | None]:
    texts = table.texts("sex")
    codes, words = table.reading.sex_codes, table.vocabulary.sexes
    sexes = [
        (codes.get(text) or codes.get(text.removesuffix(".0")) or words.get(text.casefold()))
        if text
        else None
        for text in texts
    ]
    _note_unknown(table, texts, sexes, Message("sex values have no meaning in cohort.sex_codes"))
    return sexes


def _ages(table: SheetTable, context: RowContext) -> list[float | None]:
    if "entry_age" in table.fields:
        return [
            None if age is None or days is None else age + days / _DAYS_PER_YEAR
            for age, days in zip(_years(table, "entry_age"), day_offsets(table), strict=True)
        ]
    if "day_offset" in table.fields and "age" not in table.vocabulary.configured["wide"]:
        if "age" in table.fields:
            table.note(
                Message(
                    "beside day offsets, an age may be the age at entry, so it is left unknown. "
                    "Map it as `age` or `entry_age` in cohort.wide.columns."
                )
            )
        return [None] * len(table.row_numbers)
    if "age" in table.fields or "birth_date" not in table.fields:
        return _years(table, "age")
    return list(map(age_on, read_times(table, "birth_date"), context.visit_at))


def _years(table: SheetTable, field: str) -> list[float | None]:
    texts = _measures(table, field)
    matches = (text and _AGE.fullmatch(text) for text in texts)
    ages = [float(m[1]) if m and float(m[1]) <= _OLDEST else None for m in matches]
    _note_unknown(table, texts, ages, Message("ages are not a number of years"))
    return ages


def age_on(born: datetime | None, day: datetime | None) -> float | None:
    if not born or not day or born > day:
        return None
    return float(day.year - born.year - ((day.month, day.day) < (born.month, born.day)))


def _note_unknown(
    table: SheetTable, texts: Row, values: Sequence[object], problem: Message
) -> None:
    pairs = zip(texts, values, strict=True)
    if count := sum(1 for text, value in pairs if text and value is None):
        table.note(
            Message("{count:d} {problem}, and are left unknown.", count=count, problem=problem)
        )


def with_identifiers(
    visits: list[Visit], tables: Iterable[tuple[SheetTable, list[Cell]]]
) -> list[Visit]:
    """The visits with their patients' names, numbers and addresses from any of the tables.

    Each table comes with the patient of each of its rows. Every visit gets all of its patient's
    identifiers: a report may print an address that only an earlier visit's row holds.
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


def _identifier_columns(table: SheetTable) -> list[int]:
    fields = {column: field for field, column in table.fields.items()}
    columns = []
    for column, title in enumerate(table.header.titles):
        if not title or not table.vocabulary.is_identifier(title):
            continue
        if fields.get(column) in ID_FIELDS:
            table.note(
                Message(
                    "the column {column} identifies a person, yet serves as {field}, which "
                    "every result table shows. Give the workbook a column of study ids.",
                    column=title,
                    field=fields[column],
                )
            )
        # Elsewhere "name" is a person's and 单位 an employer; in a table of results they are not.
        if column not in fields or fields[column] in ID_FIELDS:
            columns.append(column)
    return columns
