"""A patient's pseudonym, which also names their files and jobs."""

import hmac
import json

from lumesage.core import paths


def keyed(key: bytes, *identity: str) -> str:
    return hmac.new(key, json.dumps(identity).encode(), "sha256").hexdigest()


def pseudonym(key: bytes | None, patient_id: str) -> str:
    return f"P{keyed(key, 'patient', patient_id)[:12].upper()}" if key else patient_id


def pinned_key() -> bytes | None:
    """The results have one exactly if they were made with pseudonyms."""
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
