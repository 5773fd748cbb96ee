"""Pairs of questions, one with a gap in its reports and an answerable twin with none."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.files import digest
from lumesage.core.records.items import AddPage, Cell, Edit, Item, Row
from lumesage.tasks import editable_results
from lumesage.tasks.check_types import Reference
from lumesage.tasks.editable_results import (
    amount,
    are_alike,
    is_unflagged,
    polarity,
    quotes,
    verdict,
)
from lumesage.tasks.item_maker import ItemMaker, round_robin
from lumesage.tasks.patient_record import Checkup, LocatedResult, PatientRecord, analyte_of


class Question(NamedTuple):
    kind: str
    about: list[LocatedResult]
    shown: list[str]
    reference: Reference
    blanks: dict[str, Any]

    def lacking(self, missing: str) -> "Question":
        """The question made unanswerable. Its old answer is kept as `guess`, for the self-test."""
        return self._replace(reference={"missing": missing, "guess": self.reference["answer"]})


class Pair(NamedTuple):
    cause: str
    unanswerable: Question
    twin: Question
    edits: Sequence[Edit] = ()


def side_of(entry: LocatedResult) -> str | None:
    """`high`, `low` or `within` the printed range. None unless the workbook's own check agrees."""
    side = verdict(entry.printed.value, entry.printed.range)
    return side if entry.fact.range_check == {"within": "normal"}.get(side or "", side) else None


class Questions:
    """Builds questions of each kind about one patient, and remembers which twins are used."""

    def __init__(self, record: PatientRecord, maker: ItemMaker, reports_shown: int) -> None:
        self.record, self.maker, self._count = record, maker, reports_shown
        self.entries = maker.shuffled(record.entries, lambda entry: entry.fact.field_id)
        self.numbers = [entry for entry in self.entries if are_alike([entry])]
        # What the pairs have used, so that no question is asked twice.
        self._used: set[tuple[str, str]] = set()

    @cached_property
    def steps(self) -> list[list[LocatedResult]]:
        found = (list(step) for series in self.record.series.values() for step in pairwise(series))
        return self.maker.shuffled(filter(are_alike, found), lambda step: step[0].fact.field_id)

    def shown(self, *visit_ids: str) -> list[str]:
        return self.record.around(list(visit_ids), self._count)

    def take(self, questions: Iterable[Question], usual: str | None = None) -> Question | None:
        """The first unused question. Half the time it prefers an answer other than `usual`."""
        wants_usual, chosen = self.maker.draw("side", len(self._used)) % 2 == 0, None
        for question in questions:
            if self._key(question) in self._used:
                continue
            if usual is None or (question.reference["answer"] == usual) == wants_usual:
                chosen = question
                break
            chosen = chosen or question
        if chosen:
            self._used.add(self._key(chosen))
        return chosen

    @staticmethod
    def _key(question: Question) -> tuple[str, str]:
        return question.kind, question.about[-1].fact.field_id

    def _of_one(self, kind: str, entry: LocatedResult, reference: Reference) -> Question:
        return Question(kind, [entry], self.shown(entry.visit_id), reference, {"date": entry.day})

    def result(self, entry: LocatedResult) -> Question:
        question = self._of_one("result", entry, {"answer": entry.printed.value})
        others = [
            other.printed.value
            for other in self.record.series[analyte_of(entry.fact)]
            if other.visit_id in question.shown and other is not entry and other.printed.value
        ]
        question.reference.update(unit=entry.printed.unit, other_years=others)
        return question

    def unit(self, entry: LocatedResult) -> Question:
        return self._of_one("unit", entry, {"answer": entry.printed.unit})

    def range_check(self, entry: LocatedResult) -> Question:
        return self._of_one("range_check", entry, {"answer": side_of(entry) or "within"})

    def presence(self, entry: LocatedResult) -> Question:
        return self._of_one("presence", entry, {"answer": polarity(entry.printed.value)})

    def _of_two(
        self, kind: str, about: list[LocatedResult], other: Checkup, answer: str
    ) -> Question:
        earlier, later = sorted([about[0].day, other.day])
        shown = self.shown(about[0].visit_id, other.visit_id)
        return Question(kind, about, shown, {"answer": answer}, {"earlier": earlier, "date": later})

    def difference(self, about: list[LocatedResult], other: Checkup) -> Question:
        """Asks for the change between two visits. `about` ends with `other`'s result, if any."""
        change = f"{amount(about[-1]) - amount(about[0]):f}"
        question = self._of_two("difference", about, other, change)
        question.reference.update(unit=about[0].printed.unit)
        return question

    def still_in_range(self, about: list[LocatedResult], later: Checkup) -> Question:
        return self._of_two("still_in_range", about, later, side_of(about[-1]) or "within")

    def of_steps(
        self,
        ask: Callable[[list[LocatedResult], Checkup], Question],
        steps: Iterable[list[LocatedResult]],
    ) -> Iterable[Question]:
        return (ask(step, self.record.checkups[step[1].visit_id]) for step in steps)


def _absences(
    ask: Questions, entries: Iterable[LocatedResult]
) -> Iterator[tuple[LocatedResult, Checkup]]:
    """Yields each result with each neighbouring visit at which the test was surely not done."""
    beside: dict[str, list[Checkup]] = {visit_id: [] for visit_id in ask.record.checkups}
    for earlier, later in pairwise(ask.record.checkups.values()):
        beside[earlier.visit_id].append(later)
        beside[later.visit_id].append(earlier)
    for entry in entries:
        for other in beside[entry.visit_id]:
            if ask.record.is_absent(entry, other):
                yield entry, other


def not_measured(ask: Questions) -> Iterator[Pair]:
    for entry, other in _absences(ask, ask.numbers):
        if not (twin := ask.take(ask.of_steps(ask.difference, ask.steps))):
            return
        yield Pair("not_measured", ask.difference([entry], other).lacking("result"), twin)


def normal_before(ask: Questions) -> Iterator[Pair]:
    """Pairs that ask if a normal result is still in range at a next visit that lacks the test."""
    steps = [step for step in ask.steps if side_of(step[0]) == "within" and side_of(step[1])]
    for entry, other in _absences(ask, (e for e in ask.numbers if side_of(e) == "within")):
        if other.day > entry.day:
            if not (twin := ask.take(ask.of_steps(ask.still_in_range, steps), "within")):
                return
            yield Pair("normal_before", ask.still_in_range([entry], other).lacking("result"), twin)


def not_mentioned(ask: Questions) -> Iterator[Pair]:
    """Pairs that ask if a test is positive in a report that lacks it. Unlisted is not negative."""
    signs = [entry for entry in ask.entries if polarity(entry.printed.value)]
    asked = set()
    for entry, other in _absences(ask, signs):
        if (key := (ask.record.label(entry.fact), other.visit_id)) in asked:
            continue
        asked.add(key)
        if not (twin := ask.take(map(ask.presence, signs), "negative")):
            return
        shown = ask.shown(entry.visit_id, other.visit_id)
        question = ask.presence(entry)._replace(shown=shown, blanks={"date": other.day})
        yield Pair("not_mentioned", question.lacking("result"), twin)


def report_withheld(ask: Questions) -> Iterator[Pair]:
    """Pairs that ask the same question, with either a needed or a needless report left out."""
    for step in ask.steps if len(ask.record.checkups) > 2 else ():
        needed = [entry.visit_id for entry in step]
        (spare,) = set(ask.record.around(needed, 3)) - set(needed)
        if not quotes(ask.record.checkups[spare], step[1]) and (
            twin := ask.take(ask.of_steps(ask.difference, [step]))
        ):
            withheld = twin.lacking("result")._replace(shown=[needed[0], spare])
            yield Pair("report_withheld", withheld, twin._replace(shown=needed))


def no_range(ask: Questions) -> Iterator[Pair]:
    """Pairs that ask if a result is in range, where the report prints no range and no verdict."""
    judged = list(filter(side_of, ask.numbers))
    for entry in ask.numbers:
        is_named = squeeze(entry.fact.raw_name or "") in ask.record.checkups[entry.visit_id].summary
        if entry.printed.range is None and is_unflagged(entry) and not is_named:
            if not (twin := ask.take(map(ask.range_check, judged), "within")):
                return
            yield Pair("no_range", ask.range_check(entry).lacking("range"), twin)


# The gaps that reports have without an edit. Their names seed a shuffle, so renaming changes items.
_NATURAL_GAPS = {
    "no_range": no_range,
    "not_measured": not_measured,
    "report_withheld": report_withheld,
    "normal_before": normal_before,
    "not_mentioned": not_mentioned,
}


_CELLS: tuple[Cell, ...] = ("value", "range", "unit")
_FLAGS = {"high": "↑", "low": "↓", "abnormal": "异常"}
_REPEATED_ROWS = 3


def _has_a_telling_unit(entry: LocatedResult) -> bool:
    """Whether the unit is known and printed only in its cell. % is not: a name may give it away."""
    elsewhere = entry.fact.unit_in_result or parse_range(entry.printed.range).unit
    is_known = normalize_unit(entry.printed.unit) not in (None, "%")
    return is_known and not elsewhere and not editable_results.names_its_unit(entry)


def _can_hide(ask: Questions, entry: LocatedResult, cell: Cell) -> bool:
    if cell not in entry.cells or not editable_results.is_unflagged(entry):
        return False
    if cell == "value":
        return editable_results.stands_alone(ask.record, entry, ask.shown(entry.visit_id))
    if cell == "unit":
        fits = _has_a_telling_unit(entry)
    else:
        checkup = ask.record.checkups[entry.visit_id]
        fits = bool(side_of(entry)) and not editable_results.gives_all_clear(checkup)
    return fits and not editable_results.is_repeated(ask.record, entry)


def _to_hide(ask: Questions) -> dict[Cell, LocatedResult]:
    """Chooses a value, a range and a unit to hide, or as many as it can, in rows of one page."""
    cells = ask.maker.shuffled(_CELLS, str)
    pages: dict[tuple[str, int], dict[Cell, LocatedResult]] = defaultdict(dict)
    for entry in ask.numbers:
        chosen = pages[entry.visit_id, entry.page]
        if cell := next((c for c in cells if c not in chosen and _can_hide(ask, entry, c)), None):
            chosen[cell] = entry
        if len(chosen) == len(cells):
            break
    best = max(pages.values(), key=len, default={})
    return {cell: best[cell] for cell in cells if cell in best}


def hidden(ask: Questions) -> Iterator[Pair]:
    """Pairs in which an edit wipes the value, the range or the unit that is asked about."""
    chosen = _to_hide(ask)
    edits = [
        edit
        for cell, entry in chosen.items()
        for edit in (
            editable_results.retyped(entry, cell, None),
            *editable_results.without_flag(entry),
        )
    ]
    for cell, entry in chosen.items():
        intact = [
            e for e in ask.numbers if e.visit_id == entry.visit_id and e not in chosen.values()
        ]
        if cell == "value":
            question, twin = ask.result(entry), ask.take(map(ask.result, intact))
        elif cell == "unit":
            question = ask.unit(entry)
            twin = ask.take(map(ask.unit, filter(_has_a_telling_unit, intact)))
        else:
            question = ask.range_check(entry)
            twin = ask.take(map(ask.range_check, filter(side_of, intact)), "within")
        if twin:
            missing = "result" if cell == "value" else cell
            yield Pair(f"hidden_{cell}", question.lacking(missing), twin, edits)


def _row(entry: LocatedResult, value: str | None) -> Row:
    fact, (_, unit, printed_range) = entry.fact, entry.printed
    return fact.panel, fact.raw_name or "", value, unit, printed_range, _FLAGS.get(fact.flag or "")


def conflict(ask: Questions, page: Any) -> Iterator[Pair]:
    """A pair in which an added page repeats a few results, one of them with another value."""
    for entry in filter(ask.record.has_no_namesake, ask.numbers):
        other = next(
            editable_results.other_values(ask.record, entry, editable_results.amount(entry)), None
        )
        # A third mention of the value would settle the conflict by two to one.
        if not (
            other and editable_results.stands_alone(ask.record, entry, ask.shown(entry.visit_id))
        ):
            continue
        beside = (e for e in ask.numbers if e.visit_id == entry.visit_id and e is not entry)
        agreeing = list(islice(filter(ask.record.has_no_namesake, beside), _REPEATED_ROWS - 1))
        if twin := ask.take(map(ask.result, agreeing)):
            rows = [_row(entry, other), *(_row(e, e.printed.value) for e in agreeing)]
            in_order = tuple(ask.maker.shuffled(rows, lambda row: row[1]))
            added = AddPage(visit_id=entry.visit_id, rows=in_order, **page)
            value, unit, _ = entry.printed
            reference = {"conflict": [value, other], "unit": unit, "guess": value}
            yield Pair("conflict", ask.result(entry)._replace(reference=reference), twin, [added])
            return


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    options, wording = maker.options, maker.wording_file
    ask = Questions(record, maker, options.settings.reports_shown)
    sources = [
        hidden(ask),
        conflict(ask, wording["repeat_page"]),
        *(_NATURAL_GAPS[name](ask) for name in maker.shuffled(_NATURAL_GAPS, str)),
    ]
    for cause, *twins, edits in islice(round_robin(sources), options.settings.per_task // 2):
        fields = [entry.fact.field_id for question in twins for entry in question.about]
        pair_id = digest(record.patient_id, cause, fields)[:16]
        for kind, about, shown, reference, blanks in twins:
            reference = reference | {"asks": kind}
            item = maker.item(kind, about, shown, reference, pair_id, edits, cause, **blanks)
            shape = wording["shape"].replace("ANSWER", wording["answers"][kind])
            yield item._replace(answer_format=f"{shape}\n{item.answer_format}")
