"""One id is one person, and one person has one id."""

import pytest
from cohort.workbook_samples import LONG, csv, read, refusal, xlsx

from lumesage.cohort.report_files import patient_folders
from lumesage.cohort.report_matching import ReportMatcher
from lumesage.core.errors import UserError
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.method import Split


def yearly(folder, *people, extra="性别,年龄"):
    """One row for each entry, a year apart from 2020 on."""
    rows = (f"{2020 + n}-03-05,钾,4.{n},{person}" for n, person in enumerate(people))
    return csv(folder, "\n".join([f"检查日期,项目名称,结果,个体编号,{extra}", *rows]))


def patients(path):
    return sorted({visit.patient_id for visit in read(path).visits})


@pytest.mark.parametrize(
    "word", ["无", "暂无", "未知", "--", "？", "Unknown", "n.a.", "0", "-1", "9999"]
)
def test_a_placeholder_id_is_refused_with_its_rows(tmp_path, word):
    message = refusal(yearly(tmp_path, "P1,,", f"{word},,", f"{word},,"))
    assert "is not an id" in message and "rows 3, 4" in message


def test_zero_and_9999_are_ids_in_a_run_of_numbers(tmp_path):
    ids = ("0", "0", "1", "9998", "9999", "9999")
    assert patients(yearly(tmp_path, *(f"{each},," for each in ids))) == sorted(set(ids))


@pytest.mark.parametrize(
    ("extra", "first", "second"),
    [
        ("性别", "男", "女"),
        ("性别", "1", "2"),
        ("年龄", "41", "48"),
        ("年龄", "41", "37"),
        ("出生日期", "1980-01-02", "1982-05-06"),
        ("出生年份", "1980", "1983"),
        ("姓名", "测试甲", "样例乙"),
        ("身份证号", "11010119800307120X", "11010119900307120X"),
    ],
)
def test_two_people_under_one_id_are_refused_by_row_and_not_by_id(tmp_path, extra, first, second):
    message = refusal(yearly(tmp_path, f"P77,{first}", f"P77,{second}", extra=extra))
    assert "two people" in message and "row 2" in message and "row 3" in message
    assert "P77" not in message


def test_a_second_person_is_found_in_a_sheet_that_has_only_visit_ids(tmp_path):
    visits = [["个体编号", "体检编号", "性别"], ["P1", "T1", "男"], ["P1", "T2", None]]
    labs = [["体检编号", "性别", "项目名称", "结果"], ["T2", "女", "钾", 4]]
    assert "two people" in refusal(xlsx(tmp_path, 主检=visits, 化验=labs))


@pytest.mark.parametrize("ages", [(41, 44, 43, 44, 45), (50, 50, 50, 50, 50)])
def test_a_traditional_age_or_the_age_at_export_is_still_one_person(tmp_path, ages):
    assert patients(yearly(tmp_path, *(f"P1,男,{age}" for age in ages))) == ["P1"]


@pytest.mark.parametrize(
    ("clean", "other"),
    [
        ("1201X", "1201x"),
        ("00012", "０００１２"),
        ("P001", "P\u3000001"),
        ("P001", "P001\u200b"),
        ("00012", "12"),
        ("00012", "12.00"),
        ("P001", "p1"),
    ],
)
def test_spellings_of_one_id_are_one_patient_under_the_cleanest(tmp_path, clean, other):
    path = yearly(tmp_path, f"{other},男,41", f"{clean},男,42")
    assert patients(path) == [clean]
    assert any("other spellings" in note for note in read(path).notes)


def test_spellings_are_joined_between_sheets_for_patients_and_visits(tmp_path):
    visits = [["个体编号", "体检编号", "体检日期"], ["AB01", "TJ01", "2024-03-05"]]
    labs = [["个体编号", "体检编号", *LONG[2:]], ["ab01", "ｔｊ０１", "钾", 4]]
    (lab,) = read(xlsx(tmp_path, 主检=visits, 化验=labs)).labs
    assert (lab.patient_id, lab.visit_id) == ("AB01", "TJ01")


def test_zeros_part_two_ids_where_the_rows_show_two_people_and_are_asked_about_otherwise(tmp_path):
    assert patients(yearly(tmp_path, "007,男,41", "7,女,42")) == ["007", "7"]
    message = refusal(yearly(tmp_path, "007,,", "7,,"))
    assert "one person or two" in message and "row 2 and sheet 'labs', row 3" in message


def test_one_id_card_under_two_ids_is_refused_unless_the_names_differ(tmp_path):
    card, extra = "11010119800307120X", "姓名,身份证号"
    rows = f"A,测试甲,{card}", f"B,测试甲,{card.lower()}"
    assert "one person has two" in refusal(yearly(tmp_path, *rows, extra=extra))
    assert patients(yearly(tmp_path, rows[0], f"B,测试乙,{card}", extra=extra)) == ["A", "B"]


@pytest.mark.parametrize("folder", ["p001", "Ｐ００１", "P 001", "P1"])
def test_a_report_folder_finds_its_patient_in_any_spelling(tmp_path, folder):
    visits = read(yearly(tmp_path, "P001,,", "P002,,")).visits
    assert ReportMatcher(visits).patient_of(f"{folder}/a.pdf") == "P001"


@pytest.mark.parametrize("folder", ["p01", "P1", "未知"])
def test_without_a_workbook_folders_that_may_mix_people_up_are_refused(folder):
    cohort = FileCohort(name="own", workbook=None, reports="data/reports")
    with pytest.raises(UserError, match=folder):
        patient_folders(["P01/a.pdf", f"{folder}/b.pdf"], cohort, Split())
