"""Parses a reference range, picks its part for a sex and age, and checks a result against it."""

import math
import re
from functools import cache, lru_cache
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
from lumesage.cohort.facts.results import Result, parse_result, parse_word
from lumesage.cohort.facts.units import same_unit
from lumesage.cohort.facts.vocabulary import LONGEST_CELL, any_of, fold, squeeze, vocabulary
from lumesage.core.records.cohort import Sex
from lumesage.core.records.facts import Comparator, RangeCheck, RangeType

_ADULT = 18
_YEARS = (
    r"(?<![0-9.])(?P<sign>[<>]=?)? ?(?P<first>[0-9]{1,3})"
    r"(?: ?岁? ?[-~至]{1,2} ?(?P<last>[0-9]{1,3}))?"
    r" ?(?:周?岁|years?|yrs?)(?P<side>及?以[上下])?"
)
_NUMBER = re.compile(NUMBER)
_SPACED_POINT = re.compile(r"(?<=[0-9])\. (?=[0-9])")
_OPEN_TOP = re.compile(r"(?<=[0-9]) ?[-~]{1,2} ?<(=?) ?")
_BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)")
_ALTERNATIVES = re.compile(r"或者?|[、,;]| or |(?<![+-])/")
_THROUGH = re.compile(r"~|至|-{1,2}")
_BOUNDS = re.compile(r"[<>]=? ?[0-9]|[0-9] ?[-~]{1,2} ?[0-9]")
_END = r"-?[0-9]+(?:\.[0-9]+)?"
# Reports put round brackets around any range, so only a square one marks the notation.
_BRACKETS = re.compile(rf"(?=.*[\[\]])(?P<from>[(\[])(?P<low>{_END}),(?P<high>{_END})(?P<to>[)\]])")
_INEQUALITY = re.compile(rf"(?P<low>{_END})(?P<from><=?)[a-z](?P<to><=?)(?P<high>{_END})")
_EITHER_WAY = re.compile(r"±([0-9]+(?:\.[0-9]+)?)")
_LABEL_LAST = re.compile(r"([^()]*[0-9]) ?([一-鿿]+)")
_PER_FIELD = re.compile(r"/[hl]pf?$")
_WORD = re.compile(r"[一-鿿]{2}|[A-Za-z]{4}")


class ReferenceRange(NamedTuple):
    """A parsed range. `low` and `high` bound numbers; grades and titres have their own fields."""

    range_type: RangeType
    low: float | None = None
    high: float | None = None
    low_inclusive: bool = True
    high_inclusive: bool = True
    expected: tuple[str, ...] = ()
    unit: str | None = None
    note: str | None = None
    grades: tuple[float, float] | None = None
    titre_high: float | None = None


class Clause(NamedTuple):
    """The part of a range that applies to one sex or age group."""

    sex: Sex | None
    ages: tuple[float, float] | None  # completed years, both ends included
    text: str


@cache
def _subgroup_label() -> re.Pattern[str]:
    words = vocabulary()
    return re.compile(
        rf"(?P<sex>{any_of(words.sexes)})|(?<![a-z/])(?P<initial>[mf])(?= ?[:<>]| [0-9])"
        rf"|(?P<group>{any_of(words.ages)})|{_YEARS}",
        re.IGNORECASE | re.ASCII,
    )


def split_by_subgroup(text: str) -> list[Clause] | None:
    """Splits a range such as 男130-175 女115-150 into clauses.

    None if the text names no sex or age, and empty if it does so in a way that cannot be read.
    """
    labels = list(_subgroup_label().finditer(text))
    if not labels:
        return None
    edges = [0, *(edge for label in labels for edge in label.span()), len(text)]
    pieces = [_trim(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if pieces[0] and not pieces[-1]:
        # 130-175(男) 115-150(女): read from the right, labels again come first.
        labels.reverse()
        pieces.reverse()
    if not pieces[-1]:
        return []
    if vocabulary().normal_label.fullmatch(pieces[0]):
        pieces[0] = ""
    clauses = [Clause(None, None, pieces[0])] if pieces[0] else []
    sex: Sex | None = None
    ages = None
    # The kind of label that comes first is the heading; a new heading clears the other kind.
    sex_leads = _sex(labels[0]) is not None
    starts_clause = True
    for label, piece in zip(labels, pieces[1:], strict=True):
        if named := _sex(label):
            sex, ages = named, None if sex_leads and starts_clause else ages
        else:
            sex, ages = None if starts_clause and not sex_leads else sex, _ages(label)
        starts_clause = bool(piece)
        if piece:
            clauses.append(Clause(sex, ages, piece))
    return clauses


def _trim(piece: str) -> str:
    piece = piece.lstrip(" :,;/|、)").rstrip(" :,;/|、(")
    while piece.endswith(")") and piece.count(")") > piece.count("("):
        piece = piece[:-1].rstrip()
    # In 男(60-79岁 57-111)umol/L the bracket closes before the unit.
    return piece if "(" in piece else piece.replace(")", " ")


def _sex(label: re.Match[str]) -> Sex | None:
    if label["initial"]:
        return "male" if label["initial"] in "mM" else "female"
    return vocabulary().sexes[label["sex"].lower()] if label["sex"] else None


def _ages(label: re.Match[str]) -> tuple[float, float]:
    if label["group"]:
        return vocabulary().ages[label["group"].lower()]
    years, sign, side = int(label["first"]), label["sign"] or "", label["side"] or ""
    if label["last"]:
        return years, int(label["last"])
    if sign.startswith(">") or side.endswith("上"):
        return years + (sign == ">"), math.inf
    if sign or side:
        return 0, years - (sign == "<")
    return years, years


def applicable(clauses: list[Clause], sex: Sex | None, age: float | None) -> Clause | None:
    """The one clause that certainly applies to this sex and age, or None."""
    if sex is None and any(clause.sex for clause in clauses):
        return None
    own = [clause for clause in clauses if clause.sex in (None, sex)]
    spans = [clause.ages for clause in clauses if clause.ages]
    if spans:
        if age is None or not math.isfinite(age):
            return None
        years = math.floor(age)
        by_age = [c for c in own if c.ages and c.ages[0] <= years <= c.ages[1]]
        # A clause with no age is for adults younger than any adult exception.
        if by_age or years < _ADULT or any(_ADULT <= low <= years for low, _ in spans):
            own = by_age
        else:
            own = [clause for clause in own if clause.ages is None]
    return own[0] if len(own) == 1 else None


def parse_range(
    text: str | None,
    sex: Sex | None = None,
    age: float | None = None,
    decimal_mark: DecimalMark = None,
    unit: str | None = None,
) -> ReferenceRange:
    """The range that applies to this visit. `unit` is the row's own unit cell."""
    text = fold(text or "")
    if not text or text.lower() in vocabulary().no_range:
        return ReferenceRange("empty")
    if len(text) > LONGEST_CELL:
        return ReferenceRange("unparsed", note="too long to be a reference range")
    text = _SPACED_POINT.sub(".", text)
    clauses = split_by_subgroup(text)
    if clauses is None:
        return _parse_plain_range(text, decimal_mark, unit)
    chosen = applicable(clauses, sex, age)
    if chosen is None:
        return ReferenceRange("conditional", note="the visit's sex and age do not settle the range")
    return _parse_subgroup_range(chosen, clauses, decimal_mark, unit)


def _parse_subgroup_range(
    chosen: Clause, clauses: list[Clause], decimal_mark: DecimalMark, unit: str | None
) -> ReferenceRange:
    reference = _parse_plain_range(chosen.text, decimal_mark, unit)
    if reference.unit:
        return reference
    # A unit printed once, after the last subgroup, belongs to them all.
    return reference._replace(unit=_parse_plain_range(clauses[-1].text, decimal_mark, unit).unit)


@lru_cache(maxsize=16384)
def _parse_plain_range(text: str, decimal_mark: DecimalMark, unit: str | None) -> ReferenceRange:
    """Parses a range that is not divided by sex or age."""
    whole = text
    if text[0] + text[-1] in ("()", "[]") and "(" not in text[1:]:
        text = text[1:-1].strip()
    try:
        reference = (
            _mathematical(whole, decimal_mark)
            or _qualitative(text)
            or _numeric(text, decimal_mark, unit)
            or _worded_bounds(text, decimal_mark, unit)
        )
    except UnreadableError as error:
        return ReferenceRange("unparsed", note=str(error))
    if reference:
        return reference
    if vocabulary().conditions.search(text):
        return ReferenceRange("conditional", note="the range depends on a state not recorded")
    if _BOUNDS.search(text) and _WORD.search(text):
        return ReferenceRange("banded")
    return ReferenceRange("unparsed")


def _mathematical(text: str, decimal_mark: DecimalMark) -> ReferenceRange | None:
    """A range in mathematical notation: [3.5,9.5), 3.5<=x<9.5 or ±3."""
    key = squeeze(text)
    if either_way := _EITHER_WAY.fullmatch(key):
        return ReferenceRange("interval", -float(either_way[1]), float(either_way[1]))
    if not (ends := _BRACKETS.fullmatch(key) or _INEQUALITY.fullmatch(key)):
        return None
    span = read_span(f"{ends['low']}~{ends['high']}", decimal_mark)
    inclusive = ends["from"] in ("[", "<="), ends["to"] in ("]", "<=")
    return ReferenceRange("interval", *span, *inclusive) if span else None


def _numeric(text: str, decimal_mark: DecimalMark, row_unit: str | None) -> ReferenceRange | None:
    body, unit = split_unit(text, row_unit)
    if body.startswith("(") and body.endswith(")"):
        body = body[1:-1].strip()
    if unit == "%":
        body = body.replace("%", "")
    # Systems that join a low and a high field leave the dash when the low one is empty.
    if body.lstrip("~- ").startswith(("<", ">")):
        body = body.lstrip("~- ")
    comparator, limit = split_comparator(body)
    if comparator and _NUMBER.fullmatch(limit):
        bound, inclusive = read_number(limit, decimal_mark), comparator.endswith("=")
        if comparator.startswith("<"):
            return ReferenceRange("upper", high=bound, high_inclusive=inclusive, unit=unit)
        return ReferenceRange("lower", low=bound, low_inclusive=inclusive, unit=unit)
    if comparator in ("<", "<=") and (titre := parse_result(limit).titre):
        return ReferenceRange("upper", titre_high=titre, high_inclusive=comparator == "<=")
    if _NUMBER.fullmatch(body):
        if read_number(body, decimal_mark) != 0:
            raise UnreadableError("a single number may be either bound")
        return ReferenceRange("interval", 0.0, 0.0, unit=unit)
    open_top = _OPEN_TOP.search(body)
    if span := read_span(_OPEN_TOP.sub("~", body), decimal_mark):
        inclusive = not open_top or bool(open_top[1])
        return ReferenceRange("interval", *span, high_inclusive=inclusive, unit=unit)
    return None


def _worded_bounds(text: str, decimal_mark: DecimalMark, unit: str | None) -> ReferenceRange | None:
    """Bounds with a word that calls them normal: 合适水平 <5.2, 阴性(<1.0), <1.0(阴性)."""
    parts = _BRACKETED.fullmatch(text) or _LABEL_LAST.fullmatch(text)
    if label := vocabulary().normal_label.match(text):
        bounds, name = text[label.end() :], label[0]
    elif parts and vocabulary().normal_label.fullmatch(parts[2]):
        bounds, name = parts[1].strip(), parts[2]
    else:
        return None
    reference = _numeric(bounds, decimal_mark, unit)
    word = parse_word(name.strip(" :"))
    if reference and word and word.qualitative:
        return reference._replace(expected=(word.qualitative,))
    return reference


def _qualitative(text: str) -> ReferenceRange | None:
    """A range of words or grades, such as 阴性, 阴性或弱阳性 or Ⅰ-Ⅱ度."""
    key = _PER_FIELD.sub("", squeeze(text.replace(" or ", "或")))
    splits = [[key], _ALTERNATIVES.split(key), key.split("/")]
    splits += [[key[: dash.start()], key[dash.end() :]] for dash in _THROUGH.finditer(key[:20])]
    for parts in splits:
        words = [word for part in parts if (word := parse_word(part))]
        if len(words) < len(parts):
            continue
        # 阳性(+) expects any positive result; 1+ expects that grade.
        graded = [word.grade or 0 for word in words if word.result_type == "grade"]
        terms = [w.qualitative for w in words if w.qualitative and w.result_type != "grade"]
        grades = (0 if terms else min(graded), max(graded)) if graded else None
        return ReferenceRange("qualitative", expected=tuple(terms), grades=grades)
    return None


def check_range(result: Result, reference: ReferenceRange, unit: str | None = None) -> RangeCheck:
    """Where a result lies against its range.

    `unit` is the row's unit cell, which counts when the result has no unit attached.
    """
    if reference.unit and (own := result.unit or unit) and not same_unit(own, reference.unit):
        return "undetermined"
    if reference.low is not None or reference.high is not None:
        if result.numeric_value is not None:
            value, low, high = result.numeric_value, reference.low, reference.high
            # Nearly every result lies strictly between two bounds.
            if (
                not result.comparator
                and low is not None
                and high is not None
                and low < value < high
            ):
                return "normal"
            return _against_bounds(value, value, result.comparator, reference)
        if result.interval_low is not None and result.interval_high is not None:
            return _against_bounds(result.interval_low, result.interval_high, None, reference)
    if reference.titre_high is not None and result.titre is not None:
        dilutions = reference._replace(high=reference.titre_high)
        return _against_bounds(result.titre, result.titre, result.comparator, dilutions)
    if reference.grades and result.grade is not None:
        low, high = reference.grades
        return "normal" if low <= result.grade <= high else "abnormal"
    if reference.expected and result.qualitative:
        return _against_words(result.qualitative, reference)
    return "undetermined"


def _against_bounds(
    least: float, most: float, comparator: Comparator | None, reference: ReferenceRange
) -> RangeCheck:
    """Checks a result that spans `least` to `most` against the range's numeric bounds.

    The check is undetermined if the result straddles a bound.
    """
    # Each end is (number, nudge): the nudge puts an open end just inside its number.
    floor = (
        (-math.inf, 0) if reference.low is None else (reference.low, 1 - reference.low_inclusive)
    )
    top = (
        (math.inf, 0) if reference.high is None else (reference.high, reference.high_inclusive - 1)
    )
    if floor > top:
        return "undetermined"
    first, last = (least, 0), (most, 0)
    if comparator in ("<", "<="):
        # Below a detection limit is not below zero, unless the range shows the test can be.
        first = (0 if most > 0 and reference.low == 0 else -math.inf, 0)
        last = (most, -(comparator == "<"))
    elif comparator:
        first, last = (least, int(comparator == ">")), (math.inf, 0)
    if last < floor:
        return "low"
    if first > top:
        return "high"
    return "normal" if floor <= first and last <= top else "undetermined"


def _against_words(term: str, reference: ReferenceRange) -> RangeCheck:
    if term in reference.expected:
        return "normal"
    levels = vocabulary().levels
    level, expected = levels.get(term), {levels.get(word) for word in reference.expected}
    if level in ("absent", "slight") and (level in expected or reference.grades):
        return "normal"
    if reference.grades or None in expected:
        return "undetermined"
    if level == "present" and "present" not in expected:
        return "abnormal"
    # A trace of urobilinogen is "normal", so only a range that expects nothing rules it out.
    if level == "slight" and expected == {"absent"} and "normal" not in reference.expected:
        return "abnormal"
    return "abnormal" if level == "absent" and expected == {"present"} else "undetermined"
