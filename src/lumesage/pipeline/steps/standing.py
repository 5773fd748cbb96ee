"""Holds the run against its lock, says who may be ranked, and writes metrics.json."""

from collections import defaultdict
from typing import Any

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.messages import Message, read_messages, write_messages
from lumesage.core.records.calls import FINAL, Reply, Usage
from lumesage.core.records.scores import Difference
from lumesage.core.settings.study import Study, workspace
from lumesage.core.tables import read_table, stream_table
from lumesage.pipeline.jobs.process import run
from lumesage.protocol.lock_record import current_record, deviations
from lumesage.protocol.locks import HIDDEN, Lock, hidden_uses, read_locks
from lumesage.protocol.ranking import Grounds, shared_reasons, standings


def served_versions() -> dict[str, list[str]]:
    served = defaultdict(set)
    for row in stream_table(paths.USAGE, Usage) if paths.USAGE.is_file() else ():
        served[row.system].update(row.served_models)
    return {name: sorted(versions) for name, versions in served.items()}


def _early_and_undated(lock: Lock, models: dict[str, str]) -> tuple[set[str], set[str]]:
    """Scenarios are the same on every split, and so are not counted."""
    early, undated = set[str](), set[str]()
    for reply in stream_table(paths.REPLIES, Reply):
        is_of_patient = not reply.patient_id.startswith("scenario-")
        if reply.system in models and reply.status in FINAL and is_of_patient:
            if not reply.started_at:
                undated.add(reply.system)
            elif lock.came_after(reply.started_at):
                early.add(reply.system)
    return early, undated


def _caveats(study: Study, review: dict[str, Any]) -> list[Message]:
    caveats = [Message("The data is synthetic.")] if study.access == "synthetic" else []
    caveats += review["reasons"]
    judge = study.live_systems.get(study.judge.system or "")
    if judge and judge.model_name in map(study.models.get, study.judged):
        caveats.append(
            Message("The judge, {model}, grades its own replies.", model=judge.model_name)
        )
    return caveats


def main(study: Study) -> None:
    metrics, review = (read_messages(p) for p in (paths.HEADLINE, paths.REVIEW_FINDINGS))
    locks, uses, served = read_locks(workspace()), hidden_uses(workspace()), served_versions()
    grounds = Grounds(
        study.protocol,
        bool(locks),
        deviations(locks[-1].record, current_record(study, served)) if locks else [],
        metrics["patients"],
        review,
        study.judged,
        in_several_versions={name for name, versions in served.items() if len(versions) > 1},
        roles=[role.system for role in (study.judge, study.simulated_user) if role.system],
        has_references_from_pages=bool(review["facts"].get("from_pages")) and not study.own_ocr,
    )
    if locks:
        early, undated = _early_and_undated(locks[-1], study.models)
        is_late = HIDDEN in study.split.evaluate and any(u["lock"] < locks[-1].number for u in uses)
        grounds = grounds._replace(
            seen_early=early, undated=undated, is_locked_after_hidden_use=is_late
        )
    systems = {n: t for n, t in metrics["systems"].items() if not study.system[n].is_control}
    rows = standings(systems, grounds, read_table(paths.DIFFERENCES, Difference))
    for row in rows:
        systems[row["system"]][row["track"]] |= {k: row[k] for k in ("status", "rank", "post_hoc")}
    shared, fit = list(shared_reasons(grounds)), any(row["rank"] for row in rows)
    if study.judged:
        is_validated = not review["grading"]["judge_shortfalls"]
        metrics.setdefault("judge", {})["status"] = "validated" if is_validated else "exploratory"
    own = [] if shared or fit else [Message("No system meets the conditions for a rank.")]
    status = {
        "status": "ranked" if fit else "exploratory",
        "reasons": list(dict.fromkeys([*shared, *own, *_caveats(study, review)])),
        "lock": locks[-1].seal if locks else None,
        "deviations": len(grounds.deviations),
    }
    write_json(
        paths.METRICS,
        {"format": 1} | status | {k: v for k, v in metrics.items() if k not in status},
    )
    listed = [{"seal": lock.seal} | lock._asdict() for lock in locks]
    write_messages(
        paths.STANDING,
        {
            "format": 1,
            "locks": listed,
            "deviations": [deviation._asdict() for deviation in grounds.deviations],
            "hidden_uses": uses,
            "reasons": shared,
            # metrics.json has these in English only.
            "all_reasons": status["reasons"],
            "systems": rows,
        },
    )


if __name__ == "__main__":
    run(main)
