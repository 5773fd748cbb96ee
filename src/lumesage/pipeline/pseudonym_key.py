"""The study's secret. It is pinned beside the raw ids, and like the stores outlives `results/`."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_csv, write_text
from lumesage.core.settings.study import workspace

_LEAST_LENGTH = 32


def settle_key(state: Path) -> bytes:
    """The pinned key wins, so that pulled results stay current."""
    kept = state / paths.PSEUDONYM_KEY.name
    source = next((path for path in (paths.PSEUDONYM_KEY, kept) if path.is_file()), None)
    key = source.read_text(encoding="utf-8").strip() if source else secrets.token_hex(32)
    if len(key) < _LEAST_LENGTH:
        raise UserError(f"{source} must hold a secret of at least {_LEAST_LENGTH} characters.")
    for path in (paths.PSEUDONYM_KEY, kept):
        if not path.is_file():
            write_text(path, key + "\n")
    return key.encode()


def write_pseudonyms(patients: Mapping[str, str], scans: Mapping[str, list[str]]) -> None:
    """For the user, who sees only pseudonyms in the names of jobs and logs."""
    rows = [
        (job, patient_id, file)
        for job, patient_id in patients.items()
        for file in scans[job] or [""]
    ]
    write_csv(workspace() / paths.PSEUDONYMS, [("pseudonym", "patient_id", "file"), *rows])
