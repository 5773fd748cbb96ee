"""Draws one pair of results for each verdict, all from the same two reports with the same edits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import chain, islice, pairwise, permutations

from lumesage.cohort.facts.concepts import resolve
from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.files import digest
from lumesage.core.records.items import AddPage, Cell, Edit, Item
from lumesage.tasks.comparability import verdicts
from lumesage.tasks.comparability.verdicts import (
    Comparison,
    Pair,
    concept_of,
    knowledge,
    name_gives_a_unit,
    qualifiers,
)
from lumesage.tasks.editable_results import is_spoken_of, quotes, retyped
from lumesage.tasks.item_maker import ItemMaker
from lumesage.tasks.patient_record import Checkup, LocatedResult, PatientRecord, can_be_quoted

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_PLAIN_RANGE = re.compile(rf"(?:[<>]=? ?|{_NUMBER.pattern} ?[-~]+ ?){_NUMBER.pattern}")
# A retyped text has to fit the cell.
_LONGEST_NUMBER = 6
_WIDENING = Decimal("1.15")


def _retyped(case: Comparison, cells: dict[Cell, str | None]) -> Comparison | None:
    entry = case.pair[1]
    if not cells.keys() <= entry.cells or entry.fact.unit_in_result:
        return None
    return case._replace(retyped=tuple(retyped(entry, cell, text) for cell, text in cells.items()))


def _other_names(entry: LocatedResult, taken: set[str]) -> Iterator[str]:
    """Yields other names that mean only this test, given its panel and unit. Codes come first."""
    concept, fact = concept_of(entry), entry.fact
    for name in (name for name in (*concept.codes, concept.zh) if squeeze(name) not in taken):
        found = resolve(name, fact.panel, unit=entry.printed.unit).concept_id
        fits = name.isascii() or len(name) <= len(fact.raw_name or "")
        if found == concept.id and fits and qualifiers(name) == qualifiers(fact.raw_name):
            yield name


def with_an_alias(case: Comparison, taken: set[str]) -> Comparison | None:
    """Retypes the later result under another name. `taken` has the reports' names, squeezed."""
    name = next(_other_names(case.pair[1], taken), None)
    return _retyped(case._replace(kind="planted_alias"), {"name": name}) if name else None


def _has_a_plain_range(case: Comparison) -> bool:
    plain = _PLAIN_RANGE.fullmatch(fold(case.pair[1].printed.range or ""))
    return case.range_changed is False and case.reasons == ("same_test",) and bool(plain)


def with_another_unit(case: Comparison) -> Comparison | None:
    """Retypes the later result in another unit. Value and range scale, so the flag stays true."""
    value, unit, reference = case.pair[1].printed
    ucum = normalize_unit(unit) or ""
    others = knowledge()["other_units"]
    other = next((new for old, new in others.items() if normalize_unit(old) == ucum), None)
    factor = conversion_factor(ucum, normalize_unit(other) or "") if other else None
    if not (factor and _has_a_plain_range(case) and _NUMBER.fullmatch(value or "")):
        return None
    scale = Decimal(repr(factor)).normalize()
    value, reference = (
        _NUMBER.sub(
            lambda found: f"{Decimal(found[0]) * scale:f}" if float(found[0]) else "0", text
        )
        for text in (value or "", reference or "")
    )
    if max(map(len, _NUMBER.findall(f"{value} {reference}"))) > _LONGEST_NUMBER:
        return None
    case = case._replace(kind="planted_unit", reasons=("convertible_unit",))
    return _retyped(case, {"value": value, "unit": other, "range": reference})


def with_another_range(case: Comparison) -> Comparison | None:
    """Widens the later result's range. Only for a result within it, so the flag stays true."""
    entry = case.pair[1]
    old, printed = parse_range(entry.printed.range), entry.printed.range or ""
    is_within = check_range(parse_result(entry.printed.value), old) == "normal"
    if not (_has_a_plain_range(case) and is_within and entry.fact.flag in (None, "normal")):
        return None
    *_, last = _NUMBER.finditer(printed)
    bound = Decimal(last[0])
    moved = (bound / _WIDENING if old.range_type == "lower" else bound * _WIDENING).quantize(bound)
    if moved == bound or (concept_of(entry).unit == "%" and moved > 100):
        return None
    case = case._replace(kind="planted_range", range_changed=True)
    return _retyped(case, {"range": f"{printed[: last.start()]}{moved}"})


def without_its_unit(case: Comparison, taken: set[str] | None = None) -> Comparison | None:
    """Wipes the later result's unit, and its range, which would hint at the unit.

    Given `taken`, the name is abbreviated too.
    """
    entry = case.pair[1]
    name = entry.fact.raw_name
    cells: dict[Cell, str | None] = {"unit": None}
    reasons: tuple[str, ...] = ("unit_missing",)
    if entry.printed.range:
        cells["range"] = None
    if taken is not None:
        name = next(filter(str.isascii, _other_names(entry, taken)), None)
        cells["name"], reasons = name, (*reasons, "unclear_name")
    if name_gives_a_unit(name, concept_of(entry)):
        return None
    return _retyped(Comparison("planted_no_unit", case.pair, "ambiguous", reasons), cells)


def note_on(case: Comparison, line: str, **methods: str) -> str:
    """A line for the added page about methods. It names the test as the edited row does."""
    test = " ".join(filter(None, (case.pair[1].fact.panel, later_name(case))))
    return str(knowledge()["note"][line].format(test=test, **methods))


def later_name(case: Comparison) -> str | None:
    renamed = (edit.text for edit in case.retyped if edit.cell == "name")
    return next(renamed, case.pair[1].fact.raw_name)


def with_another_method(case: Comparison) -> Comparison | None:
    """Adds a note that the method changed, unless a recorded method could contradict it."""
    fact = case.pair[1].fact
    known = (each["between"] for each in knowledge()["methods"] if fact.concept_id in each["tests"])
    is_printed = any(entry.page_method for entry in case.pair)
    if fact.method or is_printed or not (methods := next(known, None)):
        return None
    note = note_on(case, "changed", before=methods[0], now=methods[1])
    return Comparison("planted_method", case.pair, "refuse", ("different_method",), note=note)


# A report's entries by concept.
_Tests = dict[str, LocatedResult]
_Source = Iterator[Comparison | None]


def _prints_rows(checkup: Checkup) -> bool:
    """Whether `scanned_text` has the result rows and not just summaries, going by their ranges."""
    ranges = {squeeze(fact.range_raw) for fact in checkup.facts if fact.range_raw}
    return 2 * sum(text in checkup.scanned_text for text in ranges) > len(ranges)


class _PairChooser:
    """Chooses pairs of results from two reports, in rounds of one for each verdict.

    No test is used twice, and only one page of the later report is retyped.
    """

    def __init__(self, visits: list[tuple[Checkup, _Tests]], maker: ItemMaker) -> None:
        (earlier, first), (later, second) = visits
        self._checkups, self._maker = (earlier, later), maker
        self._own_rows = [int(_prints_rows(checkup)) for checkup in self._checkups]
        self._names = {squeeze(fact.raw_name or "") for fact in (*earlier.facts, *later.facts)}
        self._used: set[str] = set()
        same = ((first[test], second[test]) for test in first if test in second)
        self._same = self._shuffled(filter(verdicts.is_one_test, same))
        self._merges = list(filter(None, map(verdicts.mergeable, self._same)))
        self._alike = self._shuffled(
            (first[one], second[other])
            for group in verdicts.knowledge()["look_alikes"]
            for one, other in permutations(group, 2)
            if one in first and other in second
        )
        free = [case for case in self._merges if not self._is_quoted(case.pair)]
        pages = Counter(case.pair[1].page for case in free if without_its_unit(case))
        page = max(pages, key=pages.__getitem__, default=None)
        self._editable = [case for case in free if case.pair[1].page == page]

    def _shuffled(self, pairs: Iterable[Pair]) -> list[Pair]:
        return self._maker.shuffled(pairs, lambda pair: [entry.fact.field_id for entry in pair])

    def _is_quoted(self, pair: Pair) -> bool:
        """Whether a summary or table of past results repeats the pair, and would belie an edit."""
        names = {squeeze(entry.fact.raw_name or "") for entry in pair}
        named = any(
            name in checkup.summary or checkup.scanned_text.count(name) > own
            for checkup, own in zip(self._checkups, self._own_rows, strict=True)
            for name in names
        )
        later = self._checkups[1]
        return named or quotes(later, pair[0]) or is_spoken_of(later, pair[1])

    def _first_unused(self, turn: int, *sources: _Source) -> Comparison | None:
        """Takes the first comparison of unused tests. `turn` picks the source to try first."""
        start = turn % len(sources)
        for case in filter(None, chain(*sources[start:], *sources[:start])):
            tests = {entry.fact.concept_id or "" for entry in case.pair}
            if self._used.isdisjoint(tests):
                self._used |= tests
                self._names.add(squeeze(later_name(case) or ""))
                return case
        return None

    def _planted(self, plant: Callable[[Comparison], Comparison | None]) -> _Source:
        return map(plant, self._editable)

    def _natural(self, *kinds: str) -> _Source:
        return (case for case in self._merges if case.kind in kinds)

    def rounds(self) -> Iterator[list[Comparison]]:
        bare = (pair for pair in self._same if not self._is_quoted(pair))
        unclear = (
            chain(map(verdicts.lacks_a_unit, bare), self._planted(without_its_unit)),
            self._planted(partial(without_its_unit, taken=self._names)),
        )
        apart = map(verdicts.look_alike, self._alike), map(with_another_method, self._merges)
        moved = chain(self._natural("other_range"), self._planted(with_another_range))
        respelt = (
            chain(self._natural("other_unit"), self._planted(with_another_unit)),
            self._planted(partial(with_an_alias, taken=self._names)),
            self._natural("alias"),
        )
        plain = self._natural("same_name")
        for turn in range(len(self._same)):
            ambiguous = self._first_unused(self._maker.draw("unclear") + turn, *unclear)
            refuse = self._first_unused(self._maker.draw("apart") + turn, *apart)
            # Every other merge has a changed range, so that neither answer about it pays.
            wants_a_change = (self._maker.draw("range") + turn) % 2
            merge = (
                (self._first_unused(0, moved) if wants_a_change else None)
                or self._first_unused(self._maker.draw("respelt", turn), *respelt)
                or self._first_unused(0, plain, moved)
            )
            if not (merge and refuse and ambiguous):
                return
            yield [merge, refuse, ambiguous]


def _best_rounds(record: PatientRecord, maker: ItemMaker, count: int) -> list[list[Comparison]]:
    tests: dict[str, _Tests] = {visit_id: {} for visit_id in record.checkups}
    rows = Counter((c.visit_id, f.concept_id) for c in record.checkups.values() for f in c.facts)
    for entry in record.entries:
        # A second row for the test would show what an edit hides.
        if (concept := verdicts.shown_concept(entry)) and rows[entry.visit_id, concept.id] == 1:
            tests[entry.visit_id][concept.id] = entry
    best: list[list[Comparison]] = []
    for visit_ids in maker.shuffled(pairwise(record.checkups), list):
        chooser = _PairChooser([(record.checkups[v], tests[v]) for v in visit_ids], maker)
        best = max(best, list(islice(chooser.rounds(), count)), key=len)
        if len(best) == count:
            break
    return best


def _edits(drawn: list[Comparison]) -> list[Edit]:
    edits: list[Edit] = [edit for case in drawn for edit in case.retyped]
    if notes := [case.note for case in drawn if case.note]:
        # The page names other tests too, so that being named on it gives no verdict away.
        others = (note_on(c, "unchanged") for c in drawn if c.verdict != "refuse")
        lines = sorted([*notes, *islice(others, 2 * len(notes))])
        visit_id, title = drawn[0].pair[1].visit_id, verdicts.knowledge()["note"]["title"]
        edits.append(AddPage(visit_id=visit_id, title=title, lines=tuple(lines)))
    return edits


def _label(panel: str | None, name: str | None) -> str:
    """How the question names a test: always with its panel, so that no look-alike stands out."""
    return f"「{panel}」中的「{name}」" if can_be_quoted(panel) else f"「{name}」"


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    most = maker.options.settings.per_task
    rounds = _best_rounds(record, maker, max(1, most // 3))
    edits = _edits(list(chain.from_iterable(rounds)))
    for drawn in rounds:
        pair_id = digest(record.patient_id, [case.pair[1].fact.field_id for case in drawn])[:16]
        for case in maker.shuffled(drawn, lambda case: case.pair[1].fact.field_id)[:most]:
            earlier, later = case.pair
            yield maker.item(
                "compare",
                [earlier, later],
                [earlier.visit_id, later.visit_id],
                {key: getattr(case, key) for key in ("verdict", "reasons", "range_changed")},
                pair_id,
                edits,
                case.kind,
                first=_label(earlier.fact.panel, earlier.fact.raw_name),
                second=_label(later.fact.panel, later_name(case)),
                earlier=earlier.day,
                later=later.day,
                rules="rules",
            )
