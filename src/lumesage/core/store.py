"""A content-addressed store for work that is slow or paid for: OCR and model calls."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from lumesage.core.errors import UserError
from lumesage.core.files import atomic

FORMAT = 1


class Store:
    """Each entry is one file, written atomically, so that runs can share a store without locks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.json"

    def __contains__(self, key: str) -> bool:
        return (path := self._path(key)).is_file() and path.stat().st_size > 0

    def get(self, key: str) -> Any:
        """The stored value, or None."""
        path = self._path(key)
        try:
            # A power cut can leave an entry that was not made durable empty.
            if not (stored := path.read_bytes()):
                return None
            entry = json.loads(stored)
            version, value = entry["format"], entry["value"]
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError):
            raise UserError(f"{path} is damaged. Delete it and that call is made again.") from None
        if version != FORMAT:
            raise UserError(f"{path} was stored by a newer LumeSage. Upgrade to read it.")
        return value

    def refresh(self, key: str) -> None:
        """Makes `get` find what another machine stored a moment ago.

        A network file system remembers that a name was absent, but asks its server in order to
        create one. The empty file that this may leave counts as no entry.
        """
        path = self._path(key)
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(exist_ok=False)

    def put(self, key: str, value: object, durable: bool = True, owner: str = "") -> None:
        """Stores `value` under `key`. A `durable` entry is on the disk before this returns.

        `owner` is the patient or scenario that it is about, by which `lumesage forget` finds it.
        """
        with atomic(self._path(key)) as scratch, scratch.open("wb") as file:
            file.write(json.dumps({"format": FORMAT, "owner": owner, "value": value}).encode())
            if durable:
                file.flush()
                os.fsync(file.fileno())
