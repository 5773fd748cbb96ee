"""Exams are read whole and with nothing else. The pages are synthetic and model-written."""

from pathlib import Path

import pytest
from pages.simulated_boxes import PIXELS, page
from pages.typed_books import as_it_lies, exams, read, rows, vitals

from lumesage.core.records.pages import PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.lines.report import ReportReader, read_pages
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.rendering import page_sources

FAULTS = Path(__file__).with_name("faults")


@pytest.fixture(scope="module")
def ocr(tmp_path_factory):
    return PageReader(Ocr(weights="bundled"), tmp_path_factory.mktemp("state"))


def read_file(path, ocr, wanted=(1,)):
    sources = (source for n, source in enumerate(page_sources(path), 1) if n in wanted)
    return list(read_pages(s if isinstance(s, PageText) else ocr.read_image(s) for s in sources))


@pytest.mark.slow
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


def test_lab_rows_are_not_lost_under_an_exams_title():
    found = read("内科\n血红蛋白    142    g/L       130-175\n葡萄糖      5.1    mmol/L    3.9-6.1")
    assert [row[:2] for row in rows(found)] == [("血红蛋白", "142"), ("葡萄糖", "5.1")]


@pytest.mark.slow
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
