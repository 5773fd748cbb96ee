"""`lumesage lock`: locks the protocol, amends the lock, or lists the deviations from it."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.calls import Call, Speaker
from lumesage.core.settings.study import Study, load_current_study
from lumesage.core.tables import stream_table
from lumesage.pipeline.jobs.ranks import served_versions
from lumesage.pipeline.lock_check import check_lock
from lumesage.protocol.lock_record import current_record
from lumesage.protocol.locked_code import keep_copy, running_source
from lumesage.protocol.locks import read_locks, write_lock
from lumesage.reporting.terminal import aligned


def _last_called(speaker: Speaker, files: list[Path]) -> dict[str, Any]:
    """The identity of the model that `speaker`'s calls in `files` went to. Empty if none."""
    calls = (call for path in files if path.is_file() for call in stream_table(path, Call))
    first = next((call for call in calls if call.speaker == speaker), None)
    called: dict[str, Any] = json.loads(first.request)["system"] if first else {}
    return called


def _versions_so_far(study: Study) -> dict[str, list[str]]:
    """The versions served in the last run, for each system that still has that run's model."""
    called = {name: _last_called("system", [paths.calls(name)]) for name in study.models}
    if judge := study.judge.system:
        called.setdefault(judge, _last_called("judge", [paths.JUDGE_CALLS]))
    if (user := study.simulated_user.system) and user not in called:
        called[user] = _last_called("user", list(map(paths.calls, study.models)))
    served = served_versions()
    return {
        name: served[name]
        for name, identity in called.items()
        if name in served and study.system[name].is_same_model(name, identity)
    }


def lock_study(root: Path, amend: str | None, check: bool) -> int:
    """Writes a new lock or, with `check`, only lists the deviations. Returns the exit status."""
    os.chdir(root)
    study, locks = load_current_study(), read_locks(root)
    if not locks and (check or amend is not None):
        raise UserError("The protocol is not locked yet. Run `lumesage lock`.")
    if locks and not check and not (amend or "").strip():
        raise UserError(
            f"The protocol was locked on {locks[-1].locked_at[:10]}. See what has changed with "
            '`lumesage lock --check`, or lock it anew with `lumesage lock --amend "WHY"`.'
        )
    # The items and prompts are part of the lock. Making them asks no system.
    command = [sys.executable, "-m", "snakemake", str(paths.LEAKAGE_CHECK)]
    made = subprocess.run(command, check=False, stdout=sys.stderr)
    if made.returncode:
        return made.returncode
    served = _versions_so_far(study)
    changed = check_lock(study, locks[-1], served, is_up_to_date=False) if locks else []
    if changed:
        rows = ([row.what, str(row.locked)[:40], str(row.now)[:40]] for row in changed)
        print(*aligned(["Changed", "Locked", "Now"], rows), sep="\n")
    if check:
        print(f"Deviations from lock {locks[-1].number}: {len(changed)}.")
        return int(bool(changed))
    record = current_record(study, served, locked={})
    keep_copy(root, running_source())
    path = write_lock(root, record, amend or "")
    print(f"Locked in {path.relative_to(root)}. Commit all of {paths.PROTOCOL}/ before you run.")
    print(f"Primary: {', '.join(study.protocol.primary)}. Systems: {study.system_summary}.")
    if study.protocol.safety_gate is None:
        print("protocol.safety_gate is not set, so no system can be ranked under this lock.")
    return 0
