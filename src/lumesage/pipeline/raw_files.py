"""Digests of the user's own files, which are the roots of every rerun key."""

import json
import time
from pathlib import Path

from lumesage.records.errors import UserError
from lumesage.records.files import digest, file_digest, write_json

# A file may change again within one tick of its timestamps, so a fresh one is not remembered.
_SETTLED_AFTER_NS = 3 * 10**9


class RawFiles:
    """Remembers digests by ctime and inode too: a copy can keep a file's size and mtime."""

    def __init__(self, memory: Path) -> None:
        self._memory = memory
        self._known = json.loads(memory.read_bytes()) if memory.is_file() else {}
        self._learnt = False

    def digest(self, path: Path, setting: str) -> str:
        try:
            stat = path.stat()
            identity = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
            # A path may name a patient.
            known = self._known.get(name := digest(str(path)))
            if known and known[0] == identity:
                return str(known[1])
            found = file_digest(path)
        except OSError as error:
            raise UserError(f"{path} cannot be read: {error.strerror} ({setting}).") from None
        if time.time_ns() - stat.st_ctime_ns > _SETTLED_AFTER_NS:
            self._known[name] = [identity, found]
            self._learnt = True
        return found

    def remember(self) -> None:
        if self._learnt:
            write_json(self._memory, self._known)
