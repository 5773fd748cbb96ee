"""Users' JSONL files."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lumesage.records.errors import UserError

LONGEST_LINE = 2**24


def json_lines(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object, after words that say where it stands."""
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
