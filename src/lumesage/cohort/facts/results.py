"""What a result cell says: a number, a limit, a grade, a word, or several of them."""

import re
from typing import NamedTuple

from lumesage.cohort.facts.numerals import (
    NUMBER,
    DecimalMark,
    UnreadableError,
    read_number,
    read_span,
    split_comparator,
    split_unit,
)
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import LONGEST_CELL, fold, split_arrow, squeeze, vocabulary
from lumesage.core.records.facts import Comparator, Flag, ResultType


class Result(NamedTuple):
    """A parsed result cell.

    A grade in plus signs is also `positive`. A grade such as Ⅲ度 has no `qualitative`.
    """

    result_type: ResultType
    numeric_value: float | None = None
    comparator: Comparator | None = None
    qualitative: str | None = None
    grade: float | None = None
    interval_low: float | None = None
    interval_high: float | None = None
    unit: str | None = None
    flag: Flag | None = None
    note: str | None = None
    titre: float | None = None  # 40 for 1:40


_PLAIN = re.compile(r"(-?[0-9]{1,15}(?:\.[0-9]{1,20})?) ?((?:[^0-9.,↑↓]|(?<= )1)[^↑↓]{0,20})?")
_NUMBER = re.compile(NUMBER)
# What Excel makes of a result such as 1-3 or 1:40.
_DATE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.]+)?|[0-9]{1,2}:[0-9]{2}:[0-9.]{2,}"
    r"|[0-9]{1,2}月[0-9]{1,2}日|[0-9]{1,2}-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_PLUSES = re.compile(r"(\+{1,5})|([1-5])\+|\+([1-4])")
_ORDINAL = re.compile(r"(i{1,3}|iv)[度级°]?|([0-6])[度级°]")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_TITRE = re.compile(r"1 ?: ?([1-9][0-9]{0,6})")
_PAIR = re.compile(r"[0-9]{1,3} ?/ ?[0-9]{1,3}")
_LETTER_FLAG = re.compile(r"(?:(?<=[0-9%])| )\(?(HH?|LL?|偏?高|偏?低)\)?$")
_STARRED = re.compile(r"\*([0-9]+(?:\.[0-9]+)?)|([0-9]+(?:\.[0-9]+)?)\*")
# An analyser's sign that it has no result, which may keep the point: ***.*
_STARS = re.compile(r"\*+(?:\.\*+)?")
_BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)([^()]*)")
# Where a number may end and a word begin, or the reverse.
_BOUNDARY = re.compile(r"[,;] ?(?![0-9])| |(?<=[0-9%Ll])(?=[一-鿿±])|(?<=[一-鿿]):?(?=[0-9<>+±])")
_ONLY_NUMERALS = re.compile(r"(?=[^0-9]*+[0-9])[-+0-9.,<>=~^*/:xeE ]++")


def parse_result(
    text: str | None, decimal_mark: DecimalMark = None, unit: str | None = None
) -> Result:
    """Parses a result cell. `unit` is the row's unit cell, and helps to find an attached unit."""
    if text is None:
        return Result("empty")
    # Nearly every cell is a plain number, alone or before the row's unit.
    if decimal_mark != "," and (plain := _PLAIN.fullmatch(text)):
        glued = plain[2]
        if glued is None or (glued == unit and normalize_unit(unit)):
            return Result("numeric", float(plain[1]), None, None, None, None, None, glued)
    text, flag = split_arrow(fold(text))
    if len(text) > LONGEST_CELL:
        return Result("text")
    if not text:
        return Result("text" if flag else "empty", flag=flag)
    if (letter := _LETTER_FLAG.search(text)) and letter[1] != unit and flag is None:
        rest = _parse(text[: letter.start()].rstrip(), decimal_mark, unit)
        if rest.numeric_value is not None:
            return rest._replace(flag=vocabulary().flags[letter[1].lower()])
    result = _parse(text, decimal_mark, unit)
    return result._replace(flag=flag) if flag else result


def _parse(text: str, decimal_mark: DecimalMark, unit: str | None) -> Result:
    key = squeeze(text)
    if key in vocabulary().empty:
        return Result("empty")
    if starred := _STARRED.fullmatch(text):
        # A star may mean abnormal, rechecked or unreliable, so it gives no flag.
        return _parse(starred[1] or starred[2], decimal_mark, unit)._replace(note="marked with *")
    if key in vocabulary().not_done or _STARS.fullmatch(key):
        return Result("not_done")
    if len(key) > 1 and set(key) == {"-"}:
        return Result("unparsed", note="dashes may mean negative or no result")
    if _DATE.fullmatch(text):
        note = "a date or time: Excel may have converted a result such as 1-3 or 1:40"
        return Result("unparsed", note=note)
    try:
        result = _word_or_quantity(text, decimal_mark, unit) or _combined(text, decimal_mark, unit)
    except UnreadableError as error:
        return Result("unparsed", note=str(error))
    if result:
        return result
    if _ONLY_NUMERALS.fullmatch(text):
        return Result("unparsed", note=f"{text} is not a well-formed number")
    return Result("text")


def _word_or_quantity(text: str, decimal_mark: DecimalMark, row_unit: str | None) -> Result | None:
    if word := parse_word(text):
        return word
    term, slash, per = text.partition("/")
    if normalize_unit(slash + per) and (word := parse_word(term)):
        return word._replace(unit=slash + per)
    body, unit = split_unit(text, row_unit)
    if unit is None and row_unit and text.endswith(glued := fold(row_unit)):
        # Exports that append the unit do so to words too: 阴性mmol/L.
        word = parse_word(text.removesuffix(glued))
        if word:
            return word._replace(unit=glued)
    result = parse_word(body) or _quantity(body, decimal_mark)
    return result._replace(unit=unit) if result else None


def parse_word(text: str) -> Result | None:
    """A qualitative term or a grade, alone or restated in brackets: 阴性, 2+, 阳性(+)."""
    key = squeeze(text).rstrip("。.")
    if key.startswith("(") and key.endswith(")"):
        key = key[1:-1]
    if term := vocabulary().qualitative.get(key):
        return Result("qualitative", qualitative=term)
    if pluses := _PLUSES.fullmatch(key):
        grade = len(pluses[1]) if pluses[1] else int(pluses[2] or pluses[3])
        return Result("grade", qualitative="positive", grade=float(grade))
    if ordinal := _ORDINAL.fullmatch(key):
        return Result("grade", grade=float(_ROMAN[ordinal[1]] if ordinal[1] else ordinal[2]))
    if (parts := _BRACKETED.fullmatch(key)) and not parts[3]:
        first, second = parse_word(parts[1]), parse_word(parts[2])
        if first and second:
            return _restated(first, second)
    return None


def _restated(first: Result, second: Result) -> Result | None:
    """One result from two words that agree, as in 阳性(+). None if they disagree."""
    levels = vocabulary().levels
    both = {levels.get(word.qualitative or "", word.qualitative) for word in (first, second)}
    if len(both) > 1 and both != {"slight", "present"}:
        return None
    if first.grade and second.grade and first.grade != second.grade:
        return None
    return first._replace(grade=first.grade or second.grade)


def _quantity(text: str, decimal_mark: DecimalMark) -> Result | None:
    comparator, body = split_comparator(text)
    if _NUMBER.fullmatch(body):
        value = read_number(body, decimal_mark)
        return Result("limit" if comparator else "numeric", value, comparator)
    if titre := _TITRE.fullmatch(body):
        return Result("titre", comparator=comparator, titre=float(titre[1]))
    if comparator:
        return None
    if _PAIR.fullmatch(body):
        return Result("pair")
    if span := read_span(body, decimal_mark):
        return Result("interval", interval_low=span[0], interval_high=span[1])
    return None


def _combined(text: str, decimal_mark: DecimalMark, unit: str | None) -> Result | None:
    """Parses a cell of two parts in either order: a quantity and a word, or one and a remark."""
    if parts := _BRACKETED.fullmatch(text):
        splits = [(f"{parts[1].strip()} {parts[3].strip()}".strip(), parts[2].strip())]
    else:
        splits = [
            (text[: boundary.start()], text[boundary.end() :])
            for boundary in _BOUNDARY.finditer(text)
        ]
    # Two parts have few boundaries; many boundaries mean a sentence.
    for first, second in splits if len(splits) <= 4 else ():
        for main, addition in ((first, second), (second, first)):
            word = parse_word(addition)
            if not (word or vocabulary().remarks.fullmatch(squeeze(addition))):
                continue
            if (result := _word_or_quantity(main, decimal_mark, unit)) is None:
                continue
            is_word = result.result_type in ("qualitative", "grade")
            if word is None:
                kind = result.result_type if is_word else "mixed"
                return result._replace(result_type=kind, note=addition)
            if is_word:
                return _restated(word, result) if addition is first else _restated(result, word)
            if addition is first and addition in "+-":
                return None  # a sign set apart from its number
            return result._replace(
                result_type="mixed", qualitative=word.qualitative, grade=word.grade
            )
    return None
