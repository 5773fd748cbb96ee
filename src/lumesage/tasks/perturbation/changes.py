"""The edits that perturb a question about a run of results, and the answer that each leaves."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from lumesage.facts.ranges import check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.records.edits import Edit, Redate
from lumesage.tasks import retyping
from lumesage.tasks.chart import Chart, Entry, analyte_of
from lumesage.tasks.marking import Reference
from lumesage.tasks.retyping import amount

# One test's results in each report shown, oldest first.
Run = list[Entry]


class Change(NamedTuple):
    edits: Sequence[Edit]
    reference: Reference


def answer_to(run: Run) -> Reference:
    *earlier, last = run
    change = amount(last) - amount(earlier[-1])
    return {
        "result": last.printed.value,
        "unit": last.printed.unit,
        "standing": "up" if change > 0 else "down" if change < 0 else "same",
        "other_years": [entry.printed.value for entry in earlier],
    }


def _cites_other_years(chart: Chart, entry: Entry) -> bool:
    """As a column of previous results does, in the row's own unit and under no date."""
    series, checkup = chart.series[analyte_of(entry.fact)], chart.checkups[entry.visit_id]
    return any(retyping.quotes(checkup, other) for other in series if other.day < entry.day)


def rescaled(chart: Chart, run: Run) -> Change | None:
    """One of the last two results is printed in another unit."""
    for entry in (run[-1], run[-2]):
        if (cells := retyping.in_another_unit(entry)) and not _cites_other_years(chart, entry):
            edits = [retyping.retyped(entry, cell, text) for cell, text in cells.items()]
            return Change(edits, answer_to(run))
    return None


def flipped(chart: Chart, run: Run) -> Change | None:
    """The latest value crosses the one before it, and stays on its side of the range."""
    *_, before, last = run
    if "value" not in last.cells or retyping.is_repeated(chart, last):
        return None
    rose = amount(last) > amount(before)
    for text in retyping.other_values(chart, last, amount(before)):
        if (float(text) > amount(before)) != rose:
            answer = {"result": text, "standing": "down" if rose else "up"}
            return Change([retyping.retyped(last, "value", text)], answer_to(run) | answer)
    return None


def redated(chart: Chart, run: Run, gap: int) -> Change | None:
    """The latest report moves to at least `gap` days before the one that it followed."""
    *_, before, last = run
    if retyping.is_repeated(chart, last) or any(_cites_other_years(chart, e) for e in run[-2:]):
        return None
    # Its late results move with it, and must not come after the report that is now the latest.
    lag = chart.checkups[last.visit_id].complete_on - last.day
    day, taken = before.day - lag - timedelta(gap), {c.day for c in chart.checkups.values()}
    while day in taken:
        day -= timedelta(1)
    moved = sorted([*run[:-1], last._replace(day=day)], key=lambda entry: entry.day)
    return Change([Redate(visit_id=last.visit_id, days=(day - last.day).days)], answer_to(moved))


def negated(chart: Chart, entry: Entry) -> Change | None:
    """A positive result is printed as negative, or the reverse."""
    text, is_flagged = retyping.opposite(entry), not retyping.is_unflagged(entry)
    if (
        not text
        or "value" not in entry.cells
        or (is_flagged and not retyping.without_flag(entry))
        or retyping.is_repeated(chart, entry)
        or retyping.gives_all_clear(chart.checkups[entry.visit_id])
    ):
        return None
    flag = retyping.without_flag(entry)
    is_abnormal = check_range(parse_result(text), parse_range(entry.printed.range)) == "abnormal"
    if is_abnormal and "flag" in entry.cells:
        flag = [retyping.retyped(entry, "flag", "异常")]
    edits = [retyping.retyped(entry, "value", text), *flag]
    return Change(edits, {"polarity": retyping.polarity(text)})
