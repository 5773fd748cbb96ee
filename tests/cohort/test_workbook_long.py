from datetime import datetime

import pytest
from cohort.workbook_samples import EXAMS, LABS, LONG, VISITS, read, refusal, results, xlsx

CLEAN = [("P1", "00123", "白细胞", "5"), ("P2", "00124", "蛋白", "-")]
DAY = "2024-03-05"


def test_the_default_workbook_is_read_with_no_settings(tmp_path):
    cohort = read(xlsx(tmp_path, 主检报告=VISITS, 检查记录=EXAMS, 检验记录=LABS))
    assert results(cohort) == CLEAN
    visit, lab, exam = cohort.visits[1], cohort.labs[0], cohort.exams[0]
    assert (visit.registered_at, visit.sex) == (datetime(2024, 3, 5, 8), "female")
    assert (visit.height, visit.weight) == (None, "52")
    assert (lab.source_sheet, lab.source_row, lab.source_column) == ("检验记录", 2, 4)
    assert (lab.unit_raw, lab.range_raw, lab.flag_raw) == ("10⁹/L", "3.5-9.5", "否")
    assert [lab.native_number for lab in cohort.labs] == [True, False]
    assert (exam.patient_id, exam.finding, exam.conclusion) == ("P1", None, "脂肪肝")
    assert cohort.notes == ()


@pytest.mark.parametrize(
    "labs",
    [
        [["检验结果导出"], ["日期", "2024-05-01"], [], *LABS],
        [LABS[0], LABS[1], [], LABS[0], LABS[2]],
        [row[::-1] for row in LABS],
        [[extra, *row] for extra, row in zip(["编号", 1, 2], LABS, strict=True)],
        [*LABS, ["合计", None, None, 5], ["制表人：张三"], ["以上结果仅供参考"]],
        [
            ["体检编号", "检验", None, None, None, None, None, "检查日期"],
            [None, *LABS[0][1:7]],
            *LABS[1:],
        ],
        [LABS[0], ["visit id", "panel", "analyte", "result", "unit", "range", "flag"], *LABS[1:]],
        [["Visit_ID", "Panel", "Test Name", "结　果", "UNIT", "参考值", "提示", "Date"], *LABS[1:]],
    ],
)
def test_an_untidy_sheet_gives_the_results_of_a_clean_one(tmp_path, labs):
    assert results(read(xlsx(tmp_path, a=VISITS, b=labs))) == CLEAN


def test_a_result_named_like_a_total_is_kept(tmp_path):
    rows = [["项目名称", "结果", "个体编号", "日期"], ["总计", 12, "P1", DAY]]
    assert results(read(xlsx(tmp_path, a=rows))) == [("P1", DAY, "总计", "12")]


def test_a_second_table_with_other_columns_is_refused(tmp_path):
    assert "row 4" in refusal(xlsx(tmp_path, a=[*LABS, LABS[0][::-1], LABS[1][::-1]]))


def test_every_sheet_of_one_kind_is_read_unless_one_is_named(tmp_path):
    path = xlsx(tmp_path, a=VISITS, y2023=LABS[:2], y2024=[LABS[0], LABS[2]])
    assert results(read(path)) == CLEAN
    named = read(path, sheets={"labs": "y2023"})
    assert results(named) == CLEAN[:1]
    assert "y2024" in named.notes[0]


@pytest.mark.parametrize(
    "other",
    [
        [["字段", "含义"], *([title, "见手册"] for title in VISITS[0] + LABS[0])],
        [["项目名称", "单位", "参考范围"], ["白细胞", "10^9/L", "3.5-9.5"]],
        [["体检编号", "吸烟"], ["00123", "否"]],
    ],
)
def test_a_sheet_without_results_is_noted_and_not_read(tmp_path, other):
    cohort = read(xlsx(tmp_path, a=VISITS, b=LABS, 说明=other))
    assert results(cohort) == CLEAN
    assert "说明" in cohort.notes[0]


def test_unrecognised_numbers_against_ids_must_be_mapped_or_skipped(tmp_path):
    path = xlsx(tmp_path, a=VISITS, b=LABS, c=[["体检编号", "金额"], ["00123", 800]])
    assert "skip_sheets: ['c']" in refusal(path)
    assert results(read(path, skip_sheets=["c"])) == CLEAN


def test_an_unknown_header_is_an_error_with_the_line_to_add(tmp_path):
    path = xlsx(tmp_path, a=[[*LONG[:3], "读数"], ["P1", DAY, "钾", 4.1]])
    assert "columns: {labs: {value: HEADER}}" in refusal(path)
    assert read(path, columns={"labs": {"value": "读数"}}).labs[0].raw_value == "4.1"
    assert "'读值'" in refusal(path, columns={"labs": {"value": "读值"}})
    assert "'result'" in refusal(path, columns={"labs": {"result": "读数"}})


def test_equally_good_columns_are_an_error_and_vague_ones_yield(tmp_path):
    tied = [[*LONG[:3], "项目值", "检查结果"], ["P1", DAY, "钾", 4.1, "正常"]]
    assert "columns: {labs: {value: 项目值}}" in refusal(xlsx(tmp_path, a=tied))
    vague = [["检查项目", *LONG], ["电解质", "P1", DAY, "钾", 4.1]]
    (lab,) = read(xlsx(tmp_path, a=vague)).labs
    assert (lab.panel, lab.raw_name) == ("电解质", "钾")


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(3.5, 5.3, "3.5-5.3"), (-3, 3, "-3~3"), (None, 5, "≤5"), (1, None, "≥1"), (0, 0, "0-0")],
)
def test_bounds_in_two_columns_become_one_range(tmp_path, low, high, expected):
    rows = [[*LONG, "下限", "上限"], ["P1", DAY, "钾", 4, low, high]]
    assert read(xlsx(tmp_path, a=rows)).labs[0].range_raw == expected


def test_a_date_moves_only_when_its_meaning_is_confirmed(tmp_path):
    path = xlsx(tmp_path, a=[[*LONG, "报告时间"], ["P1", DAY, "钾", 4, "2024-03-06"]])
    fifth, sixth = datetime(2024, 3, 5), datetime(2024, 3, 6)
    (lab,) = read(path).labs
    assert (lab.dated_at, lab.sampled_at, lab.reported_at) == (fifth, None, sixth)
    (lab,) = read(path, date_meaning="sampling").labs
    assert (lab.dated_at, lab.sampled_at, lab.reported_at) == (None, fifth, sixth)


def test_visits_take_their_details_from_the_rows(tmp_path):
    header = [*LONG, "性别", "出生日期", "血压(mmHg)", "身高(m)"]
    path = xlsx(tmp_path, a=[header, ["P1", DAY, "钾", 4, 1, "1980-03-06", "120/80", 1.7]])
    (visit,) = read(path).visits
    assert (visit.sex, visit.age, visit.height) == (None, 43, "1.7 m")
    assert (visit.systolic, visit.diastolic) == ("120", "80")
    assert read(path, sex_codes={"1": "female"}).visits[0].sex == "female"


def test_blank_ids_are_filled_only_on_request(tmp_path):
    path = xlsx(tmp_path, a=[LONG, ["P1", DAY, "蛋白", "阴性"], [None, None, "钠", 140]])
    assert "row 3, column A" in refusal(path)
    assert "fill_down: true" in refusal(path)
    assert results(read(path, fill_down=True))[1] == ("P1", DAY, "钠", "140")


def test_a_visit_id_is_not_filled_into_another_patient(tmp_path):
    rows = [["个体编号", "体检编号", *LONG[2:]], ["P1", "V1", "钾", 4], ["P2", None, "钾", 5]]
    assert "row 3" in refusal(xlsx(tmp_path, a=rows), fill_down=True)


def test_a_number_matches_its_padded_id_only_if_that_is_unique(tmp_path):
    labs = [LABS[0], [123, *LABS[1][1:]]]
    assert results(read(xlsx(tmp_path, a=VISITS, b=labs))) == CLEAN[:1]
    cohort = read(xlsx(tmp_path, a=[*VISITS, ["P3", "0123", *VISITS[1][2:]]], b=labs))
    assert results(cohort) == [(None, "123", "白细胞", "5")]
    assert "1 of 1 rows belong to no known visit" in cohort.notes[0]


def test_a_visit_id_may_repeat_across_patients_only_if_rows_carry_the_patient(tmp_path):
    visits = [*VISITS[:2], ["P2", *VISITS[1][1:]]]
    assert "a visit of two patients" in refusal(xlsx(tmp_path, a=visits, b=LABS[:2]))
    labs = [["个体编号", *LABS[0]], ["P2", *LABS[1]]]
    assert read(xlsx(tmp_path, a=visits, b=labs)).labs[0].patient_id == "P2"


def test_a_repeated_visit_row_must_agree_with_the_first(tmp_path):
    assert len(read(xlsx(tmp_path, a=[*VISITS, VISITS[1]], b=LABS)).visits) == 2
    other = [*VISITS[1][:3], 180, *VISITS[1][4:]]
    assert "another height in sheet 'a', row 2" in refusal(
        xlsx(tmp_path, a=[*VISITS, other], b=LABS)
    )


def test_an_ambiguous_date_names_its_cell_and_the_setting(tmp_path):
    path = xlsx(tmp_path, a=[LONG, ["P1", "03/04/2024", "钾", 4]])
    for part in ("book.xlsx", "row 2, column B", "03/04/2024", "cohort.date_format"):
        assert part in refusal(path)
    assert read(path, date_format="DMY").visits[0].visit_id == "2024-04-03"


def test_a_long_sheet_with_unknown_headers_does_not_pass_for_a_wide_one(tmp_path):
    rows = [[*LONG[:2], "化验名", "读数"], ["P1", DAY, "钾", 4], ["P1", DAY, "钠", 140]]
    assert "name: HEADER, value: HEADER" in refusal(xlsx(tmp_path, a=rows))


def test_visits_with_an_unknown_patient_header_are_an_error(tmp_path):
    visits = [["人号", *VISITS[0][1:]], *VISITS[1:]]
    assert "{visits: {patient_id: HEADER}}" in refusal(xlsx(tmp_path, a=visits, b=LABS))


def test_an_id_that_starts_like_a_total_is_kept(tmp_path):
    assert len(read(xlsx(tmp_path, a=[LONG, ["SUM1", DAY, "钾", None]])).labs) == 1
