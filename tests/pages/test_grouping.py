"""Which files make a visit, and what is asked when their pages do not say."""

import random
from datetime import date, datetime
from functools import cache

import pytest
from typed_files import BLOOD, files_of

from lumesage.cohort.report_matching import ReportMatcher
from lumesage.core.records.cohort import Visit
from lumesage.pages.transcribe import grouping
from lumesage.pages.transcribe.patient import NOT_IN_WORKBOOK, sort_photographs, transcribe_patient

pytestmark = pytest.mark.slow


def book(day, head="某某医院健康管理中心"):
    """A cover with the only visit date, a summary a week on, a late slip, and a comparison."""
    year, month, _ = day.split("-")
    return [
        ["健康体检报告", head, f"体检日期：{day}", "出生日期：1972-06-18"],
        [head, "总检结论", f"总检日期：{year}-{month}-21", "第1页"],
        [head, *BLOOD, f"血糖|5.{year[-1]}|mmol/L|3.9-6.1", "第2页"],
        [head, *BLOOD, f"报告时间：{year}-{month}-17 14:31", "第3页"],
        [head, "历年对比", f"体检日期|2020-01-05|2021-02-06|{day}", "第4页"],
    ]


def photographs(*pages, folder="P1"):
    return {f"{folder}/IMG_{number}.jpg": [page] for number, page in enumerate(pages, 1)}


def outcome(files, answers=None, again=None):
    visits, questions = transcribe_patient("P1", files_of(files, again), answers or {})
    return (
        {visit.visit_id: visit.files for visit in visits if visit.files},
        {question.file: (question.reason, question.suggestion) for question in questions},
    )


@cache
def clues_on(page):
    return files_of({"P1/a.jpg": [page]})["P1/a.jpg"].clues()


def grouped(files, answers=None):
    """The same for loose photographs, each of which is read only once in all these tests."""
    clues = [clues_on(tuple(page))._replace(file=file) for file, (page,) in files.items()]
    visits, unclear = grouping.group_files(clues, {}, answers or {})
    return (
        {str(day): own for day, own in visits.items()},
        {file: (reason, day and str(day)) for file, (reason, day) in unclear.items()},
    )


def test_two_books_photographed_page_by_page_are_two_visits():
    files = photographs(*book("2023-03-14"), *book("2024-05-14"))
    assert outcome(files) == ({"2023-03-14": list(files)[:5], "2024-05-14": list(files)[5:]}, {})


@pytest.mark.parametrize("head", ["体检号：A7700{}", "2{}03140087"])
def test_shuffled_photographs_go_by_their_visit_number_and_printed_page(head):
    pages = [*book("2023-03-14", head.format(3)), *book("2024-03-14", head.format(4))]
    places = random.Random(1).sample(range(10), 10)
    files = photographs(*(pages[place] for place in places))
    names = [f"P1/IMG_{places.index(place) + 1}.jpg" for place in range(10)]
    assert grouped(files) == ({"2023-03-14": names[:5], "2024-03-14": names[5:]}, {})


@pytest.mark.parametrize("head", ["某某医院", "体检号：K100231"])
@pytest.mark.parametrize("seed", range(40))
def test_a_shuffled_page_that_says_nothing_of_its_visit_is_never_put_in_the_wrong_one(head, seed):
    pages = [(day, page) for day in ("2023-03-14", "2024-05-14") for page in book(day, head)]
    random.Random(seed).shuffle(pages)
    files = photographs(*(page for _, page in pages))
    truth = dict(zip(files, (day for day, _ in pages), strict=True))
    visits, asked = grouped(files)
    assert all(truth[file] == day for day, own in visits.items() for file in own)
    assert sum(map(len, visits.values())) + len(asked) == 10


def test_a_last_page_with_no_date_and_no_number_is_asked_about_and_then_answered():
    files = photographs(*book("2023-03-14"), BLOOD, *book("2024-05-14"))
    visits, asked = grouped(files)
    assert asked == {"P1/IMG_6.jpg": (grouping.NO_PLACE, "2023-03-14")}
    assert list(map(len, visits.values())) == [5, 5]
    visits, asked = grouped(files, {"P1/IMG_6.jpg": date(2024, 5, 14)})
    assert "P1/IMG_6.jpg" in visits["2024-05-14"] and not asked
    assert grouped(files, {"P1/IMG_6.jpg": None})[1] == {}


@pytest.mark.parametrize(
    ("dated", "visit"),
    [
        ("采样时间：2023-03-16", "2023-03-14"),
        ("登记时间：2023-03-16", "2023-03-14"),
        ("体检报告日期：2023-04-10", "2023-03-14"),
        ("采样时间：2023-04-10", None),
        ("采样时间：2023-09-01", "2023-09-01"),
    ],
)
def test_a_slip_joins_the_visit_it_closely_follows_or_is_its_own(dated, visit):
    visits, asked = grouped(photographs(*book("2023-03-14"), [dated, *BLOOD]))
    assert [day for day, own in visits.items() if "P1/IMG_6.jpg" in own] == [visit] * bool(visit)
    assert bool(asked) == (visit is None)


def test_a_pdf_and_a_sub_folder_are_each_a_visit_and_one_day_is_one_visit():
    files = {
        "P1/a.pdf": book("2023-03-14"),
        "P1/b.pdf": [["检查日期：2023-03-14", "心电图"]],
        "P1/later/10.png": [BLOOD],
        "P1/later/2.png": [["体检日期：2024-05-14"]],
        "P1/2025-01-09/1.heic": [BLOOD[:3]],
    }
    assert outcome(files)[0] == {
        "2023-03-14": ["P1/a.pdf", "P1/b.pdf"],
        "2024-05-14": ["P1/later/2.png", "P1/later/10.png"],
        "2025-01-09": ["P1/2025-01-09/1.heic"],
    }


@pytest.mark.parametrize(
    ("pages", "reason"),
    [
        ([["打印时间：2024-01-02", "上次体检日期：2022-03-04", *BLOOD]], grouping.NO_DATE),
        ([*book("2023-03-14"), *book("2024-05-14")], grouping.SEVERAL_DATES),
        ([["体检日期：2023-03-14"], ["采样时间：2021-07-01", *BLOOD]], grouping.SEVERAL_DATES),
    ],
)
def test_a_pdf_is_not_dated_by_its_name_or_by_one_of_several_visits(pages, reason):
    visits, asked = outcome({"P1/scan_20250101.pdf": pages})
    assert not visits and asked["P1/scan_20250101.pdf"][0] == reason


def test_a_date_that_two_readings_give_differently_is_asked_about():
    files, again = ({"P1/a.pdf": [[f"体检日期：2023-03-1{d}", *BLOOD]]} for d in "38")
    assert outcome(files, again=again) == ({}, {"P1/a.pdf": (grouping.UNSURE_DATE, "2023-03-13")})


def test_a_relatives_report_in_the_folder_is_asked_about():
    names = {"2022": "张建国", "2023": "张建国", "2024": "张建华"}
    files = {f"P1/{y}.pdf": [[f"姓名：{n}", f"体检日期：{y}-03-14"]] for y, n in names.items()}
    assert outcome(files)[1] == {"P1/2024.pdf": (grouping.OTHER_NAME, "2024-03-14")}


def test_one_answer_dates_a_whole_sub_folder_unless_it_holds_several_visits():
    undated = photographs(BLOOD, BLOOD[:3], folder="P1/x")
    assert outcome(undated, {"P1/x/IMG_2.jpg": date(2022, 1, 5)})[0] == {"2022-01-05": [*undated]}
    mixed = photographs(*book("2023-03-14")[:2], *book("2024-05-14")[:2], folder="P1/x")
    visits, asked = outcome(mixed, {"P1/x/IMG_1.jpg": date(2023, 3, 14)})
    assert visits == {"2023-03-14": ["P1/x/IMG_1.jpg"]}
    assert [day for _, day in asked.values()] == ["2023-03-14", "2024-05-14", "2024-05-14"]


def test_a_second_copy_adds_no_pages():
    files = {"P1/a.pdf": book("2023-03-14"), "P1/b.pdf": book("2023-03-14")}
    assert outcome(files) == ({"2023-03-14": ["P1/a.pdf"]}, {})


def test_with_a_workbook_photographs_must_be_of_one_of_its_visits():
    days = {"V2023001": datetime(2023, 3, 14), "V2022001": datetime(2022, 1, 5)}
    matcher = ReportMatcher(Visit("P1", visit, day, "", 0) for visit, day in days.items())
    files = photographs(*book("2023-03-14"), ["体检日期：2024-05-14"])
    files |= photographs(BLOOD, BLOOD[:3], folder="P1/V2022001")
    collation, questions = sort_photographs("P1", files_of(files), {}, matcher)
    assert [(row.document_id, row.first_page) for row in collation if not row.problem] == [
        *(("P1/2023-03-14 photographs", page) for page in range(1, 6)),
        *(("P1/V2022001/photographs", page) for page in (1, 2)),
    ]
    assert [question[1:3] for question in questions] == [("P1/IMG_6.jpg", NOT_IN_WORKBOOK)]
