import io
from datetime import datetime
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from synthetic.synthetic_samples import cohort, settings

from lumesage.core.records.cohort import ExamRow, LabRow, Visit
from lumesage.core.settings.cohort import FileCohort
from lumesage.pages.rendering import render_pages
from lumesage.synthetic.cohorts import edition
from lumesage.synthetic.printer import print_pdf, printed_fields
from lumesage.synthetic.report_content import Checkup, checkups
from lumesage.synthetic.report_layout import Edition, lay_out

VISIT = Visit("P1", "V1", datetime(2024, 5, 20), "sheet", 2)
PLAIN = Edition("from_values", cover=False)


def lab(name="血红蛋白", value="140", **cells):
    return LabRow("f1", "P1", "V1", "sheet", 2, 4, name, value, **cells)


def exam(finding, name="腹部超声"):
    return ExamRow("P1", "V1", "sheet", 2, name, finding, "未见异常")


def fields_of(checkup, style=PLAIN):
    return list(printed_fields(checkup, lay_out(checkup, style)))


def text_of(fields, role):
    return "".join(field.text for field in fields if field.role == role)


@pytest.mark.slow
def test_a_seed_decides_the_pdfs_bytes(tmp_path):
    def printed(seed, name):
        checkup = next(checkups(cohort("small", seed)))
        report = lay_out(checkup, edition(settings("small")))
        print_pdf(tmp_path / name, checkup.document_id, report)
        return (tmp_path / name).read_bytes()

    assert printed(0, "a.pdf") == printed(0, "b.pdf") != printed(1, "c.pdf")


@pytest.mark.slow
def test_truth_boxes_hold_ink_and_only_rules_lie_outside_them(tmp_path):
    checkup = next(checkups(cohort()))
    report = lay_out(checkup, edition(settings()))
    print_pdf(tmp_path / "report.pdf", checkup.document_id, report)
    fields = list(printed_fields(checkup, report))
    for page, (jpeg, width, height, *_) in enumerate(render_pages(tmp_path / "report.pdf", 150), 1):
        grey = np.asarray(Image.open(io.BytesIO(jpeg)).convert("L"))
        outside = grey.copy()
        for field in (field for field in fields if field.page == page):
            left, top, right, bottom = np.rint(field.box * np.array([width, height] * 2)).astype(
                int
            )
            assert (grey[top:bottom, left:right] < 190).sum() > 5, field
            outside[top - 1 : bottom + 1, left - 1 : right + 1] = 255
        # Rules are mid-grey; only type is this dark.
        assert outside.min() > 110


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["small", "checkup", "paper"])
def test_every_result_is_printed_once_with_its_id(shape):
    for checkup in list(checkups(cohort(shape)))[:3]:
        fields = fields_of(checkup, edition(settings(shape)))
        printed = [(field.field_id, field.text) for field in fields if field.role == "value"]
        assert printed == [(row.field_id, row.raw_value) for row in checkup.labs]


def test_a_cover_puts_the_printed_page_one_behind_the_physical_page():
    fields = fields_of(next(checkups(cohort())), edition(settings()))
    assert sorted({(field.page, field.printed_page) for field in fields})[:2] == [(1, None), (2, 1)]


AWKWARD = {
    "empty visit": Checkup(VISIT, [], []),
    "undated visit": Checkup(VISIT._replace(registered_at=None), [lab()], []),
    "empty cells": Checkup(VISIT, [lab(None, None)], [exam(None, None)]),
    "long cells": Checkup(VISIT, [lab("名" * 90, "9" * 70, range_raw="男:1-2；" * 200)], []),
    "line breaks": Checkup(VISIT, [lab("甲\n乙", "1\t2", panel="血\n常规")], []),
    "long panel": Checkup(VISIT, [lab(panel="组" * 99, dated_at=VISIT.registered_at)] * 60, []),
    "long id": Checkup(VISIT._replace(visit_id="8" * 200), [lab()], []),
    "long finding": Checkup(VISIT._replace(summary="复查。" * 900), [], [exam("回声" * 2000)]),
}


@pytest.mark.parametrize("checkup", AWKWARD.values(), ids=AWKWARD)
def test_awkward_input_stays_on_the_page_without_overprinting(checkup):
    report = lay_out(checkup, PLAIN)
    assert report.sheets
    for field in printed_fields(checkup, report):
        assert 0.03 < min(field.box) < max(field.box) < 0.985, field
        assert "\n" not in field.text
    for sheet in report.sheets:
        for a, b in combinations(sheet.texts, 2):
            side_by_side = a.x + a.width <= b.x or b.x + b.width <= a.x
            assert side_by_side or a.y + a.size <= b.y or b.y + b.size <= a.y, (a, b)


def test_long_results_and_findings_are_printed_in_full():
    assert text_of(fields_of(AWKWARD["long cells"]), "value") == "9" * 70
    assert text_of(fields_of(AWKWARD["long finding"]), "finding") == "所见：" + "回声" * 2000


def test_raised_digits_keep_their_meaning():
    fields = fields_of(Checkup(VISIT, [lab(unit_raw="10⁹/L")], []))
    assert text_of(fields, "unit") == "10^9/L"


@pytest.mark.parametrize("value", ["5\U0001f9ea", "5\x002"])
def test_a_row_that_cannot_be_printed_in_full_gets_no_place(value):
    assert {field.field_id for field in fields_of(Checkup(VISIT, [lab(value=value)], []))} == {None}


@pytest.mark.parametrize(
    ("access", "words"), [("public", "并非原始报告"), ("synthetic", "合成数据")]
)
def test_pages_printed_from_a_table_say_what_they_are(access, words):
    style = edition(FileCohort(name="own", workbook="book.xlsx", access=access))
    fields = fields_of(AWKWARD["long finding"], style)
    labelled = {field.page for field in fields if field.role == "notice" and words in field.text}
    assert labelled == {field.page for field in fields}
