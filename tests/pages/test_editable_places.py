"""A cell or an exam is offered for editing only if the page has it as the workbook does."""

import pytest
from printed_reports import PrintedReport, small_checkup

from lumesage.synthetic.layouts import open_layouts

pytestmark = pytest.mark.slow

EVERY_CELL = ["flag", "name", "range", "unit", "value"]
on_both = pytest.mark.parametrize("as_scan", [False, True])


def found(as_scan, labs=(), exams=(), printed=None, layout="house"):
    """`labs` and `exams` change the workbook's first row of each, but not the page."""
    report = PrintedReport(printed or small_checkup(), layout)
    cohort = report.cohort
    workbook = cohort._replace(
        labs=[cohort.labs[0]._replace(**dict(labs)), *cohort.labs[1:]],
        exams=[cohort.exams[0]._replace(**dict(exams)), *cohort.exams[1:]],
    )
    return report.editable(as_scan, workbook)


@on_both
def test_each_printed_cell_is_listed_and_so_is_a_flag_that_could_be_set(as_scan):
    cells = [at.cells for at in found(as_scan).locations]
    assert cells == [EVERY_CELL] * 5 + [["flag", "name", "unit", "value"]]


@on_both
@pytest.mark.parametrize("layout", list(open_layouts()))
def test_a_place_holds_its_own_cell_in_every_layout(as_scan, layout):
    editable, labs = found(as_scan, layout=layout), small_checkup().labs
    values = {p.owner: p.text[p.start : p.end] for p in editable.places if p.cell == "value"}
    assert values == {row.field_id: row.raw_value for row in labs}
    conclusions = [p.text[p.start : p.end] for p in editable.places if p.cell == "conclusion"]
    assert conclusions == ["考虑肝囊肿", "未见明显异常"]


@on_both
@pytest.mark.parametrize(
    ("workbook", "withheld"),
    [
        ({"raw_value": "11.72"}, {"value"}),
        ({"unit_raw": None}, {"unit"}),
        ({"range_raw": "4-10"}, {"range"}),
        ({"flag_raw": None}, {"value", "flag"}),
        ({"flag_raw": "↓"}, {"value", "flag"}),
        ({"flag_raw": "异常"}, set()),
    ],
)
def test_a_cell_that_differs_from_the_workbook_is_not_listed(as_scan, workbook, withheld):
    assert set(EVERY_CELL) - set(found(as_scan, labs=workbook).locations[0].cells) == withheld


@on_both
@pytest.mark.parametrize(
    "workbook",
    [
        {"conclusion": "肝囊肿可能"},
        {"conclusion": "考虑肝"},
        {"conclusion": "未见明显异常"},
        {"conclusion": "未见明显异常", "finding": None},
        {"finding": "肝内见一个约45mm的无回声区。"},
        {"finding": "无回声区。"},
        {"exam": "甲状腺超声"},
    ],
)
def test_an_exam_that_the_page_words_otherwise_is_not_listed(as_scan, workbook):
    assert [at.source_row for at in found(as_scan, exams=workbook).exams] == [3]


@on_both
def test_an_exam_that_the_workbook_has_twice_cannot_be_reworded(as_scan):
    checkup = small_checkup()
    twice = checkup._replace(exams=[*checkup.exams, checkup.exams[0]._replace(source_row=4)])
    exams = found(as_scan, printed=twice).exams
    assert {at.source_row: at.can_reword for at in exams} == {2: False, 3: True, 4: False}
