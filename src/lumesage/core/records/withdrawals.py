"""The records of withdrawn patients. They hold digests that can match an id, but no ids."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest, write_json

_FORMAT = 1
# Each record has two copies: one that git shares, and one that no git checkout can remove.
_FOLDERS = paths.WITHDRAWALS, paths.STATE / paths.WITHDRAWALS.name


class Withdrawal(NamedTuple):
    name: str
    salt: str
    cohort: str
    is_generated: bool
    visits: int
    # Whether they held one of the `cohort.max_patients` places.
    took_part: bool
    # `slow_digest`s of their id and pseudonyms, which match in any spelling or only exactly.
    any_spelling: list[str]
    exact_spelling: list[str]
    visit_ids: list[str]
    # `quick_digest`s of the ids of their labels, answers and exported prompts, and of the digests
    # of their files.
    keys: list[str]
    # Where `split.fixed` named them: the digest of the hidden side with them, and without.
    hidden_sides: list[str | None]


@cache
def slow_digest(salt: str, name: str) -> str:
    """A salted scrypt digest. Ids are easy to guess, so each guess costs about a millisecond."""
    text = name.encode(errors="surrogateescape")
    return hashlib.scrypt(text, salt=salt.encode(), n=2**9, r=8, p=1, dklen=12).hex()


def quick_digest(key: str) -> str:
    return digest("withdrawn", key)[:16]


def _read(path: Path) -> Withdrawal:
    try:
        content = json.loads(path.read_bytes())
        if content.pop("format") != _FORMAT:
            raise UserError(f"{path} was written by a newer LumeSage. Upgrade to read it.")
        return Withdrawal(path.stem, **content)
    except (ValueError, LookupError, TypeError, AttributeError):
        other = " or ".join(map(str, _FOLDERS))
        raise UserError(f"{path} is damaged. Restore it from git, or from {other}.") from None


def read_withdrawals(folder: Path) -> list[Withdrawal]:
    paths = {path.name: path for own in _FOLDERS for path in (folder / own).glob("[!.]*.json")}
    return [_read(paths[name]) for name in sorted(paths)]


def write_withdrawal(folder: Path, withdrawal: Withdrawal) -> None:
    content = {"format": _FORMAT} | withdrawal._asdict()
    del content["name"]
    for own in reversed(_FOLDERS):
        write_json(folder / own / f"{withdrawal.name}.json", content)


def withdrawn_keys(folder: Path, keys: Iterable[str]) -> set[str]:
    """Those of `keys` that are about someone who has withdrawn."""
    recorded = {key for withdrawal in read_withdrawals(folder) for key in withdrawal.keys}
    return {key for key in keys if quick_digest(key) in recorded} if recorded else set()
