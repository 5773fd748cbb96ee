"""The twin against the protocol's figures, recounted from the file with openpyxl alone."""

import random
from collections import Counter, defaultdict
from datetime import datetime
from types import SimpleNamespace

import openpyxl
import pdfplumber
import pytest
from synthetic.synthetic_samples import cohort, settings

from lumesage.cohort.facts.standardize import standardize
from lumesage.core.errors import UserError
from lumesage.core.settings.base import validate
from lumesage.core.settings.cohort import GeneratedCohort, Reading
from lumesage.synthetic.cohorts import edition, export
from lumesage.synthetic.printer import print_pdf
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import lay_out
from lumesage.synthetic.twin import subset_with_total

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[0, 1, 987654])
def twin(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("twin") / "twin.xlsx"
    export(path, cohort("paper", request.param), settings("paper", request.param))
    book = openpyxl.load_workbook(path)

    def rows(sheet):
        headers, *body = book[sheet].values
        return [dict(zip(headers, row, strict=True)) for row in body]

    return SimpleNamespace(
        seed=request.param,
        title=book.properties.title,
        visits=rows("主检报告"),
        exams=rows("检查记录"),
        labs=rows("检验记录"),
    )


def day(text):
    return datetime.strptime(text, "%m/%d/%Y %H:%M:%S").date()


def lags(twin, rows):
    registered = {visit["体检编号"]: day(visit["登记日期"]) for visit in twin.visits}
    return [(day(row["检查日期"]) - registered[row["体检编号"]]).days for row in rows]


def test_five_patients_came_three_times_each(twin):
    assert list(Counter(visit["个体编号"] for visit in twin.visits).values()) == [3] * 5
    years = Counter(day(visit["登记日期"]).year for visit in twin.visits)
    assert years == {2023: 5, 2024: 5, 2025: 4, 2026: 1}
    assert (len(twin.visits), len(twin.exams), len(twin.labs)) == (15, 108, 2012)


def test_each_vital_is_empty_once(twin):
    for column in ("身高", "体重", "收缩压", "舒张压"):
        assert [visit[column] for visit in twin.visits].count(None) == 1


def test_exams_are_of_the_protocols_kinds(twin):
    kinds = {"超声": 70, "CT": 13, "心电图": 15, "MR": 7, "DR": 1, "一般检查": 2}
    assert {kind: sum(kind in row["检查项目"] for row in twin.exams) for kind in kinds} == kinds


def test_one_exam_row_is_a_duplicate_and_others_are_real_repeats(twin):
    copies = Counter(tuple(row.values()) for row in twin.exams)
    assert [(row[1], count) for row, count in copies.items() if count > 1] == [("一般检查", 2)]
    days = defaultdict(set)
    for row in twin.exams:
        days[row["体检编号"], row["检查项目"]].add(day(row["检查日期"]))
    assert any(len(each) > 1 for each in days.values())


def test_two_exams_have_a_conclusion_and_no_finding(twin):
    assert [row["检查所见"] for row in twin.exams].count(None) == 2
    assert all(row["检查结论"] for row in twin.exams)


def test_results_mix_numbers_text_and_units(twin):
    text = [row for row in twin.labs if isinstance(row["结果"], str)]
    assert sum(isinstance(row["结果"], int | float) for row in twin.labs) == 268
    assert len(text) == 1744
    assert sum(row["单位"] in row["结果"] for row in text if row["单位"]) == 1278


def test_units_and_ranges_are_empty_and_no_range_means_no_flag(twin):
    assert [row["单位"] for row in twin.labs].count(None) == 548
    assert [row["是否异常"] for row in twin.labs if row["参考范围"] is None] == ["否"] * 228


def test_names_vary_and_one_name_covers_several_specimens(twin):
    assert len({row["检验细项"] for row in twin.labs}) == 368
    panels = {row["检验组"] for row in twin.labs if row["检验细项"] == "白细胞"}
    assert panels >= {"尿沉渣", "粪便常规"}


def test_results_follow_registration(twin):
    exams, labs = lags(twin, twin.exams), lags(twin, twin.labs)
    assert (min(exams), exams.count(0), max(exams)) == (0, 87, 27)
    assert (min(labs), labs.count(0), max(labs)) == (0, 1031, 9)


def test_no_date_column_can_be_read_day_first(twin):
    columns = ((twin.visits, "登记日期"), (twin.exams, "检查日期"), (twin.labs, "检查日期"))
    for rows, column in columns:
        assert any(day(row[column]).day > 12 for row in rows)


def test_the_workbook_says_it_is_synthetic(twin):
    assert "Synthetic" in twin.title
    assert all("合成数据" in visit["体检机构"] for visit in twin.visits)


def test_reports_have_301_pages_all_labelled_and_none_blank(twin):
    style = edition(settings("paper", twin.seed))
    reports = [lay_out(each, style).sheets for each in checkups(cohort("paper", twin.seed))]
    lengths = [len(sheets) for sheets in reports]
    assert (len(lengths), sum(lengths), min(lengths), max(lengths)) == (15, 301, 13, 26)
    for sheet in (sheet for sheets in reports for sheet in sheets):
        assert any(text.role == "notice" and "合成数据" in text.text for text in sheet.texts)
        content = {"title", "contents", "summary", "value", "conclusion"}
        assert content & {text.role for text in sheet.texts}


def test_the_contents_give_each_panels_printed_page():
    checkup = next(checkups(cohort("paper")))
    _, *numbered = lay_out(checkup, edition(settings("paper"))).sheets
    listed = [text.text for text in numbered[0].texts if text.role == "contents"]
    entries = dict(zip(listed[::2], listed[1::2], strict=True))
    for panel in {row.panel for row in checkup.labs}:
        assert f"【{panel}】" in [text.text for text in numbered[int(entries[panel]) - 1].texts]


def test_the_shortest_report_prints_as_13_images_without_text(tmp_path):
    style = edition(settings("paper"))
    checkup = min(checkups(cohort("paper")), key=lambda c: style.page_counts[c.visit.visit_id])
    print_pdf(tmp_path / "report.pdf", checkup.document_id, lay_out(checkup, style))
    with pdfplumber.open(tmp_path / "report.pdf") as pdf:
        assert [(len(page.images), page.extract_text()) for page in pdf.pages] == [(1, "")] * 13


def test_other_spellings_resolve_to_the_same_tests():
    twin = cohort("paper")
    facts = standardize(twin.labs, twin.visits, Reading())
    assert sum(fact.concept_id is not None for fact in facts) > 0.95 * 2012
    assert len({fact.concept_id for fact in facts}) < 200
    assert not any(fact.unit_implausible for fact in facts)


def test_another_number_of_patients_is_refused():
    given = {"kind": "generated", "name": "paper", "shape": "paper", "patients": 6}
    with pytest.raises(UserError, match=r"patients is 6.*exactly 5"):
        validate(GeneratedCohort, given, "cohort")


def test_a_total_is_met_against_the_odds_or_refused():
    assert subset_with_total([5, 7, 11], [0, 1, 0], 16, "rows", random.Random(0)) == {0, 2}
    with pytest.raises(UserError, match="cannot have the rows"):
        subset_with_total([5, 7, 11], [1, 1, 1], 13, "rows", random.Random(0))
