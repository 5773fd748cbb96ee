import csv as csv_files

import openpyxl
import pyarrow.parquet as pq
import pytest
from cohort.workbook_samples import LABS, VISITS, csv, xlsx

HEADER = "个体编号,姓名,检查日期,项目名称,结果\n"
RESULTS = ["=1+1", "@A1", "+A1", "-3-3", "#N/A", "-", "++", "-2.5", "0.50"]


def rows_in(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv_files.DictReader(file))
    # A formula has no saved value, so it would read as None.
    headers, *rows = openpyxl.load_workbook(path, data_only=True).active.values
    return [dict(zip(headers, row, strict=True)) for row in rows]


@pytest.mark.parametrize("suffix", [".parquet", ".csv", ".xlsx"])
def test_text_stays_text_and_the_same_input_gives_the_same_bytes(lumesage, tmp_path, suffix):
    book = csv(tmp_path, HEADER + "".join(f"007,测试甲,2024-03-05,钾,{r}\n" for r in RESULTS))
    first, second = tmp_path / f"a{suffix}", tmp_path / "new" / f"b{suffix}"
    for out in (first, second):
        assert lumesage("standardize", book, "--out", out).out.startswith("9 rows")
    rows = rows_in(first)
    quoted = [f"'{result}" for result in RESULTS[:4]] + RESULTS[4:]
    assert [row["raw_value"] for row in rows] == (quoted if suffix == ".csv" else RESULTS)
    assert [int(row["source_row"]) for row in rows] == list(range(2, 11))
    assert {row["patient_id"] for row in rows} == {"007"}
    assert "测试甲" not in repr(rows)
    assert first.read_bytes() == second.read_bytes()


def test_the_published_columns_hold_the_result_as_printed(lumesage, tmp_path):
    labs = [LABS[0], ["00123", "肝功能", "总胆红素", "<0.5 mg/dl", "mg/dl", "0.2-1.2", "否"]]
    lumesage("standardize", xlsx(tmp_path, a=VISITS, b=labs), "--out", "facts.parquet")
    expected = {
        "source_row": 2,
        "patient_id": "P1",
        "visit_id": "00123",
        "raw_name": "总胆红素",
        "concept_id": "total_bilirubin",
        "raw_value": "<0.5 mg/dl",
        "numeric_value": 0.5,
        "comparator": "<",
        "result_type": "limit",
        "unit_raw": "mg/dl",
        "unit_normalized": "mg/dL",
        "range_low": 0.2,
        "range_high": 1.2,
        "converted_value": 8.55,
    }
    (row,) = rows_in(tmp_path / "facts.parquet")
    assert expected.items() <= row.items()


@pytest.mark.parametrize(
    ("out", "cause"),
    [("labs.csv", "overwrite"), ("a.json", ".parquet"), ("labs.csv/a.csv", "labs")],
)
def test_a_bad_destination_is_refused_and_the_workbook_kept(lumesage, tmp_path, out, cause):
    text = f"{HEADER}P1,,2024-03-05,钾,4.1\n"
    failed, _, err = lumesage("standardize", csv(tmp_path, text), "--out", out)
    assert failed
    assert cause in err
    assert (tmp_path / "labs.csv").read_text(encoding="utf-8") == text


def test_output_is_kept_out_of_a_folder_that_is_the_workbook(lumesage, tmp_path):
    csv(tmp_path, f"{HEADER}P1,,2024-03-05,钾,4.1\n")
    assert "next run" in lumesage("standardize", ".", "--out", "facts.csv").err
    assert not (tmp_path / "facts.csv").exists()


def test_an_unresolved_name_is_asked_and_answered(lumesage, tmp_path):
    command = "standardize", csv(tmp_path, f"{HEADER}P1,,2024-03-05,葡萄糖,5.2\n"), "--out", "a.csv"
    lumesage(*command, "--unresolved", "names.yaml")
    names = tmp_path / "names.yaml"
    names.write_bytes(names.read_bytes().replace(b"concept: null", b"concept: glucose"))
    assert "may hold your answers" in lumesage(*command, "--unresolved", "names.yaml").err
    lumesage(*command, "--set", "cohort.concept_answers=names.yaml")
    assert rows_in(tmp_path / "a.csv")[0]["concept_id"] == "glucose"
