"""Excel 97-2003 workbooks. Those in files/ are synthetic, and were written with xlwt."""

import random
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest
from cohort.workbook_samples import LONG, read, refusal, results, xlsx

from lumesage.cohort.workbook.reader import read_excel
from lumesage.core.errors import UserError

FILES = Path(__file__).parent / "files"
BOOK = (FILES / "synthetic.xls").read_bytes()


def saved(folder, content):
    (folder / "book.xls").write_bytes(content)
    return folder / "book.xls"


def test_cells_read_as_excel_shows_them():
    labs = read(FILES / "synthetic.xls").labs
    assert [lab.raw_value for lab in labs] == [
        *("5.25", "45%", "<0.5", "阴性", "#N/A", "210", "2024-01-02", "TRUE", "5.0×10³", "6")
    ]
    assert labs[0].unit_raw == "10⁹/L"
    assert [lab.native_number for lab in labs[:4]] == [True, True, True, False]


def test_padded_and_merged_ids_dates_and_places_are_kept():
    labs = read(FILES / "synthetic.xls").labs
    assert [lab.patient_id for lab in labs] == ["00123"] * 9 + ["00456"]
    assert (labs[0].dated_at, labs[-1].dated_at) == (
        datetime(2024, 3, 5, 8, 30),
        datetime(2023, 12, 31),
    )
    assert (labs[0].source_sheet, labs[0].source_row, labs[0].source_column) == ("检验", 3, 5)


def test_dates_counted_from_1904_are_read():
    (sheet,) = read_excel(FILES / "synthetic-1904-formula.xls")
    assert (sheet.rows[1][1], sheet.epoch.year) == ("2024-03-05", 1904)


def test_a_formula_that_was_never_calculated_is_refused():
    message = refusal(FILES / "synthetic-1904-formula.xls")
    assert "row 2, column D" in message
    assert "no saved value" in message


def test_a_folder_may_hold_xls_files(tmp_path):
    saved(tmp_path, BOOK)
    assert len(read(tmp_path).labs) == 10


def test_an_xlsx_file_under_the_old_name_is_read(tmp_path):
    path = xlsx(tmp_path, a=[LONG, ["P1", "2024-03-05", "白细胞", 5]]).rename(tmp_path / "a.XLS")
    assert results(read(path)) == [("P1", "2024-03-05", "白细胞", "5")]


def renamed(stream):
    old = "Workbook".encode("utf-16-le").ljust(64, b"\0")
    return BOOK.replace(old, stream.encode("utf-16-le").ljust(64, b"\0"))


@pytest.mark.parametrize(
    ("content", "cause", "fix"),
    [
        ("\ufeff<html><table><tr><td>结果".encode(), "HTML", "save it as .xlsx"),
        ("<table>".encode("utf-16"), "HTML", "save it as .xlsx"),
        (b'<?xml version="1.0"?><Workbook>', "XML", "save it as .xlsx"),
        ("个体编号\t结果\r\n".encode("gb18030"), "tab-separated", ".tsv"),
        ("id\tvalue\r\n".encode("utf-16"), "tab-separated", ".tsv"),
        (b"\x09\x00\x04\x00\x02\x00\x10\x00", "Excel 95", "save it as .xlsx"),
        (renamed("Book"), "Excel 95", "save it as .xlsx"),
        (renamed("EncryptedPackage"), "encrypted", "no password"),
        # The record after the first becomes FilePass, which marks an encrypted workbook.
        (BOOK[:532] + b"\x2f\x00" + BOOK[534:], "encrypted", "no password"),
        (renamed("WordDocument"), "no workbook", "save it as .xlsx"),
        (BOOK[:3000], "damaged", "save it as .xlsx"),
        (b"", "empty", "Export it again"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_another_format_under_the_name_is_refused_with_its_cause(tmp_path, content, cause, fix):
    message = refusal(saved(tmp_path, content)).replace(str(tmp_path), "")
    assert "book.xls" in message
    assert cause in message
    assert fix in message


@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path):
    chance, read_whole = random.Random(1), 0
    for _ in range(200):
        content = bytearray(BOOK)
        for _ in range(3):
            content[chance.randrange(len(content))] = chance.choice((0, 0x7F, 0xFF))
        with suppress(UserError):
            read_whole += bool(read_excel(saved(tmp_path, content)))
    assert 0 < read_whole < 200
