"""Finds where each workbook row stands on a report's pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lumesage.facts.printed import as_printed, same_range, same_value
from lumesage.facts.spelling import squeeze
from lumesage.facts.units import same_unit
from lumesage.records.facts import Fact
from lumesage.records.pages import Line, Location, PrintedField

_LAB_ROLES = ("name", "value", "flag", "unit", "range")


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """A test's name without the stars and row number that a page adds to it."""
    return re.sub(r"^(?:\d{1,3}[.、]|\d{1,3}(?=[*★☆]))?[*★☆△]*", "", squeeze(name))


def locate_printed(fields: Iterable[PrintedField]) -> Iterator[Location]:
    """Locations that are true by construction, since LumeSage printed the pages."""
    rows: dict[str, list[PrintedField]] = defaultdict(list)
    for field in fields:
        if field.field_id and field.role in _LAB_ROLES:
            rows[field.field_id].append(field)
    for field_id, cells in rows.items():
        first = cells[0]
        if any(cell.page != first.page for cell in cells):
            continue
        lefts, tops, rights, bottoms = zip(*(cell.box for cell in cells), strict=True)
        value, unit, reference = (
            "".join(cell.text for cell in cells if cell.role == role) or None
            for role in ("value", "unit", "range")
        )
        yield Location(
            field_id,
            first.patient_id,
            first.visit_id,
            first.document_id,
            first.page,
            first.page,
            first.printed_page,
            [min(lefts), min(tops), max(rights), max(bottoms)],
            "constructed",
            value,
            unit,
            reference,
            agrees=True,
        )


def _agrees(fact: Fact, line: Line) -> bool:
    value, unit, reference = as_printed(fact)
    return (
        same_value(line.value or "", value or "", unit)
        and same_range(line.range or "", reference or "", unit)
        and same_unit(line.unit or unit, unit)
    )


def _line_for(fact: Fact, namesakes: list[Fact], lines: list[Line]) -> Line | None:
    if len(namesakes) == 1 and len(lines) == 1:
        return lines[0]
    panel = squeeze(fact.panel or "")
    if not panel or sum(squeeze(other.panel or "") == panel for other in namesakes) > 1:
        return None
    in_panel = [line for line in lines if squeeze(line.panel or "") == panel]
    return in_panel[0] if len(in_panel) == 1 else None


def align(facts: list[Fact], lines: list[Line], first_pages: dict[str, int]) -> Iterator[Location]:
    """One visit's facts against its lines. `first_pages` is where each file starts in the report.

    Rows are matched by name and panel only. Matching by value would keep just the rows that OCR
    reads well, and so flatter track C.
    """
    facts_by_name, lines_by_name = defaultdict(list), defaultdict(list)
    for fact in facts:
        facts_by_name[name_key(fact.raw_name or "")].append(fact)
    for line in lines:
        if line.name:
            lines_by_name[name_key(line.name)].append(line)
    for fact in facts:
        name = name_key(fact.raw_name or "")
        found = _line_for(fact, facts_by_name[name], lines_by_name[name])
        if found and fact.patient_id and fact.visit_id:
            yield Location(
                fact.field_id,
                fact.patient_id,
                fact.visit_id,
                found.document_id,
                found.page,
                first_pages[found.document_id] + found.page - 1,
                None,
                found.box,
                "aligned",
                found.value,
                found.unit,
                found.range,
                _agrees(fact, found),
            )
