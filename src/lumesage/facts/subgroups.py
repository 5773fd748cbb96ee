"""Reference ranges that differ by sex or age: which part of the text is whose."""

import math
import re
from functools import cache
from typing import NamedTuple

from lumesage.facts.spelling import any_of
from lumesage.facts.vocabulary import vocabulary
from lumesage.records.cohort import Sex

_ADULT = 18
_YEARS = (
    r"(?<![0-9.])(?P<sign>[<>]=?)? ?(?P<first>[0-9]{1,3})"
    r"(?: ?岁? ?[-~至]{1,2} ?(?P<last>[0-9]{1,3}))?"
    r" ?(?:周?岁|years?|yrs?)(?P<side>及?以[上下])?"
)


class Clause(NamedTuple):
    sex: Sex | None
    ages: tuple[float, float] | None  # completed years, both ends included
    text: str


@cache
def _label() -> re.Pattern[str]:
    words = vocabulary()
    return re.compile(
        rf"(?P<sex>{any_of(words.sexes)})|(?<![a-z/])(?P<initial>[mf])(?= ?[:<>]| [0-9])"
        rf"|(?P<group>{any_of(words.ages)})|{_YEARS}",
        re.IGNORECASE | re.ASCII,
    )


def split_by_subgroup(text: str) -> list[Clause] | None:
    """None if the text names no sex or age; empty if it does, in a way that cannot be read."""
    labels = list(_label().finditer(text))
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
    fresh = True
    for label, piece in zip(labels, pieces[1:], strict=True):
        if named := _sex(label):
            sex, ages = named, None if sex_leads and fresh else ages
        else:
            sex, ages = None if fresh and not sex_leads else sex, _ages(label)
        fresh = bool(piece)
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
    """The one clause that this visit certainly falls under."""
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
