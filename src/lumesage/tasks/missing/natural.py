"""Pairs whose gap is already in the reports, or in the choice of reports."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from lumesage.facts.spelling import squeeze
from lumesage.tasks.chart import Checkup, Entry
from lumesage.tasks.missing.questions import Pair, Questions, side_of
from lumesage.tasks.retyping import is_unflagged, polarity, quotes


def _absences(ask: Questions, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Checkup]]:
    """Each result with a visit beside its own, at which the test was surely not done."""
    beside: dict[str, list[Checkup]] = {visit_id: [] for visit_id in ask.chart.checkups}
    for earlier, later in pairwise(ask.chart.checkups.values()):
        beside[earlier.visit_id].append(later)
        beside[later.visit_id].append(earlier)
    for entry in entries:
        for other in beside[entry.visit_id]:
            if ask.chart.is_absent(entry, other):
                yield entry, other


def not_measured(ask: Questions) -> Iterator[Pair]:
    for entry, other in _absences(ask, ask.numbers):
        if not (twin := ask.take(ask.of_steps(ask.difference, ask.steps))):
            return
        yield Pair("not_measured", ask.difference([entry], other).lacking("result"), twin)


def normal_before(ask: Questions) -> Iterator[Pair]:
    """A result that was within its range says nothing of the next visit."""
    steps = [step for step in ask.steps if side_of(step[0]) == "within" and side_of(step[1])]
    for entry, other in _absences(ask, (e for e in ask.numbers if side_of(e) == "within")):
        if other.day > entry.day:
            if not (twin := ask.take(ask.of_steps(ask.still_in_range, steps), "within")):
                return
            yield Pair("normal_before", ask.still_in_range([entry], other).lacking("result"), twin)


def not_mentioned(ask: Questions) -> Iterator[Pair]:
    """A test that a report does not list is not negative."""
    signs = [entry for entry in ask.entries if polarity(entry.printed.value)]
    asked = set()
    for entry, other in _absences(ask, signs):
        if (key := (ask.chart.label(entry.fact), other.visit_id)) in asked:
            continue
        asked.add(key)
        if not (twin := ask.take(map(ask.presence, signs), "negative")):
            return
        shown = ask.shown(entry.visit_id, other.visit_id)
        question = ask.presence(entry)._replace(shown=shown, blanks={"date": other.day})
        yield Pair("not_mentioned", question.lacking("result"), twin)


def report_withheld(ask: Questions) -> Iterator[Pair]:
    """The same question twice, with a needed report or a needless one left out."""
    for step in ask.steps if len(ask.chart.checkups) > 2 else ():
        needed = [entry.visit_id for entry in step]
        (spare,) = set(ask.chart.around(needed, 3)) - set(needed)
        if not quotes(ask.chart.checkups[spare], step[1]) and (
            twin := ask.take(ask.of_steps(ask.difference, [step]))
        ):
            withheld = twin.lacking("result")._replace(shown=[needed[0], spare])
            yield Pair("report_withheld", withheld, twin._replace(shown=needed))


def no_range(ask: Questions) -> Iterator[Pair]:
    """The report prints neither a range for the result nor a verdict on it."""
    judged = list(filter(side_of, ask.numbers))
    for entry in ask.numbers:
        is_named = squeeze(entry.fact.raw_name or "") in ask.chart.checkups[entry.visit_id].summary
        if entry.printed.range is None and is_unflagged(entry) and not is_named:
            if not (twin := ask.take(map(ask.range_check, judged), "within")):
                return
            yield Pair("no_range", ask.range_check(entry).lacking("range"), twin)


CAUSES = (no_range, not_measured, report_withheld, normal_before, not_mentioned)
