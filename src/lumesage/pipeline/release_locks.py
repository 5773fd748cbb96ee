"""Checks a lock of release 0.1.0, which holds only fingerprints of that release's modules.

Two things stand in for them: what the release did on today's probes, and the results that it left
in the study. The first run after the upgrade scores those again before it replaces them, and keeps
the outcome beside the lock. From then on, the code of that run stands for the locked code.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.settings.study import Study, workspace
from lumesage.pipeline.jobs.outcomes import built_in_replies, sent_judge_prompts
from lumesage.pipeline.scratch_runs import Replay, replayed
from lumesage.protocol.lock_record import code_record, settings_at_default
from lumesage.protocol.locked_code import keep_copy, running_source
from lumesage.protocol.locks import Deviation, Lock, read_protocol_file

_FINGERPRINT = re.compile(r"code\..+|(made_by|system\.[^.]+)\.code")
# The probes that stand in for each of the release's fingerprints. None covers `code.study`.
_PROBED_BY = {
    "code.scoring and the judge's prompt": r"probes\.(scoring .+|judge|simulated user)",
    "code.statistics": r"probes\.(statistics|agreement)",
    "code.steps from replies to ranks": r"probes\.ranks",
}
# The release left a null out of its lock. For these settings, that is not the default.
_NULL_IF_ABSENT = re.compile(r"items\.translated|system\.[^.]+\.temperature")


def _results_of_release(study: Study, lock: Lock) -> Replay | None:
    """The study's results, if the release made them under this lock with the locked code."""
    # Every later version writes the cases before any score.
    if paths.CASE_TABLES["visits"].exists() or not paths.STANDING.is_file():
        return None
    standing = json.loads(paths.STANDING.read_bytes())
    changed = [row["what"] for row in standing["deviations"]]
    seals = [row["seal"] for row in standing["locks"]]
    if seals[-1:] != [lock.seal] or any(map(_FINGERPRINT.fullmatch, changed)):
        return None
    outcomes: dict[str, Any] = {"replies": built_in_replies(study)}
    if study.judged and paths.JUDGE_CALLS.is_file():
        outcomes["judge's prompts"] = sent_judge_prompts()
    if not changed:
        outcomes["ranks"] = {f"{r['system']} {r['track']}": r["rank"] for r in standing["systems"]}
    return Replay(Path(), outcomes)


def _differing_results(study: Study, lock: Lock) -> list[Deviation] | None:
    """The results of release 0.1.0 that come out differently when today's code scores them.

    None if the release left no results that today's code can score again.
    """
    if not (released := _results_of_release(study, lock)):
        return None
    print(f"Scoring again the results that were made under lock {lock.number}.", flush=True)
    with replayed(running_source()) as now:
        return now.deviations_from(released) if now else None


def _fingerprints(lock: Lock) -> Iterator[tuple[str, str | None, str | None]]:
    """Each fingerprint's key, the probes that stand in for it, and its system, if it has one."""
    for key in filter(_FINGERPRINT.fullmatch, lock.record):
        if key.startswith("system."):
            system = key.split(".")[1]
            yield key, rf"system\.{system}\.probes", system
        elif key != "made_by.code":  # the items are made again instead
            yield key, _PROBED_BY.get(key), None


def _check_upgrade(study: Study, lock: Lock) -> dict[str, Any]:
    from lumesage.protocol.probes import RELEASE_BEHAVIOUR, probe_digests  # slow to import

    release, now = json.loads(RELEASE_BEHAVIOUR.read_bytes()), code_record(study, locked={})
    as_released = probe_digests(study, release["probes"].get)
    in_results = _differing_results(study, lock)
    found = list(in_results or ())
    for key, probes, system in _fingerprints(lock):
        # The fingerprint differs from the release's if the study had other content or libraries.
        if probes and lock.record[key] in release["fingerprints"]:
            found += [
                Deviation(name, then, now[name], system)
                for name, then in as_released.items()
                if re.fullmatch(probes, name) and then != now[name]
            ]
        elif in_results is None:
            found.append(Deviation.not_checked(key, system))
    return {
        "format": 1,
        "results_compared": in_results is not None,
        "deviations": [deviation._asdict() for deviation in found],
        "record": now | release["columns"],
    }


def note_upgrade(lock: Lock, study: Study) -> dict[str, Any]:
    """Checks a lock of 0.1.0 against today's code, once, and returns the stored findings.

    The first call must come before a run replaces any result.
    """
    path = workspace() / paths.PROTOCOL / f"upgrade-{lock.seal}.json"
    if not path.is_file():
        keep_copy(workspace(), running_source())
        write_json(path, _check_upgrade(study, lock))
        print(f"Noted the upgrade in {paths.PROTOCOL}/. Commit it with the lock.", flush=True)
    return read_protocol_file(path)


def completed_record(lock: Lock, study: Study) -> tuple[dict[str, Any], list[Deviation]]:
    """The record as a lock of today would have it, and what differed or could not be checked."""
    upgrade = note_upgrade(lock, study)
    record: dict[str, Any] = dict.fromkeys(
        filter(_NULL_IF_ABSENT.fullmatch, settings_at_default(study))
    )
    record |= {key: own for key, own in lock.record.items() if not _FINGERPRINT.fullmatch(key)}
    # A system that was added since the lock must not pass for a locked one.
    systems = {key.split(".")[1] for key in lock.record if key.startswith("system.")}
    record = {
        key: own
        for key, own in (record | upgrade["record"]).items()
        if not key.startswith("system.") or key.split(".")[1] in systems
    }
    return record, [Deviation(**row) for row in upgrade["deviations"]]
