"""Finds the dates, numbers and units in a text of any of the eight languages."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache

from lumesage.facts.spelling import any_of, squeeze
from lumesage.tasks import answers
from lumesage.tasks.digits import ascii_digits, phrases, plain_digits
from lumesage.tasks.phrasing import Glossary, unaccented, whole_words

_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,20}(?:\.[0-9]{1,20})?")
_UNIT = r"(?:[x*] ?)?(?:10 ?[\^*] ?[0-9]{1,2} ?|[a-z]{0,6})/[a-z][a-z0-9./^]{0,14}(?<!\.)"
_IN_CHINESE = "[毫微纳皮]?(?:克|摩尔|(?:国际)?单位)/[分毫微]?升"
_UNITS = re.compile(
    rf"(?<![a-z/])(?:{_UNIT}|[a-z]{{1,6}}(?![a-z/]))|%|{_IN_CHINESE}", re.IGNORECASE
)
_UNIT_AFTER = re.compile(rf" ?({_UNIT}|{_IN_CHINESE})", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[\n。;؛!?؟।]|\.(?![0-9])")
_CLAUSE_END = re.compile(rf"{_SENTENCE_END.pattern}|[,、،]")
# A date is replaced by one of these private characters, so that its digits are not numbers.
_FIRST_MARK = 0xE000


@cache
def _months() -> Glossary:
    return Glossary({f"M{number}M": names for number, names in enumerate(phrases()["months"], 1)})


@cache
def _spelt_units() -> Glossary:
    return Glossary(phrases()["units"])


@cache
def _page_word() -> re.Pattern[str]:
    """Longer words may have an ending, as in pages or পৃষ্ঠায়."""
    words = [unaccented(word) for word in phrases()["page"] if word != "第"]
    stems = any_of(word for word in words if len(word) > 2 or word == "页")
    return re.compile(f"{stems}|{whole_words([*words, 'pp'])}|صفحت|صفحات", re.IGNORECASE)


def _spellings(day: date) -> str:
    d, m, y = f"0?{day.day}", f"(?:0?{day.month}|M{day.month}M)", str(day.year)
    gap, worded = "[-/.,،年月 ]{1,3}", r"[^0-9M\n]{0,8}"
    named = f"M{day.month}M{worded}"
    forms = (gap.join(parts) for parts in ((y, m, d), (d, m, y), (m, d, y)))
    written = (f"{d}{worded}{named}{y}", f"{named}{d}{worded}{y}", f"{y}{worded}{d}{worded}{named}")
    return f"(?<![0-9])(?:{'|'.join([*forms, *written])})(?![0-9])"


def _numbers(text: str) -> list[Decimal]:
    return list(map(Decimal, _NUMBER.findall(text)))


class Prose:
    def __init__(self, written: str, language: str, days: list[date]) -> None:
        self._marks = {day: chr(_FIRST_MARK + at) for at, day in enumerate(days)}
        # Folding would turn a Chinese comma between two numbers into a group mark.
        apart = re.sub("[\ue000-\uf8ff]", " ", ascii_digits(written)).replace("，", ", ")
        text = _months().translate("\n".join(map(unaccented, apart.split("\n"))))
        for day, mark in self._marks.items():
            text = re.sub(_spellings(day), mark, text)
        self.text = plain_digits(re.sub(r"M\d\d?M", " ", text), language)
        # Where a comma may be either mark, 1,030 has been left as written.
        either = _numbers(re.sub("(?<=[0-9])[,،](?=[0-9]{3})", ".", self.text))
        self.numbers = set(_numbers(self.text))
        self._readings = self.numbers.union(either)

    def has_value(self, value: str) -> bool:
        return Decimal(value) in self._readings

    def has_date(self, day: date) -> bool:
        return self._marks[day] in self.text

    def has_page(self, page: int) -> bool:
        return bool(_page_word().search(self.text)) and page in _numbers(_UNITS.sub(" ", self.text))

    def has_unit(self, unit: str) -> bool:
        if re.search(rf"(?<![a-z/]){re.escape(unaccented(unit))}(?![a-z/])", self.text, re.I):
            return True
        written = _UNITS.findall(f"{self.text} {_spelt_units().translate(self.text)}")
        return any(answers.factor(each, unit) == 1 for each in set(written))

    def units_after(self, value: str) -> Iterator[str]:
        """Only those with a slash, which no word can be taken for."""
        for number in _NUMBER.finditer(self.text):
            unit = _UNIT_AFTER.match(self.text, number.end())
            if unit and Decimal(number[0]) == Decimal(value):
                yield unit[1]

    def through(self, values: list[str]) -> str:
        """From the first of the values to the place by which all have been given."""
        starts: dict[Decimal, int] = {}
        for number in _NUMBER.finditer(self.text):
            starts.setdefault(Decimal(number[0]), number.start())
        places = [starts[Decimal(value)] for value in values if Decimal(value) in starts]
        span = self.text[min(places) : max(places)] if places else self.text
        return re.sub(r"[^\w\ue000-\uf8ff]", "", span).lower()

    def _swaps(self, owners: dict[str, set[Decimal]], spellings: dict[str, list[str]]) -> bool:
        """Whether each of two owners is named alone with the other's value, and never its own."""
        known = set().union(*owners.values())
        for end in (_SENTENCE_END, _CLAUSE_END):
            right, wrong = set[str](), set[str]()
            for part in map(squeeze, re.sub("(?<=[0-9]) +(?=[0-9])", "|", self.text).split("\n")):
                for piece in filter(_NUMBER.search, end.split(part)):
                    named = [o for o, names in spellings.items() if any(n in piece for n in names)]
                    values = known.intersection(_numbers(piece))
                    if len(named) == 1 and values:
                        (right if values & owners[named[0]] else wrong).add(named[0])
            if len(wrong - right) > 1:
                return True
        return False

    def swaps_tests(self, values: dict[str, set[Decimal]]) -> bool:
        return self._swaps(values, {name: [squeeze(unaccented(name))] for name in values})

    def swaps_dates(self, values: dict[date, Decimal]) -> bool:
        """`values` are one test's."""
        years = [day.year for day in values]
        spellings = {
            str(day): [self._marks[day], *[str(day.year)] * (years.count(day.year) == 1)]
            for day in values
        }
        return self._swaps({str(day): {value} for day, value in values.items()}, spellings)
