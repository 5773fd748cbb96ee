"""Gathers from a run's results all that decides who may be ranked, and ranks the systems."""

from collections import defaultdict
from typing import Any, NamedTuple

from lumesage.core import paths
from lumesage.core.messages import read_messages
from lumesage.core.records.calls import FINAL, Reply, Usage
from lumesage.core.records.scores import Difference
from lumesage.core.settings.study import Study, workspace
from lumesage.core.tables import read_table, stream_table
from lumesage.protocol.locks import HIDDEN, Deviation, Lock, hidden_uses, read_locks
from lumesage.protocol.ranking import RankingConditions, standings


class Ranking(NamedTuple):
    conditions: RankingConditions
    # One for each system and track, as `standings` gives them.
    rows: list[dict[str, Any]]


def served_versions() -> dict[str, list[str]]:
    served = defaultdict(set)
    for row in stream_table(paths.USAGE, Usage) if paths.USAGE.is_file() else ():
        served[row.system].update(row.served_models)
    return {name: sorted(versions) for name, versions in served.items()}


def _early_and_undated(lock: Lock, models: dict[str, str]) -> tuple[set[str], set[str]]:
    """The models with a reply from before the lock, and those with an undated reply.

    Scenarios are the same on every split, and so are not counted.
    """
    early, undated = set[str](), set[str]()
    for reply in stream_table(paths.REPLIES, Reply):
        is_of_patient = not reply.patient_id.startswith("scenario-")
        if reply.system in models and reply.status in FINAL and is_of_patient:
            if not reply.started_at:
                undated.add(reply.system)
            elif lock.came_after(reply.started_at):
                early.add(reply.system)
    return early, undated


def rank_systems(study: Study, deviations: list[Deviation]) -> Ranking:
    metrics, review = (read_messages(p) for p in (paths.HEADLINE, paths.REVIEW_FINDINGS))
    locks, uses, served = read_locks(workspace()), hidden_uses(workspace()), served_versions()
    conditions = RankingConditions(
        study.protocol,
        bool(locks),
        deviations,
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
        conditions = conditions._replace(
            seen_early=early, undated=undated, is_locked_after_hidden_use=is_late
        )
    systems = {n: t for n, t in metrics["systems"].items() if not study.system[n].is_control}
    rows = standings(systems, conditions, read_table(paths.DIFFERENCES, Difference))
    return Ranking(conditions, rows)
