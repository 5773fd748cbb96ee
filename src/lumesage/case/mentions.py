"""Reduces a page's lines to the words of the patient's results, which leaves out identifiers."""

import re
from collections.abc import Iterable
from decimal import Decimal

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.dates import YEAR, YEAR_AND_MONTH
from lumesage.core.records.facts import Fact

_NUMBER = re.compile(r"(?<![0-9.])[0-9]+(?:\.[0-9]+)?")
# With no day after it, 2010.5 may be a result.
_DATE = re.compile(rf"(?<![0-9.])(?!{YEAR}\.\d++(?!\.\d|月)){YEAR_AND_MONTH}")


def numbers_in(text: str) -> dict[Decimal, str]:
    """Maps each number in a text, outside its dates, to its spelling: 5.2 to "5.20"."""
    return {Decimal(found): found for found in _NUMBER.findall(_DATE.sub(" ", fold(text)))}


class ResultWords:
    """The names, values, units and ranges of one patient's results."""

    def __init__(self, results: Iterable[Fact]) -> None:
        words: set[str] = set()
        self._numbers: set[Decimal] = set()
        for fact in results:
            printed = as_printed(fact)
            words.update(squeeze(text) for text in (fact.raw_name, *printed) if text)
            self._numbers.update(numbers_in(printed.value or ""))
        # A whole number counts only where it stands alone: its digits are in any record number.
        wanted = sorted((w for w in words if w and not w.isdigit()), key=lambda w: (-len(w), w))
        self._words = re.compile("|".join(map(re.escape, wanted)) or "(?!)")

    def within(self, line: str) -> str:
        """Those words and numbers of the results that stand in the line, joined by commas."""
        words = self._words.findall(squeeze(_DATE.sub(",", fold(line))))
        numbers = (text for number, text in numbers_in(line).items() if number in self._numbers)
        return ",".join([*words, *(text for text in numbers if text not in words)])
