"""Patients' pseudonyms, which also name their files and jobs, and the key that makes them."""

import hmac
import json
import secrets
from collections.abc import Mapping
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_csv, write_text


def keyed(key: bytes, *identity: str) -> str:
    return hmac.new(key, json.dumps(identity).encode(), "sha256").hexdigest()


def pseudonym(key: bytes | None, patient_id: str) -> str:
    return f"P{keyed(key, 'patient', patient_id)[:12].upper()}" if key else patient_id


def pinned_key() -> bytes | None:
    """The key stored with the results, or None if they were made without pseudonyms."""
    if not paths.PSEUDONYM_KEY.is_file():
        return None
    return paths.PSEUDONYM_KEY.read_text(encoding="utf-8").strip().encode()


def patient_shard(patient_id: str) -> str:
    """The name of a patient's files under `results/`."""
    by_id = paths.shard_name(patient_id)
    # Version 0.1.0 filed the original pages under the real id. They stay there until the next run.
    if paths.page_index(by_id).is_file():
        return by_id
    return paths.shard_name(pseudonym(pinned_key(), patient_id))


_MIN_KEY_LENGTH = 32


def load_or_create_key(state: Path) -> bytes:
    """The study's key, which is kept both in `state` and with the results.

    If the two differ, the one with the results is used, so that pulled results stay up to date.
    """
    kept = state / paths.PSEUDONYM_KEY.name
    source = next((path for path in (paths.PSEUDONYM_KEY, kept) if path.is_file()), None)
    key = source.read_text(encoding="utf-8").strip() if source else secrets.token_hex(32)
    if len(key) < _MIN_KEY_LENGTH:
        raise UserError(f"{source} must hold a secret of at least {_MIN_KEY_LENGTH} characters.")
    for path in (paths.PSEUDONYM_KEY, kept):
        if not path.is_file():
            write_text(path, key + "\n")
    return key.encode()


def write_pseudonyms(
    path: Path, patients: Mapping[str, str], scans: Mapping[str, list[str]]
) -> None:
    """Writes the table in which the user looks up a pseudonym from a log or a job's name."""
    rows = [
        (job, patient_id, file)
        for job, patient_id in patients.items()
        for file in scans[job] or [""]
    ]
    write_csv(path, [("pseudonym", "patient_id", "file"), *rows])
