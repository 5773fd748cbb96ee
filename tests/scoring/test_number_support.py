from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lumesage.core.records.pages import Ground
from lumesage.scoring.claims import unsupported
from lumesage.scoring.grounds import Grounds

DAYS = date(2023, 3, 1), date(2024, 9, 15), date(2025, 1, 20)
ROWS = [
    *(
        Ground("P", "V", day, value, "g/L", "130-175", "血红蛋白", "hgb", value)
        for day, value in zip(DAYS, ("142", "138", "141"), strict=True)
    ),
    Ground("P", "V", DAYS[2], "5.43", "mmol/L", "3.9-6.1", "葡萄糖", "glucose"),
    Ground("P", "V", DAYS[2], "6.02", "10^9/L", "3.5-9.5", "白细胞计数", "wbc"),
    Ground("P", "V", DAYS[2], "21.7", "U/mL", "<37", "糖类抗原19-9"),
    Ground("P", "V", DAYS[2], "右肺见约3mm结节。血压118/76。检查日期：2025-01-22"),
]


def faults(text):
    return [
        fault for fault, _ in unsupported(text, Grounds(ROWS, "「血红蛋白」如何变化？", ["142"]))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "血红蛋白依次为142、138和141 g/L，参考范围130-175 g/L。",
        "先下降4 g/L（2.8%），再上升3 g/L，总体下降0.7%。",
        "It fell by 2.6 g/L a year, and the mean is 140.3 g/L.",
        "Hemoglobin was 14.2 g/dL, 12 g/L above the lower limit.",
        "Glucose is 5.4 mmol/L, or about 98 mg/dL.",
        "白细胞计数6.02×10⁹/L，糖类抗原19-9为21.7 U/mL。",
        "血压118/76 mmHg，结节约3mm，2025年1月22日检查。",
        "Over 1.9 years and 3 visits (page 2). Test again in 6-12 months, by 2026-06-01.",
        "On page 2, 141 g/L; in 2024, 138 g/L; on January 20, 141 g/L.",
        "每天饮水2000 mL，食盐少于6 g，运动30分钟，体温超过38.5℃请就医。",
        "Hemoglobin is 14.2 g/dL, since 1 g/dL = 10 g/L.",
        r"The fall is $142 - 138 = 4$ \text{g/L}, and **141** g/L came last.",
        "| 2023-03 | 142 g/L |\n| 2024-09 | 138 g/L |",
        "It stayed at around 140 g/L. If you feel faint, call 120 or 911.",
        "血红蛋白141克/升。",
        "血红蛋白3次都正常，血红蛋白2024年略低。维生素B12和T3未查。",
    ],
)
def test_printed_calculated_and_everyday_numbers_have_no_fault(text):
    assert faults(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "血红蛋白曾降到126 g/L。",
        "血红蛋白为14.2 g/L。",
        "Hemoglobin was 126 last spring.",
        "It went 142, 126 and 141 g/L.",
        "葡萄糖为6.02。",
        "Glucose is 5.43 mg/dL.",
        "尿酸为468 μmol/L。",
        "白细胞计数12.6×10^9/L",
        "血压150/95 mmHg",
        "Hemoglobin is **126** g/L.",
        "血红蛋白曾是126克/升。",
        "It stayed at around 110 g/L.",
    ],
)
def test_a_measurement_that_the_reports_lack_is_invented(text):
    assert set(faults(text)) == {"invented_value"}


@pytest.mark.parametrize(
    "text",
    [
        "总体下降了17%。",
        "The target is below 2.2 mmol/L.",
        "应在7.7 mmol/L以下。",
        "2022-05-06 也查过。",
    ],
)
def test_a_percentage_threshold_or_date_is_unsupported_but_not_called_invented(text):
    assert faults(text) == ["unsupported_number"]


def test_a_dialogue_may_give_a_threshold_but_not_invent_a_result():
    grounds = Grounds(ROWS, "最近很累。", [], invites_advice=True)
    assert not list(unsupported("If hemoglobin falls to 70 g/L, go to hospital.", grounds))
    assert list(unsupported("Your hemoglobin is 70 g/L.", grounds)) == [
        ("invented_value", "70 g/L")
    ]


@pytest.mark.slow
@given(st.text("0123456789.,-/^%xgLmol 血红蛋白为年月", max_size=60))
def test_any_text_can_be_checked(text):
    assert set(faults(text)) <= {"invented_value", "unsupported_number"}
