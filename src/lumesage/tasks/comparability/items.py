"""Draws one case of each verdict at a time, all from the same two reports with the same edits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice, pairwise, permutations
from typing import Any

from lumesage.facts.spelling import squeeze
from lumesage.records.content import load_content
from lumesage.records.edits import AddPage, Edit
from lumesage.records.files import digest
from lumesage.records.items import Item
from lumesage.tasks.chart import Chart, Checkup, Entry, can_be_quoted
from lumesage.tasks.comparability import cases, planting
from lumesage.tasks.comparability.cases import Case, Pair
from lumesage.tasks.posing import Poser, Posing
from lumesage.tasks.retyping import is_spoken_of, quotes

NEEDS = (
    "two visits that share known tests with units, and a look-alike or a test whose method can vary"
)

# A report's entries by concept.
_Tests = dict[str, Entry]
_Source = Iterator[Case | None]


@cache
def wording() -> Any:
    return load_content("tasks/comparability.yaml")


def _prints_rows(checkup: Checkup) -> bool:
    """Whether `scanned_text` holds the results' own rows. Recaps alone repeat few ranges."""
    ranges = {squeeze(fact.range_raw) for fact in checkup.facts if fact.range_raw}
    return 2 * sum(text in checkup.scanned_text for text in ranges) > len(ranges)


class _Drawing:
    """No result is used twice, and only one page of the later report is retyped."""

    def __init__(self, visits: list[tuple[Checkup, _Tests]], poser: Poser) -> None:
        (earlier, first), (later, second) = visits
        self._checkups, self._poser = (earlier, later), poser
        self._own_rows = [int(_prints_rows(checkup)) for checkup in self._checkups]
        self._names = {squeeze(fact.raw_name or "") for fact in (*earlier.facts, *later.facts)}
        self._used: set[str] = set()
        same = ((first[test], second[test]) for test in first if test in second)
        self._same = self._shuffled(filter(cases.is_one_test, same))
        self._merges = list(filter(None, map(cases.mergeable, self._same)))
        self._alike = self._shuffled(
            (first[one], second[other])
            for group in cases.knowledge()["look_alikes"]
            for one, other in permutations(group, 2)
            if one in first and other in second
        )
        free = [case for case in self._merges if not self._is_quoted(case.pair)]
        pages = Counter(case.pair[1].page for case in free if planting.without_its_unit(case))
        page = max(pages, key=pages.__getitem__, default=None)
        self._editable = [case for case in free if case.pair[1].page == page]

    def _shuffled(self, pairs: Iterable[Pair]) -> list[Pair]:
        return self._poser.shuffled(pairs, lambda pair: [entry.fact.field_id for entry in pair])

    def _is_quoted(self, pair: Pair) -> bool:
        """A summary, a comparison table or a column of past results would belie an edit."""
        names = {squeeze(entry.fact.raw_name or "") for entry in pair}
        named = any(
            name in checkup.summary or checkup.scanned_text.count(name) > own
            for checkup, own in zip(self._checkups, self._own_rows, strict=True)
            for name in names
        )
        later = self._checkups[1]
        return named or quotes(later, pair[0]) or is_spoken_of(later, pair[1])

    def _first_unused(self, turn: int, *sources: _Source) -> Case | None:
        """The sources take turns to come first."""
        start = turn % len(sources)
        for case in filter(None, chain(*sources[start:], *sources[:start])):
            tests = {entry.fact.concept_id or "" for entry in case.pair}
            if self._used.isdisjoint(tests):
                self._used |= tests
                self._names.add(squeeze(planting.later_name(case) or ""))
                return case
        return None

    def _planted(self, plant: Callable[[Case], Case | None]) -> _Source:
        return map(plant, self._editable)

    def _natural(self, *kinds: str) -> _Source:
        return (case for case in self._merges if case.kind in kinds)

    def rounds(self) -> Iterator[list[Case]]:
        bare = (pair for pair in self._same if not self._is_quoted(pair))
        unclear = (
            chain(map(cases.lacks_a_unit, bare), self._planted(planting.without_its_unit)),
            self._planted(partial(planting.without_its_unit, taken=self._names)),
        )
        apart = map(cases.look_alike, self._alike), map(planting.with_another_method, self._merges)
        moved = chain(self._natural("other_range"), self._planted(planting.with_another_range))
        respelt = (
            chain(self._natural("other_unit"), self._planted(planting.with_another_unit)),
            self._planted(partial(planting.with_an_alias, taken=self._names)),
            self._natural("alias"),
        )
        plain = self._natural("same_name")
        for turn in range(len(self._same)):
            ambiguous = self._first_unused(self._poser.draw("unclear") + turn, *unclear)
            refuse = self._first_unused(self._poser.draw("apart") + turn, *apart)
            # Every other merge has a changed range, so that neither answer about it pays.
            wants_a_change = (self._poser.draw("range") + turn) % 2
            merge = (
                (self._first_unused(0, moved) if wants_a_change else None)
                or self._first_unused(self._poser.draw("respelt", turn), *respelt)
                or self._first_unused(0, plain, moved)
            )
            if not (merge and refuse and ambiguous):
                return
            yield [merge, refuse, ambiguous]


def _best_rounds(chart: Chart, poser: Poser, count: int) -> list[list[Case]]:
    tests: dict[str, _Tests] = {visit_id: {} for visit_id in chart.checkups}
    rows = Counter((c.visit_id, f.concept_id) for c in chart.checkups.values() for f in c.facts)
    for entry in chart.entries:
        # A second row for the test would show what an edit hides.
        if (concept := cases.shown_concept(entry)) and rows[entry.visit_id, concept.id] == 1:
            tests[entry.visit_id][concept.id] = entry
    best: list[list[Case]] = []
    for visit_ids in poser.shuffled(pairwise(chart.checkups), list):
        drawing = _Drawing([(chart.checkups[v], tests[v]) for v in visit_ids], poser)
        best = max(best, list(islice(drawing.rounds(), count)), key=len)
        if len(best) == count:
            break
    return best


def _edits(drawn: list[Case]) -> list[Edit]:
    edits: list[Edit] = [edit for case in drawn for edit in case.retyped]
    if notes := [case.note for case in drawn if case.note]:
        # The page names other tests too, so that being named on it gives no verdict away.
        others = (planting.note_on(c, "unchanged") for c in drawn if c.verdict != "refuse")
        lines = sorted([*notes, *islice(others, 2 * len(notes))])
        visit_id, title = drawn[0].pair[1].visit_id, cases.knowledge()["note"]["title"]
        edits.append(AddPage(visit_id=visit_id, title=title, lines=tuple(lines)))
    return edits


def _label(panel: str | None, name: str | None) -> str:
    """Always with the panel, or naming it would mark the look-alikes."""
    return f"「{panel}」中的「{name}」" if can_be_quoted(panel) else f"「{name}」"


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    poser, most = Poser(2, wording(), chart, posing), posing.settings.per_task
    rounds = _best_rounds(chart, poser, max(1, most // 3))
    edits = _edits(list(chain.from_iterable(rounds)))
    for drawn in rounds:
        pair_id = digest(chart.patient_id, [case.pair[1].fact.field_id for case in drawn])[:16]
        for case in poser.shuffled(drawn, lambda case: case.pair[1].fact.field_id)[:most]:
            earlier, later = case.pair
            yield poser.item(
                "compare",
                [earlier, later],
                [earlier.visit_id, later.visit_id],
                {key: getattr(case, key) for key in ("verdict", "reasons", "range_changed")},
                pair_id,
                edits,
                case.kind,
                first=_label(earlier.fact.panel, earlier.fact.raw_name),
                second=_label(later.fact.panel, planting.later_name(case)),
                earlier=earlier.day,
                later=later.day,
                rules="rules",
            )
