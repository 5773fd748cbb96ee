"""Compares a test's name on a page with its name in the workbook."""

import re
from functools import lru_cache

from lumesage.facts.spelling import squeeze
from lumesage.pages.table.codes import name_and_code

_SHORTEST_STEM = 4


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """A test's name without the stars, row number and code that a page adds to it."""
    bare = squeeze(name_and_code(name)[0])
    return re.sub(r"^(?:\d{1,3}[.、]|\d{1,3}(?=[*★☆]))?[*★☆△]*", "", bare)


def resembles(first: str, second: str) -> bool:
    """Whether one key may be the other cut short, or with one character misread or lost."""
    short, long = sorted((first, second), key=len)
    if len(short) >= _SHORTEST_STEM and long.startswith(short.rstrip(".")):
        return True
    if len(long) < _SHORTEST_STEM or len(long) - len(short) > 1:
        return False
    same = next(
        (n for n, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short)
    )
    return long[same + 1 :] == short[same + (len(short) == len(long)) :]
