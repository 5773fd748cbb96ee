"""Tests that must never be merged, and spellings that are not among the collected ones."""

import csv

import pytest

from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.facts.units import normalize_unit
from lumesage.core.records.cohort import LabRow
from lumesage.core.settings.cohort import Reading

# The collected pairs give context in prose. Here it is as name|panel|unit|result, in each of the
# ways in which a row may carry it.
ROWS = {
    "白细胞 (blood)": ["白细胞|血常规", "白细胞||10^9/L"],
    "白细胞 (urine)": ["白细胞|尿常规", "白细胞||/uL", "白细胞|||1+"],
    "白细胞 (urine strip)": ["白细胞|尿常规||1+", "白细胞|尿常规||阴性"],
    "白细胞 (urine count /uL)": ["白细胞|尿常规|/uL"],
    "白细胞计数(WBC) (blood)": ["白细胞计数(WBC)|血常规", "白细胞计数(WBC)||10^9/L"],
    "白细胞计数(WBC) (urine)": ["白细胞计数(WBC)|尿常规", "白细胞计数(WBC)||/uL"],
    "白细胞(WBC) (stool)": ["白细胞(WBC)|粪便常规", "白细胞(WBC)||/HP"],
    "红细胞 /ul": ["红细胞||/ul", "红细胞|尿常规|/ul"],
    "血小板平均分布宽度 fL": ["血小板平均分布宽度||fL"],
    "血小板平均分布宽度 %": ["血小板平均分布宽度||%"],
    "钙 (serum)": ["钙|生化|mmol/L"],
    "钙(Ca) μg/ml (trace-element panel)": ["钙(Ca)||μg/ml", "钙(Ca)|微量元素"],
    "葡萄糖 (serum)": ["葡萄糖|生化", "GLU||mmol/L"],
    "葡萄糖 (urine)": ["葡萄糖|尿常规|mmol/L", "GLU|||阴性"],
    "潜血 (stool)": ["潜血|便常规||阴性"],
    "隐血 (urine)": ["隐血|尿常规||阴性"],
    "红细胞压积 (CBC)": ["红细胞压积|血常规|%"],
    "红细胞压积 (血流变 panel)": ["红细胞压积|血流变|%"],
    "酸碱度 (urine)": ["酸碱度|尿常规"],
    "酸碱度 (vaginal)": ["酸碱度|白带常规"],
    "铁 (serum)": ["铁|生化|umol/L"],
    "铁 (whole blood)": ["铁|全血微量元素", "铁||mmol/L"],
    "尿素 mg/dL": ["尿素||mg/dL"],
    "尿素氮 mg/dL": ["尿素氮||mg/dL"],
}


def lab(line):
    name, panel, unit, value, reference = (part or None for part in f"{line}||||".split("|")[:5])
    return LabRow("f", "p", "v", "labs", 2, 1, name, value or "5", False, panel, unit, reference)


def fact(line):
    return standardize([lab(line)], [], Reading())[0]


def test_no_collected_pair_is_merged(shared_data):
    with (shared_data / "spellings" / "lookalikes.tsv").open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))

    def concepts_of(side):
        assert side in ROWS or " (" not in side
        panels = ("", "血常规", "生化") if "尿" not in side else ("", "尿常规")
        lines = ROWS.get(side) or [f"{name}|{p}" for name in side.split(" / ") for p in panels]
        return {fact(line).concept_id for line in lines} - {None}

    for pair in pairs:
        first, second = concepts_of(pair["a"]), concepts_of(pair["b"])
        assert first or second or pair["a"] == "淋巴细胞", pair
        assert first.isdisjoint(second), pair


@pytest.mark.parametrize(
    ("line", "concept"),
    [
        ("肌酐|尿常规", "urine_creatinine"),
        ("肌酐|UACR|mg/dL|100", "urine_creatinine"),
        ("肌酐||umol/L|70", "creatinine"),
        ("肌酐|肾功能+尿常规|umol/L|70", "creatinine"),
        ("肌酐|肾功能+尿常规|umol/L|8800", None),
        ("肌酐||umol/L|2500|3540-24600", None),
        ("肌酐||mmol/L|8.8", None),
        ("肌酐||mmol/24h|10", None),
        ("肌酐|血尿常规", None),
        ("白细胞计数|有形成分分析", None),
        ("白细胞计数||个/HP", "urine_wbc_per_hpf"),
        ("白细胞计数|||3|0-25", None),
        ("白细胞计数|||0-2", None),
        ("白蛋白||mg/份", None),
        ("白蛋白||无|42", "albumin"),
        ("尿素(BUN)||mmol/L", "urea"),
        ("尿素(BUN)||mg/dL|14", None),
        ("尿素氮(Urea)||mg/dL|14", None),
        ("尿素氮(BUN)||mg/dL|14", "urea_nitrogen"),
        ("K|电解质", "potassium"),
        ("K|血流变", None),
        ("TB|结核抗体", None),
        ("P|性激素六项", None),
        ("Cr||ug/L", None),
        ("血红蛋白||ng/mL", None),
        ("载脂蛋白a||mg/L|200", None),
        ("尿蛋白定量||g/L|0.1", "urine_total_protein"),
        ("尿蛋白定量||g/24h|0.1", "urine_protein_24h"),
        ("糖化血红蛋白(IFCC)||%", "hba1c_ifcc"),
        ("胆红素(直接)", "direct_bilirubin"),
        ("C反应蛋白(超敏)", "hscrp"),
        ("叶酸(红细胞)", None),
        ("Glucose, Fasting", "glucose"),
        ("谷丙转氨酶(ALT/SGPT)", "alt"),
        ("谷丙转氨酶(ALT/AST)", None),
        ("血常规-白细胞", "wbc"),
        ("尿常规_白细胞|||1+", "urine_leukocyte_esterase"),
    ],
)
def test_a_name_resolves_only_when_nothing_speaks_for_another_test(line, concept):
    assert fact(line).concept_id == concept


@pytest.mark.parametrize(
    ("line", "concept", "unit"),
    [
        ("白细胞||G/L", "wbc", "10*9/L"),
        ("淋巴细胞||G/L|2", "lymph_count", "10*9/L"),
        ("红细胞||T/L", "rbc", "10*12/L"),
        ("血红蛋白||G/L|140", "hgb", "g/L"),
        ("某项目||G/L", None, None),
    ],
)
def test_the_test_decides_what_capital_g_per_litre_means(line, concept, unit):
    assert (fact(line).concept_id, fact(line).unit_normalized) == (concept, unit)


def test_a_value_that_fits_only_the_standard_unit_is_not_converted():
    tsh = fact("TSH||mIU/mL|2.0")
    assert (tsh.unit_implausible, tsh.converted_value) == (True, None)


@pytest.mark.parametrize(
    ("line", "concept"), [("白蛋白||g/dL|42", "albumin"), ("肌酐||mg/dL|80", None)]
)
def test_a_wrong_unit_is_flagged_whether_or_not_urine_could_explain_it(line, concept):
    assert (fact(line).concept_id, fact(line).unit_implausible) == (concept, True)


def test_among_decimal_commas_a_point_before_three_digits_is_not_read():
    facts = standardize(map(lab, ["胆碱酯酶|||7.900", "钾|||4,1"]), [], Reading())
    assert [each.numeric_value for each in facts] == [None, 4.1]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("5.6*", "numeric", 5.6),
        ("5.6高", "numeric", 5.6),
        ("〈0.5", "limit", 0.5),
        ("低于检测下限", "qualitative", None),
        ("偶见/HP", "qualitative", None),
        ("拒绝检查", "not_done", None),
        ("NULL", "empty", None),
        ("1月3日", "unparsed", None),
        ("5.2,5.4", "unparsed", None),
    ],
)
def test_further_results(text, kind, value):
    assert parse_result(text)[:2] == (kind, value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[3.5,9.5)", ("interval", 3.5, 9.5, True, False)),
        ("3.5<X≤9.5", ("interval", 3.5, 9.5, False, True)),
        ("±3", ("interval", -3, 3, True, True)),
        ("♂9-50 ♀7-40", ("interval", 7, 40, True, True)),
        ("M 9-50 F 7-40", ("interval", 7, 40, True, True)),
        (">90 mL/min/1.73m2", ("lower", 90, None, False, True)),
        ("<1.0阴性", ("upper", None, 1, True, False)),
        ("未见/HP", ("qualitative", None, None, True, True)),
    ],
)
def test_further_ranges(text, expected):
    assert parse_range(text, "female", 45)[:5] == expected


@pytest.mark.parametrize(
    ("text", "ucum"),
    [("10∧9/L", "10*9/L"), ("mmol·L⁻¹", "mmol/L"), ("mg/g.Cr", "mg/g"), ("mg%", "mg/dL")],
)
def test_further_units(text, ucum):
    assert normalize_unit(text) == ucum
