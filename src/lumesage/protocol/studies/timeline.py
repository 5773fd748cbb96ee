"""Study 2: whether an explicit timeline helps."""

from typing import Any

from lumesage.core.messages import Code, Message
from lumesage.protocol.studies.arms import TIMELINE_ARMS
from lumesage.protocol.studies.findings import (
    StudyChart,
    StudyReply,
    StudyResult,
    StudyTable,
    by_item,
    contrast,
    correct,
    difference_of,
    grouped,
    in_percent,
    passes,
    percent,
)

_MEASURES = {
    Message("Correct"): correct,
    Message("Order in time"): passes("temporal"),
    Message("Values quoted"): passes("values"),
}
_NOTES = [
    Message(
        "The arms hold the same facts, pages, question and instructions. In page order the reports "
        "stand as they were drawn, which for some items is the order of their dates by chance."
    ),
    Message(
        "The event table repeats the date on each row, so it is longer, and it parts a result from "
        "the rows that were printed around it. Values quoted shows whether evidence was lost."
    ),
]


def timeline(rows: list[StudyReply]) -> StudyResult:
    contrasts: list[dict[str, Any]] = []
    table = []
    panels: dict[str, dict[str, list[tuple[Any, float | None]]]] = {}
    for system, own in grouped(rows, lambda row: row.reply.system).items():
        arms = grouped(own, lambda row: row.arm)
        titles = {name: Code(name.replace("_", " ")) for name in TIMELINE_ARMS}
        shares = {name: [percent(arms[name], m) for m in _MEASURES.values()] for name in titles}
        for name, title in titles.items():
            unanswered = sum(row.found.status != "ok" for row in arms[name])
            table.append([system, title, len(arms[name]), unanswered, *shares[name]])
        first, *others = titles
        for name in others:
            label = difference_of(Code(titles[name].capitalize()), titles[first])
            sides = (by_item(arms[arm], correct) for arm in (name, first))
            contrasts += contrast(system, label, *sides)
        panels[system] = {
            measure: [(title, shares[name][place]) for name, title in titles.items()]
            for place, measure in enumerate(_MEASURES)
        }
    header = [
        Message("System"),
        Message("Arm"),
        Message("Replies"),
        Message("Unanswered"),
        *map(in_percent, _MEASURES),
    ]
    return StudyResult(
        contrasts,
        [StudyTable(Message("By arm"), header, table, is_aggregate=True)],
        StudyChart("", Message("Items (%)"), panels),
        _NOTES,
    )
