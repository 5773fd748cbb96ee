from datetime import datetime

import pytest
from cohort.workbook_samples import EXAMS, VISITS, csv, read, refusal, results, xlsx

DAY = "2024-03-05"
OFFSETS = {"columns": {"patient_id": "id", "day_offset": "day"}, "day_zero": "2000-01-01"}


@pytest.mark.parametrize(
    ("title", "name", "unit"),
    [
        ("血红蛋白(g/L)", "血红蛋白", "g/L"),
        ("血小板（10^9/L）", "血小板", "10^9/L"),
        ("肌酐(Cr)(μmol/L)", "肌酐(Cr)", "μmol/L"),
        ("淋巴细胞(%)", "淋巴细胞(%)", "%"),
        ("淋巴细胞(#)", "淋巴细胞(#)", None),
        ("肌酐(Cr)", "肌酐(Cr)", None),
        ("白球比(A/G)", "白球比(A/G)", None),
        ("凝血酶原时间", "凝血酶原时间", None),
    ],
)
def test_a_bracket_is_a_unit_only_when_it_holds_one(tmp_path, title, name, unit):
    (lab,) = read(xlsx(tmp_path, a=[["编号", "日期", title], [1, DAY, 2]])).labs
    assert (lab.raw_name, lab.unit_raw) == (name, unit)


def test_personal_columns_are_never_analytes(tmp_path):
    personal = ["姓名", "name", "年龄", "性别", "联系电话", "身份证号", "入院时间", "序号"]
    rows = [["编号", "日期", *personal, "钾"], [1, DAY, "甲", "A", 50, "男", 139, "11X", DAY, 1, 4]]
    assert results(read(xlsx(tmp_path, a=rows))) == [("1", DAY, "钾", "4")]


def test_one_patient_day_is_one_visit_and_keeps_its_repeats(tmp_path):
    rows = [["编号", "日期", "钾"], [1, f"{DAY} 14:00", 4], [1, f"{DAY} 08:00", 5], [1, None, 6]]
    cohort = read(xlsx(tmp_path, a=rows))
    assert [visit.registered_at for visit in cohort.visits] == [datetime(2024, 3, 5, 8)]
    assert results(cohort) == [("1", DAY, "钾", "4"), ("1", DAY, "钾", "5"), ("1", None, "钾", "6")]
    assert len({lab.field_id for lab in cohort.labs}) == 3


def test_a_second_header_row_gives_panels_or_units(tmp_path):
    panels = [
        ["编号", "日期", "血常规", None, "尿常规"],
        [None, None, "红细胞", "白细胞", "白细胞"],
    ]
    labs = read(xlsx(tmp_path, a=[*panels, [1, DAY, 4, 5, "+"]])).labs
    assert [(lab.panel, lab.raw_name) for lab in labs] == [
        ("血常规", "红细胞"),
        ("血常规", "白细胞"),
        ("尿常规", "白细胞"),
    ]
    (lab,) = read(
        xlsx(tmp_path, a=[["编号", "日期", "钾"], [None, None, "mmol/L"], [1, DAY, 4]])
    ).labs
    assert (lab.raw_name, lab.unit_raw) == ("钾", "mmol/L")


def test_a_wide_sheet_links_to_a_list_of_visits(tmp_path):
    path = xlsx(tmp_path, a=VISITS, b=EXAMS, c=[["体检编号", "钾"], ["00124", 4]])
    assert results(read(path)) == [("P2", "00124", "钾", "4")]


def test_day_offsets_and_documented_analytes(tmp_path):
    path = csv(tmp_path, "id,age,day,bili,chol,stage\n1,50,0,1.5,NA,4\n1,50,1461,2,200,4\n")
    wide = OFFSETS | {"analytes": {"bili": {"name": "bilirubin", "unit": "mg/dL"}, "chol": {}}}
    cohort = read(path, wide=wide)
    assert results(cohort) == [
        ("1", "2000-01-01", "bilirubin", "1.5"),
        ("1", "2004-01-01", "bilirubin", "2"),
        ("1", "2004-01-01", "chol", "200"),
    ]
    assert [visit.age for visit in cohort.visits] == [None, None]
    aged = wide | {"columns": OFFSETS["columns"] | {"entry_age": "age"}}
    assert [visit.age for visit in read(path, wide=aged).visits] == [50, 54]
    assert "Did you mean 'bili'" in refusal(path, wide=OFFSETS | {"analytes": {"bilo": {}}})
    assert "day_zero" in refusal(path, wide={"columns": OFFSETS["columns"]})


@pytest.mark.slow
def test_tongji_has_its_published_counts(shared_data):
    cohort = read(shared_data / "cohorts" / "tongji.xlsx")
    assert len({visit.patient_id for visit in cohort.visits}) == 375
    assert len({lab.raw_name for lab in cohort.labs}) == 74
    assert len(cohort.labs) == 55_731


def test_pbcseq_has_its_published_counts(shared_data):
    wide = OFFSETS | {"analytes": {"bili": {}}}
    cohort = read(shared_data / "cohorts" / "pbcseq.csv", wide=wide)
    assert len({visit.patient_id for visit in cohort.visits}) == 312
    assert len(cohort.visits) == len(cohort.labs) == 1945
