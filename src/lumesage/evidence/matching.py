"""Pairs a visit's workbook rows with the rows read from its pages.

Matching by value, or only by a name that is read right, would keep just the rows that OCR reads
well, and so flatter track C. So a row is also known by its place between its neighbours.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise

from rapidfuzz import fuzz

from lumesage.evidence.names import name_key, resembles
from lumesage.facts.concepts import resolve
from lumesage.facts.printed import as_printed, same_range
from lumesage.facts.spelling import squeeze
from lumesage.facts.units import normalize_unit
from lumesage.pages import thresholds
from lumesage.records.facts import Fact
from lumesage.records.pages import Line


class _Row:
    """What a workbook row and a page row are compared by."""

    def __init__(self, source: Fact | Line) -> None:
        if isinstance(source, Fact):
            name, concept = source.raw_name, source.concept_id
            value, unit, reference = as_printed(source)
        else:
            name, value, unit, reference = source.name, source.value, source.unit, source.range
            coded = f"{name}({source.code})" if source.code else name
            concepts = (resolve(n, source.panel, unit=unit).concept_id for n in (name, coded))
            concept = next(filter(None, concepts), None)
        self.name, self.concept = name_key(name or ""), concept
        self.whole_name = squeeze(source.raw_name or name or "")
        self.panel, self.value = squeeze(source.panel or ""), squeeze(value or "")
        self.unit, self.range = normalize_unit(unit) or squeeze(unit or ""), reference or ""


# From the surest to the least sure. A row with no key sits that round out.
_ROUNDS: list[Callable[[_Row], Hashable]] = [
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
    """A name that is nearly right counts only beside the right unit and range."""
    return (
        resembles(fact.name, line.name)
        and not _are_other_tests(fact, line)
        and bool(fact.range or fact.unit)
        and fact.unit == line.unit
        and same_range(line.range, fact.range)
    )


def _by_name(facts: list[Fact], lines: list[Line]) -> dict[int, int]:
    unpaired_facts = {index: _Row(fact) for index, fact in enumerate(facts) if fact.raw_name}
    unpaired_lines = {index: _Row(line) for index, line in enumerate(lines) if line.name}
    pairs: dict[int, int] = {}

    def pair(fact: int, line: int) -> None:
        pairs[fact] = line
        del unpaired_facts[fact], unpaired_lines[line]

    for key in _ROUNDS:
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
    """For a line that stands where the fact's row should: whether anything of it is the fact's."""
    own = _Row(fact)
    if not line.name:
        meant, read = (
            Counter(own.name + own.value + squeeze(own.range)),
            Counter(squeeze(line.text)),
        )
        meant += Counter(squeeze(as_printed(fact).unit or ""))
        return (meant & read).total() >= thresholds.LIKE_ROW * max(meant.total(), read.total())
    row = _Row(line)
    has_range = bool(own.range) and same_range(row.range, own.range)
    has_result = own.value == row.value and (has_range or own.unit == row.unit)
    is_named = fuzz.ratio(own.name, row.name) >= thresholds.LIKE_NAME
    return not _are_other_tests(own, row) and (has_result or is_named or has_range)


def _by_place(
    facts: list[Fact], lines: list[Line], pairs: dict[int, int]
) -> Iterator[tuple[int, int]]:
    """Pairs what is left in the workbook with what is left near its neighbours on the page."""
    taken = set(pairs.values())
    ends = [(-1, -1), *sorted(pairs.items()), (len(facts), len(lines))]
    for (before, above), (after, below) in pairwise(ends):
        left = range(before + 1, after)
        if not taken or not left:
            continue
        # Where the orders part, as between two panels, each neighbour vouches for what is near it.
        reach = 2 * len(left) + 2
        near = {*range(above + 1, above + reach)} if before >= 0 else set()
        near |= {*range(below - reach + 1, below)} if after < len(facts) else set()
        free = [n for n in near - taken if 0 <= n < len(lines) and lines[n].part in (None, "row")]
        options = [(f, n) for f in left for n in free if _may_be(facts[f], lines[n])]
        yield from _without_rivals(options)


def _without_rivals(options: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    facts, lines = Counter(fact for fact, _ in options), Counter(line for _, line in options)
    return ((fact, line) for fact, line in options if facts[fact] == lines[line] == 1)


def match(facts: list[Fact], lines: list[Line]) -> dict[int, Line]:
    """Each fact's line, by its index. Only a pair with no rival on either side is made."""
    pairs = _by_name(facts, lines)
    found = {fact: lines[line] for fact, line in pairs.items()}
    # A name that is printed twice has no one place.
    names = Counter(name_key(line.name) for line in lines if line.name)
    for fact, place in _without_rivals(list(_by_place(facts, lines, pairs))):
        line = lines[place]
        if not line.name:
            found[fact] = line._replace(doubt="it was not read as a row")
        elif names[name_key(facts[fact].raw_name or "")] < 2:
            found[fact] = line
    return found
