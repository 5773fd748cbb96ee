"""Body text that overflows onto the line of a running footer stays in the body. Synthetic pages."""

import pytest
from pages.typed_books import as_it_lies, exams, read

from lumesage.pages.align.recaps import find_recaps, running_lines

DEPARTMENT = """
眼科
检查项目                    检查所见
色觉                        正常
眼底                        未见明显异常
{}
"""


def lines_of(readings, part):
    return [line.text for page in readings for line in page.lines if line.part == part]


@as_it_lies
def test_a_conclusion_level_with_the_page_number_is_read(lie):
    last = "小结                        屈光不正              第2页/共6页"
    found = read(DEPARTMENT.format(last), **lie)
    assert exams(found) == [("眼科", "色觉：正常；眼底：未见明显异常", "屈光不正")]
    assert lines_of(found, "running") == ["第2页/共6页"]


@pytest.mark.parametrize("label", ["客结：400-000-0120", " " * 18], ids=["overprinted", "burnt"])
def test_a_row_whose_label_is_under_the_footer_keeps_its_text_and_joins_no_other_row(label):
    found = read(DEPARTMENT.format(f"{label}          屈光不正              第2页/共6页"))
    assert lines_of(found, "finding") == ["色觉  正常", "眼底  未见明显异常", "屈光不正"]


def test_the_end_of_a_summary_level_with_the_page_number_is_hidden_with_the_summary():
    (page,) = read(
        """
        总检建议
        1. 血脂偏高，建议低脂饮食，三个月后复查。
        2. 体重超重，建议增加运动。
        3. 轻度脂肪肝                                   第1页/共6页
        """
    )
    texts = [line.text for line in page.lines]
    assert texts.index("3. 轻度脂肪肝") in find_recaps(page.lines, None, [])
    assert running_lines(page.lines) == {texts.index("第1页/共6页")}


@pytest.mark.parametrize(
    "last",
    [
        "\n\n关爱健康                                          第2页",
        "审核者：王示例                  第2页",
    ],
    ids=["set apart", "a signature"],
)
def test_a_footers_own_words_stay_out_of_the_exam(last):
    assert exams(read(DEPARTMENT.format(last))) == [("眼科", "色觉：正常；眼底：未见明显异常", "")]


def test_an_exam_that_goes_on_level_with_the_next_pages_header_loses_no_text():
    found = read(
        "腹部彩超\n检查所见：肝脏大小正常。",
        """
        胆囊壁光滑。                              第2页/共2页
        脾脏不大。
        检查结论：未见异常
        """,
    )
    assert exams(found) == [("腹部彩超", "肝脏大小正常。胆囊壁光滑。脾脏不大。", "未见异常")]
