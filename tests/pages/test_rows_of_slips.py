"""Slips typed in columns, each with the rows that a person reads from it. All are invented."""

import pytest
from pages.simulated_boxes import page, typed

from lumesage.pages.lines.report import rebuild_lines

pytestmark = pytest.mark.slow

# Rows are name|value|unit|range|flag.
SLIPS = {
    "two lanes, row numbers, codes and a patient block": (
        """
                        示例医院血常规报告单
        姓名：张示例    性别：男    年龄：45岁    床号：23    样本号：12
        No  代号  项  目      结  果  参考值    单位     No  代号  项  目    结  果  参考值  单位
        1   WBC   ★白细胞    11.2↑  4--10     10^9/L   4   PLT   血小板    210     99--300 10^9/L
        2   RBC   红细胞      4.10    3.5--5.5  10^12/L  5   PDW   分布宽度  12.1    9--17
        3   HGB   血红蛋白    ↓101   110--150  g/L
        WBC                   RBC               PLT
        采样时间：2024-03-05 08:12      检验者：李示例      第1页 共1页
        """,
        """★白细胞|11.2|10^9/L|4--10|↑  红细胞|4.10|10^12/L|3.5--5.5|  血红蛋白|101|g/L|110--150|↓
        血小板|210|10^9/L|99--300|  分布宽度|12.1||9--17|""",
    ),
    "a short second lane with no header": (
        """
        项目      结果    参考范围
        血钾      4.1     3.5-5.3 mmol/L      尿素      5.1     2.9-8.2 mmol/L
        血钠      141     137-147 mmol/L      肌酐      70      44-133 umol/L
        血氯      102     99-110 mmol/L
        总蛋白    70      65-85 g/L
        """,
        """血钾|4.1|mmol/L|3.5-5.3|  血钠|141|mmol/L|137-147|  血氯|102|mmol/L|99-110|
        总蛋白|70|g/L|65-85|  尿素|5.1|mmol/L|2.9-8.2|  肌酐|70|umol/L|44-133|""",
    ),
    "bounds and dash in columns of their own": (
        """
        项目        结果    参考值              单位
        白细胞      11.2    3.5   --   9.5      10^9/L
        血红蛋白    140     130   --   175      g/L
        血小板      200     125   --   350      10^9/L
        """,
        """白细胞|11.2|10^9/L|3.5 -- 9.5|  血红蛋白|140|g/L|130 -- 175|
        血小板|200|10^9/L|125 -- 350|""",
    ),
    "a dash between bounds that was not read": (
        """
        项目        结果    参考值           单位
        白细胞      6.2     3.5     9.5      10^9/L
        血红蛋白    140     130     175      g/L
        血小板      200     125     350      10^9/L
        """,
        "白细胞|6.2|10^9/L|3.5-9.5|  血红蛋白|140|g/L|130-175|  血小板|200|10^9/L|125-350|",
    ),
    "ranges listed over several lines": (
        """
        项目名称        结果    单位      参考范围
        甘油三酯        1.20    mmol/L    <1.7
                                          卵泡期:3.5-12.5
        促卵泡生成素    6.2     mIU/mL    排卵期:4.7-21.5
                                          黄体期:1.7-7.7
        睾酮            0.3     ng/mL     0.1-0.75
        """,
        """甘油三酯|1.20|mmol/L|<1.7|
        促卵泡生成素|6.2|mIU/mL|卵泡期:3.5-12.5 排卵期:4.7-21.5 黄体期:1.7-7.7|
        睾酮|0.3|ng/mL|0.1-0.75|""",
    ),
    "a misread header, with last time's results": (
        """
        检验项日    上次结采    结采     单位      参老值
        白细胞      7.7         6.5      10^9/L    4-10
        红细胞      4.4         4.1      10^12/L   3.5-5.5
        血小板      190         210      10^9/L    100-300
        """,
        "白细胞|6.5|10^9/L|4-10|  红细胞|4.1|10^12/L|3.5-5.5|  血小板|210|10^9/L|100-300|",
    ),
    "headings that run together": (
        """
        项目      结果单位        参考值     项目      结果单位       参考值
        血钾      4.1   mmol/L    3.5-5.3    血沉      9.0   mm/h     0-15
        血钠      141   mmol/L    137-147
        血氯      102   mmol/L    99-110
        """,
        """血钾|4.1|mmol/L|3.5-5.3|  血钠|141|mmol/L|137-147|  血氯|102|mmol/L|99-110|
        血沉|9.0|mm/h|0-15|""",
    ),
    "an analyser's strip": (
        """
        ID: 12        模式: 全血
        WBC        6.5 x 10^9/L
        Gran%   H 72.3 %
        HGB     L  101 g/L
        MCV       88.1 fL
        """,
        "WBC|6.5|x 10^9/L||  Gran%|72.3|%||H  HGB|101|g/L||L  MCV|88.1|fL||",
    ),
    "English, with abnormal results in a column of their own": (
        """
        Test Name             In Range    Out Of Range    Reference Range
        CHOLESTEROL, TOTAL                231 H           <200 mg/dL
        TRIGLYCERIDES         120                         <150 mg/dL
        GLUCOSE                           105 H           65-99 mg/dL
        SODIUM                140                         135-146 mmol/L
        *** End of Report ***
        """,
        """CHOLESTEROL, TOTAL|231|mg/dL|<200|H  TRIGLYCERIDES|120|mg/dL|<150|
        GLUCOSE|105|mg/dL|65-99|H  SODIUM|140|mmol/L|135-146|""",
    ),
    "urine": (
        """
        项目      结果        参考值     项目          结果      单位     参考值
        胆红素    -           阴性       红细胞        30.1 ↑   个/uL    0-17
        隐血      2+          阴性       镜检白细胞    3-5       个/HP    0-5
        蛋白质    ±          阴性       结晶          草酸钙结晶
        PH        6.0         5.0-8.0
        """,
        """胆红素|-||阴性|  隐血|2+||阴性|  蛋白质|±||阴性|  PH|6.0||5.0-8.0|
        红细胞|30.1|个/uL|0-17|↑  镜检白细胞|3-5|个/HP|0-5|  结晶|草酸钙结晶|||""",
    ),
    "stool, with no header": (
        """
        性状      软便        软便
        粘液      未见        无
        红细胞    0 /HP       未见
        白细胞    0-1 /HP     偶见
        虫卵      未找到      未检出
        """,
        """性状|软便||软便|  粘液|未见||无|  红细胞|0|/HP|未见|  白细胞|0-1|/HP|偶见|
        虫卵|未找到||未检出|""",
    ),
    "hepatitis, with a ratio beside each result": (
        """
        检验项目                结果          S/CO值    参考值
        乙肝表面抗原(HBsAg)     阴性(-)       0.21      阴性
        乙肝表面抗体(HBsAb)     阳性(+)       12.30     阴性
        """,
        "乙肝表面抗原|阴性(-)||阴性|  乙肝表面抗体|阳性(+)||阴性|",
    ),
    "stars, a ratio's colon, and the range before the result": (
        """
        项目名称        单位       参考范围    结果
        中间细胞比率    %          3-9         ****
        AST:ALT                                1.25
        血钠            mmol/L     137-147     150*
        血氯            ↓mmol/L   99-110      91
        """,
        """中间细胞比率|****|%|3-9|  AST:ALT|1.25|||  血钠|150|mmol/L|137-147|*
        血氯|91|mmol/L|99-110|↓""",
    ),
    "each line in one box": (
        """
        序号 项目 结果 单位 参考范围
        1 中性粒细胞百分比 80.1 ↑ % 40-75
        2 平均红细胞血红蛋白浓度 330 g/L 316-354
        3 钾 4.1 mmol/L 3.5-5.3
        """,
        """中性粒细胞百分比|80.1|%|40-75|↑  平均红细胞血红蛋白浓度|330|g/L|316-354|
        钾|4.1|mmol/L|3.5-5.3|""",
    ),
    "one result in words": (
        """
        项目名称        结果      单位     参考范围
        ABO血型         A型
        检验者：李示例    审核者：王示例
        """,
        "ABO血型|A型|||",
    ),
    "a summary, contents and a bill": (
        """
        总检结论
        1、血脂异常：总胆固醇 6.1 mmol/L ↑（参考值 <5.2），甘油三酯 2.3 mmol/L。
        2、尿酸偏高  480 umol/L
        目录
        血常规        3
        肝功能        4
        收费项目      数量   金额
        血常规        1      25.00
        """,
        "",
    ),
    "a comparison of years": (
        """
        项目      2022年    2023年    2024年    参考范围
        尿酸      380       420       455       208-428
        肌酐      70        72        75        57-97
        """,
        "",
    ),
}
POSES = {
    "flat": {},
    "photographed": {"turn": 3, "tilt": 0.05 - 0.04j, "curl": 0.6, "noise": 0.04},
    "on its side": {"turn": 88, "noise": 0.04},
}


def rows_of(*pages):
    return [line for line in rebuild_lines(pages) if line.name]


def spelled(row):
    return "|".join(text or "" for text in (row.name, row.value, row.unit, row.range, row.flag))


@pytest.mark.parametrize("pose", POSES)
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_gives_its_rows_and_loses_no_word(slip, pose):
    text, rows = SLIPS[slip]
    boxes = page(typed(text), **POSES[pose])
    lines = list(rebuild_lines([boxes]))
    expected = [cell for _, _, cell in typed(rows)]
    assert [spelled(line) for line in lines if line.name] == expected
    assert {word for line in lines for word in line.words} == set(range(len(boxes.texts)))


def test_a_table_goes_on_over_the_page_under_its_header_and_title():
    first = """
        肾功能
        项目      上次结果    本次结果    参考范围
        尿素      4.4         5.1         2.9-8.2
        肌酐      66          70          44-133
                      第7页
        """
    second = """
        尿酸      300         320         208-428
        胱抑素C   0.7         0.8         0.5-1.1
                      第8页
        """
    rows = rows_of(page(typed(first)), page(typed(second), number=2))
    assert [(row.value, row.page, row.printed_page, row.panel) for row in rows] == [
        ("5.1", 1, 7, "肾功能"),
        ("70", 1, 7, "肾功能"),
        ("320", 2, 8, "肾功能"),
        ("0.8", 2, 8, "肾功能"),
    ]


def under_header(*lines, **pose):
    return rows_of(
        page(typed("\n".join(["项目              结果      单位       参考范围", *lines])), **pose)
    )


@pytest.mark.parametrize(
    ("line", "value", "doubt"),
    [
        ("血钾              41        mmol/L     3.5-5.3", "41", "far out of range"),
        ("血钾              4.1↑     mmol/L     3.5-5.3", "4.1", "flag disagrees"),
        ("血钾              4.1.2     mmol/L     3.5-5.3", "4.1.2", "not a well-formed"),
        ("血钾                        mmol/L     3.5-5.3", None, "no value"),
        ("肌酐              7↓       umol/L     44-133", "7", "far out of range"),
        ("血钾              4.1       mol/L      3.5-5.3", "4.1", "lost its prefix"),
    ],
)
def test_an_unlikely_value_is_doubted_and_never_repaired(line, value, doubt):
    sound, row = under_header("血钠              141       mmol/L     137-147", line)
    assert sound.doubt is None
    assert row.value == value
    assert doubt in row.doubt
    assert row.confidence < 0.5 < sound.confidence


def test_values_that_a_crease_put_beside_the_next_name_are_doubted():
    rows = under_header(
        "血钾",
        "血钠              4.1       mmol/L     3.5-5.3",
        "血氯              141       mmol/L     137-147",
        "                  102       mmol/L     99-110",
    )
    assert rows
    assert all(row.doubt for row in rows)


def test_two_columns_of_numbers_with_no_header_are_doubted():
    rows = rows_of(page(typed("尿素    4.4    5.1    2.9-8.2\n肌酐    66     70     44-133")))
    assert ["which column" in row.doubt for row in rows] == [True, True]


MISREAD = "嗜酸性粒组胞      0.2       10-9/L     0一0.5"


def test_a_respelled_cell_keeps_the_text_as_read():
    [row] = under_header(MISREAD, sure=0.85)
    assert (row.name, row.unit, row.range) == ("嗜酸性粒细胞", "10^9/L", "0-0.5")
    assert (row.raw_name, row.raw_unit, row.raw_range) == ("嗜酸性粒组胞", "10-9/L", "0一0.5")
    assert row.raw_value is None


def test_a_name_that_was_read_clearly_stays_as_printed():
    assert under_header(MISREAD, sure=0.99)[0].name == "嗜酸性粒组胞"


def test_a_name_that_two_tests_would_fit_is_not_mended():
    [row] = under_header("嗜唱性粒细胞      0.2       10^9/L     0-0.5", sure=0.85)
    assert row.name == "嗜唱性粒细胞"


def test_a_percent_sign_read_as_digits_is_respelled_and_doubted():
    *_, row = under_header(
        "淋巴细胞比率      30.1      %          20-50",
        "单核细胞比率      5.5       %          3-10",
        "红细胞压积        42.0      96         40-50",
    )
    assert (row.value, row.unit, row.raw_unit) == ("42.0", "%", "96")
    assert "unit" in row.doubt


def test_a_pdfs_own_unit_is_not_respelled():
    assert under_header(MISREAD, sure=1)[0].unit == "10-9/L"


def test_a_page_with_no_text_has_no_lines():
    blank = page([(0, 0, " ")])
    assert list(rebuild_lines([blank])) == []
