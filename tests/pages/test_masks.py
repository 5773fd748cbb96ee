from collections import Counter

import cv2
import numpy as np
import pytest
from literal_cohorts import Lab, generated, hemoglobin, patient
from true_readings import true_reading

from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.splits import visible
from lumesage.core.records.cohort import Cohort, ExamRow
from lumesage.core.records.pages import Line
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.lab_results import align
from lumesage.pages.align.recaps import find_recaps
from lumesage.pages.deidentify.masks import hidden_lines, mask_regions, without_recaps
from lumesage.pages.lines.report import rebuild_lines
from lumesage.synthetic.layouts import open_layouts
from lumesage.synthetic.printer import captures, truth
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import Edition, lay_out

pytestmark = pytest.mark.slow

RECAPS = {"summary", "panel_summary", "comparison"}
DETAILS = {"name", "value", "unit", "range", "finding", "conclusion", "date", "page_number"}


def picture_size(capture):
    return capture.paper[::-1] if capture.turn % 180 else capture.paper


def printed_report(checkup, layout, quality="scanned", turn=0):
    report = lay_out(checkup, Edition("synthetic", True, None, layout, quality, True, True))
    taken = captures(checkup.document_id, report, turn)
    return list(truth(report, taken)), [picture_size(capture) for capture in taken]


def covered_texts(printed, sizes, hide):
    """Each printed text with whether its middle lies under a mask."""
    pages = [true_reading(printed, number, size) for number, size in enumerate(sizes, 1)]
    lines = list(rebuild_lines(reading for reading, _ in pages))
    hidden = hide(lines)
    for reading, roles in pages:
        own = [(line, hidden.get(n)) for n, line in enumerate(lines) if line.page == reading.page]
        masks = [np.int32(region.quad).reshape(4, 2) for region in mask_regions(reading, own)]
        for text, quad, role in zip(reading.texts, reading.quads, roles, strict=True):
            middle = tuple(np.reshape(quad, (4, 2)).mean(axis=0))
            yield role, text, any(cv2.pointPolygonTest(m, middle, False) > 0 for m in masks)


def last_checkup():
    return list(checkups(generated(patients=1)))[-1]


@pytest.mark.parametrize("layout", sorted(open_layouts()))
@pytest.mark.parametrize("workbook_has_summary", [True, False])
def test_every_recap_is_masked_and_no_detail(layout, workbook_has_summary):
    checkup = last_checkup()
    visit = checkup.visit if workbook_has_summary else checkup.visit._replace(summary=None)
    whole = Cohort([visit], checkup.labs, checkup.exams)
    printed, sizes = printed_report(checkup, layout, turn=0 if workbook_has_summary else 90)
    found = list(covered_texts(printed, sizes, lambda lines: hidden_lines(lines, whole, True)))
    assert {role for role, _, _ in found} >= RECAPS
    repeats = {*RECAPS, "previous"}
    assert layout != "banded" or "previous" in {role for role, _, _ in found}
    assert [(role, text) for role, text, masked in found if role in repeats and not masked] == []
    assert [(role, text) for role, text, masked in found if role in DETAILS and masked] == []


@pytest.mark.parametrize("layout", ["house", "two_panel"])
def test_on_registration_day_a_scan_shows_just_what_was_in(layout):
    cohort = generated()
    for checkup in checkups(cohort):
        chosen = {checkup.visit[:2]}
        whole, known = (visible(cohort, chosen, c) for c in ("all_results", "registration_day"))
        if 0 < len(known.labs) < len(whole.labs) and 0 < len(known.exams) < len(whole.exams):
            break
    facts = standardize(whole.labs, whole.visits, Reading())

    def hide(lines):
        repeats = find_recaps(lines, checkup.visit.summary, whole.exams)
        rows = [line for n, line in enumerate(lines) if line.name and n not in repeats]
        locations, _ = align(checkup.visit, facts, rows, {"report.pdf": 1})
        return hidden_lines(lines, whole, True, known, locations)

    found = list(covered_texts(*printed_report(checkup, layout), hide))
    left = {
        r: [t for role, t, masked in found if role == r and not masked] for r in DETAILS | RECAPS
    }
    assert Counter(left["name"]) == Counter(row.raw_name for row in known.labs)
    assert len(left["value"]) == len(known.labs)
    assert not any(left[role] for role in RECAPS)
    for exam in whole.exams:
        assert (exam.finding in "".join(left["finding"])) == (exam in known.exams)


def masked(*texts, summary=None, exams=()):
    lines = [Line("P1", "a.pdf", 1, text, [0, 0, 1, 1], 1) for text in texts]
    return [texts[index] for index in sorted(find_recaps(lines, summary, list(exams)))]


@pytest.mark.parametrize(
    "heading",
    [
        "二、体检结论及建议",
        "【主检结论】",
        "总 检 建 议",
        "1. 阳性发现汇总",
        "健康建议：",
        "体检综述 Summary",
    ],
)
def test_a_summary_runs_from_any_usual_heading_to_the_details(heading):
    advice = ("【一般检查】", "超重，建议控制体重。", "血脂偏高。")
    assert masked("封面", heading, *advice, "三、检查结果", "心率 72") == [heading, *advice]


def test_a_summary_with_no_heading_is_known_by_the_workbooks_words():
    summary = "1、血脂异常：总胆固醇偏高，建议低脂饮食，三个月后复查。"
    misread = "1、血脂异常：总胆固酵偏高，建议低脂饮食，"
    assert masked("心率 72", misread, "血脂", summary=summary) == [misread]


def test_an_exams_conclusion_stays_even_if_it_is_called_a_summary():
    exam = ExamRow("P1", "V1", "", 2, "腹部彩超", "肝脏回声细密增强。", "轻度脂肪肝")
    lines = ("【腹部彩超】", "小结：轻度脂肪肝", "【血脂】", "小结：甘油三酯偏高", "检验者：")
    assert masked(*lines, exams=[exam]) == ["小结：甘油三酯偏高"]


def test_advice_that_cites_a_page_is_no_page_number():
    advice = "甲状腺结节，详见第5页，共两处。"
    assert masked("总检建议", advice, "第1页，共9页") == ["总检建议", advice]


def test_a_table_of_contents_opens_no_summary():
    assert masked("目录", "总检结论  2", "指标对比  3", "血常规  4") == []


def test_a_summary_that_an_export_gives_as_a_result_or_an_exam_is_no_detail():
    cohort = patient(
        {"2023-03-14": [hemoglobin("112", panel="血常规"), Lab("小结", "血红蛋白偏低")]}
    )
    for name in ("总检结论", "血常规小结", "血常规", "腹部超声", "超声小结"):
        cohort.exams.append(ExamRow("P1", "2023-03-14", "exams", 2, name, None, "血红蛋白偏低"))
    details = without_recaps(cohort)
    assert [row.raw_name for row in details.labs] == ["血红蛋白"]
    assert [row.exam for row in details.exams] == ["腹部超声", "超声小结"]
