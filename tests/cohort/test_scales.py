"""A result and a range on different scales. The cases are synthetic and model-written."""

from pathlib import Path

import pytest

from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core.content import load_content
from lumesage.core.records.cohort import LabRow
from lumesage.core.settings.cohort import Reading


def fact(name, value, unit, printed):
    row = LabRow("f", "p", "v", "labs", 2, 1, name, value, unit_raw=unit, range_raw=printed)
    return standardize([row], [], Reading())[0]


def test_a_count_in_thousands_is_not_low_against_a_range_in_cells():
    cohort = read_cohort(
        Path(__file__).parents[1] / "cohort/files/range-other-scale.csv", Reading()
    )
    (found,) = standardize(cohort.labs, cohort.visits, Reading())
    assert (found.numeric_value, found.range_low, found.range_high) == (1.9, 850, 3900)
    assert found.range_check == "undetermined"
    assert "different scales" in found.note


@pytest.mark.parametrize(
    "row",
    [
        ("淋巴细胞绝对值", "1900", "/uL", "1.1-3.2"),
        ("淋巴细胞绝对值", "1200", "10^9/L", "1.1-3.2"),
        ("淋巴细胞绝对值", "1.9", None, "850-3900"),
        ("淋巴细胞绝对值", "1900", None, "1.1-3.2"),
        ("嗜酸性粒细胞绝对值", "0.2", "10^9/L", "15-500"),
        ("嗜酸性粒细胞绝对值", "200", "/uL", "0-0.5"),
        ("嗜碱性粒细胞绝对值", "0.03", "10^9/L", "0-200"),
        ("白细胞计数", "6.1", "10^9/L", "4000-10000"),
        ("血小板计数", "210", "10^9/L", "150000-400000"),
        ("红细胞计数", "4.5", "10^12/L", "4000000-5500000"),
        ("红细胞压积", "45", "%", "0.40-0.50"),
        ("红细胞压积", "0.45", "L/L", "40-50"),
        ("红细胞压积", "0.45", None, "40-50"),
        ("中性粒细胞百分比", "60", "%", "0.4-0.75"),
        ("血红蛋白", "14", "g/dL", "130-175"),
        ("血红蛋白", "140", "g/L", "13-17.5"),
        ("血红蛋白", "14", "g/L", "130-175"),
        ("白蛋白", "42", "g/L", "3.5-5.0"),
        ("肌酐", "80", "umol/L", "0.7-1.3"),
        ("肌酐", "0.9", "mg/dL", "57-111"),
        ("空腹血糖", "92", "mg/dL", "3.9-6.1"),
        ("总胆固醇", "7.1", "mmol/L", "<200"),
        ("总胆红素", "12", "umol/L", "0.2-1.2"),
        ("高密度脂蛋白胆固醇", "1.3", "mmol/L", ">40"),
        ("D-二聚体", "300", "ng/mL", "0-0.5"),
        ("C反应蛋白", "4", "mg/L", "<0.5"),
        ("促甲状腺激素", "2.1", "mIU/L", "270-4200"),
        ("铁蛋白", "100", "ng/mL", "300000-400000"),
        ("CD4细胞计数", "0.8", "10^9/L", "500-1500"),
    ],
    ids=str,
)
def test_a_range_on_another_scale_gives_no_verdict(row):
    found = fact(*row)
    assert found.range_check == "undetermined"
    assert "scale" in found.note


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        (("甲胎蛋白", "7000", "ng/mL", "0-7"), "high"),
        (("癌胚抗原", "90000", "ng/mL", "<5"), "high"),
        (("CA19-9", "30000", "U/mL", "2-37"), "high"),
        (("HCG", "3000", "mIU/mL", "0.5-5"), "high"),
        (("HCG", "1.2", "mIU/mL", "15000-200000"), "low"),
        (("促甲状腺激素", "0.002", "mIU/L", "0.27-4.2"), "low"),
        (("促甲状腺激素", "0.002", None, "0.27-4.2"), "low"),
        (("促甲状腺激素", "<0.005", "uIU/mL", "0.27-4.2"), "low"),
        (("促甲状腺激素", "500", "mIU/L", "0.27-4.2"), "high"),
        (("肌酸激酶", "150000", "U/L", "50-310"), "high"),
        (("肌钙蛋白I", "30", "ng/mL", "0-0.03"), "high"),
        (("C反应蛋白", "350", "mg/L", "0-3"), "high"),
        (("中性粒细胞绝对值", "0.003", "10^9/L", "1.8-6.3"), "low"),
        (("淋巴细胞绝对值", "300", "10^9/L", "1.1-3.2"), "high"),
        (("血小板计数", "2", "10^9/L", "125-350"), "low"),
        (("血小板计数", "5000", None, "150000-400000"), "low"),
        (("肌酐", "12", None, "0.7-1.3"), "high"),
        (("钾", "14", "mmol/L", "3.5-5.3"), "high"),
        (("高密度脂蛋白胆固醇", "0.3", "mmol/L", "1.0-999"), "low"),
        # The unit is wrong, but the value and its range agree.
        (("白蛋白", "2.6", "mg/dL", "3.5-5.0"), "low"),
        (("某肿瘤标志物", "9000", "U/mL", "0-9"), "high"),
    ],
    ids=str,
)
def test_a_truly_extreme_result_keeps_its_verdict(row, verdict):
    found = fact(*row)
    assert found.range_check == verdict
    assert "scale" not in (found.note or "")


def test_an_unknown_test_far_from_its_range_keeps_its_verdict_with_a_note():
    found = fact("某激素", "0.002", "mIU/L", "0.27-4.2")
    assert found.range_check == "low"
    assert "one scale" in found.note


def test_usual_limits_lie_within_what_is_plausible():
    for concept_id, (low, high) in load_content("usual_limits.yaml")["upper_limits"].items():
        least, most = concepts()[concept_id].plausible
        assert least <= low < high <= most, concept_id
