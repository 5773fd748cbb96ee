"""Sends the failed calls again, and no others."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from lumesage.records import layout
from lumesage.records.calls import FINAL, UNSENT, Call
from lumesage.records.tables import stream_table
from lumesage.settings.study import workspace
from lumesage.systems.call_store import CallStore


def retry_failures(root: Path, cores: int | None) -> int:
    """Returns the run's exit status."""
    os.chdir(root)
    store = CallStore(workspace() / layout.STATE)
    statuses: dict[str, str] = {}
    stale = set()
    for path in layout.CALLS.glob("[!.]*.parquet"):
        for call in stream_table(path, Call):
            if (status := call.decoded().status) not in FINAL | UNSENT:
                store.reopen(call)
                statuses[call.key] = status
                stale.add(str(path))
    if not stale:
        print(f"{layout.CALLS} holds no failed call. If a run was stopped, finish it first.")
        return 0
    counts = Counter(statuses.values()).most_common()
    print("Trying again:", ", ".join(f"{count} {status}" for status, count in counts), flush=True)
    options = ["--cores", str(cores)] if cores else []
    command = [sys.executable, "-m", "snakemake", *options, "--forcerun", *sorted(stale)]
    return subprocess.run(command, check=False).returncode
