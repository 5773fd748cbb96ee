"""Every line of the collected spellings, against the meaning written beside it."""

import csv
import re
from datetime import date, datetime

import pytest

from lumesage.cohort.facts.concepts import resolve
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import parse_flag
from lumesage.cohort.workbook.dates import read_dates

# What the lines say in prose. Any other result is a qualitative word.
RESULTS = {
    "numeric": {"58.9↓": 58.9, "12.": 12, "64.2000": 64.2},
    "limit": {"<3.40": 3.4, ">40%": 40, "<0.20": 0.2, "<0.02": 0.02},
    "mixed": {"500(+3)": 500, "0.5(±)": 0.5, "0(-)": 0, "3.0(+3)": 3, "500 +++": 500}
    | {"7.75轻度乳糜": 7.75},
    "interval": dict.fromkeys(["0-2", "1-3"]),
    "not_done": dict.fromkeys(["****", "未查", "弃查"]),
    "unparsed": dict.fromkeys(["2.2.8", "--"]),
    "text": dict.fromkeys(["尿路感染?", "GA", "见TCT", "结果见TCT", "酵母样细胞++"]),
}
TERMS = {
    "negative": "negative",
    "normal": "normal",
    "trace": "trace",
    "positive": "positive",
    "weak positive": "weak_positive",
    "not detected": "not_detected",
    "detected": "detected",
}
NO_BOUNDS = {"316-35", "3.7", "仅供--参考", "(1.5 2.5)"}
UNITS = {
    "fraction (HCT 0.39; on the same sheet PCT 0.210 'L/L' is really %)": "L/L",
    "enzyme activity, = U/L here": "U/L",
    "cells/µL": "/uL",
    "per µL": "/uL",
    "per high-power field": "/HPF",
    "per low-power field": "/LPF",
    "second": "s",
}


@pytest.fixture
def lines(shared_data):
    with (shared_data / "spellings" / "spellings.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))

    def of(kind):
        found = [(row["text"], row["meaning"]) for row in rows if row["kind"] == kind]
        assert found
        return found

    return of


def test_results(lines):
    listed = {text: (kind, n) for kind, texts in RESULTS.items() for text, n in texts.items()}
    for text, meaning in lines("result"):
        result = parse_result(text)
        grade = re.search(r"grade (\d|I+)", meaning)
        if text in listed:
            assert result[:2] == listed[text], text
        elif grade or text == "﹢":
            assert result[:2] == ("grade", None), text
        else:
            assert result[:2] == ("qualitative", None), text
            assert result.qualitative == TERMS.get(meaning, result.qualitative), text
        if grade and result.result_type != "text":
            assert result.grade == (int(grade[1]) if grade[1].isdigit() else len(grade[1])), text
    for text, _ in lines("comparator"):
        assert parse_result(f"{text}5")[:3] == ("limit", 5, "<")


def filled(template):
    numbers = {"{n}. {n}-{n}. {n}": "1 5 2 5", "{n}-{n}*{n}^{n}&/L": "1.5 2.5 10 9"}
    return template.replace("{n}", "{}").format(*numbers.get(template, "1.5 2.5 " * 3).split())


def test_ranges(lines):
    for text in [text for text, _ in lines("range")] + [
        filled(t) for t, _ in lines("range_template")
    ]:
        reference = parse_range(text, "male", 40)
        numbers = [float(n) for n in re.findall(r"\d+(?:\.\d+)?", text.replace(". ", "."))]
        if text in NO_BOUNDS:
            expected = ("unparsed", None, None)
        elif "充足" in text:
            expected = ("banded", None, None)
        elif not numbers or text == "norm-1+":
            expected = ("qualitative", None, None)
        elif re.search("[<≤]", text):
            expected = ("upper", None, numbers[0])
        elif ">" in text:
            expected = ("lower", numbers[0], None)
        else:
            expected = ("interval", *(numbers * 2)[:2])
        assert reference[:3] == expected, text


def test_units(lines):
    for text, meaning in lines("unit"):
        assert normalize_unit(text), text
        named = (
            UNITS.get(meaning) or UNITS.get(meaning.split(",")[0]) or re.split("[ ,]", meaning)[0]
        )
        if normalize_unit(named):
            assert same_unit(text, named), text


def test_flags_and_marks_on_names(lines):
    others = {"positive or high": "abnormal", "abnormal, no symbol": None}
    for text, meaning in lines("flag"):
        assert parse_flag(text) == others.get(meaning, meaning.removeprefix("very ")), text
    for text, _ in lines("name_mark"):
        assert resolve(text, unit="10^9/L").concept_id == "wbc"


def test_dates(lines):
    def day(text, order):
        return read_dates([text], order, datetime(1899, 12, 30))[text].date()

    for text, _ in lines("date"):
        year, month, of_month = map(int, re.findall(r"\d+", text)[:3])
        assert day(text, "YMD") == date(2000 + year % 100, month, of_month)
    parts = {"YYYY": "2024", "YY": "24", "MM": "03", "M": "3", "DD": "25", "D": "25"}
    for template, _ in lines("date_template"):
        text = re.sub("Y+|M+|D+", lambda m: parts[m[0]], template).replace("HH:mm:ss", "08:05:09")
        order = "DMY" if template == "DD/MM/YY" else None
        assert day(text, order) == date(2024, 3, 25), template
