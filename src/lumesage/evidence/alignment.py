"""Finds where each workbook row stands on a report's pages, and what does not agree."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any

from lumesage.evidence.matching import match
from lumesage.evidence.methods import method_notes, printed_method
from lumesage.evidence.names import name_key
from lumesage.facts.printed import as_printed, same_range, same_value
from lumesage.facts.spelling import squeeze
from lumesage.facts.units import same_unit
from lumesage.records.alignment import Discrepancy
from lumesage.records.cohort import Visit
from lumesage.records.facts import Fact
from lumesage.records.files import digest
from lumesage.records.pages import Basis, Line, Location


def same_cell(fact: Fact, cell: str, read: str) -> bool:
    value, unit, reference = as_printed(fact)
    if cell == "value":
        return same_value(read, value or "", unit)
    return same_unit(read, unit) if cell == "unit" else same_range(read, reference or "", unit)


def contradicted_cells(fact: Fact, line: Line) -> list[str]:
    """A unit or a range that only one side has contradicts nothing."""
    return [
        cell
        for cell, printed in as_printed(fact)._asdict().items()
        if cell == "value" or (printed and getattr(line, cell))
        if not same_cell(fact, cell, getattr(line, cell) or "")
    ]


def _is_incomplete(fact: Fact, line: Line) -> bool:
    _, unit, reference = as_printed(fact)
    return (bool(line.unit), bool(line.range)) != (bool(unit), bool(reference))


def fact_key(fact: Fact, content: str | None) -> str:
    """`content` is the digest of the row's report, so a new report voids the key too."""
    return "f" + digest(fact.field_id, *as_printed(fact), content)[:12]


def _discrepancy(
    kind: Any, visit: Visit, fact: Fact | None, line: Line | None, content: str | None = None
) -> Discrepancy:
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
            fact_key=fact_key(fact, content),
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
    contents: Mapping[str, str | None] = MappingProxyType({}),
) -> tuple[list[Location], list[Discrepancy]]:
    """One visit's facts against its lines. `first_pages` is where each file starts.

    `contents` are the files' digests. A fact is disputed if its row reads otherwise, however
    doubtfully: nobody then knows what the page shows.
    """
    pairs, rows = match(facts, lines), [line for line in lines if line.name]
    locations, discrepancies, notes = [], [], method_notes(lines)
    for fact, line in ((facts[own], read) for own, read in sorted(pairs.items())):
        contradicts, content = bool(contradicted_cells(fact, line)), contents.get(line.document_id)
        basis: Basis = "disputed" if contradicts else "aligned"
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
                "verified" if fact_key(fact, content) in verified else basis,
                line.value,
                line.unit,
                line.range,
                agrees=not contradicts,
                confident=not line.doubt,
                page_method=printed_method(line),
                has_method_note=any(
                    squeeze(name) in notes for name in (fact.raw_name, line.name) if name
                ),
            )
        )
        if contradicts or _is_incomplete(fact, line):
            discrepancies.append(_discrepancy("differs", visit, fact, line, content))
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
