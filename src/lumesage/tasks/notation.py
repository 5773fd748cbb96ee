"""Reads numbers, results, units, ranges and dates as any of the study's languages writes them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache, lru_cache
from typing import Any

from lumesage.cohort.facts.units import unit_meanings
from lumesage.cohort.facts.vocabulary import LONGEST_CELL, any_of, fold
from lumesage.core.content import load_content
from lumesage.core.dates import MONTHS, CellDate, only_day, pattern_for, read_cell
from lumesage.core.languages import cldr_locale, languages

# A decimal digit of any other script.
_OWN_DIGIT = re.compile(r"[^\D0-9]")
INVISIBLE = dict.fromkeys(
    [0x061C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF]
)
_PLAIN: dict[int, str | None] = {
    **str.maketrans({"٪": "%", "％": "%", "−": "-", "﹣": "-", "－": "-", "＋": "+"}),
    **INVISIBLE,
}
_OWN_POINT = re.compile("(?<=[0-9])[٫．](?=[0-9])")
# An ordinary space may part two numbers, unless the second could not stand alone.
_OWN_GROUPS = re.compile(
    "(?<![0-9.,])[1-9][0-9]{0,2}(?:(?:[٬\u00a0\u2009\u202f]| (?=0))[0-9]{3}(?![0-9]))++"
)
_MARKED = re.compile("(?<![0-9])[0-9]++(?:[.,،][0-9]++)++")
_BY_COMMAS = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]+)?"
)
_BY_POINTS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
# 142,138,141 is more likely three results than one, and so is 142,138 where lists have no spaces.
_MAYBE_A_LIST = re.compile(r"[0-9]{2,3}(?:,[1-9][0-9]{1,2})+(?<!00)(?:\.[0-9]+)?")
_LONGEST_NUMBER = 40


@cache
def phrases() -> Any:
    return load_content("tasks/phrases.yaml")


def _unmarked(written: str, comma: str) -> str:
    """A number without group marks and with a decimal point, or as written if it is ambiguous.

    `comma` is what the language uses a comma for.
    """
    number = written.replace("،", ",")
    commas, points = number.count(","), number.count(".")
    if len(number) > _LONGEST_NUMBER or (commas, points) == (0, 1):
        return written
    grouped = _BY_COMMAS.fullmatch(number)
    if (commas, points) == (1, 0):
        if comma == "decimal" or number.startswith("0,") or (comma == "either" and not grouped):
            return number.replace(",", ".")
        if comma == "either":
            return written
    could_list = comma == "thousands_or_list" or (commas > 1 and number[3] == ",")
    if grouped and not (could_list and _MAYBE_A_LIST.fullmatch(number)):
        return number.replace(",", "")
    if comma in ("decimal", "either") and _BY_POINTS.fullmatch(number):
        return number.replace(".", "").replace(",", ".")
    return written


def ascii_digits(text: str) -> str:
    """The part of `plain_digits` that is the same in every language."""
    text = _OWN_DIGIT.sub(lambda digit: str(int(digit[0])), text.translate(_PLAIN))
    text = _OWN_POINT.sub(".", text)
    return _OWN_GROUPS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)


def plain_digits(text: str, language: str) -> str:
    """Rewrites numbers with ASCII digits, signs and decimal points, and no group or bidi marks.

    A single point is always decimal, as in the reports. What stays ambiguous is left as written.
    """
    comma = languages()[language].comma
    return _MARKED.sub(lambda found: _unmarked(found[0], comma), ascii_digits(text))


# Latin accents, Arabic vowel marks, hamza and tatweel, and the nukta: writers leave them out.
_OPTIONAL_MARKS = re.compile("[\u0300-\u0327\u064b-\u0655\u0640\u093c\u09bc]")
# Latin, Greek but for the μ of units, Cyrillic and Armenian.
CASED_LETTERS = "a-zß-öø-ɏ\u0391-\u03bb\u03bd-\u03c9\u0400-\u0587"
# A letter of a script that parts words with spaces. `\w` would miss the Indic vowel signs.
_LETTER = (
    f"[{CASED_LETTERS}\u05d0-\u05ea\u0621-\u064a\u066e-\u06d3\u0900-\u0dff\u10a0-\u10ff"
    "\u1200-\u135a]"
)
_NUMBER = r"[-+]?[0-9]+(?:[.,][0-9]+)?"
_UNIT_FIRST = re.compile(rf"(.+? |%)((?:[<>]=? ?)?{_NUMBER}(?: ?[-~] ?{_NUMBER})?)")


def unaccented(text: str) -> str:
    apart = unicodedata.normalize("NFD", fold(ascii_digits(text)))
    return _OPTIONAL_MARKS.sub("", apart).replace("’", "'").replace("ى", "ي")


def in_each_case(word: str) -> list[str]:
    """A lower-case word as it may be written, for a pattern that ignores only ASCII's case."""
    others = () if word.isascii() else (word.capitalize(), word.upper())
    return list(dict.fromkeys([word, *(other for other in others if other.lower() == word)]))


def whole_words(words: Iterable[str]) -> str:
    return f"(?<!{_LETTER})(?:{any_of(map(unaccented, words))})(?!{_LETTER})"


class Glossary:
    """Replaces each of a term's spellings by the term, where it stands as a word of its own."""

    def __init__(self, *spellings: Mapping[str, Iterable[str]]) -> None:
        self._terms = {
            unaccented(word).lower(): term
            for table in spellings
            for term, words in table.items()
            for word in words
        }
        written = (each for word in self._terms for each in in_each_case(word))
        self._pattern = re.compile(whole_words(written), re.IGNORECASE | re.ASCII)
        # Cached, since the same few words are translated again and again.
        self.translate = lru_cache(maxsize=4096)(self._translate)

    def _translate(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._terms.get(found[0].lower(), found[0]), text)


@cache
def _glossary() -> Glossary:
    words = phrases()
    spaced = {term: [term.replace("_", " ")] for term in words["results"]}
    return Glossary(spaced, *(words[key] for key in ("first", "results", "units", "comparators")))


@cache
def _spans() -> list[re.Pattern[str]]:
    words = {key: any_of(map(unaccented, own)) for key, own in phrases()["span"].items()}
    low, high = f"(?P<low>{_NUMBER})", f"(?P<high>{_NUMBER})(?P<unit>(?![0-9.,]).*?)"
    between, joined = words["between"], f"{low} ?(?:{words['and']}|{words['to']}) ?{high}"
    shapes = (
        f"(?:{between}) ?{joined}(?:{between})?",
        f"{joined}[ -]?(?:{between})",
        f"(?:{words['from']})? ?{low} ?(?!-)(?:{words['to']}) ?{high}(?:{words['until']})?",
    )
    return [re.compile(shape, re.IGNORECASE) for shape in shapes]


@cache
def _comparators_after() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (sign, re.compile(f"({_NUMBER}[^0-9]*?)[ -]?{whole_words(words)}", re.IGNORECASE))
        for sign, words in phrases()["comparators_after"].items()
    ]


def _in_signs(text: str) -> str:
    for shape in _spans():
        if span := shape.fullmatch(text):
            return f"{span['low']}~{span['high']}{span['unit']}".strip()
    for sign, shape in _comparators_after():
        if limit := shape.fullmatch(text):
            return sign + limit[1]
    return text


def as_a_report_prints(text: str) -> str:
    """Rewrites a result, range or unit from any language in the notation of a report.

    `entre 3.5 y 9.5` is `3.5~9.5`, `négatif` is `negative`, and `غ/ل 138` is `138 g/L`.
    """
    return _rewritten(text) if len(text) <= LONGEST_CELL else text


@lru_cache(maxsize=8192)
def _rewritten(text: str) -> str:
    text = re.sub(" ?/ ?", "/", _glossary().translate(_in_signs(unaccented(text))))
    if (parts := _UNIT_FIRST.fullmatch(text)) and unit_meanings(parts[1].strip()):
        return f"{parts[2]} {parts[1].strip()}"
    return text


_LONGEST = 60
_ORDERS = ("DMY", "MDY")
# With mixed marks, as in 1.5-2000, three numbers are a range.
_ONE_MARK = re.compile(r"\d ?([-/.]) ?\d\d? ?\1 ?\d{4}")


def _cldr_month_names(language: str) -> Iterator[tuple[int, str]]:
    """Each month's number with each of its names. 3月 and 三月 are numbers, and left out."""
    locale = cldr_locale(language)
    for widths in locale.months.values() if locale else ():
        for number, name in (*widths["wide"].items(), *widths["abbreviated"].items()):
            if not re.search(r"\d|月", name):
                yield number, name.rstrip(".")


@cache
def english_months() -> Glossary:
    """Translates months' names, from CLDR and the content file, into those of `core.dates`."""
    known: dict[str, list[str]] = {month: [] for month in MONTHS}
    for language in languages():
        for number, name in _cldr_month_names(language):
            known[MONTHS[number - 1]].append(name)
    # Where two languages have one word for different months, the content file decides.
    return Glossary(known, dict(zip(MONTHS, phrases()["months"], strict=True)))


@cache
def _fillers() -> Glossary:
    return Glossary({" ": phrases()["date_fillers"]})


def _is_no_number(found: CellDate, text: str) -> bool:
    """Whether it is surely a date and no number: it has a four-digit year and a set-off month."""
    first, _, third = found.parts
    if not found.is_evident:
        return len(third) == 4 and bool(_ONE_MARK.search(text))
    has_year = len(third) == 4 or (len(first) == 4 and first.isdigit())
    return has_year and not re.search(r"(?<![.\d])\d{8}", text)


def read_date(text: str, language: str | None = None) -> date | None:
    """Reads a date in any of the languages, or gives None.

    The ambiguous 03/04/2024 is read only in a language that puts the day first. 15/04/2024
    always is.
    """
    if len(text) > _LONGEST:
        return None
    text = unaccented(text)
    if any(map(str.isalpha, text)):
        text = _fillers().translate(english_months().translate(text))
    found = read_cell(text, _ORDERS)
    if not found or not _is_no_number(found, text):
        return None
    if language and languages()[language].day_first and "DMY" in found.readings:
        return found.readings["DMY"]
    return only_day(found.readings)


def pattern_in_prose(day: date) -> str:
    """Extends `pattern_for` to dates with words between their numbers, as in 2024년 3월 5일."""
    filler = f" ?(?i:{any_of(map(unaccented, phrases()['date_fillers']))}) ?"
    numbers = str(day.year), f"0?{day.month}", f"0?{day.day}"
    worded = f"{filler.join(numbers)}|{filler.join(reversed(numbers))}"
    return f"{pattern_for(day)}|(?<![0-9])(?:{worded})(?![0-9])"
