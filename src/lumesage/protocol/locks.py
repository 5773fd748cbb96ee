"""Reads and writes the study's locks and its uses of the hidden split.

They hold no patient data.
"""

import json
import uuid
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest, write_json
from lumesage.core.records.withdrawals import read_withdrawals
from lumesage.core.settings.method import Split

HIDDEN = "hidden_test"
# The key, in a lock's record, of the digest of LumeSage's source.
SOURCE = "source.digest"
_FORMAT = 1


class Deviation(NamedTuple):
    """A departure from the lock. `system` is set if no other system's findings are affected."""

    what: str
    locked: Any
    now: Any
    system: str | None

    @classmethod
    def changed(cls, what: str, system: str | None = None) -> "Deviation":
        """A deviation in an output of the code, whose values are too large to show."""
        return cls(what, "locked code", "changed", system)

    @classmethod
    def not_checked(cls, what: str, system: str | None = None) -> "Deviation":
        return cls(what, "locked code", "not checked", system)


class Lock(NamedTuple):
    """One `protocol/lock-N.json`. `note` says why it amends the lock before."""

    number: int
    locked_at: str
    note: str
    record: dict[str, Any]

    @property
    def seal(self) -> str:
        """A digest of the whole lock, which shows whether its file was edited."""
        return digest(*self)[:16]

    @property
    def is_from_release(self) -> bool:
        """Whether release 0.1.0 made it, which kept no copy of its code."""
        return SOURCE not in self.record

    def came_after(self, moment: str) -> bool:
        """Whether the lock was made after that ISO time.

        A time with no zone is this machine's. A bare date counts as the end of that day.
        """
        then, locked_at = map(datetime.fromisoformat, (moment, self.locked_at))
        if then.tzinfo is None and then.time() == time.min:
            then = datetime.combine(then, time.max)
        return then.astimezone(UTC) < locked_at


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def read_protocol_file(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        if content["format"] == _FORMAT:
            return content
    except (ValueError, LookupError, TypeError):
        raise UserError(f"{path} is damaged. Restore it from git.") from None
    raise UserError(f"{path} was written by a newer LumeSage. Upgrade to read it.")


def read_locks(folder: Path) -> list[Lock]:
    """The study's locks, oldest first. The last is in force."""
    locks = []
    for path in (folder / paths.PROTOCOL).glob("lock-*.json"):
        content = read_protocol_file(path)
        locks.append(Lock._make(map(content.get, Lock._fields)))
        if locks[-1].seal != content.get("seal"):
            raise UserError(
                f"{path} has been edited. Restore it from git, and use `lumesage lock --amend`."
            )
    return sorted(locks, key=lambda lock: lock.number)


def write_lock(folder: Path, record: dict[str, Any], note: str) -> Path:
    number = max((lock.number for lock in read_locks(folder)), default=0) + 1
    lock = Lock(number, _now(), note, record)
    path = folder / paths.PROTOCOL / f"lock-{number}.json"
    write_json(path, {"format": _FORMAT, "seal": lock.seal} | lock._asdict())
    return path


def hidden_side(split: Split) -> str | None:
    """A digest of the settings that decide who is in the hidden split. None if no one is."""
    is_held = split.shares.get("hidden_test") or split.fixed.get("hidden_test")
    if not is_held and split.by not in ("time", "institution"):
        return None
    return digest(split.model_dump(mode="json", exclude={"evaluate"}))[:16]


def may_use_hidden(folder: Path, cohort: str, split: Split) -> bool:
    """Whether a run with this split could evaluate hidden patients.

    That includes splitting the locked cohort another way, which can move them into development.
    """
    locked = locks[-1].record if (locks := read_locks(folder)) else {}
    sides = [locked.get("made_by.hidden_side")]
    # Taking a withdrawn patient out of `split.fixed` moves no one else.
    for withdrawal in read_withdrawals(folder):
        if withdrawal.hidden_sides[0] in sides:
            sides.append(withdrawal.hidden_sides[1])
    is_split_anew = sides[0] is not None and hidden_side(split) not in sides
    return HIDDEN in split.evaluate or (is_split_anew and locked["cohort"] == cohort)


def record_hidden_use(folder: Path, steps: list[str], systems: list[str]) -> None:
    """Notes a run on the hidden split, or refuses it if there is no lock.

    Each use has a file of its own, so that neither a checkout nor a merge drops one.
    """
    if not (locks := read_locks(folder)):
        raise UserError(
            "The hidden test split runs only under a lock. Settle the settings, run "
            "`lumesage lock`, and commit protocol/."
        )
    use = {"at": _now(), "lock": locks[-1].number, "steps": steps, "systems": systems}
    name = f"{str(use['at'])[:10]}-{uuid.uuid4().hex[:8]}.json"
    write_json(folder / paths.HIDDEN_USES / name, {"format": _FORMAT} | use)


def hidden_uses(folder: Path) -> list[dict[str, Any]]:
    return sorted(
        map(read_protocol_file, (folder / paths.HIDDEN_USES).glob("*.json")), key=lambda u: u["at"]
    )
