"""A patient's pseudonym, which also names their files and jobs."""

import hmac
import json

from lumesage.records import layout


def keyed(key: bytes, *identity: str) -> str:
    return hmac.new(key, json.dumps(identity).encode(), "sha256").hexdigest()


def pseudonym(key: bytes | None, patient_id: str) -> str:
    return f"P{keyed(key, 'patient', patient_id)[:12].upper()}" if key else patient_id


def pinned_key() -> bytes | None:
    """The results have one exactly if they were made with pseudonyms."""
    if not layout.PSEUDONYM_KEY.is_file():
        return None
    return layout.PSEUDONYM_KEY.read_text(encoding="utf-8").strip().encode()


def patient_shard(patient_id: str) -> str:
    """The name of a patient's files under `results/`."""
    by_id = layout.shard_name(patient_id)
    # Version 0.1.0 filed the original pages under the real id. They stay there until the next run.
    if layout.page_index(by_id).is_file():
        return by_id
    return layout.shard_name(pseudonym(pinned_key(), patient_id))
