"""Writes CSV files in which text stays text when a spreadsheet opens them."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from lumesage.records.files import atomic

# What a spreadsheet would run, even -3-3. Results such as -, ++ and -2.5 are not, and stay.
_FORMULA = re.compile(r"[=@\t\r]|[+-](?![+-]*+\Z|[0-9.]++\Z)")


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Without the byte order mark, Excel shows Chinese as nonsense.
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row]
            for row in rows
        )
