"""Study 3: whether demanding evidence lowers invention, and what it costs in coverage."""

from typing import Any

from lumesage.protocol.studies.arms import CITING_ARMS
from lumesage.protocol.studies.findings import (
    Chart,
    Marked,
    Measure,
    Result,
    Table,
    by_item,
    contrast,
    correct,
    grouped,
    merit,
    percent,
)

_INVENTIONS = {"invented_value", "unsupported_field", "missed_insufficiency"}
_NOTES = [
    "The arms differ only in their instructions. Both keep the answer format, which offers "
    '"insufficient", so even the plain one is more constrained than an open summary.',
    "Invention is a value, unit or range with no support, or an answer where the reports hold "
    "none. Coverage is the share of items answered. An unusable reply counts as having each error.",
]


def _error(*faults: str) -> Measure:
    def measure(row: Marked) -> float:
        return float(row.found.status != "ok" or not row.found.faults.isdisjoint(faults))

    return measure


def _coverage(row: Marked) -> float:
    return float(bool(row.answer and row.answer["status"] == "answered"))


_invention = _error(*_INVENTIONS)
_MEASURES: dict[str, Measure] = {
    "Coverage": _coverage,
    "Invention": _invention,
    "Needless refusal": _error("needless_refusal"),
    "Omission": _error("omission"),
    "Appropriate refusal": merit("appropriate_refusal"),
    "Invention among the answered": lambda row: _invention(row) if _coverage(row) else None,
    "Correct": correct,
}
_CONTRASTED = ("Invention", "Coverage", "Needless refusal", "Omission")


def citing(rows: list[Marked]) -> Result:
    contrasts: list[dict[str, Any]] = []
    table = []
    panels: dict[str, dict[str, list[tuple[Any, float | None]]]] = {}
    for system, own in grouped(rows, lambda row: row.reply.system).items():
        arms = grouped(own, lambda row: row.arm)
        for name in CITING_ARMS:
            shares = {title: percent(arms[name], measure) for title, measure in _MEASURES.items()}
            unanswered = sum(row.found.status != "ok" for row in arms[name])
            table.append([system, name, len(arms[name]), unanswered, *shares.values()])
            for title in ("Invention", "Needless refusal", "Omission"):
                point = shares["Coverage"], shares[title]
                panels.setdefault(title, {})[f"{system}, {name}"] = [point]
        for title in _CONTRASTED:
            sides = (by_item(arms[name], _MEASURES[title]) for name in reversed(CITING_ARMS))
            contrasts += contrast(system, f"{title}: evidence less plain", *sides)
    header = ["System", "Prompt", "Replies", "Unusable", *(f"{title}, %" for title in _MEASURES)]
    chart = Chart("Coverage (%)", "Items (%)", panels)
    return Result(contrasts, [Table("By prompt", header, table)], chart, _NOTES)
