"""`lumesage retry`: sends the failed calls again, and no others."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lumesage.core import paths
from lumesage.core.records.calls import FINAL, UNSENT, Call
from lumesage.core.settings.study import Study, load_study, workspace
from lumesage.core.tables import stream_table
from lumesage.systems.call_store import CallStore, address_called


def _files_of_calls(study: Study) -> list[Path]:
    """The files of calls of the systems, judge and rubric set that are selected now.

    A system that is no longer selected keeps its file until the next run, but has no job.
    """
    files = [*map(paths.calls, study.tested)]
    if study.judged:
        files.append(paths.JUDGE_CALLS)
    if study.rubric_set.file:
        files.append(paths.RUBRIC_SET_CALLS)
    return files


def _failed_calls(files: list[Path]) -> Iterator[tuple[Path, Call]]:
    for path in filter(Path.is_file, files):
        for call in stream_table(path, Call):
            has_failed = call.decoded().status not in FINAL | UNSENT
            # A closed product's failures came in a file, and cannot be sent anywhere.
            if has_failed and address_called(json.loads(call.request)):
                yield path, call


def retry_failures(root: Path, cores: int | None) -> int:
    """Runs Snakemake to send the failed calls again. Returns its exit status."""
    os.chdir(root)
    store = CallStore(workspace() / paths.STATE)
    statuses: dict[str, str] = {}
    stale = set()
    files = _files_of_calls(load_study())
    for path, call in _failed_calls(files):
        store.reopen(call)
        statuses[call.key] = call.decoded().status
        stale.add(str(path))
    # A job that stopped for its failures has left no file, and is due without being forced.
    if not stale and all(map(Path.is_file, files)):
        print(f"{paths.CALLS} holds no call to try again.")
        return 0
    command = [sys.executable, "-m", "snakemake", *(["--cores", str(cores)] if cores else [])]
    if stale:
        counts = Counter(statuses.values()).most_common()
        print("Trying again:", ", ".join(f"{n} {status}" for status, n in counts), flush=True)
        command += ["--forcerun", *sorted(stale)]
    return subprocess.run(command, check=False).returncode
