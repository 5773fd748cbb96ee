"""Finds height, weight and blood pressure, in a report's rows or in its running text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.content import load_content
from lumesage.core.records.pages import Line

VITALS = ("height", "weight", "systolic", "diastolic")
_NUMBER = r"\d{1,3}(?:\.\d{1,2})?"
_GLOSS = re.compile(r"^\d{1,2}[.、]|\([^()]*\)|(?<=[一-鿿])[a-z/^\d]+$")
# A value in any other unit, such as 斤 or kPa, is not what a workbook's column holds.
_UNITS = {
    "height": ("cm", "厘米", "公分"),
    "weight": ("kg", "千克", "公斤"),
    **dict.fromkeys(("systolic", "diastolic", "pressure"), ("mmhg", "毫米汞柱")),
}


class Vital(NamedTuple):
    value: str
    line: Line


@cache
def _measurements() -> dict[str, re.Pattern[str]]:
    given = load_content("page_parts.yaml")["measurements"]
    return {kind: re.compile(pattern) for kind, pattern in given.items()}


@cache
def measurement_names() -> str:
    """A pattern for the name of any measurement of the body. It tries 体重指数 before 体重."""
    patterns = _measurements()
    return "|".join(patterns[kind].pattern for kind in sorted(patterns, key=lambda k: k != "other"))


def measurement_kind(name: str) -> str | None:
    """Which measurement of the body the name is, as in `page_parts.yaml`, or None."""
    forms = squeeze(name), _GLOSS.sub("", squeeze(name))
    return next(
        (kind for form in forms for kind, own in _measurements().items() if own.fullmatch(form)),
        None,
    )


def _values(kind: str, value: str, unit: str | None) -> Iterator[tuple[str, str]]:
    """The kind and value of each vital in a result. A blood pressure gives two."""
    if kind not in _UNITS or (unit and squeeze(unit) not in _UNITS[kind]):
        return
    if kind != "pressure" and re.fullmatch(_NUMBER, value):
        yield kind, value
    elif kind == "pressure" and (both := re.fullmatch(r"(\d{2,3}) ?/ ?(\d{2,3})", value)):
        yield from zip(VITALS[2:], both.groups(), strict=True)


def vitals_stated(text: str) -> Iterator[tuple[str, str]]:
    """The kind and value of each vital in running text, such as 身高174cm，血压134/86mmHg."""
    name = rf"(?P<name>{measurement_names()})(?:\((?P<bracketed>[^()]*)\))?"
    value = rf"(?P<value>{_NUMBER}(?:/\d{{2,3}})?)(?![\d~-]|\.\d)"
    units = "|".join(unit for own in _UNITS.values() for unit in own)
    # Phrases such as 高血压10年 and 体重下降5kg give no measurement, and must not match.
    pattern = rf"(?<![高低]){name}:? ?{value} ?(?P<unit>{units}|[一-鿿]|[a-z]+)?"
    for found in re.finditer(pattern, fold(text).lower()):
        unit = found["unit"] or found["bracketed"]
        is_next_name = found["unit"] and re.match(name, found.string[found.start("unit") :])
        yield from _values(
            measurement_kind(found["name"]) or "", found["value"], None if is_next_name else unit
        )


def vitals_in(lines: Iterable[Line]) -> dict[str, Vital]:
    """The first value of each vital: from a row if there is one, or else from a finding."""
    rows: dict[str, Vital] = {}
    stated: dict[str, Vital] = {}
    for line in lines:
        if line.part == "vital" and line.name:
            for kind, value in _values(
                measurement_kind(line.name) or "", fold(line.value or ""), line.unit
            ):
                rows.setdefault(kind, Vital(value, line))
        elif line.part == "finding":
            for kind, value in vitals_stated(line.exam_text or ""):
                stated.setdefault(kind, Vital(value, line))
    return stated | rows
