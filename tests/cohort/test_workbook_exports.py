"""Long exports under standard or unknown headers. Every sample is synthetic and model-written."""

from datetime import datetime
from pathlib import Path

import pytest
from cohort.workbook_samples import csv, read, refusal

FILES = Path(__file__).parent / "files"


def printed(cohort):
    return [(lab.raw_name, lab.raw_value, lab.unit_raw, lab.range_raw) for lab in cohort.labs]


def lines(folder, *rows):
    return csv(folder, "\n".join(rows))


def test_sdtm_is_read():
    cohort = read(FILES / "long-read-as-wide.csv")
    assert printed(cohort) == [
        ("Albumin", "4.1", "g/dL", "3.3-4.9"),
        ("Creatinine", "0.9", "mg/dL", "0.7-1.4"),
        ("Albumin", "3.9", "g/dL", "3.3-4.9"),
    ]
    assert cohort.labs[2].sampled_at == datetime(2024, 5, 7)


def test_synthea_is_read_as_labs():
    cohort = read(FILES / "labs-read-as-exams.csv")
    assert printed(cohort) == [
        ("Glucose", "92", "mg/dL", None),
        ("Creatinine", "0.9", "mg/dL", None),
    ]
    assert not cohort.exams


def test_an_sdtm_result_never_takes_the_unit_or_range_of_the_other_result(tmp_path):
    path = lines(
        tmp_path,
        "USUBJID,LBTESTCD,LBTEST,LBORRES,LBORRESU,LBSTRESN,LBSTRESU,LBSTNRLO,LBSTNRHI,LBDTC",
        "S1,ALB,Albumin,4.1,g/dL,41,g/L,33,49,2024-05-06T08:30",
    )
    assert printed(read(path)) == [("Albumin", "4.1", "g/dL", None)]
    chosen = {"labs": {"name": "LBTEST", "value": "LBSTRESN"}}
    assert printed(read(path, columns=chosen)) == [("Albumin", "41", None, None)]


def test_mimic_is_read_with_its_shifted_years(tmp_path):
    path = lines(
        tmp_path,
        "subject_id,hadm_id,itemid,charttime,value,valuenum,valueuom,ref_range_lower,ref_range_upper",
        "1,,50912,2180-03-23 11:51:00,0.9,0.9,mg/dL,0.5,1.2",
        "Total,,50912,,0.9,0.9,,0.5,1.2",
    )
    assert printed(read(path)) == [("50912", "0.9", "mg/dL", "0.5-1.2")]
    assert read(path).labs[0].sampled_at == datetime(2180, 3, 23, 11, 51)


def test_a_far_year_among_real_ones_is_refused(tmp_path):
    path = lines(tmp_path, "id,date,test,value", "1,2024-03-05,ALT,9", "1,2204-03-05,ALT,9")
    assert "row 3" in refusal(path)


def test_omop_keeps_its_operators_and_words(tmp_path):
    path = lines(
        tmp_path,
        "person_id,measurement_concept_id,measurement_date,operator_concept_id,value_as_number,"
        "range_low,range_high,measurement_source_value,unit_source_value,value_source_value",
        "1,11,2024-05-06,4172703,92,70,99,Glucose,mg/dL,",
        "1,12,2024-05-06,4171756,0.5,,,CRP,mg/L,",
        "1,13,2024-05-06,,,,,HBsAg,,negative",
    )
    assert printed(read(path)) == [
        ("Glucose", "92", "mg/dL", "70-99"),
        ("CRP", "<0.5", "mg/L", None),
        ("HBsAg", "negative", None, None),
    ]


DAY = "2024-05-06"
EXTRA = ",".join("abcdefghijkl")
LONG_EXPORTS = {
    "units": ["id,date,x,y,z", f"1,{DAY},Glucose,92,mg/dL", f"2,{DAY},Sodium,140,mmol/L"],
    "one row": ["id,date,x,y,z,lo,hi", f"1,{DAY},Glucose,92,mg/dL,70,99"],
    "a test each": ["id,date,x,y", f"1,{DAY},Glucose,92", f"2,{DAY},Sodium,140"],
    "ranges": ["id,date,x,y,n,r", f"1,{DAY},钾,4.1,1,3.5-5.3", f"2,{DAY},钙,2.2,2,2.1-2.6"],
    "words only": ["id,date,x,y", f"1,{DAY},尿蛋白,阴性", f"1,{DAY},尿糖,阴性"],
    "own times": ["id,date,x,y,n", f"1,{DAY} 08:01,ALT,20,1", f"1,{DAY} 08:02,AST,22,2"],
    "codes": ["id,date,项目编号,y", f"1,{DAY},50912,0.9", f"1,{DAY},50931,92"],
    "codes, a test a day": [
        "id,date,x,y",
        *(f"{n},{DAY},{('2160-0,0.9', '2345-7,92')[n % 2]}{n}" for n in range(8)),
    ],
    "many columns": [
        f"id,date,x,y,{EXTRA}",
        *(f"1,{DAY},{test}{',7' * 12}" for test in ("ALT,20", "AST,22")),
    ],
    "names as findings": ["id,date,描述,y", f"1,{DAY},血糖,5.2", f"1,{DAY},肌酐,70"],
    "exponents": ["id,date,描述,y", f"1,{DAY},血糖,5.2E+00", f"1,{DAY},肌酐,7.0E+01"],
    "values as conclusions": ["id,date,procedure,result", f"1,{DAY},Glucose,92"],
    "flags as conclusions": ["id,date,modality,结论,y", f"1,{DAY},血糖,正常,5.2"],
    "units beside findings": ["id,date,findings,y,z", f"1,{DAY},Glucose,92,mg/dL"],
}


@pytest.mark.parametrize("kind", LONG_EXPORTS)
def test_a_long_export_with_unknown_headers_asks_for_its_columns(tmp_path, kind):
    message = refusal(lines(tmp_path, *LONG_EXPORTS[kind]))
    assert "labs.csv" in message
    assert "cohort.columns" in message


def test_a_long_export_is_not_taken_for_the_visits_of_another(tmp_path):
    csv(tmp_path, "patient id,visit id,test,value\n1,v,ALT,20", name="a.csv")
    csv(tmp_path, "patient id,visit id,x,y,z\n1,v,Glucose,92,mg/dL\n1,v,Sodium,140,mmol/L")
    assert "z holds several units" in refusal(tmp_path)


def test_each_setting_that_the_refusal_names_is_obeyed(tmp_path):
    path = lines(tmp_path, *LONG_EXPORTS["a test each"])
    cohort = read(path, columns={"labs": {"name": "x", "value": "y"}})
    assert [row[:2] for row in printed(cohort)] == [("Glucose", "92"), ("Sodium", "140")]
    assert len(read(path, wide={"sheet": "labs"}).labs) == 4
    path = lines(tmp_path, *LONG_EXPORTS["names as findings"])
    assert len(read(path, sheets={"exams": "labs"}).exams) == 2
    assert len(read(path, columns={"labs": {"name": "描述", "value": "y"}}).labs) == 2


@pytest.mark.parametrize(
    "rows",
    [
        ["id,date,ALT,尿蛋白,尿色", f"1,{DAY},20,阴性,淡黄色", f"2,{DAY},90,1+,黄色"],
        ["id,date,ALT,AST,红细胞", f"1,{DAY},20,22,0-2/HP", f"2,{DAY},90,31,少量/HP"],
        ["id,date,ALT,AST,city", f"1,{DAY},20,22,Wuhan", f"2,{DAY},90,31,Xian"],
        ["id,date,GLU,K,Na", f"1,{DAY} 08:00,5.1,4,140", f"1,{DAY} 10:00,9.8,4.2,141"],
    ],
)
def test_a_wide_sheet_with_words_or_repeats_is_still_read(tmp_path, rows):
    assert len(read(lines(tmp_path, *rows)).labs) == 6


@pytest.mark.parametrize(
    "rows",
    [
        ["id,date,检查项目,检查所见,price", f"1,{DAY},超声,未见异常,120", f"1,{DAY},身高,170,5"],
        ["id,date,exam,description,dose", f"1,{DAY},CT,Clear lungs.,2", f"2,{DAY},CT,A nodule.,3"],
    ],
)
def test_exams_beside_numbers_are_still_read(tmp_path, rows):
    assert len(read(lines(tmp_path, *rows)).exams) == 2


def test_steady_results_beside_a_phone_number_are_a_wide_sheet(tmp_path):
    rows = [
        f"{'' if year else person},{2020 + year}-05-06,1380000000{person},{10**person + year},20"
        for person in range(1, 5)
        for year in range(3)
    ]
    assert len(read(lines(tmp_path, "id,date,电话,抗体,ALT", *rows), fill_down=True).labs) == 24
