"""A workbook's exams and vitals are found on pages that OCR read imperfectly."""

import pytest
from literal_cohorts import Lab, patient
from pages.simulated_boxes import page, typed

from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.pages import Document
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.visits import place_scanned
from lumesage.pages.lines.report import rebuild_lines

DAY = "2024-05-06"
FINDING = "左叶见一低回声结节，大小约5mm×4mm，边界清。"
CONCLUSION = "1.甲状腺左叶结节；2.颈部淋巴结肿大"
THYROID = ("甲状腺彩超", FINDING, CONCLUSION)


def placed(text, exams=(), labs=(), sure=0.9, **vitals):
    cohort = patient({DAY: list(labs)})
    cohort = cohort._replace(
        visits=[cohort.visits[0]._replace(**vitals)],
        exams=[ExamRow("P1", DAY, "exams", n, *exam) for n, exam in enumerate(exams, 2)],
    )
    boxes = page(typed(text, 2), sure=sure)._replace(patient_id="P1", document_id="a.pdf")
    facts = standardize(cohort.labs, cohort.visits, Reading())
    document = Document("a.pdf", "P1", DAY, "date", 1, 0)
    return place_scanned(cohort, facts, [document], list(rebuild_lines([boxes])))


def sheet(name, finding, conclusion):
    return f"{name}\n检查所见：{finding}\n检查提示：{conclusion}"


def kinds(result):
    return [(row.subject, row.kind) for row in result.discrepancies]


@pytest.mark.parametrize(
    "on_page",
    [
        sheet("甲状腺超声", FINDING.replace("×", "*").replace("，", ","), CONCLUSION),
        sheet("甲状腺彩超", FINDING.replace("界", "畀"), "1、甲状腺左叶结节 2、颈部淋巴结肿大"),
        f"{FINDING}\n{CONCLUSION}",
    ],
)
def test_a_slip_of_ocr_or_another_spelling_does_not_lose_an_exam(on_page):
    result = placed(on_page, [THYROID])
    assert ([(at.exam.source_row, at.agrees) for at in result.exams], kinds(result)) == (
        [(2, True)],
        [],
    )


@pytest.mark.parametrize(
    ("meant", "shown"),
    [
        ("5mm", "8mm"),
        ("5mm", "0.5mm"),
        ("左叶见", "右叶见"),
        ("低回", "高回"),
        ("边界清", "边界不清"),
    ],
)
def test_an_exam_that_says_something_else_is_listed_and_never_asked_about(meant, shown):
    result = placed(
        sheet(THYROID[0], FINDING.replace(meant, shown), CONCLUSION), [THYROID], sure=0.6
    )
    assert (result.exams, kinds(result)) == ([], [("exam", "differs")])


def test_a_listed_difference_holds_no_name():
    result = placed(
        sheet(THYROID[0], FINDING.replace("5mm", "8mm"), f"{CONCLUSION}王示例"), [THYROID]
    )
    assert [(row.workbook_value, row.page_value) for row in result.discrepancies] == [
        ("5 | ", "8 | …")
    ]


def test_an_exam_whose_finding_was_not_exported_is_placed_and_marked():
    result = placed(sheet(*THYROID), [("甲状腺彩超", None, CONCLUSION)])
    assert ([at.agrees for at in result.exams], kinds(result)) == ([False], [("exam", "differs")])


def test_a_summary_that_quotes_an_exam_is_not_where_it_stands():
    result = placed(f"总检结论\n甲状腺彩超：{FINDING}{CONCLUSION}", [THYROID])
    assert (result.exams, kinds(result)) == ([], [("exam", "workbook_only")])


def test_exams_with_the_same_words_are_told_apart_by_name():
    text = "乳腺彩超\n检查结论：未见明显异常\n胸部CT\n检查结论：未见明显异常"
    exams = [(name, None, "未见明显异常") for name in ("胸部CT", "腹部彩超")]
    result = placed(text, exams)
    assert [at.exam.exam for at in result.exams] == ["胸部CT"]
    assert [(row.kind, row.name) for row in result.discrepancies] == [
        ("workbook_only", "腹部彩超"),
        ("page_only", "乳腺彩超"),
    ]


def test_each_vital_is_placed_or_listed_and_none_is_a_stray_row():
    text = "一般检查\n身高：174.0cm    体重：79.5kg    收缩压：134mmHg\n小结：超重"
    general = ("一般检查", "身高174cm，收缩压134mmHg", "超重")
    result = placed(text, [general], height="174", weight="75.9", diastolic="86")
    assert [(at.vital, at.agrees) for at in result.vitals] == [("height", True), ("weight", False)]
    assert [(row.name, row.kind) for row in result.discrepancies] == [
        ("weight", "differs"),
        ("systolic", "page_only"),
        ("diastolic", "workbook_only"),
    ]
    assert [at.exam.exam for at in result.exams] == ["一般检查"]


@pytest.mark.parametrize(
    ("middle", "is_placed"),
    [
        ("皿耗蛋臼    142     8/L       130-175", True),
        ("皿耗蛋臼    14Z     8/L       130-175", True),
        ("尿酸        300     umol/L    155-357", False),
    ],
)
def test_a_row_that_ocr_read_badly_is_placed_by_its_neighbours(middle, is_placed):
    labs = [
        Lab("白细胞计数", "6.1", "10^9/L", "3.5-9.5"),
        Lab("血红蛋白", "142", "g/L", "130-175"),
        Lab("血小板计数", "236", "10^9/L", "125-350"),
    ]
    rows = [
        "白细胞计数  6.1     10^9/L    3.5-9.5",
        middle,
        "血小板计数  236     10^9/L    125-350",
    ]
    result = placed("\n".join(["项目        结果    单位      参考值", *rows]), labs=labs, sure=0.7)
    # Until a second reading has settled the cells that read otherwise.
    middle_basis = ["disputed"] * is_placed
    assert [at.basis for at in result.locations] == ["aligned", *middle_basis, "aligned"]


def test_an_exam_that_the_reader_cut_wrongly_is_found_in_its_pieces():
    """No list has the second title, so the reader joins its text to the first exam."""
    other = ("声导抗图", "双耳鼓室图为A型，镫骨肌反射可引出。", "双耳中耳功能正常")
    text = f"{sheet(*THYROID)}\n{other[1]}\n{other[2]}"
    assert [at.exam.exam for at in placed(text, [THYROID, other]).exams] == [THYROID[0], other[0]]
    assert placed(text, [THYROID]).exams == []


@pytest.mark.parametrize(
    ("more", "is_placed"),
    [("逯文霞", True), ("报告专用章", True), ("肝囊肿", False), ("龋齿", False)],
)
def test_a_few_further_characters_count_only_if_they_are_clinical(more, is_placed):
    assert bool(placed(f"{sheet(*THYROID)}\n{more}", [THYROID]).exams) == is_placed
