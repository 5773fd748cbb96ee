"""Checks the run against its lock, ranks the systems that qualify, and writes metrics.json."""

from typing import Any

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.messages import Message, read_messages, write_messages
from lumesage.core.settings.study import Study, workspace
from lumesage.pipeline.jobs.process import run
from lumesage.pipeline.jobs.ranks import rank_systems, served_versions
from lumesage.protocol.locks import Deviation, Lock, hidden_uses, read_locks
from lumesage.protocol.ranking import shared_reasons


def _caveats(study: Study, review: dict[str, Any]) -> list[Message]:
    caveats = [Message("The data is synthetic.")] if study.access == "synthetic" else []
    caveats += review["reasons"]
    judge = study.live_systems.get(study.judge.system or "")
    if judge and judge.model_name in map(study.models.get, study.judged):
        caveats.append(
            Message("The judge, {model}, grades its own replies.", model=judge.model_name)
        )
    return caveats


def _deviations(study: Study, lock: Lock) -> list[Deviation]:
    # It imports all of the scoring and statistics, which a study with no lock does not need here.
    from lumesage.pipeline.lock_check import check_lock

    return check_lock(study, lock, served_versions(), is_up_to_date=True)


def main(study: Study) -> None:
    metrics, review = (read_messages(p) for p in (paths.HEADLINE, paths.REVIEW_FINDINGS))
    locks, uses = read_locks(workspace()), hidden_uses(workspace())
    conditions, rows = rank_systems(study, _deviations(study, locks[-1]) if locks else [])
    systems = metrics["systems"]
    for row in rows:
        systems[row["system"]][row["track"]] |= {k: row[k] for k in ("status", "rank", "post_hoc")}
    shared, fit = list(shared_reasons(conditions)), any(row["rank"] for row in rows)
    if study.judged:
        is_validated = not review["grading"]["judge_shortfalls"]
        metrics.setdefault("judge", {})["status"] = "validated" if is_validated else "exploratory"
    own = [] if shared or fit else [Message("No system meets the conditions for a rank.")]
    status = {
        "status": "ranked" if fit else "exploratory",
        "reasons": list(dict.fromkeys([*shared, *own, *_caveats(study, review)])),
        "lock": locks[-1].seal if locks else None,
        "deviations": len(conditions.deviations),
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
            "deviations": [deviation._asdict() for deviation in conditions.deviations],
            "hidden_uses": uses,
            "reasons": shared,
            # metrics.json has these in English only.
            "all_reasons": status["reasons"],
            "systems": rows,
        },
    )


if __name__ == "__main__":
    run(main)
