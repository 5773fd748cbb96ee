"""Atomic writes and content digests, and the JSONL and CSV files that users exchange."""

import csv
import errno
import hashlib
import json
import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lumesage.core.errors import UserError


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yields a scratch path that takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{uuid.uuid4().hex}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=2, allow_nan=False) + "\n")


# A network file system may cache for a minute that a name is absent, or which file it stands for,
# but it asks the server whenever a file is opened. So a short text that other machines must see at
# once is overwritten in place, at a fixed length, and opened anew for each reading.
_SHARED_TEXT_BYTES = 256


def write_shared_text(path: Path, text: str) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        os.write(descriptor, text.encode().ljust(_SHARED_TEXT_BYTES))
    finally:
        os.close(descriptor)


def read_shared_text(path: Path) -> str | None:
    """Reads what `write_shared_text` wrote, or returns None if there is no such file."""
    try:
        return path.read_bytes().decode(errors="replace").strip()
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ESTALE):
            return None
        raise


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*values: object) -> str:
    """SHA-256 of JSON values. Ids, splits and store keys rest on it, so it must never change."""
    text = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


LONGEST_LINE = 2**24


def json_lines(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """For each line of a JSONL file, its place ("FILE, line N") for messages, and its object."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
                where = f"{path}, line {number}"
                if len(line) > LONGEST_LINE:
                    raise UserError(f"{where} is longer than {LONGEST_LINE:,} characters.")
                if line.strip():
                    yield where, _object(line, where)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8. Save it again in that encoding.") from None


def _object(line: str, where: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
        # Half of a surrogate pair is valid JSON, but no file can hold it.
        value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{where} is not one whole JSON object ({error}).") from None
    if not isinstance(value, dict):
        raise UserError(f"{where} is not a JSON object. Give one object on each line.")
    return value


# What a spreadsheet would run as a formula, even -3-3. Results such as -, ++ and -2.5 are safe.
_FORMULA = re.compile(r"[=@\t\r]|[+-](?![+-]*+\Z|[0-9.]++\Z)")


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Without the byte order mark, Excel shows Chinese as nonsense.
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row]
            for row in rows
        )
