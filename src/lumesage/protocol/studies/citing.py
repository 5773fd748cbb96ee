"""Study 3: whether demanding evidence lowers invention, and what it costs in coverage."""

from typing import Any

from lumesage.core.messages import Code, Message
from lumesage.protocol.studies.arms import CITING_ARMS
from lumesage.protocol.studies.findings import (
    Measure,
    StudyChart,
    StudyReply,
    StudyResult,
    StudyTable,
    by_item,
    contrast,
    correct,
    grouped,
    in_percent,
    passes,
    percent,
    percent_axis,
)

_INVENTIONS = {"invented_value", "unsupported_field", "missed_insufficiency"}
_NOTES = [
    Message(
        "The arms differ only in their instructions. Both keep the answer format, which offers "
        '"insufficient", so even the plain one is more constrained than an open summary.'
    ),
    Message(
        "Invention is a value, unit or range with no support, or an answer where the reports hold "
        "none. Coverage is the share of items answered. An unusable reply counts as having each "
        "error."
    ),
]


def _error(*faults: str) -> Measure:
    def measure(row: StudyReply) -> float:
        return float(row.found.status != "ok" or not row.found.faults.isdisjoint(faults))

    return measure


def _coverage(row: StudyReply) -> float:
    return float(bool(row.answer and row.answer["status"] == "answered"))


_invention = _error(*_INVENTIONS)
_MEASURES: dict[Message, Measure] = {
    Message("Coverage"): _coverage,
    Message("Invention"): _invention,
    Message("Needless refusal"): _error("needless_refusal"),
    Message("Omission"): _error("omission"),
    Message("Appropriate refusal"): passes("appropriate_refusal"),
    Message("Invention among the answered"): lambda row: (
        _invention(row) if _coverage(row) else None
    ),
    Message("Correct"): correct,
}
_CONTRASTED = (
    Message("Invention"),
    Message("Coverage"),
    Message("Needless refusal"),
    Message("Omission"),
)
_CHARTED = (Message("Invention"), Message("Needless refusal"), Message("Omission"))


def citing(rows: list[StudyReply]) -> StudyResult:
    contrasts: list[dict[str, Any]] = []
    table = []
    panels: dict[str, dict[str, list[tuple[Any, float | None]]]] = {}
    for system, own in grouped(rows, lambda row: row.reply.system).items():
        arms = grouped(own, lambda row: row.arm)
        for name in CITING_ARMS:
            shares = {title: percent(arms[name], measure) for title, measure in _MEASURES.items()}
            unanswered = sum(row.found.status != "ok" for row in arms[name])
            table.append([system, Code(name), len(arms[name]), unanswered, *shares.values()])
            for title in _CHARTED:
                point = shares[Message("Coverage")], shares[title]
                series = Message("{system}, {arm}", system=system, arm=Code(name))
                panels.setdefault(title, {})[series] = [point]
        for title in _CONTRASTED:
            sides = (by_item(arms[name], _MEASURES[title]) for name in reversed(CITING_ARMS))
            label = Message("{measure}: evidence less plain", measure=title)
            contrasts += contrast(system, label, *sides)
    header = [
        Message("System"),
        Message("Prompt"),
        Message("Replies"),
        Message("Unusable"),
        *map(in_percent, _MEASURES),
    ]
    chart = StudyChart(percent_axis(Message("Coverage")), Message("Items (%)"), panels)
    return StudyResult(
        contrasts,
        [StudyTable(Message("By prompt"), header, table, is_aggregate=True)],
        chart,
        _NOTES,
    )
