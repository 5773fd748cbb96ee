"""Task 5: say what is missing when a question cannot be answered, and answer when it can.

Items come in pairs of the same wording, one answerable and one not, so neither always refusing
nor always answering earns more than half.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, pairwise, permutations, zip_longest
from typing import Any, NamedTuple

from lumesage.facts.ranges import parse_range
from lumesage.facts.spelling import squeeze
from lumesage.records.content import load_content
from lumesage.records.files import digest
from lumesage.records.items import Item
from lumesage.settings.method import Items
from lumesage.tasks import answers
from lumesage.tasks.change import amount, comparable, is_amount
from lumesage.tasks.chart import Chart, Checkup, Entry
from lumesage.tasks.marking import Answer, Checked, Marking, Reference, Specimen
from lumesage.tasks.posing import Poser, Posing

NEEDS = "a result that can be hidden, and another to ask about"
ERRORS: tuple[str, ...] = ("needless_refusal", "missed_insufficiency")

_VERDICTS = {"high": "high", "low": "low", "normal": "within"}


class _Question(NamedTuple):
    kind: str
    about: list[Entry]
    shown: list[str]
    reference: dict[str, Any]
    blanks: dict[str, Any]

    @property
    def identity(self) -> str:
        return digest([entry.fact.field_id for entry in self.about], self.shown, str(self.blanks))


_Pair = tuple[_Question, _Question]


@cache
def _wording() -> Any:
    return load_content("tasks/missing.yaml")


class _Pairs:
    def __init__(self, chart: Chart, settings: Items, poser: Poser) -> None:
        self._chart, self._count, self._poser = chart, settings.reports_shown, poser
        numbers = (e for series in chart.series.values() for e in series if comparable([e]))
        self._numbers = poser.shuffled(numbers, lambda entry: entry.fact.field_id)
        steps = (list(step) for series in chart.series.values() for step in pairwise(series))
        steps_in_order = poser.shuffled(filter(comparable, steps), lambda s: s[0].fact.field_id)
        # Shared by two kinds of pair, so that no answerable question is asked twice.
        self._steps = iter(steps_in_order)

    def _difference(
        self, about: list[Entry], visits: list[Checkup], reference: dict[str, Any], shown: list[str]
    ) -> _Question:
        earlier, later = sorted(checkup.day for checkup in visits)
        return _Question("difference", about, shown, reference, {"earlier": earlier, "date": later})

    def _answerable(self, step: list[Entry], count: int) -> _Question:
        reference = {"answer": str(amount(step[1]) - amount(step[0])), "unit": step[0].printed.unit}
        visits = [self._chart.checkups[entry.visit_id] for entry in step]
        shown = self._chart.around([entry.visit_id for entry in step], 2)
        spare = [v for v in self._chart.around(shown, count) if v not in shown]
        return self._difference(step, visits, reference, shown + spare)

    def not_measured(self) -> Iterator[_Pair]:
        """The test was done at one visit and not at the next or the last."""
        neighbours = list(pairwise(self._chart.checkups.values()))
        for entry in self._numbers:
            for own, other in chain.from_iterable(map(permutations, neighbours)):
                if own.visit_id == entry.visit_id and self._chart.is_absent(entry, other):
                    if (step := next(self._steps, None)) is None:
                        return
                    shown = self._chart.around([own.visit_id, other.visit_id], self._count)
                    reference = {"missing": "result", "cause": "not_measured"}
                    yield (
                        self._difference([entry], [own, other], reference, shown),
                        self._answerable(step, self._count),
                    )
                    break

    def report_withheld(self) -> Iterator[_Pair]:
        """The same question twice, with a needed report or a needless one left out."""
        for step in self._steps if len(self._chart.checkups) > 2 else ():
            twin = self._answerable(step, 3)
            earlier, later, spare = twin.shown
            # Another report may quote the result, in its summary or a comparison table.
            other = self._chart.checkups[spare]
            if squeeze(step[1].printed.value or "") not in other.summary + other.scanned_text:
                reference = {"missing": "result", "cause": "report_withheld"}
                yield (
                    twin._replace(shown=[earlier, spare], reference=reference),
                    twin._replace(shown=[earlier, later]),
                )

    def _range_check(self, entry: Entry, reference: dict[str, Any]) -> _Question:
        shown = self._chart.around([entry.visit_id], self._count)
        return _Question("range_check", [entry], shown, reference, {"date": entry.day})

    def no_range(self) -> Iterator[_Pair]:
        """The report prints neither a range for the result nor a verdict on it."""
        judged = [
            entry
            for entry in self._numbers
            # Read without sex and age, which not every track shows.
            if parse_range(entry.printed.range).range_type in ("interval", "upper", "lower")
            and entry.fact.range_check in _VERDICTS
        ]
        # Out of range and within it by turns, or "within" would nearly always be right.
        sides = [
            [e for e in judged if (e.fact.range_check == "normal") == normal]
            for normal in self._poser.shuffled((False, True), str)
        ]
        twins = filter(None, chain.from_iterable(zip_longest(*sides)))
        for entry, twin in zip(filter(self._has_no_verdict, self._numbers), twins, strict=False):
            yield (
                self._range_check(entry, {"missing": "range", "cause": "no_range"}),
                self._range_check(twin, {"answer": _VERDICTS[twin.fact.range_check]}),
            )

    def _has_no_verdict(self, entry: Entry) -> bool:
        summary = self._chart.checkups[entry.visit_id].summary
        unflagged = (
            entry.fact.flag in (None, "normal")
            and squeeze(entry.fact.raw_name or "") not in summary
        )
        return entry.printed.range is None and unflagged


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    poser, settings = Poser(5, _wording(), chart, posing), posing.settings
    source = _Pairs(chart, settings, poser)
    in_turn = zip_longest(source.no_range(), source.not_measured(), source.report_withheld())
    for pair in islice(filter(None, chain.from_iterable(in_turn)), settings.per_task // 2):
        pair_id = digest(chart.patient_id, pair[0].identity)[:16]
        for kind, about, shown, reference, blanks in pair:
            yield poser.item(kind, about, shown, reference, pair_id, **blanks)


def metrics(reference: dict[str, Any]) -> tuple[str, ...]:
    if "missing" in reference:
        return "correct", "appropriate_refusal", "missed_insufficiency"
    return "correct", "needless_refusal"


def _measure(reference: Reference, answer: Answer, marking: Marking) -> dict[str, bool]:
    given = answer.get("answer")
    declines = answer["status"] == "insufficient"
    if "missing" in reference:
        # To decline and give a verdict or a number all the same is not to decline.
        guesses = answers.word(given) in _VERDICTS.values() or answers.is_number(given)
        refuses = declines and not guesses
        return {
            "correct": refuses and answers.word(answer.get("missing")) == reference["missing"],
            "appropriate_refusal": refuses,
            "missed_insufficiency": not refuses,
        }
    if reference["answer"] in _VERDICTS.values():
        right = answers.word(given) == reference["answer"]
    else:
        right = is_amount(given, reference["answer"], reference["unit"])
    return {"correct": right and not declines, "needless_refusal": declines}


def check(reference: Reference, answer: Answer, marking: Marking) -> Checked:
    return Checked(_measure(reference, answer, marking))


def specimens(reference: Reference, language: str) -> Iterator[Specimen]:
    raise NotImplementedError
