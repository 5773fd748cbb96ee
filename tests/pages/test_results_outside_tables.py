"""Vitals, inline results and recaps are told from table rows. The pages are synthetic."""

import pytest
from pages.typed_books import as_it_lies, read, rows, vitals


@as_it_lies
@pytest.mark.parametrize(
    "table",
    [
        "身高：172.5cm    体重：70kg\n血压：128/82mmHg    脉搏：70次/分",
        "身高172.5cm，体重70kg，体重指数23.5，血压128/82mmHg。",
        "身高    172.5 cm    体    重    70 kg\n收缩压  128 mmHg    舒张压      82 mmHg",
        "身高(cm)    体重(kg)    BMI     血压(mmHg)\n172.5       70          23.5    128/82",
        "项目    身高    体重    收缩压  舒张压\n结果    172.5   70      128     82\n"
        "单位    cm      kg      mmHg    mmHg",
        "检查项目    结果     单位\n身高        172.5    cm\n体重        70       kg\n"
        "收缩压      128      mmHg\n舒张压      82       mmHg",
    ],
)
def test_vitals_are_read_however_they_are_set_out(table, lie):
    found = read(f"一般检查\n{table}", **lie)
    expected = {"height": "172.5", "weight": "70", "systolic": "128", "diastolic": "82"}
    assert (vitals(found), rows(found)) == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        "一般检查\n体重：140斤    身高：1.72m",
        "内科\n既往史：高血压10年    其他：体重下降5kg",
        "总检结论\n1.血压146/94mmHg，建议复查。",
        "历年对比\n项目    2023年    2024年    单位\n体重    70        72        kg",
    ],
)
def test_what_is_not_this_visits_measurement_in_its_usual_unit_is_no_vital(text):
    assert vitals(read(text)) == {}


def test_pairs_and_a_table_on_its_side_are_rows():
    found = read("""
        尿常规
        颜色：淡黄色      比重：1.025      蛋白质：+-
        肿瘤标志物
        甲胎蛋白(AFP)：3.8 ng/ml （参考值：0-20）
        血脂
        项目      总胆固醇    甘油三酯
        结果      5.9↑       1.2
        参考值    <5.2        <1.7
        单位      mmol/L      mmol/L
        """)
    assert rows(found) == [
        ("颜色", "淡黄色", None, None),
        ("比重", "1.025", None, None),
        ("蛋白质", "+-", None, None),
        ("甲胎蛋白", "3.8", "ng/ml", "0-20"),
        ("总胆固醇", "5.9", "mmol/L", "<5.2"),
        ("甘油三酯", "1.2", "mmol/L", "<1.7"),
    ]
    by_name = {line.name: line for line in found[0].lines}
    assert (by_name["甲胎蛋白"].code, by_name["总胆固醇"].flag) == ("AFP", "↑")
    assert by_name["比重"].panel == "尿常规"


def test_a_form_with_two_results_a_line_and_no_colons_loses_neither():
    found = read("化验检查\n血红蛋白128g/L      白细胞5.7×10^9/L\n尿蛋白  -           尿糖  +")
    expected = [("血红蛋白", "128"), ("白细胞", "5.7"), ("尿蛋白", "-"), ("尿糖", "+")]
    assert [row[:2] for row in rows(found)] == expected


def test_dates_under_a_header_make_no_comparison_of_years():
    found = read(
        """
        项目        本次结果      上次结果      参考范围    单位
        Test        2024/06/22    2023/05/27    Reference   Unit
        血红蛋白    121           127           115-150     g/L
        """,
        pitch=2.4,
    )
    assert rows(found) == [("血红蛋白", "121", "g/L", "115-150")]


def test_a_summary_and_a_comparison_of_years_give_no_rows_and_no_exams():
    (found,) = read("""
        总检结论
        腹部彩超
        脂肪肝，建议控制体重。
        尿酸：492μmol/L
        主检医师：王示例
        历年对比
        项目      2023-03-14    2024-05-09    单位
        尿酸      446↑         492           μmol/L
        """)
    assert (rows([found]), found.exams) == ([], [])
    assert found.summary == "腹部彩超\n脂肪肝，建议控制体重。\n尿酸：492μmol/L"
    assert [result[:5] for result in found.comparisons] == [
        ("尿酸", "2023-03-14", "446", "μmol/L", "high"),
        ("尿酸", "2024-05-09", "492", "μmol/L", None),
    ]


def test_a_dash_and_the_word_in_the_range_column_are_not_one_result():
    found = read(
        """
        项目      结果    单位      参考值      项目        结果    单位    参考值
        白细胞    7.9     10^9/L    4-10        血红蛋白    149     g/L     120-160
        红细胞    4.88    10^12/L   4.0-5.5     血小板      187     10^9/L  100-300
        尿常规
        尿蛋白    -                 阴性        尿潜血      -               阴性
        """
    )
    assert [row for row in rows(found) if row[0].startswith("尿")] == [
        ("尿蛋白", "-", None, "阴性"),
        ("尿潜血", "-", None, "阴性"),
    ]
