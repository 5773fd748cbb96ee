"""Finds every way in which a study departs from its lock.

Settings, items and prompts are compared by value, and the code by what it does: on fixed probes
and, if the source has changed at all, by running the locked code on this study's own replies.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.files import digest
from lumesage.core.settings.study import Study, workspace
from lumesage.core.store import Store
from lumesage.pipeline.jobs.outcomes import built_in_replies, judge_prompts_and_ranks
from lumesage.pipeline.release_locks import completed_record
from lumesage.pipeline.scratch_runs import Replay, questions_made_by, replayed
from lumesage.protocol.lock_record import (
    LIBRARIES,
    current_record,
    deviations,
    goes_on_to_hidden,
    settings_at_default,
)
from lumesage.protocol.locked_code import Files, read_copy, running_source, source_digest
from lumesage.protocol.locks import SOURCE, Deviation, Lock


def _questions(record: Mapping[str, Any]) -> dict[str, Any]:
    kinds = "questions.items", "questions.prompts"
    return {key: value for key, value in record.items() if key.startswith(kinds)}


def _differing_questions(
    code: Files, evaluate: list[str], expected: Mapping[str, Any], now: Mapping[str, Any]
) -> list[Deviation]:
    """The items and prompts that `code` makes on the split `evaluate` other than `expected`."""
    # This reads pages, so the answer is kept for as long as nothing that it rests on changes.
    store = Store(workspace() / paths.STATE / "lock-checks")
    inputs = {key: value for key, value in now.items() if not key.startswith("system.")}
    key = digest(source_digest(code), evaluate, inputs)
    if (made := store.get(key)) is None:
        if (made := questions_made_by(code, evaluate, now)) is None:
            return [Deviation.not_checked("questions")]
        store.put(key, made)
    wanted = _questions(expected)
    return [Deviation.changed(k) for k in sorted({*made, *wanted}) if made.get(k) != wanted.get(k)]


def _differing_results(study: Study, code: Files, is_up_to_date: bool) -> list[Deviation]:
    def against(now: Replay) -> list[Deviation]:
        with replayed(code) as locked:
            return now.deviations_from(locked) if locked else [Deviation.not_checked("results")]

    if is_up_to_date:
        outcomes = judge_prompts_and_ranks(study) | {"replies": built_in_replies(study)}
        return against(Replay(Path(), outcomes))
    if not paths.SCORES.is_file():
        return []
    # The stored replies may be to other items than today's. They are then left to the next run.
    with replayed(running_source()) as now:
        return against(now) if now else []


def check_lock(
    study: Study, lock: Lock, served: Mapping[str, list[str]], is_up_to_date: bool
) -> list[Deviation]:
    """Finds the study's deviations from `lock`. The items and prompts must have been made.

    `served` are the versions that each model has answered as. `is_up_to_date` is true if the
    running code has just made the scores.
    """
    locked, found = completed_record(lock, study) if lock.is_from_release else (lock.record, [])
    now = current_record(study, served, locked)
    found = [*deviations(locked, now, settings_at_default(study)), *found]
    is_hidden = goes_on_to_hidden(locked, now)
    if is_hidden and (lock.is_from_release or locked[LIBRARIES] != now[LIBRARIES]):
        # The locked code or its libraries are gone, so today's must make the locked items again.
        found += _differing_questions(running_source(), locked["split.evaluate"], locked, now)
    if locked[SOURCE] == now[SOURCE]:
        return found
    if not (code := read_copy(workspace(), locked[SOURCE])):
        return [*found, Deviation.not_checked("results")]
    if is_hidden and not lock.is_from_release:
        found += _differing_questions(code, now["split.evaluate"], now, now)
    found += _differing_results(study, code, is_up_to_date)
    return list({deviation.what: deviation for deviation in found}.values())
