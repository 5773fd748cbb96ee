"""What exports do to cells: escapes, float noise, codes for no result, and rows of ranges."""

import random
import struct
from datetime import datetime
from itertools import permutations

import pytest
from cohort.workbook_samples import LABS, LONG, VISITS, csv, read, refusal, rewrite, xlsx

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.workbook.number_formats import without_float_noise
from lumesage.core.settings.cohort import Reading

DAY = "2024-03-05"
HEADER = [*LONG, "单位", "参考范围"]


def facts(path):
    cohort = read(path)
    return standardize(cohort.labs, cohort.visits, Reading())


def text_file(folder, rows):
    return csv(folder, "\n".join(",".join(str(cell or "") for cell in row) for row in rows))


def workbook(folder, rows):
    return xlsx(folder, a=rows)


@pytest.mark.parametrize("save", [text_file, workbook])
@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("好_xD83D__xDE00_", "好😀"),
        ("好_xD83D_", "好\ufffd"),
        ("4.1_x000D_", "4.1"),
        ("4_x0000_.1", "4.1"),
        ("_x005F_x000D_", "_x000D_"),
    ],
)
def test_escapes_are_read_as_what_they_stand_for(tmp_path, save, stored, meant):
    assert read(save(tmp_path, [LONG, ["P1", DAY, "钾", stored]])).labs[0].raw_value == meant


def test_a_limit_that_was_escaped_for_a_web_page_is_a_limit(tmp_path):
    (fact,) = facts(workbook(tmp_path, [HEADER, ["P1", DAY, "CRP", "&lt;0.5", "mg/L", "&lt;8"]]))
    assert (fact.comparator, fact.numeric_value, fact.range_check) == ("<", 0.5, "normal")


def test_a_number_kept_in_single_precision_comes_back_as_typed():
    draw = random.Random(0)
    for _ in range(2000):
        typed = f"{draw.randrange(1, 10**5) / 10 ** draw.randrange(1, 4):g}"
        (single,) = struct.unpack("f", struct.pack("f", float(typed)))
        assert (
            without_float_noise([f"{single:.17g}", f"{single:.15g}", f"{single:.9g}"])
            == [typed] * 3
        )


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        (repr(1.1 + 2.2), "3.3"),
        (repr(100.1 - 100), "0.1"),
        (repr(0.1 + 0.2 - 0.3), "0"),
        ("-2,5999999046325684", "-2,6"),
        ("3.5-5.300000190734863", "3.5-5.3"),
        *((true, true) for true in ("6.104", "5.30001", "5.30000000", "24.2214532", "1234567.8")),
    ],
)
def test_the_noise_of_formulas_goes_and_true_digits_stay(stored, meant):
    assert without_float_noise([stored]) == [meant]


@pytest.mark.parametrize("save", [text_file, workbook])
def test_noise_in_a_result_or_a_bound_decides_no_verdict_and_is_not_shown(tmp_path, save):
    rows = [
        [*LONG, "下限", "上限", "体重"],
        ["P1", DAY, "钾", 5.300000190734863, 3.5, 5.3, 65.30000305175781],
        ["P1", DAY, "血糖", 6.1, 3.9, 6.099999904632568, None],
    ]
    assert [(f.raw_value, f.range_raw, f.range_check) for f in facts(save(tmp_path, rows))] == [
        ("5.3", "3.5-5.3", "normal"),
        ("6.1", "3.9-6.1", "normal"),
    ]
    assert read(save(tmp_path, rows)).visits[0].weight == "65.3"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("row", "is_result"),
    [
        ("肌酐,-999,μmol/L,57-97", False),
        ("肌酐,-1,μmol/L,", False),
        ("肌酐,9999,μmol/L,57-97", False),
        ("肌酐,9999,,", False),
        ("丙氨酸氨基转移酶,9999.0,U/L,9-50", False),
        ("血红蛋白,999,g/L,", False),
        ("血红蛋白,0,g/L,", False),
        ("钾,99,mmol/L,3.5-5.3", False),
        ("尿蛋白,999,,阴性", False),
        ("尿比重,999,,1.003-1.030", False),
        ("某新指标,-99,,", False),
        ("某新指标,99999,,", False),
        ("剩余碱,-999,mmol/L,-3~3", False),
        ("剩余碱,-9,mmol/L,-3~3", True),
        ("剩余碱,-9.9,mmol/L,", True),
        ("骨密度T值,-1,,", True),
        ("QRS电轴,-99,°,", True),
        ("肌酐,999,μmol/L,57-97", True),
        ("血小板计数,999,10^9/L,125-350", True),
        ("空腹血糖,99,,", True),
        ("胆碱酯酶,9999,U/L,5000-12000", True),
        ("甲胎蛋白,9999,ng/mL,0-7", True),
        ("某新指标,999,,0-7", True),
        ("嗜碱性粒细胞百分比,0,%,0-1", True),
    ],
)
def test_a_missing_value_code_is_no_result_and_its_look_alike_is_one(tmp_path, row, is_result):
    (fact,) = facts(csv(tmp_path, f"{','.join(HEADER)},提示\nP1,{DAY},{row},↑"))
    assert fact.raw_value == row.split(",")[1]
    if is_result:
        assert fact.numeric_value == float(fact.raw_value)
    else:
        assert (fact.numeric_value, fact.flag, as_printed(fact).value) == (None, None, None)
        assert fact.range_check == "undetermined" and "missing-value code" in fact.note


def test_an_unknown_tests_other_results_tell_a_code_from_a_result(tmp_path):
    rows = [
        ["个体编号", "检查日期", "指标甲", "指标乙"],
        ["P1", DAY, 999, 9999],
        ["P2", DAY, 1.2, 8500],
    ]
    assert [fact.numeric_value for fact in facts(workbook(tmp_path, rows))] == [
        None,
        9999,
        1.2,
        8500,
    ]


def test_codes_in_vital_signs_are_unknown_with_a_note(tmp_path):
    rows = [
        [*LONG, "身高", "体重", "血压"],
        ["P1", DAY, "钾", 4, -999, 999.9, "999/0"],
        ["P2", DAY, "钾", 4, 177, 99.9, "188/99"],
    ]
    cohort = read(workbook(tmp_path, rows))
    assert [(v.height, v.weight, v.systolic, v.diastolic) for v in cohort.visits] == [
        (None, None, None, None),
        ("177", "99.9", "188", "99"),
    ]
    assert sum("missing-value codes" in note for note in cohort.notes) == 4


NAMES = ["个体编号", "检查日期", "血红蛋白", "总胆固醇", "尿蛋白"]
RESULTS = ["P1", DAY, 120, 4.5, "阴性"]
MEANT = [("g/L", "130-175", "low"), ("mmol/L", "<5.2", "normal"), (None, "阴性", "normal")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "labels", [(None, None), ("单位", "参考范围"), ("Unit", "Reference range")]
)
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_rows_of_names_units_and_ranges_are_read_in_any_order(tmp_path, labels, order):
    head = [
        NAMES,
        [labels[0], None, "g/L", "mmol/L", "-"],
        [labels[1], None, "130-175", "<5.2", "阴性"],
    ]
    read_facts = facts(text_file(tmp_path, [["某院体检"], *(head[at] for at in order), RESULTS]))
    assert [(f.unit_raw, f.range_raw, f.range_check) for f in read_facts] == MEANT
    assert {fact.panel for fact in read_facts} == {None}


def test_merged_ids_a_row_of_panels_and_rows_of_bounds_are_read(tmp_path):
    rows = [
        ["个体编号", "检查日期", "序号", "血常规", None],
        [None, None, None, "血红蛋白", "红细胞计数"],
        [None, None, "单位", "g/L", "10^12/L"],
        [None, None, "下限", 130, 4.3],
        [None, None, "上限", 175, 5.8],
        ["P1", DAY, 1, 120, 4.5],
    ]
    path = xlsx(tmp_path, lambda sheet: [sheet.merge_cells(f"{c}1:{c}5") for c in "AB"], a=rows)
    assert [(f.panel, f.unit_raw, f.range_raw) for f in facts(path)] == [
        ("血常规", "g/L", "130-175"),
        ("血常规", "10^12/L", "4.3-5.8"),
    ]


def test_a_row_of_numbers_under_the_header_is_never_guessed_to_be_ranges(tmp_path):
    message = refusal(text_file(tmp_path, [NAMES, [None, None, 130, "<5.2"], RESULTS]))
    assert "row 2" in message and "belongs to the header" in message


def test_a_strict_open_xml_workbook_is_read_like_any_other(tmp_path):
    def strict(text):
        for part in ("spreadsheetml", "officeDocument", "drawingml"):
            old = f"schemas.openxmlformats.org/{part}/2006"
            text = text.replace(old, f"purl.oclc.org/ooxml/{part}")
        return text.replace("<workbook ", '<workbook conformance="strict" ')

    def iso_dates(sheet):
        sheet.parent.iso_dates = True
        sheet["H2"] = datetime(2023, 3, 25, 10)

    usual = read(xlsx(tmp_path, a=VISITS, b=LABS))
    assert read(rewrite(xlsx(tmp_path, iso_dates, a=VISITS, b=LABS), strict)) == usual


def test_a_short_row_of_a_wide_file_is_refused_where_its_cells_have_moved(tmp_path):
    top = f"个体编号,检查日期,钾,钠,氯\nP1,{DAY},4.1,140,101\n"
    assert len(read(csv(tmp_path, f"{top}P2,{DAY},4.3,138")).labs) == 5
    assert "row 3" in refusal(csv(tmp_path, f"{top}P2,{DAY},138,99"))
    assert "row 4" in refusal(csv(tmp_path, f"{top}P2,{DAY},4,139,\nP3,{DAY},4.3,109"))
