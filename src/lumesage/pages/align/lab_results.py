"""Pairs a visit's workbook rows with the rows read from its pages, and lists what disagrees.

Matching by value, or only by names that are read correctly, would keep just the rows that OCR reads
well, and so flatter track C. So a row is also matched by its position between its neighbours.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from rapidfuzz import fuzz

from lumesage.cohort.facts.concepts import resolve
from lumesage.cohort.facts.printed import as_printed, same_range, same_value
from lumesage.cohort.facts.units import normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.files import digest
from lumesage.core.records.cohort import Visit
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import Basis, Discrepancy, Line, Location
from lumesage.pages import thresholds
from lumesage.pages.align.text_matching import printed_name_key, resembles
from lumesage.pages.layout.cues import cue
from lumesage.pages.table.cell_fit import is_method


def printed_method(row: Line) -> str | None:
    """A digest of the method printed in the row, if any.

    The method is only ever compared, and the page's text is not yet de-identified.
    """
    cells = re.split(r"[()\[\]【】]", fold(row.text.replace("  ", "(")))
    methods = sorted({squeeze(cell).rpartition(":")[2] for cell in cells if is_method(cell)})
    return digest(*methods)[:12] if methods else None


def method_notes(lines: Iterable[Line]) -> str:
    """The notes that mention a method, without spaces.

    A test named in one may have a new method.
    """
    notes = (squeeze(line.text) for line in lines if not (line.name or line.exam_number))
    return "|".join(filter(cue("method_note").search, notes))


class _Row:
    """A workbook row or a page row, in the normalised form in which the two are compared."""

    def __init__(self, source: Fact | Line) -> None:
        if isinstance(source, Fact):
            name, concept = source.raw_name, source.concept_id
            value, unit, reference = as_printed(source)
        else:
            name, value, unit, reference = source.name, source.value, source.unit, source.range
            coded = f"{name}({source.code})" if source.code else name
            concepts = (resolve(n, source.panel, unit=unit).concept_id for n in (name, coded))
            concept = next(filter(None, concepts), None)
        self.name, self.concept = printed_name_key(name or ""), concept
        self.whole_name = squeeze(source.raw_name or name or "")
        self.panel, self.value = squeeze(source.panel or ""), squeeze(value or "")
        self.unit, self.range = normalize_unit(unit) or squeeze(unit or ""), reference or ""


# Tried in turn, the surest first. A row whose key is empty is skipped in that round.
_MATCHING_KEYS: list[Callable[[_Row], Hashable]] = [
    lambda row: row.panel and (row.whole_name, row.panel),
    lambda row: row.panel and (row.name, row.panel),
    lambda row: (row.name, row.unit, squeeze(row.range)),
    lambda row: row.concept,
    lambda row: (row.name, row.unit),
    lambda row: row.whole_name,
    lambda row: (row.name, row.value),
    lambda row: row.name,
]


def _are_other_tests(fact: _Row, line: _Row) -> bool:
    return bool(fact.concept and line.concept and fact.concept != line.concept)


def _is_misread(fact: _Row, line: _Row) -> bool:
    """Whether the names nearly match, and the unit and range confirm that it is the same test."""
    return (
        resembles(fact.name, line.name)
        and not _are_other_tests(fact, line)
        and bool(fact.range or fact.unit)
        and fact.unit == line.unit
        and same_range(line.range, fact.range)
    )


def _by_name(facts: list[Fact], lines: list[Line]) -> dict[int, int]:
    """Each fact's line, by index, where a key singles out one row on each side."""
    unpaired_facts = {index: _Row(fact) for index, fact in enumerate(facts) if fact.raw_name}
    unpaired_lines = {index: _Row(line) for index, line in enumerate(lines) if line.name}
    pairs: dict[int, int] = {}

    def pair(fact: int, line: int) -> None:
        pairs[fact] = line
        del unpaired_facts[fact], unpaired_lines[line]

    for key in _MATCHING_KEYS:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, rows in enumerate((unpaired_facts, unpaired_lines)):
            for index, row in rows.items():
                if key(row):
                    groups[key(row)][side].append(index)
        for own, read in groups.values():
            if len(own) == len(read) == 1:
                fact, line = unpaired_facts[own[0]], unpaired_lines[read[0]]
                # A misread unit can change the concept of a name, but not its panel as well.
                same_place = fact.panel and (fact.name, fact.panel) == (line.name, line.panel)
                if same_place or not _are_other_tests(fact, line):
                    pair(own[0], read[0])
    near = [
        (fact, line)
        for fact, own in unpaired_facts.items()
        for line, read in unpaired_lines.items()
        if _is_misread(own, read)
    ]
    return pairs | dict(_without_rivals(near))


def _may_be(fact: Fact, line: Line) -> bool:
    """Whether a line in the position of the fact's row resembles it in name, result or range."""
    own = _Row(fact)
    if not line.name:
        expected, read = (
            Counter(own.name + own.value + squeeze(own.range)),
            Counter(squeeze(line.text)),
        )
        expected += Counter(squeeze(as_printed(fact).unit or ""))
        return (expected & read).total() >= thresholds.LIKE_ROW * max(
            expected.total(), read.total()
        )
    row = _Row(line)
    has_range = bool(own.range) and same_range(row.range, own.range)
    has_result = own.value == row.value and (has_range or own.unit == row.unit)
    is_named = fuzz.ratio(own.name, row.name) >= thresholds.LIKE_NAME
    return not _are_other_tests(own, row) and (has_result or is_named or has_range)


def _by_place(
    facts: list[Fact], lines: list[Line], pairs: dict[int, int]
) -> Iterator[tuple[int, int]]:
    """Possible pairs of unmatched facts and the unmatched lines near their neighbours' lines."""
    taken = set(pairs.values())
    ends = [(-1, -1), *sorted(pairs.items()), (len(facts), len(lines))]
    for (before, above), (after, below) in pairwise(ends):
        left = range(before + 1, after)
        if not taken or not left:
            continue
        # The two orders may differ, as between panels, so look near each neighbour separately.
        reach = 2 * len(left) + 2
        near = {*range(above + 1, above + reach)} if before >= 0 else set()
        near |= {*range(below - reach + 1, below)} if after < len(facts) else set()
        free = [n for n in near - taken if 0 <= n < len(lines) and lines[n].part in (None, "row")]
        options = [(f, n) for f in left for n in free if _may_be(facts[f], lines[n])]
        yield from _without_rivals(options)


def _without_rivals(options: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The pairs whose fact and line are in no other pair."""
    facts, lines = Counter(fact for fact, _ in options), Counter(line for _, line in options)
    return ((fact, line) for fact, line in options if facts[fact] == lines[line] == 1)


def match_rows(facts: list[Fact], lines: list[Line]) -> dict[int, Line]:
    """Each matched fact's line, by the fact's index. An ambiguous pair is never made."""
    pairs = _by_name(facts, lines)
    found = {fact: lines[line] for fact, line in pairs.items()}
    # A test whose name is printed twice is not matched to a named row by position.
    names = Counter(printed_name_key(line.name) for line in lines if line.name)
    for fact, place in _without_rivals(list(_by_place(facts, lines, pairs))):
        line = lines[place]
        if not line.name:
            found[fact] = line._replace(doubt="it was not read as a row")
        elif names[printed_name_key(facts[fact].raw_name or "")] < 2:
            found[fact] = line
    return found


def same_cell(fact: Fact, cell: str, read: str) -> bool:
    """Whether the text `read` equals the fact's `cell`, which is value, unit or range."""
    value, unit, reference = as_printed(fact)
    if cell == "value":
        return same_value(read, value or "", unit)
    return same_unit(read, unit) if cell == "unit" else same_range(read, reference or "", unit)


def contradicted_cells(fact: Fact, line: Line) -> list[str]:
    """The cells in which the page contradicts the fact.

    A unit or range that only one side has is not a contradiction.
    """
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
    """The key by which a user verifies a fact.

    It covers `content`, the digest of the fact's report, so it lapses when the report is replaced.
    """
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
    """Locates one visit's facts on its lines, and lists the discrepancies.

    `first_pages` is where each file starts, `verified` has fact keys, and `contents` the files'
    digests. A fact is disputed if its row reads differently, even with low confidence, because
    nobody then knows what the page shows.
    """
    pairs, rows = match_rows(facts, lines), [line for line in lines if line.name]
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
    repeated = {printed_name_key(fact.raw_name or "") for fact in lone_facts}
    repeated &= {printed_name_key(row.name or "") for row in lone_rows}
    for fact in lone_facts:
        kind = "repeated" if printed_name_key(fact.raw_name or "") in repeated else "workbook_only"
        discrepancies.append(_discrepancy(kind, visit, fact, None))
    for row in lone_rows:
        kind = "repeated" if printed_name_key(row.name or "") in repeated else "page_only"
        discrepancies.append(_discrepancy(kind, visit, None, row))
    return locations, discrepancies
