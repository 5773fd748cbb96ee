import re
from datetime import datetime

import pytest
from cohort.workbook_samples import LONG, csv, read, refusal, results, rewrite, xlsx
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from lumesage.cohort.workbook.reader import workbook_files

DAY = "2024-03-05"
HEADER = ",".join(LONG)
ROW = ["P1", DAY, "钾", 4.1]
RESULT = [("P1", DAY, "钾", "4.1")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (0, "General", "0"),
        (4.126, "0.00", "4.126"),
        (0.456, "0.0%", "45.6%"),
        (45.6, '0.0"%"', "45.6%"),
        (0.2, '"<"0.00', "<0.2"),
        (123, "00000", "00123"),
        (datetime(2024, 1, 2), 'm"月"d"日"', "2024-01-02"),
        ("#N/A", "General", "#N/A"),
        (CellRichText("5×10", TextBlock(InlineFont(vertAlign="superscript"), "9")), "@", "5×10⁹"),
    ],
)
def test_a_cell_keeps_the_meaning_that_excel_shows(tmp_path, stored, number_format, text):
    def edit(sheet):
        sheet["D2"].number_format = number_format

    assert read(xlsx(tmp_path, edit, a=[LONG, [*ROW[:3], stored]])).labs[0].raw_value == text


def test_merged_cells_fill_down_but_not_across(tmp_path):
    def edit(sheet):
        for area in ("A2:A3", "B2:B3", "D3:E3"):
            sheet.merge_cells(area)

    labs = read(xlsx(tmp_path, edit, a=[[*LONG, "单位"], ROW, [None, None, "钠", 140]])).labs
    assert (labs[1].patient_id, labs[1].visit_id, labs[1].unit_raw) == ("P1", DAY, None)


def test_a_long_sheet_loses_no_row_to_a_wrong_dimension_or_missing_addresses(tmp_path):
    path = xlsx(tmp_path, a=[LONG, *([*ROW[:3], number] for number in range(600))])
    rewrite(path, lambda xml: re.sub(r' r="\w+"', "", xml).replace("A1:D601", "A1"))
    assert [(lab.source_row, lab.raw_value) for lab in read(path).labs] == [
        (number + 2, str(number)) for number in range(600)
    ]


def test_a_formula_needs_a_saved_value_only_where_it_is_read(tmp_path):
    assert results(read(xlsx(tmp_path, a=[[*LONG, "备注"], [*ROW, "=1+1"]]))) == RESULT
    path = xlsx(tmp_path, a=[LONG, [*ROW[:3], "=4+0.1"]])
    assert "row 2, column D" in refusal(path)
    rewrite(path, lambda xml: re.sub(r"<v ?/>|<v></v>", "<v>0</v>", xml))
    assert "no saved value" in refusal(path)
    assert results(read(rewrite(path, lambda xml: xml.replace("<v>0<", "<v>4.1<")))) == RESULT


@pytest.mark.parametrize("patient", [110101198003061234, "1.10101E+17"])
def test_an_id_that_lost_digits_is_refused(tmp_path, patient):
    assert "lost digits" in refusal(xlsx(tmp_path, a=[LONG, [patient, *ROW[1:]]]))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "as .xlsx"),
        ("a.csv", b"", "no rows"),
        ("a.csv", b"a," * 3000, "too large"),
    ],
    ids=["cut", "encrypted", "legacy", "empty", "oversized"],
)
def test_an_unreadable_file_is_refused_by_name(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert name in refusal(tmp_path / name)
    assert cause in refusal(tmp_path / name).replace(str(tmp_path), "")


def test_a_sheet_that_is_cut_short_is_refused(tmp_path):
    path = rewrite(xlsx(tmp_path, a=[LONG, ROW]), lambda xml: xml.split("</sheetData>")[0])
    assert "damaged" in refusal(path)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("start", ["", "\ufeff", "sep={}\r\n", "结果, 2024; 全部\r\n"])
def test_any_usual_separator_is_read(tmp_path, separator, start):
    lines = [separator.join(map(str, row)) for row in (LONG, ROW)]
    cohort = read(csv(tmp_path, start.format(separator) + "\r\n".join(lines)))
    assert results(cohort) == RESULT
    assert not cohort.labs[0].native_number


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_another_encoding_is_one_setting(tmp_path, encoding):
    path = csv(tmp_path, f"{HEADER}\nP1,{DAY},钾,4.1\n", encoding)
    assert "cohort.encoding" in refusal(path)
    assert results(read(path, encoding=encoding)) == RESULT


@pytest.mark.parametrize("cells", ["钾,4,1,", "4.1,mmol/L", '钾,"4.1,\nP1'])
def test_a_row_whose_cells_would_shift_is_refused(tmp_path, cells):
    assert "row 3" in refusal(csv(tmp_path, f"{HEADER},单位\nP1,{DAY},钠,140,\nP1,{DAY},{cells}\n"))


def test_a_folder_is_a_workbook_of_its_files(tmp_path):
    labs = csv(tmp_path, '体检编号,项目,结果\n="007",钾,4.1\n')
    visits = csv(tmp_path, f"个体编号\t体检编号\t登记日期\nP1\t007\t{DAY}\n", name="people.tsv")
    csv(tmp_path, "locked", name="~$labs.xlsx")
    assert workbook_files(tmp_path) == [labs, visits]
    (lab,) = read(tmp_path).labs
    assert (lab.source_sheet, lab.patient_id, lab.visit_id) == ("labs", "P1", "007")
