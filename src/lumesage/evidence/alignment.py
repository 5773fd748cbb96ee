"""Finds where each workbook row stands on a report's pages, and what does not agree."""

from collections.abc import Collection
from typing import Any

from lumesage.evidence.matching import match
from lumesage.evidence.names import name_key
from lumesage.facts.printed import as_printed, same_range, same_value
from lumesage.facts.units import same_unit
from lumesage.records.alignment import Discrepancy
from lumesage.records.cohort import Visit
from lumesage.records.facts import Fact
from lumesage.records.files import digest
from lumesage.records.pages import Basis, Line, Location


def _differences(fact: Fact, line: Line) -> tuple[bool, bool]:
    """Whether the page says something else, and whether it only says more or less."""
    value, unit, reference = as_printed(fact)
    contradicts = not (
        same_value(line.value or "", value or "", unit)
        and (not line.range or not reference or same_range(line.range, reference, unit))
        and (not line.unit or not unit or same_unit(line.unit, unit))
    )
    return contradicts, (bool(line.unit), bool(line.range)) != (bool(unit), bool(reference))


def fact_key(fact: Fact) -> str:
    return "f" + digest(fact.field_id, *as_printed(fact))[:12]


def _discrepancy(kind: Any, visit: Visit, fact: Fact | None, line: Line | None) -> Discrepancy:
    found = Discrepancy(kind, visit.patient_id, visit.visit_id, None)
    if line:
        found = found._replace(
            name=line.name,
            document_id=line.document_id,
            page=line.page,
            printed_page=line.printed_page,
            box=line.box,
            page_value=line.value,
            page_unit=line.unit,
            page_range=line.range,
            confident=not line.doubt,
        )
    if fact:
        value, unit, reference = as_printed(fact)
        found = found._replace(
            name=fact.raw_name,
            fact_key=fact_key(fact),
            source_sheet=fact.source_sheet,
            source_row=fact.source_row,
            workbook_value=value,
            workbook_unit=unit,
            workbook_range=reference,
        )
    return found


def align(
    visit: Visit,
    facts: list[Fact],
    lines: list[Line],
    first_pages: dict[str, int],
    verified: Collection[str] = (),
) -> tuple[list[Location], list[Discrepancy]]:
    """One visit's facts against its lines. `first_pages` is where each file starts.

    A fact is disputed if a confident reading contradicts it. A doubtful one is more likely OCR's
    fault, and dropping those facts would hide OCR's faults from track C.
    """
    pairs, rows = match(facts, lines), [line for line in lines if line.name]
    locations, discrepancies = [], []
    for fact, line in ((facts[own], read) for own, read in sorted(pairs.items())):
        contradicts, incomplete = _differences(fact, line)
        basis: Basis = "disputed" if contradicts and not line.doubt else "aligned"
        locations.append(
            Location(
                fact.field_id,
                visit.patient_id,
                visit.visit_id,
                line.document_id,
                line.page,
                first_pages[line.document_id] + line.page - 1,
                line.printed_page,
                line.box,
                "verified" if fact_key(fact) in verified else basis,
                line.value,
                line.unit,
                line.range,
                agrees=not contradicts,
                confident=not line.doubt,
            )
        )
        if contradicts or incomplete:
            discrepancies.append(_discrepancy("differs", visit, fact, line))
    paired_rows = set(map(id, pairs.values()))
    lone_facts = [fact for index, fact in enumerate(facts) if index not in pairs]
    lone_rows = [row for row in rows if id(row) not in paired_rows and row.part != "vital"]
    repeated = {name_key(fact.raw_name or "") for fact in lone_facts}
    repeated &= {name_key(row.name or "") for row in lone_rows}
    for fact in lone_facts:
        kind = "repeated" if name_key(fact.raw_name or "") in repeated else "workbook_only"
        discrepancies.append(_discrepancy(kind, visit, fact, None))
    for row in lone_rows:
        kind = "repeated" if name_key(row.name or "") in repeated else "page_only"
        discrepancies.append(_discrepancy(kind, visit, None, row))
    return locations, discrepancies
