"""Whether a line that was read from a page says what the workbook says."""

import re
from collections.abc import Iterable

from lumesage.facts.spelling import squeeze

_RUN = 4
# OCR slips, and a label before the text, leave the rest of a line unmatched.
_LEAST_SHARE = 0.6
_LABEL = re.compile(r"^[^:]{1,6}:(?=.)")


def letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", squeeze(text))


def _runs(letters: str) -> list[str]:
    return [letters[start : start + _RUN] for start in range(len(letters) - _RUN + 1)]


class Passages:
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

    def excerpt(self, line: str, *others: "Passages") -> int:
        """The most characters in a row that `line` takes from these passages alone."""
        longest = length = 0
        for run in _runs(letters_of(line)):
            is_own = run in self._runs and not any(run in other._runs for other in others)
            length = length + 1 if is_own else 0
            longest = max(longest, length)
        return longest and longest + _RUN - 1
