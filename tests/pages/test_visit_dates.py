"""The file of questions, as people really save it."""

from datetime import date, datetime

import pytest
from openpyxl import Workbook

from lumesage.core.errors import UserError
from lumesage.pages.transcribe.visit_dates import Question, add_questions, read_answers

MARCH_4 = date(2023, 3, 4)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "visit-dates.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_answers_and_remarks_survive_any_saving_and_further_questions(path, encoding, separator):
    text = "备注,File,answer\r\n问过了,张三\\1.jpg, 2023年3月4日\r\n,,\r\n,张三/2.jpg,Skip\r\n"
    path.write_bytes(text.replace(",", separator).encode(encoding))
    answers = {"张三/1.jpg": MARCH_4, "张三/2.jpg": None}
    assert read_answers(path) == answers
    add_questions(path, [Question("张三", f"张三/{n}.jpg", "why", None) for n in (1, 3)])
    assert read_answers(path) == answers
    written = path.read_text("utf-8-sig")
    assert "问过了" in written and written.count("1.jpg") == written.count("3.jpg") == 1


@pytest.mark.parametrize(
    "answer",
    [
        "4 Mar 2023",
        "4-Mar-23",
        '"March 4, 2023"',
        "2023-03-04",
        "2023/3/4",
        "20230304",
        "2023.3.4",
        "２０２３－０３－０４",
        "44989",
        "Yes",
        "3/4/2023",
    ],
)
def test_a_date_may_be_typed_or_rewritten_in_many_ways(path, answer):
    path.write_text(f"file,answer,suggestion\na.jpg,{answer},2023-03-04?\n", "utf-8")
    assert read_answers(path) == {"a.jpg": MARCH_4}


@pytest.mark.parametrize("answer", ["3/4/2023", "March", "yes", "2023-02-30", "2023"])
def test_an_unclear_answer_is_refused_by_its_file(path, answer):
    path.write_text(f"file,answer\na.jpg,{answer}\n", "utf-8")
    with pytest.raises(UserError, match=r"visit-dates\.csv.*a\.jpg"):
        read_answers(path)


def test_one_answer_shows_the_order_of_day_and_month_in_another(path):
    path.write_text("file,answer\na.jpg,4/3/2023\nb.jpg,25/3/2023\n", "utf-8")
    assert read_answers(path)["a.jpg"] == MARCH_4


def test_a_copy_saved_as_a_workbook_counts(path):
    add_questions(path, [Question("P", "P/a.jpg", "why", None)])
    book = Workbook()
    book.active.append(["file", "answer"])
    book.active.append(["P/a.jpg", datetime(2023, 3, 4)])
    book.save(path.with_suffix(".xlsx"))
    assert read_answers(path) == {"P/a.jpg": MARCH_4}


def test_a_file_with_nothing_new_to_ask_or_that_is_not_understood_is_left_alone(path):
    question = Question("P", "P/a.jpg", "why", None)
    path.write_bytes(stored := "file;answer\nP/a.jpg;跳过".encode("gb18030"))
    add_questions(path, [question])
    assert path.read_bytes() == stored
    path.write_text("P/a.jpg,2023-03-04\n")
    with pytest.raises(UserError, match="no columns headed"):
        add_questions(path, [question])
    assert path.read_text() == "P/a.jpg,2023-03-04\n"


def test_a_files_name_is_no_formula(path):
    add_questions(path, [Question("=P", "=P/a.jpg", "why", "2023-03-04")])
    assert path.read_text("utf-8-sig").splitlines()[1] == "'=P/a.jpg,,2023-03-04?,why"
    path.write_text(path.read_text("utf-8-sig").replace(",,", ",yes,"), "utf-8")
    assert read_answers(path) == {"=P/a.jpg": MARCH_4}
