"""Holds the run against its lock, says who may be ranked, and writes metrics.json."""

import json
import re
from collections import defaultdict
from typing import Any

from lumesage.protocol.locks import Lock, hidden_uses, read_locks
from lumesage.protocol.ranking import Grounds, own_reasons, rank, shared_reasons
from lumesage.protocol.record import current_record, deviations
from lumesage.records import layout
from lumesage.records.calls import Reply, Usage
from lumesage.records.files import write_json
from lumesage.records.inference import Difference
from lumesage.records.tables import read_table, stream_table
from lumesage.settings.study import Study, workspace
from lumesage.settings.systems import Control
from lumesage.steps.running import run


def served_versions() -> dict[str, list[str]]:
    served = defaultdict(set)
    for row in stream_table(layout.USAGE, Usage) if layout.USAGE.is_file() else ():
        served[row.system].update(row.served_models)
    return {name: sorted(versions) for name, versions in served.items()}


def _seen_early(lock: Lock, models: dict[str, str]) -> set[str]:
    """Scenarios are the same on every split, and so are not counted."""
    return {
        reply.system
        for reply in stream_table(layout.REPLIES, Reply)
        if reply.system in models and not reply.patient_id.startswith("scenario-")
        if (moment := reply.started_at) and re.match(r"\d{4}-", moment)
        if moment < lock.locked_at[: len(moment)]
    }


def _caveats(study: Study, review: dict[str, Any]) -> list[str]:
    caveats = ["The data is synthetic."] * (study.access == "synthetic") + review["reasons"]
    judge = study.endpoints.get(study.judge.system or "")
    if judge and judge.model in map(study.models.get, study.judged):
        caveats.append(f"The judge, {judge.model}, grades its own replies.")
    return list(caveats)


def main(study: Study) -> None:
    metrics, review = (
        json.loads(p.read_bytes()) for p in (layout.HEADLINE, layout.REVIEW_FINDINGS)
    )
    locks, served = read_locks(workspace()), served_versions()
    grounds = Grounds(
        study.protocol,
        bool(locks),
        deviations(locks[-1].record, current_record(study, served)) if locks else [],
        metrics["patients"],
        review,
        study.judged,
        _seen_early(locks[-1], study.models) if locks else (),
        {name for name, versions in served.items() if len(versions) > 1},
    )
    shared, differences = list(shared_reasons(grounds)), read_table(layout.DIFFERENCES, Difference)
    standings: list[dict[str, Any]] = [
        {"system": name, "track": track, "reasons": list(own_reasons(name, figures, grounds))}
        for name, tracks in metrics["systems"].items()
        for track, figures in tracks.items()
        if not isinstance(study.system[name], Control)
    ]
    fit = [(row["system"], row["track"]) for row in standings if not shared and not row["reasons"]]
    for row in standings:
        system, track = case = row["system"], row["track"]
        rivals, endpoint = [name for name, own in fit if own == track], study.protocol.primary[0]
        row["status"] = "ranked" if case in fit else "exploratory"
        row["rank"] = rank(system, track, rivals, endpoint, differences) if case in fit else None
        row["post_hoc"] = system in grounds.seen_early or any(
            deviation.system in (None, system) for deviation in grounds.deviations
        )
        metrics["systems"][system][track] |= {k: row[k] for k in ("status", "rank", "post_hoc")}
    if study.judged:
        is_validated = not review["grading"]["judge_shortfalls"]
        metrics.setdefault("judge", {})["status"] = "validated" if is_validated else "exploratory"
    own = [] if shared or fit else ["No system meets the conditions for a rank."]
    status = {
        "status": "ranked" if fit else "exploratory",
        "reasons": list(dict.fromkeys([*shared, *own, *_caveats(study, review)])),
        "lock": locks[-1].seal if locks else None,
        "deviations": len(grounds.deviations),
    }
    write_json(
        layout.METRICS,
        {"format": 1} | status | {k: v for k, v in metrics.items() if k not in status},
    )
    listed = [{"seal": lock.seal} | lock._asdict() for lock in locks]
    write_json(
        layout.STANDING,
        {
            "format": 1,
            "locks": listed,
            "deviations": [deviation._asdict() for deviation in grounds.deviations],
            "hidden_uses": hidden_uses(workspace()),
            "reasons": shared,
            "systems": standings,
        },
    )


if __name__ == "__main__":
    run(main)
