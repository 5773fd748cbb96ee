"""How much of experts' time a study needs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Any

from lumesage.records.labels import Label
from lumesage.scoring.consensus import Panel

GRADERS = 2
# Guesses, which stand until enough has been timed.
_ASSUMED_SECONDS = {"grade": 30, "adjudicate": 60, "fact": 15, "concept": 45, "signoff": 180}
_ASSUMED_DISPUTES = 0.15
_ENOUGH_TO_GO_BY = 20
# Beyond this, the reviewer was away.
_LONGEST_SECONDS = 600


def _work(label: Label) -> str:
    return "adjudicate" if label.role == "adjudicator" else label.kind


def expert_hours(
    counts: Mapping[str, int], panels: Iterable[Panel], labels: Iterable[Label]
) -> dict[str, Any]:
    """`counts` are of cases to `grade`, and of each other kind. A simulated label times nothing."""
    timed = [label for label in labels if label.seconds is not None and not label.simulated]
    disputed = Counter(
        panel.is_disputed
        for panel in panels
        if len(panel.grades) >= GRADERS and not panel.grades[0].simulated
    )
    is_measured = disputed.total() >= _ENOUGH_TO_GO_BY
    rate = disputed[True] / disputed.total() if is_measured else _ASSUMED_DISPUTES
    cases = counts["grade"]
    due = {**counts, "grade": GRADERS * cases, "adjudicate": round(rate * cases)}
    rows: dict[str, dict[str, Any]] = {}
    for work, assumed in _ASSUMED_SECONDS.items():
        times = [min(x.seconds or 0, _LONGEST_SECONDS) for x in timed if _work(x) == work]
        seconds = fmean(times) if len(times) >= _ENOUGH_TO_GO_BY else assumed
        rows[work] = {
            "labels": due[work],
            "seconds": round(seconds, 1),
            "measured": len(times) >= _ENOUGH_TO_GO_BY,
            "hours": round(due[work] * seconds / 3600, 2),
        }
    total = round(sum(row["hours"] for row in rows.values()), 2)
    return {"dispute_rate": round(rate, 4), "dispute_rate_measured": is_measured} | {
        "work": rows,
        "total": total,
    }
