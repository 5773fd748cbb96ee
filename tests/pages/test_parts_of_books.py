"""A page is divided into its parts, and each is read. The pages are synthetic and model-written."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages.simulated_boxes import PIXELS, page, typed
from PIL import Image, ImageDraw

from lumesage.core.records.pages import PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.lines import report
from lumesage.pages.lines.exams import whole_exams
from lumesage.pages.lines.report import ReportReader, read_pages
from lumesage.pages.lines.vitals import vitals_in
from lumesage.pages.ocr.graphics import find_graphics
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.ocr.text_boxes import even_edges
from lumesage.pages.rendering import page_sources

FAULTS = Path(__file__).with_name("faults")
as_it_lies = pytest.mark.parametrize("lie", [{}, {"turn": 91.5, "noise": 0.03, "curl": 0.3}])


def read(*pages, pitch=2.0, **lie):
    reader = ReportReader()
    boxes = (page(typed(text, pitch), number=n, **lie) for n, text in enumerate(pages, 1))
    return list(map(reader.read_or_raise, boxes))


def exams(readings):
    found = whole_exams(text for own in readings for text in own.exams)
    return [tuple("".join((text or "").split()) for text in exam[:3]) for exam in found]


def rows(readings, part="row"):
    lines = (line for own in readings for line in own.lines if line.part == part and line.name)
    return [(line.name, line.value, line.unit, line.range) for line in lines]


def vitals(readings):
    found = vitals_in(line for own in readings for line in own.lines)
    return {name: vital.value for name, vital in found.items()}


@pytest.fixture(scope="module")
def ocr(tmp_path_factory):
    return PageReader(Ocr(weights="bundled"), tmp_path_factory.mktemp("state"))


def read_file(path, ocr, wanted=(1,)):
    sources = (source for n, source in enumerate(page_sources(path), 1) if n in wanted)
    return list(read_pages(s if isinstance(s, PageText) else ocr.read_image(s) for s in sources))


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "nodule-line.pdf": [
            ("胸部CT", "左肺下叶见一实性小结节，直径约5mm。", "1.脂肪肝。2.左肺小结节。3.肝囊肿。")
        ],
        "advice-line.pdf": [
            (
                "胸部CT",
                "左肺下叶见一实性结节，直径约5mm。",
                "1.左肺下叶实性结节，与去年相比无明显变化，建议一年后复查。2.主动脉壁钙化。",
            )
        ],
        "exams-side-by-side.png": [
            (
                "甲状腺彩超",
                "右叶见一低回声结节，大小约6mm×4mm，边界清。",
                "甲状腺右叶结节，TI-RADS3类。",
            ),
            (
                "乳腺彩超",
                "左乳见一低回声结节，大小约11mm×7mm，边界欠清。",
                "左乳结节，BI-RADS4a类。",
            ),
        ],
        "exam-name.png": [("病理", "灰白组织两粒，直径0.2cm。", "（胃窦）慢性浅表性胃炎。")],
    }.items(),
)
def test_the_exams_of_a_file_are_read_whole(name, expected, ocr):
    assert exams(read_file(FAULTS / name, ocr)) == expected


@pytest.mark.parametrize(
    "line",
    [
        "右肺微小结节",
        "建议复查",
        "建议做甲状腺彩超",
        "小结石",
        "TI-RADS 3类",
        "正常心电图",
        "历年未见",
    ],
)
def test_no_short_line_of_a_conclusion_ends_it(line):
    found = read(f"胸部CT\n检查所见：两肺纹理清晰。\n检查结论：脂肪肝\n{line}\n肝囊肿")
    assert exams(found) == [("胸部CT", "两肺纹理清晰。", f"脂肪肝{line.replace(' ', '')}肝囊肿")]


@as_it_lies
def test_a_departments_table_is_an_exam_and_holds_no_lab_row(lie):
    found = read(
        """
        内科                                    检查医生：王示例
        检查项目        检查所见
        家族史          父亲患高血压、糖尿病
        血压            128/82mmHg
        心律            齐
        小结            未见明显异常
        血常规
        项目            结果      单位      参考值
        血红蛋白        142       g/L       130-175
        小结            未见异常
        """,
        **lie,
    )
    finding = "家族史：父亲患高血压、糖尿病；血压：128/82mmHg；心律：齐"
    assert exams(found) == [("内科", finding, "未见明显异常")]
    assert rows(found) == [("血红蛋白", "142", "g/L", "130-175")]
    assert vitals(found) == {"systolic": "128", "diastolic": "82"}
    assert found[0].lines[-1].part == "panel_summary"


@as_it_lies
def test_a_label_that_is_centred_beside_its_text_takes_the_lines_above_it(lie):
    cells = [(0, 0, "腹部彩超"), (0, 3.5, "检查所见"), (0, 8.25, "检查提示")]
    texts = ["肝脏形态饱满，实质回声细密增", "强。胆囊壁见一高回声附着，大", "小约3mm。"]
    cells += [(6, 2 + 1.5 * n, text) for n, text in enumerate(texts)]
    cells += [(6, 7.5, "1.脂肪肝"), (6, 9, "2.胆囊息肉")]
    found = [ReportReader().read_or_raise(page(cells, **lie))]
    assert exams(found) == [("腹部彩超", "".join(texts), "1.脂肪肝2.胆囊息肉")]


def test_rules_say_where_a_row_starts_when_the_spacing_does_not():
    cells = [(0, 0, "心电图"), (0, 2, "描述"), (0, 6, "结论")]
    cells += [(6, 2, "心率72次/分。"), (6, 4, "窦性心律"), (6, 6, "T波低平"), (6, 8, "电轴左偏")]
    boxes = page(cells)
    x, y = boxes.quads[boxes.texts.index("描述")][6:]
    ruled = boxes._replace(rules=[[x, y + 7, x + 15 * PIXELS, y + 7]])
    assert exams(read_pages([boxes]))[0][1:] == ("心率72次/分。窦性心律", "T波低平电轴左偏")
    assert exams(read_pages([ruled]))[0][1:] == ("心率72次/分。", "窦性心律T波低平电轴左偏")


def test_paragraph_marks_are_no_part_of_an_exam():
    found = read("腹部彩超↵\n检查所见：↵\n肝内见一无回声区。↵\n↵\n检查结论：肝囊肿↵")
    assert exams(found) == [("腹部彩超", "肝内见一无回声区。", "肝囊肿")]


def test_each_row_of_a_table_of_exams_is_one():
    found = read("""
        项目          检查所见                        结论          医师
        心电图        心率56次/分，P-R间期0.17s。     窦性心动过缓  王示例
        胸部正位片    胸廓对称，气管居中。双肺纹理    主动脉硬化    李示例
                      增多。
        """)
    assert exams(found) == [
        ("心电图", "心率56次/分，P-R间期0.17s。", "窦性心动过缓"),
        ("胸部正位片", "胸廓对称，气管居中。双肺纹理增多。", "主动脉硬化"),
    ]


def test_an_exam_goes_on_over_a_page_break_without_the_running_lines():
    head = "示例医院体检中心              姓名：测试甲"
    found = read(
        f"{head}\n【腹部彩超】\n【描    述】肝脏大小正常，右叶见一无回声\n第1页 共2页",
        f"{head}\n区，大小约8mm。\n【印    象】肝囊肿\n【医    师】王示例\n第2页 共2页",
    )
    assert exams(found) == [("腹部彩超", "肝脏大小正常，右叶见一无回声区，大小约8mm。", "肝囊肿")]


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


def test_lab_rows_are_not_lost_under_an_exams_title():
    found = read("内科\n血红蛋白    142    g/L       130-175\n葡萄糖      5.1    mmol/L    3.9-6.1")
    assert [row[:2] for row in rows(found)] == [("血红蛋白", "142"), ("葡萄糖", "5.1")]


def test_a_scanned_books_departments_and_ultrasounds_are_read(shared_data, ocr):
    found = read_file(shared_data / "books/reports/100231/2303140087.pdf", ocr, (3, 7))
    names = [exam[0] for exam in exams(found)]
    assert names == ["内科", "外科", "眼科", "甲状腺彩超", "腹部彩超"]
    assert exams(found)[3][2] == "甲状腺未见明显异常"
    assert vitals(found) == {
        "height": "174.0",
        "weight": "79.5",
        "systolic": "134",
        "diastolic": "86",
    }
    assert any("LIQUN" in line.text for line in found[1].lines if line.part == "picture")


@pytest.mark.parametrize("turn", [0, 90])
def test_rules_fills_and_pictures_are_found_in_the_pixels(turn):
    image = Image.new("RGB", (900, 900), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((100, 100, 800, 140), "#1a60a8")
    draw.rectangle((100, 200, 400, 400), "black")
    draw.line((100, 500, 800, 500), "#bbbbbb", 2)
    corners = [(110, 108), (210, 108), (210, 132), (110, 132)]

    def turned(x, y):
        return (y, 900 - x) if turn else (x, y)

    found = find_graphics(image.rotate(turn), [[z for at in corners for z in turned(*at)]])

    def middles(shapes):
        return [(sum(s[::2]) / len(s) * 2, sum(s[1::2]) / len(s) * 2) for s in shapes]

    assert middles(found["fills"]) == [pytest.approx(turned(450, 120), abs=4)]
    assert middles(found["pictures"]) == [pytest.approx(turned(250, 300), abs=4)]
    assert pytest.approx(turned(450, 500), abs=4) in middles(found["rules"])


def test_a_page_that_defeats_the_reader_spoils_no_other(monkeypatch):
    table = "项目        结果    单位    参考值\n血红蛋白    {}     g/L     130-175"
    pages = [page(typed(table.format(140 + n)), number=n) for n in (1, 2, 3)]
    group_lines = report.group_lines
    monkeypatch.setattr(report, "group_lines", lambda p: 1 / (p.page - 2) and group_lines(p))
    found = list(read_pages(pages))
    assert [bool(own.problem) for own in found] == [False, True, False]
    assert [row[1] for row in rows(found)] == ["141", "143"]
    assert sorted(line.text for line in found[1].lines) == sorted(pages[1].texts)


_TEXTS = st.sampled_from(
    [
        "检查项目",
        "检查所见",
        "结论",
        "小结",
        "小",
        "结",
        "项目",
        "结果",
        "单位",
        "参考值",
        "提示",
        "医师",
        "科别",
        "内科",
        "内",
        "科",
        "一般检查",
        "腹部彩超",
        "心电图",
        "辅助检查",
        "总检结论",
        "历年对比",
        "2023-03-14",
        "2024年",
        "血常规",
        "血红蛋白",
        "身高",
        "体重(kg)",
        "身高：170cm",
        "142",
        "5.1↑",
        "g/L",
        "130-175",
        "128/82",
        "阴性",
        "-",
        "所见：",
        "检查结论：脂肪肝",
        "医师意见：",
        "肝脏大小正常，未见异常。",
        "检查医生：王",
        "检查项目：胸部CT",
        "部位：",
        "【",
        "】",
        "：",
        "第1页",
        "1.",
        "（1）",
        "续表",
        "颜色：黄 比重：1.02",
        "ALT",
        "参考值：0-40",
        " ",
        "a",
    ]
)
_PLACE = st.integers(0, 14)
_BOX = st.tuples(_TEXTS, _PLACE, _PLACE, st.sampled_from([20, 20, 20, 20, 0, 8, 60]), st.booleans())
_SHAPES = st.lists(st.tuples(_PLACE, _PLACE, _PLACE, _PLACE), max_size=12)


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.lists(_BOX, max_size=40), _SHAPES), min_size=1, max_size=2),
    st.integers(0, 3),
)
def test_no_arrangement_of_text_boxes_crashes_the_reader_or_loses_a_box(pages, spacing):
    reader, across, down = ReportReader(), (30, 90)[spacing % 2], (14, 30)[spacing // 2]
    for number, (boxes, shapes) in enumerate(pages, 1):
        quads = []
        for text, column, row, height, leans in boxes:
            x, y, width = column * across, row * down, len(text) * height
            rise = leans * (column == 3) * width
            quads.append([x, y, x + width, y + rise, x + width, y + rise + height, x, y + height])
        lines = [
            (a * across - 4, b * down - 4, c * across - 4, d * down - 4) for a, b, c, d in shapes
        ]
        rules = [[a, b, c, b] if n % 2 else [a, b, a, d] for n, (a, b, c, d) in enumerate(lines)]
        areas = [[a, b, c, b, c, d, a, d] for a, b, c, d in lines]
        texts = [box[0] for box in boxes]
        read = (texts, quads, [0.9] * len(texts), list(map(even_edges, texts)))
        boxed = PageText("P", "a.pdf", number, "", 2000, 1000, *read, rules, areas[:2], areas[2:3])
        used = {index for line in reader.read_or_raise(boxed).lines for index in line.words}
        assert used == {index for index, text in enumerate(texts) if text.strip()}


@pytest.mark.parametrize(
    "signature",
    [
        "检查者 楼建平",
        "检查者楼建平",
        "打字员：陆敏",
        "Electronically signed by 束文君",
        "Examined by Marcus Yeo",
        "诊断  庹琳",
        "（医师：池静）",
        "******** 报告结束 ********",
    ],
)
def test_a_signature_is_no_part_of_a_conclusion(signature):
    found = read(f"心电图\n检查所见：心率72次/分。\n检查结论：窦性心律\n{' ' * 50}{signature}")
    assert exams(found) == [("心电图", "心率72次/分。", "窦性心律")]


def test_what_a_recorder_prints_on_its_tracing_is_no_finding_and_no_title():
    found = read(
        """
        心电图
        鲁振邦    2405210138          HR 76bpm 25mm/s 10mm/mV
        II
        V5
        wwwMwwhwwhwh
        检查所见：心率76次/分。
        检查结论：窦性心律
        """
    )
    assert exams(found) == [("心电图", "心率76次/分。", "窦性心律")]


@pytest.mark.parametrize(
    ("title", "name"),
    [("胸部低剂量CT Low-dose Chest CT", "胸部低剂量CT"), ("肆  胸部CT", "胸部CT")],
)
def test_a_title_is_read_without_its_number_and_its_english(title, name):
    found = read(f"{title}\nFindings 所见：两肺纹理清晰。\nImpression 印象：未见异常")
    assert exams(found) == [(name, "两肺纹理清晰。", "未见异常")]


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


def test_a_signature_in_the_margin_takes_no_line_of_the_exam():
    found = read(
        """
        甲状腺超声
                      所见：
        报告医生      甲状腺双侧叶轻度增大，实质回声不均匀，未见明确结
        宓文心        节。血流信号稍丰富。
                      印象：甲状腺弥漫性病变
        """,
        pitch=1.5,
    )
    finding = "甲状腺双侧叶轻度增大，实质回声不均匀，未见明确结节。血流信号稍丰富。"
    assert exams(found) == [("甲状腺超声", finding, "甲状腺弥漫性病变")]
