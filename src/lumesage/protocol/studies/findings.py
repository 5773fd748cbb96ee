"""The scored replies that every study is given, the helpers that it uses, and what it returns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from lumesage.core.messages import Message
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item, question_of
from lumesage.scoring.checks import Findings
from lumesage.stats.paired import holm_adjusted, paired_difference
from lumesage.tasks.check_types import Answer
from lumesage.tasks.registry import TASKS


class StudyReply(NamedTuple):
    """A reply with its item and its score. `arm` is empty for the benchmark's own prompt."""

    reply: Reply
    item: Item
    arm: str
    found: Findings
    answer: Answer | None

    @property
    def right_answer(self) -> Answer:
        samples = TASKS[self.item.task].sample_answers(self.found.reference, self.item.language)
        return next(samples).answer


# Scores one reply. None leaves the reply out.
Measure = Callable[[StudyReply], float | None]


def passes(metric: str) -> Measure:
    """A measure that is 1 if the reply passed the metric, and 0 if it failed or gave no answer."""
    return lambda m: float(bool(m.found.metrics[metric])) if metric in m.found.metrics else None


correct = passes("correct")


class ItemKey(NamedTuple):
    """What replies are paired by. An item shares its `question` with its other versions."""

    patient_id: str
    question: str
    version: str


Values = dict[ItemKey, float]


def key_of(item: Item) -> ItemKey:
    return ItemKey(item.patient_id, question_of(item.base_id or item.item_id), item.item_id)


def key_in_any_language(item: Item) -> ItemKey:
    return key_of(item)._replace(version=question_of(item.item_id))


def by_item(
    rows: Iterable[StudyReply], measure: Measure, key: Callable[[Item], ItemKey] = key_of
) -> Values:
    """The measure of each item, with repeats averaged."""
    values = defaultdict(list)
    for row in rows:
        if (value := measure(row)) is not None:
            values[key(row.item)].append(value)
    return {case: fmean(own) for case, own in values.items()}


def patient_mean(values: Values) -> float | None:
    patients = defaultdict(list)
    for case, value in values.items():
        patients[case.patient_id].append(value)
    return fmean(map(fmean, patients.values())) if patients else None


def percent(rows: Iterable[StudyReply], measure: Measure) -> float | None:
    """The mean of the patients' means of the measure, in percent."""
    mean = patient_mean(by_item(rows, measure))
    return None if mean is None else round(100 * mean, 3)


def grouped(
    rows: Iterable[StudyReply], key: Callable[[StudyReply], Any]
) -> dict[Any, list[StudyReply]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def contrast(system: str, label: Message, first: Values, second: Values) -> list[dict[str, Any]]:
    """The paired difference `first` minus `second`, in percentage points, as a list of one row.

    The list is empty if the two sides share no item.
    """
    if not (shared := [case for case in first if case in second]):
        return []
    found = paired_difference(
        [first[case] for case in shared],
        [second[case] for case in shared],
        [case.patient_id for case in shared],
        questions=[case.question for case in shared],
    )
    limits = {"estimate": found.estimate, "low": found.low, "high": found.high}
    points = {name: None if x is None else round(100 * x, 3) for name, x in limits.items()}
    sizes = {"patients": found.patients, "items": found.items, "reason": found.reason}
    return [{"system": system, "label": label} | points | {"p_value": found.p_value} | sizes]


def in_percent(measure: Message) -> Message:
    """A column's title."""
    return Message("{measure}, %", measure=measure)


def percent_axis(measure: Message) -> Message:
    return Message("{measure} (%)", measure=measure)


def difference_of(first: str, second: str) -> Message:
    """A contrast's label."""
    return Message("{first} less {second}", first=first, second=second)


class StudyTable(NamedTuple):
    """A table of findings. A cell is a number, a message, a code or a system's name.

    Any other text is private.
    """

    title: Message
    header: Sequence[str]
    rows: list[list[Any]]
    # Only a table of aggregates may be published.
    is_aggregate: bool = False


class StudyChart(NamedTuple):
    """A chart, with its points by panel title and then series. An x is a number or category."""

    x_label: str
    y_label: str
    panels: dict[str, dict[str, list[tuple[Any, float | None]]]]
    is_joined: bool = False


class StudyResult(NamedTuple):
    contrasts: list[dict[str, Any]]
    tables: list[StudyTable]
    chart: StudyChart
    notes: list[Message]
    # Shown in the private edition only.
    private_notes: tuple[Message, ...] = ()

    def as_json(self) -> dict[str, Any]:
        """The findings as stored, with Holm's adjustment over all of the study's contrasts."""
        adjusted = holm_adjusted([row["p_value"] for row in self.contrasts])
        return {
            "contrasts": [c | {"p_holm": p} for c, p in zip(self.contrasts, adjusted, strict=True)],
            "tables": [table._asdict() for table in self.tables],
            "chart": self.chart._asdict(),
            "notes": self.notes,
            "private_notes": self.private_notes,
        }
