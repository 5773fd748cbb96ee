"""Results, ranges, flags and units, against meanings written down independently."""

import csv
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import parse_flag

BY_SEX_AND_AGE = "男 57~97（60-79 岁 57~111）/ 女 41~73（60-79 岁 41~81）μmol/L"
numbers = st.decimals(0, 9999, places=2)
units = st.sampled_from(["mmol/L", "μmol/L", "10^9/L", "×10¹²/L", "%", "fL", "IU/ml", "/HP"])
noise = st.text("0123456789.,-~<>=+()/:^eE x男女岁阴性↑%Lmol⁹&", max_size=16) | st.text(max_size=20)


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("５．２", "numeric", 5.2),
        ("5,2", "numeric", 5.2),
        ("-2.5", "numeric", -2.5),
        ("1.2E+03", "numeric", 1200),
        ("5.2×10⁹/L", "numeric", 5.2),
        ("<5.00×10^2 IU/mL", "limit", 500),
        ("500(+3)", "mixed", 500),
        ("7.75轻度乳糜", "mixed", 7.75),
        ("2+", "grade", None),
        ("-", "qualitative", None),
        ("0-2", "interval", None),
        ("1:40", "titre", None),
        ("120/80", "pair", None),
        ("弃查", "not_done", None),
        ("5万", "text", None),
        ("2周后复查", "text", None),
        ("2.2.8", "unparsed", None),
        ("2024-01-03", "unparsed", None),
        ("5.210^9/L", "unparsed", None),
        ("1e999", "unparsed", None),
    ],
)
def test_a_result_has_a_number_only_when_it_prints_one(text, kind, value):
    assert parse_result(text)[:2] == (kind, value)


def test_a_comma_before_three_digits_needs_the_setting():
    assert "cohort.decimal_mark" in parse_result("1,234").note
    assert parse_result("1,234", ".").numeric_value == 1234
    assert parse_result("1,234", ",").numeric_value == 1.234


@pytest.mark.parametrize(
    ("result", "reference", "check"),
    [
        ("12.5", "9.4--12.5", "normal"),
        ("-4", "-3--3", "low"),
        ("-3", "-5--2", "undetermined"),
        ("20", "<20", "high"),
        ("7.0", "≤7.0", "normal"),
        ("<3.40", "<3.4", "normal"),
        ("<0.2", "0-5", "normal"),
        ("<0.5", "0.5-5", "low"),
        ("<1", "0.5-5", "undetermined"),
        ("2-5", "0-3", "undetermined"),
        ("330", "316-35", "undetermined"),
        ("90 mg/dL", "3.9-6.1 mmol/L", "undetermined"),
        ("9 ng/mL", "0-5 μg/L", "high"),
        ("25", "充足>30;不足20~30;缺乏<20", "undetermined"),
        ("5", "卵泡期3.5-12.5 黄体期1.7-7.7", "undetermined"),
        ("未见", "阴性(-)", "normal"),
        ("+-", "阴性", "abnormal"),
        ("2+", "norm-1+", "abnormal"),
        ("Ⅱ", "Ⅰ-Ⅱ度", "normal"),
        ("1:320", "<1:100", "high"),
        ("深黄色", "淡黄色", "undetermined"),
        ("阴性", "", "undetermined"),
    ],
)
def test_the_range_check_says_only_what_is_certain(result, reference, check):
    assert check_range(parse_result(result), parse_range(reference)) == check


@pytest.mark.parametrize(
    ("text", "sex", "age", "high"),
    [
        (BY_SEX_AND_AGE, "male", 59.9, 97),
        (BY_SEX_AND_AGE, "female", 60, 81),
        (BY_SEX_AND_AGE, "male", 85, None),
        (BY_SEX_AND_AGE, "male", None, None),
        ("男:130-175,女:115-150", None, 40, None),
        ("130-175(男) 115-150(女)", "female", None, 150),
        ("M:9-50 F:7-40", "female", None, 40),
        ("女:7-40", "male", 40, None),
    ],
)
def test_a_subgroup_is_chosen_only_when_the_visit_settles_it(text, sex, age, high):
    reference = parse_range(text, sex, age)
    assert (reference.range_type, reference.high) == ("interval" if high else "conditional", high)


def test_a_numeric_flag_is_never_guessed():
    assert [parse_flag(text) for text in ("0", "是", "异常否")] == [None, "abnormal", "normal"]
    assert parse_flag("0", {"0": "abnormal"}) == "abnormal"


def test_units_are_equal_only_when_their_numbers_are():
    assert same_unit("K/uL", "10⁹/L") and same_unit("uIU/ml", "mIU/L")
    assert not same_unit("mg/L(FEU)", "mg/L") and not same_unit("/HP", "/uL")
    assert conversion_factor("g/dL", "g/L") == 10
    assert conversion_factor("mg/dL", "mmol/L") is conversion_factor("mmol/mol", "%") is None


@pytest.mark.slow
@given(numbers, units, st.sampled_from(["", " "]), st.sampled_from(["", "↑"]))
def test_a_glued_unit_never_changes_the_number(number, unit, gap, arrow):
    result = parse_result(f"{number}{gap}{unit}{arrow}", unit=unit)
    assert result.numeric_value == float(number)
    assert same_unit(result.unit, unit)


@pytest.mark.slow
@given(numbers, numbers, numbers, st.sampled_from(["-", "--", "～", " — ", "一"]), units)
def test_an_interval_agrees_with_arithmetic(a, b, value, dash, unit):
    low, high = sorted((a, b))
    expected = "low" if value < low else "high" if value > high else "normal"
    assert (
        check_range(parse_result(str(value)), parse_range(f"{low}{dash}{high} {unit}")) == expected
    )


@pytest.mark.slow
@given(noise, noise)
def test_any_text_is_survived(first, second):
    result, reference = parse_result(first, unit=second), parse_range(second, "male", 40)
    assert result.numeric_value is None or math.isfinite(result.numeric_value)
    assert None in (reference.low, reference.high) or reference.low <= reference.high
    check_range(result, reference)
    same_unit(first, second)


@pytest.mark.slow
@given(units | noise)
def test_a_normalised_unit_normalises_to_itself(text):
    assert normalize_unit(normalize_unit(text)) == normalize_unit(text)


def test_every_collected_unit_is_known(shared_data):
    with (shared_data / "spellings" / "spellings.tsv").open(encoding="utf-8") as file:
        texts = [
            row["text"] for row in csv.DictReader(file, delimiter="\t") if row["kind"] == "unit"
        ]
    assert [text for text in texts if normalize_unit(text) is None] == []


@pytest.mark.parametrize(
    ("printed", "usual", "factor"),
    [
        ("10`9/L", "10^9/L", 1),
        ("×10`12/L", "10^12/L", 1),
        ("mcmol/L", "μmol/L", 1),
        ("million/mcL", "10^12/L", 1),
        ("Thousand/uL", "10^9/L", 1),
        ("lakh/cumm", "10^9/L", 100),
        ("mg/dL (calc)", "mg/L", 10),
    ],
)
def test_units_of_other_laboratories_are_understood(printed, usual, factor):
    assert conversion_factor(normalize_unit(printed), normalize_unit(usual)) == factor
    result = parse_result(f"5.2 {printed}")
    assert (result.numeric_value, normalize_unit(result.unit)) == (5.2, normalize_unit(printed))
