"""Compares texts and names of tests in ways that tolerate OCR's errors."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages.table.codes import name_and_code

_RUN = 4


# OCR slips, and a label before the text, leave the rest of a line unmatched.
_LEAST_SHARE = 0.6


_LABEL = re.compile(r"^[^:]{1,6}:(?=.)")


def letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", squeeze(text))


def _runs(letters: str) -> list[str]:
    return [letters[start : start + _RUN] for start in range(len(letters) - _RUN + 1)]


class TextIndex:
    def __init__(self, texts: Iterable[str | None]) -> None:
        self._clauses: set[str] = set()
        self._runs: set[str] = set()
        for text in filter(None, texts):
            self._runs.update(_runs(letters_of(text)))
            self._clauses.update(map(letters_of, re.split(r"[\n。；;]", text)))
        self._clauses.discard("")

    def _share(self, letters: str) -> float:
        if letters in self._clauses:
            return 1
        starts = (start for start, run in enumerate(_runs(letters)) if run in self._runs)
        return len({start + step for start in starts for step in range(_RUN)}) / (len(letters) or 1)

    def hold(self, line: str) -> bool:
        forms = {letters_of(line), letters_of(_LABEL.sub("", squeeze(line)))}
        return any(self._share(letters) >= _LEAST_SHARE for letters in forms)

    def excerpt(self, line: str, *others: "TextIndex") -> int:
        """The most characters in a row that `line` takes from these passages alone."""
        longest = length = 0
        for run in _runs(letters_of(line)):
            is_own = run in self._runs and not any(run in other._runs for other in others)
            length = length + 1 if is_own else 0
            longest = max(longest, length)
        return longest and longest + _RUN - 1


_SHORTEST_STEM = 4


@lru_cache(maxsize=20_000)
def printed_name_key(name: str) -> str:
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
