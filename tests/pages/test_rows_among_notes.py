"""Rows among headings, notes and worded flags. All slips are invented."""

import pytest
from pages.simulated_boxes import page, typed

from lumesage.core.records.pages import Line
from lumesage.pages.extraction import printed_flag
from lumesage.pages.lines.report import rebuild_lines

HEADER = "Test                          Result          Reference"
ROWS = (
    "Sodium                        141 mmol/L      136 - 145",
    "Potassium                     4.3 mmol/L      3.5 - 5.1",
    "Chloride                      101 mmol/L      98 - 107",
)
NAMES = ["Sodium", "Potassium", "Chloride"]


def rows_of(*lines: str, sure: float = 1) -> list[Line]:
    read = rebuild_lines([page(typed("\n".join(lines), pitch=1.25), sure=sure)])
    return [line for line in read if line.part == "row"]


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("2.1 - 2.6 mmol/L", "2.1 - 2.6"),
        ("8.4 - 10.4 mg/dL", "8.4 - 10.4 mg/dL"),
        ("M: 2.1-2.6 mmol/L F: 2.0-2.5 mmol/L", "M: 2.1-2.6 mmol/L F: 2.0-2.5 mmol/L"),
    ],
)
def test_a_plain_range_comes_without_the_rows_own_unit(printed: str, given: str) -> None:
    row = rows_of(HEADER, *ROWS, f"Calcium                       2.3 mmol/L      {printed}")[-1]
    assert (row.unit, row.range) == ("mmol/L", given)


def test_flags_in_words_are_read() -> None:
    rows = rows_of(
        *ROWS,
        "Calcium                       2.9 mmol/L      2.1 - 2.6      Above range",
        "Magnesium                     0.5 mmol/L      0.7 - 1.0      Below range",
    )
    assert [printed_flag(row.flag) for row in rows] == [None, None, None, "high", "low"]


def test_a_flag_in_unknown_words_is_doubted() -> None:
    rows = rows_of(
        *ROWS,
        "Calcium                       2.9 mmol/L      2.1 - 2.6      Above target",
        "Magnesium                     0.5 mmol/L      0.7 - 1.0      Below target",
    )
    assert [bool(row.doubt) for row in rows] == [False, False, False, True, True]


def test_a_name_that_mentions_a_method_is_not_replaced_by_its_heading() -> None:
    *_, row = rows_of(
        *ROWS, "", "Diabetes monitoring", " HbA1c level - IFCC aligned   38 mmol/mol     20 - 41"
    )
    assert row.name == "HbA1c level - IFCC aligned"


@pytest.mark.slow
@pytest.mark.parametrize(
    "note",
    [
        "  146-150 mmol/L: mild excess",
        " " * 30 + "A level from 146-150 mmol/L is consistent with a mild loss of water",
        " " * 30 + "Screening: 6.0 - 6.4 % borderline; >=6.5 % raised.",
    ],
)
def test_a_note_under_a_row_is_neither_its_range_nor_a_row(note: str) -> None:
    rows = rows_of(HEADER, ROWS[0], note, *ROWS[1:])
    assert [row.name for row in rows] == NAMES
    assert rows[0].range == "136 - 145"


def test_a_date_under_the_header_makes_no_row_of_a_heading() -> None:
    rows = rows_of(HEADER, " " * 30 + "15 Jul 25", "SALTS", *ROWS)
    assert [row.name for row in rows] == NAMES


def test_chlorides_code_is_known_with_a_one_for_its_l() -> None:
    *_, row = rows_of(HEADER, *ROWS[:2], ROWS[2].replace("Chloride", "氯[C1]  "), sure=0.99)
    assert (row.name, row.code) == ("氯", "Cl")


@pytest.mark.parametrize(("unit", "is_doubted"), [("umol/L", False), ("fL", True)])
def test_a_row_set_off_whole_is_trusted_if_its_unit_suits(unit: str, is_doubted: bool) -> None:
    *_, row = rows_of(HEADER, *ROWS, f"Creatinine      88  {unit}       57 - 97")
    assert (row.value, bool(row.doubt)) == ("88", is_doubted)
