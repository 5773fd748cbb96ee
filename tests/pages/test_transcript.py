"""What supports a fact that was read from a page, in the transcript and in a corrected copy."""

from functools import cache

import pytest
from openpyxl import load_workbook
from typed_files import BLOOD, ULTRASOUND, files_of

from lumesage.case.assembly import assemble
from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.workbook.reader import read_cohort
from lumesage.cohort.workbook.transcript_marks import CHECKED, READ_AS
from lumesage.core.errors import UserError
from lumesage.core.records.labels import FactReview
from lumesage.core.records.pages import Document, ExamLocation
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.bases import TranscriptSupport, marks_for_current_files, with_reviews
from lumesage.pages.align.visits import place_scanned
from lumesage.pages.text_layer import KEY as TEXT_LAYER
from lumesage.pages.transcribe.patient import transcribe_patient
from lumesage.pages.transcribe.workbook import write_results, write_transcript
from lumesage.tasks.patient_record import patient_record_of

pytestmark = pytest.mark.slow

PAGE = ("姓名：张建国|性别：男|年龄：58岁", "体检日期：2023-03-14", *BLOOD, *ULTRASOUND)


@cache
def transcript(old="", new="", pages=(PAGE,), key="ocr"):
    """The second reading has `new` in place of `old`."""
    again = [[line.replace(old, new) for line in page if line != old] for page in pages]
    files = files_of({"007/a.pdf": pages}, {"007/a.pdf": again}, key)
    return transcribe_patient("007", files, {}).visits[0]


def supports(rows):
    return [row.support for row in rows]


def test_what_both_readings_give_is_agreed_and_a_pdfs_own_text_needs_no_second():
    visit = transcript("：", ":")
    assert visit.labs[0].cells == ("血常规", "白细胞计数", "11.27", "10^9/L", "3.5-9.5", "↑")
    assert supports([visit, *visit.labs, *visit.exams]) == ["agreed"] * 5
    assert (visit.details, visit.names) == ({"sex": "男", "age": "58"}, ["张建国"])
    typed = transcript(key=TEXT_LAYER)
    assert supports([typed, *typed.labs, *typed.exams]) == ["text_layer"] * 5


@pytest.mark.parametrize(
    "change",
    [("白细胞", "红细胞"), ("11.27", "11.21"), ("27|10^9", "27|10^6"), ("9.5", "9.6"), ("|↑", "")],
)
def test_a_difference_in_any_of_the_five_fields_leaves_that_row_unconfirmed(change):
    assert supports(transcript(*change).labs) == ["unconfirmed", "agreed", "agreed"]


@pytest.mark.parametrize("change", [("0.3cm", "03cm"), ("胆囊息肉", "胆囊息肉?")])
def test_an_exam_is_confirmed_only_letter_for_letter(change):
    assert supports(transcript(*change).exams) == ["unconfirmed"]


def test_an_age_that_is_read_in_two_ways_is_unknown():
    assert transcript("58", "53").details == {"sex": "男"}


@pytest.mark.parametrize("head", ["姓名：|病员号：", "姓名|年龄|性别", "医生姓名：李建"])
def test_neither_a_label_nor_a_doctor_is_taken_for_the_patients_name(head):
    assert transcript(pages=((head, PAGE[1]),)).names == []


def test_a_visit_is_not_whole_with_an_unread_page_or_a_row_in_one_reading_only():
    assert transcript(pages=(PAGE, ())).support == "unconfirmed"
    assert transcript(BLOOD[-1], "").support == "unconfirmed"


def test_a_name_among_the_results_does_not_reach_the_facts():
    visit = transcript(pages=(tuple(line.replace("-175", "-175张建国") for line in PAGE),))
    assert "张建国" not in str(visit.labs) and visit.labs[1].support == "unconfirmed"


class Study:
    """One visit, from a workbook as far as the results that can be asked about."""

    def __init__(self, path, reviews=()):
        self.cohort = cohort = read_cohort(path, Reading())
        facts = standardize(cohort.labs, cohort.visits, Reading())
        (page,) = files_of({"007/a.pdf": [PAGE]})["007/a.pdf"].readings
        document = Document("007/a.pdf", "007", "2023-03-14", "list", 1, 0)
        placed, own = (
            place_scanned(cohort, facts, [document], page.lines),
            TranscriptSupport(cohort.marks),
        )
        said = [
            FactReview(facts[n].field_id, "confirmed", None, None, None, "", False) for n in reviews
        ]
        locations = with_reviews(own.locations(placed.locations, facts), said)
        exams = own.exams([ExamLocation("007", "2023-03-14", 2, 1, False)], cohort.exams)
        chart = patient_record_of(
            assemble(cohort, facts, own.reports(placed.reports), locations, exams)
        )
        self.bases = [at.basis for at in locations]
        self.asked = [entry.printed.value for entry in chart.entries]
        self.checkup = chart.checkups["2023-03-14"]


@pytest.fixture
def path(tmp_path):
    visit = transcript("142", "147")
    write_transcript(tmp_path / "copy.xlsx", [visit])
    return tmp_path / "copy.xlsx"


def edit(path, sheet, row, **cells):
    book = load_workbook(path)
    titles = [cell.value for cell in book[sheet][1]]
    for title, text in cells.items():
        book[sheet].cell(row, titles.index(title) + 1, text)
    book.save(path)


def test_an_uncorrected_copy_turns_no_reading_into_an_aligned_fact(path):
    study = Study(path)
    assert study.bases == ["agreed", "unconfirmed", "agreed"]
    assert study.asked == ["11.27", "236"] and len(study.checkup.exams) == 1
    assert study.checkup.is_whole and not study.cohort.notes


def test_a_changed_row_is_asked_about_only_once_it_is_marked_as_checked(path):
    edit(path, "检验记录", 4, 结果="286")
    edit(path, "检查记录", 2, 检查结论="胆囊结石")
    study = Study(path)
    assert study.asked == ["11.27"] and not study.checkup.exams
    assert "1 rows are not as they were read" in study.cohort.notes[0]
    edit(path, "检验记录", 4, **{CHECKED: "是"})
    assert Study(path).bases == ["agreed", "unconfirmed", "verified"]
    assert Study(path).asked == ["11.27", "286"]


@pytest.mark.parametrize(
    ("content", "expected"), [("a" * 64, "verified"), ("b" * 64, "unconfirmed")]
)
def test_a_tick_lapses_when_the_report_is_replaced(path, content, expected):
    write_transcript(path, [transcript("142", "147")], {"007/a.pdf": "a" * 64})
    edit(path, "检验记录", 3, **{CHECKED: "yes"})
    files = [Document("007/a.pdf", "007", None, None, 1, 0, content)]
    marks = marks_for_current_files(read_cohort(path, Reading()).marks, files)
    beside = "agreed" if expected == "verified" else expected
    assert [mark.support for mark in marks if mark.table == "labs"] == [beside, expected, beside]


def test_a_support_cannot_be_typed_in_or_shed_with_its_columns(path):
    edit(path, "检验记录", 3, **{READ_AS: "agreed"})
    assert Study(path).bases[1] == "unconfirmed"
    book = load_workbook(path)
    book["检验记录"].delete_cols(9, 10)
    book.save(path)
    assert Study(path).bases == ["unconfirmed"] * 3


def test_a_verifier_in_the_app_confirms_an_unconfirmed_fact(path):
    assert Study(path, reviews=[1]).asked == ["11.27", "142", "236"]


def test_an_unclear_tick_is_refused(path):
    edit(path, "检验记录", 3, **{CHECKED: "?"})
    with pytest.raises(UserError, match=r"row 3.*neither yes nor empty"):
        Study(path)


def test_no_test_is_absent_from_a_visit_that_is_not_whole(path):
    write_transcript(path, [transcript(BLOOD[-1], "")])
    assert not Study(path).checkup.is_whole


@pytest.mark.parametrize(
    ("name", "write"), [("a.xlsx", write_transcript), ("a.csv", write_results)]
)
def test_page_text_is_read_back_and_never_becomes_a_formula(tmp_path, name, write):
    visit = transcript()
    row = visit.labs[0]._replace(cells=(None, "=1+1", "0-2", None, "-3-3", "+"))
    write(path := tmp_path / name, [visit._replace(labs=[row, *visit.labs], exams=[])])
    cohort = read_cohort(path, Reading())
    assert [row.raw_value for row in cohort.labs] == ["0-2", "11.27", "142", "236"]
    assert cohort.labs[0].range_raw == "-3-3"
    assert [(v.patient_id, str(v.registered_at)[:10]) for v in cohort.visits] == [
        ("007", "2023-03-14")
    ]
    if name == "a.csv":
        assert ",=" not in path.read_text("utf-8") and ",-3" not in path.read_text("utf-8")
    else:
        assert {cell.data_type for cell in load_workbook(path)["检验记录"][2]} <= {"s", "n"}
