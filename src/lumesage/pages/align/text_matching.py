"""Compares texts and names of tests in ways that tolerate OCR's errors."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages.table.codes import name_and_code

_NGRAM = 4


# The share of a line that must be found. OCR's errors and a label leave the rest unmatched.
_LEAST_SHARE = 0.6


_LABEL = re.compile(r"^[^:]{1,6}:(?=.)")

_SHORTEST_STEM = 4


def letters_of(text: str) -> str:
    """The text's letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", squeeze(text))


def _ngrams(letters: str) -> list[str]:
    return [letters[start : start + _NGRAM] for start in range(len(letters) - _NGRAM + 1)]


class TextIndex:
    """Some texts, indexed by clause and by character 4-gram, to tell if a line comes from them."""

    def __init__(self, texts: Iterable[str | None]) -> None:
        self._clauses: set[str] = set()
        self._ngrams: set[str] = set()
        for text in filter(None, texts):
            self._ngrams.update(_ngrams(letters_of(text)))
            self._clauses.update(map(letters_of, re.split(r"[\n。；;]", text)))
        self._clauses.discard("")

    def _share(self, letters: str) -> float:
        """The share of the letters that are found in the texts."""
        if letters in self._clauses:
            return 1
        starts = (start for start, run in enumerate(_ngrams(letters)) if run in self._ngrams)
        return len({start + step for start in starts for step in range(_NGRAM)}) / (
            len(letters) or 1
        )

    def contains(self, line: str) -> bool:
        """Whether most of the line, with or without its label, is found in the texts."""
        forms = {letters_of(line), letters_of(_LABEL.sub("", squeeze(line)))}
        return any(self._share(letters) >= _LEAST_SHARE for letters in forms)

    def excerpt(self, line: str, *others: "TextIndex") -> int:
        """The length of the line's longest stretch that is in these texts and not in `others`."""
        longest = length = 0
        for run in _ngrams(letters_of(line)):
            is_own = run in self._ngrams and not any(run in other._ngrams for other in others)
            length = length + 1 if is_own else 0
            longest = max(longest, length)
        return longest and longest + _NGRAM - 1


@lru_cache(maxsize=20_000)
def printed_name_key(name: str) -> str:
    """A test's name without the stars, row number and code that a page adds to it."""
    bare = squeeze(name_and_code(name)[0])
    return re.sub(r"^(?:\d{1,3}[.、]|\d{1,3}(?=[*★☆]))?[*★☆△]*", "", bare)


def resembles(first: str, second: str) -> bool:
    """Whether one name key may be the other cut short, or with one character misread or lost."""
    short, long = sorted((first, second), key=len)
    if len(short) >= _SHORTEST_STEM and long.startswith(short.rstrip(".")):
        return True
    if len(long) < _SHORTEST_STEM or len(long) - len(short) > 1:
        return False
    same = next(
        (n for n, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short)
    )
    return long[same + 1 :] == short[same + (len(short) == len(long)) :]
