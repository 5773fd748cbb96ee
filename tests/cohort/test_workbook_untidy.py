"""Habits of real exports that must neither change a result nor pass unnoticed."""

from datetime import date, datetime, time

import pytest
from cohort.workbook_samples import LABS, LONG, VISITS, csv, read, refusal, results, xlsx

from lumesage.cohort.workbook import csv_grid, grid, xlsx_grid
from lumesage.core.files import digest
from lumesage.core.records.cohort import FieldIds

HEADER = ",".join(LONG)
DAY = "2024-03-05"


def noted(cohort, text):
    return any(text in note for note in cohort.notes)


@pytest.mark.parametrize(
    ("titles", "cells", "field"),
    [
        (["检查日期", "检查时间"], [DAY, "8:05"], "dated_at"),
        (["日期", "检验时间"], [DAY, "上午 8:05:00"], "dated_at"),
        (["date", "time"], [date(2024, 3, 5), time(8, 5)], "dated_at"),
        (["采样时间", "采样日期"], [time(8, 5), "20240305"], "sampled_at"),
    ],
)
def test_a_date_and_a_time_of_day_are_one_moment(tmp_path, titles, cells, field):
    rows = [["个体编号", *titles, "项目名称", "结果"], ["P1", *cells, "钾", 4.1]]
    assert getattr(read(xlsx(tmp_path, a=rows)).labs[0], field) == datetime(2024, 3, 5, 8, 5)


def test_a_time_of_day_does_not_borrow_another_events_date(tmp_path):
    cohort = read(csv(tmp_path, f"{HEADER},报告时间\nP1,{DAY},钾,4.1,08:05\n"))
    assert (cohort.labs[0].dated_at, cohort.labs[0].reported_at) == (datetime(2024, 3, 5), None)
    assert noted(cohort, "报告时间 has times of day but no dates")


def test_a_row_may_leave_out_its_last_empty_cells(tmp_path):
    text = f"{HEADER},单位,参考范围\nP1,{DAY},蛋白,阴性\nP1,{DAY},钾,4.1,mmol/L,3.5-5.3\n"
    cohort = read(csv(tmp_path, text))
    assert [lab.unit_raw for lab in cohort.labs] == [None, "mmol/L"]
    assert noted(cohort, "fewer cells than the header, the first at row 2")


@pytest.mark.parametrize("cells", ["比重,1.02,1.003-1.03", "钾,mmol/L,3.5-5.3", "4.1,mmol/L"])
def test_a_short_row_that_lacks_a_middle_cell_is_refused(tmp_path, cells):
    assert "row 2" in refusal(csv(tmp_path, f"{HEADER},单位,参考范围\nP1,{DAY},{cells}\n"))


def test_a_row_of_dashes_under_the_header_is_no_result(tmp_path):
    cohort = read(csv(tmp_path, f"{HEADER}\n,,,-\nP1,{DAY},钾,4.1\n"))
    assert results(cohort) == [("P1", DAY, "钾", "4.1")]


def test_a_copied_sheet_is_read_once_and_an_edited_copy_is_noted(tmp_path):
    cohort = read(xlsx(tmp_path, a=VISITS, b=LABS, c=LABS))
    assert len(cohort.labs) == 2
    assert noted(cohort, "'c' was not read: it is a copy of sheet 'b'")
    cohort = read(xlsx(tmp_path, a=VISITS, b=LABS, c=[*LABS, ["00123", "肝功能", "ALT", 20]]))
    assert len(cohort.labs) == 5
    assert noted(cohort, "2 of its 3 rows are also in sheet 'b'")


def test_a_result_merged_down_a_wide_sheet_is_one_result(tmp_path):
    def edit(sheet):
        sheet.merge_cells("A2:A3")
        sheet.merge_cells("C2:C3")

    rows = [
        ["个体编号", "体检日期", "钾", "钠"],
        ["P1", DAY, 4.1, 140],
        [None, "2025-01-01", None, 141],
    ]
    cohort = read(xlsx(tmp_path, edit, a=rows))
    assert [lab.raw_value for lab in cohort.labs] == ["4.1", "140", "141"]
    assert noted(cohort, "merged down")


def test_a_list_of_people_gives_sex_and_age(tmp_path):
    people = [["个体编号", "性别", "出生日期"], ["P1", "女", "1980-03-06"]]
    (visit,) = read(xlsx(tmp_path, a=people, b=[LONG, ["P1", DAY, "钾", 4.1]])).visits
    assert (visit.sex, visit.age) == ("female", 43)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER},单位\nP1,{DAY},钾,4.1,虚构公司\n",
        f"patient id,date,name,assay,result\nP1,{DAY},虚构,K,4.1\nP1,{DAY},虚构,Na,140\n",
    ],
)
def test_a_person_is_not_taken_for_a_test_nor_an_employer_for_a_unit(tmp_path, text):
    message = refusal(csv(tmp_path, text))
    assert "about the person" in message
    assert "虚构" not in message


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(grid.MAX_FILE_BYTES + 1)
    assert "big.csv is too large: the limit is 500 MiB" in refusal(tmp_path / "big.csv")


@pytest.mark.parametrize(
    ("limit", "most"), [("MAX_ROWS", 2), ("MAX_COLUMNS", 4), ("MAX_UNZIPPED_BYTES", 10**5)]
)
def test_a_sheet_is_read_up_to_each_limit_and_no_further(tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(xlsx_grid, limit, most)
    monkeypatch.setattr(csv_grid, limit, most, raising=False)
    row = ["P1", DAY, "钾", "4.1"]
    over = {
        "MAX_ROWS": [LONG, row, row],
        "MAX_COLUMNS": [[*LONG, "单位"], [*row, "%"]],
        "MAX_UNZIPPED_BYTES": [LONG, *[row] * 1000],
    }[limit]
    assert len(read(xlsx(tmp_path, a=[LONG, row])).labs) == 1
    assert "too large" in refusal(xlsx(tmp_path, a=over))
    if limit != "MAX_UNZIPPED_BYTES":
        assert len(read(csv(tmp_path, f"{HEADER}\n{','.join(row)}\n")).labs) == 1
        assert "too large" in refusal(csv(tmp_path, "\n".join(map(",".join, over))))


def test_a_field_id_is_the_digest_of_what_the_result_is():
    ids, identity = FieldIds(), ("P1", None, '血"常规', "钾")
    assert [ids.next(*identity) for _ in "12"] == [digest(*identity, n)[:16] for n in (1, 2)]
