import pytest
from literal_cohorts import Bench, Lab, hemoglobin, patient

from lumesage.audit.categories import why_no_range, why_no_unit
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.pages import Document, Line
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.lab_results import align
from lumesage.pages.align.visits import place_scanned

DAY = "2024-05-06"


def row(lab, page=2, **more):
    text = "  ".join(filter(None, lab[:4]))
    cells = {"name": lab.name, "value": lab.value, "unit": lab.unit, "range": lab.range}
    return Line("P1", "a.pdf", page, text, [0, 0, 1, 1], 1, lab.panel, **cells, **more)


def prose(text, page=1):
    return Line("P1", "a.pdf", page, text, [0, 0, 1, 1], 1)


def facts_of(cohort):
    return standardize(cohort.labs, cohort.visits, Reading())


def aligned(labs, rows, verified=(), first_page=1, content="first scan"):
    cohort = patient({DAY: labs})
    return align(
        cohort.visits[0],
        facts_of(cohort),
        rows,
        {"a.pdf": first_page},
        verified,
        {"a.pdf": content},
    )


def test_a_row_gets_its_physical_printed_and_report_page_apart():
    (found,), differences = aligned(
        [hemoglobin("142g/L")], [row(hemoglobin("142"), page=3, printed_page=2)], first_page=11
    )
    assert (found.page, found.printed_page, found.report_page) == (3, 2, 13)
    assert (found.basis, found.agrees, differences) == ("aligned", True, [])


def test_what_differs_and_what_stands_on_one_side_only_is_listed():
    glucose, urea = Lab("葡萄糖", "5.1", "mmol/L"), Lab("尿素", "4.4", "mmol/L")
    _, differences = aligned([hemoglobin("142"), glucose], [row(hemoglobin("124")), row(urea)])
    assert [(d.kind, d.name, d.workbook_value, d.page_value) for d in differences] == [
        ("differs", "血红蛋白", "142", "124"),
        ("workbook_only", "葡萄糖", "5.1", None),
        ("page_only", "尿素", None, "4.4"),
    ]


@pytest.mark.parametrize(
    "on_page", [hemoglobin("14.2"), hemoglobin("142", "g/dL"), hemoglobin("142", range="115-150")]
)
def test_a_doubtful_reading_disputes_a_fact_only_if_it_contradicts_it(on_page):
    (sure,), _ = aligned([hemoglobin("142")], [row(on_page)])
    (unsure,), _ = aligned([hemoglobin("142")], [row(on_page, doubt="faint")])
    (faint,), _ = aligned([hemoglobin("142")], [row(hemoglobin("142"), doubt="faint")])
    assert (sure.basis, unsure.basis, faint.basis) == ("disputed", "disputed", "aligned")


def test_nothing_is_asked_about_a_disputed_fact():
    cohort = patient({DAY: [hemoglobin("142")]})
    assert Bench(cohort, basis="aligned").items(1)
    assert not Bench(cohort, basis="disputed").items(1)


def test_an_experts_verdict_holds_until_the_value_is_edited_or_the_report_replaced():
    rows = [row(hemoglobin("124"))]
    _, (difference,) = aligned([hemoglobin("142")], rows)
    assert aligned([hemoglobin("142")], rows, {difference.fact_key})[0][0].basis == "verified"
    assert aligned([hemoglobin("143")], rows, {difference.fact_key})[0][0].basis == "disputed"
    (replaced,), _ = aligned([hemoglobin("142")], rows, {difference.fact_key}, content="another")
    assert replaced.basis == "disputed"


@pytest.mark.parametrize(
    ("in_workbook", "on_page", "is_found"),
    [
        ("丙氨酸氨基转移酶", "★谷丙转氨酶", True),
        ("丙氨酸氨基转移酶", "丙氨酸氨基转", True),
        ("丙氨酸氨基转移酶", "丙氨酸氨墓转移酶", True),
        ("丙氨酸氨基转移酶", "天门冬氨酸氨基转移酶", False),
        ("肌酸激酶", "肌酸激酶同工酶", False),
    ],
)
def test_a_name_may_be_spelt_otherwise_but_never_be_another_test(in_workbook, on_page, is_found):
    found, _ = aligned(
        [Lab(in_workbook, "20", "U/L", "9-50")], [row(Lab(on_page, "20", "U/L", "9-50"))]
    )
    assert bool(found) == is_found


def test_one_character_apart_is_not_enough_when_both_are_real_tests():
    direct, indirect = (Lab(name, "3.1", "umol/L", "0-8") for name in ("直接胆红素", "间接胆红素"))
    assert aligned([direct], [row(indirect)])[0] == []


def test_namesakes_are_told_apart_by_unit_whatever_the_panels_are_called():
    blood, urine = (
        Lab("白细胞", "6.1", "10^9/L", panel="血常规"),
        Lab("白细胞", "3", "/uL", panel="尿常规"),
    )
    rows = [row(urine._replace(panel="镜检"), page=5), row(blood._replace(panel=None), page=2)]
    assert [found.page for found in aligned([blood, urine], rows)[0]] == [2, 5]


def test_a_row_printed_twice_has_no_one_page():
    found, differences = aligned([hemoglobin("142")], [row(hemoglobin("142"), p) for p in (2, 9)])
    assert (found, {d.kind for d in differences}) == ([], {"repeated"})


def test_the_page_says_why_a_field_is_empty():
    bare = [Lab(name, "5.1") for name in ("葡萄糖", "尿素", "总胆固醇", "甘油三酯")]
    rows = [
        row(bare[0]._replace(unit="mmol/L", range="3.9-6.1")),
        row(bare[1]),
        row(bare[2]._replace(unit="mrn?!", range="3..9-")),
    ]
    located = {found.field_id: found for found in aligned(bare, rows)[0]}
    facts = facts_of(patient({DAY: bare}))
    for why in (why_no_unit, why_no_range):
        reasons = [why(fact, located.get(fact.field_id)) for fact in facts]
        assert reasons == ["lost_in_export", "not_provided", "failed_recognition", "unknown"]


def placed(labs, lines):
    cohort = patient({DAY: labs})
    document = Document("a.pdf", "P1", DAY, "date", 3, 0, "digest")
    return place_scanned(cohort, facts_of(cohort), [document], lines)


def test_a_row_that_the_summary_repeats_is_located_in_the_details():
    low, glucose = hemoglobin("101"), Lab("葡萄糖", "5.1", "mmol/L")
    lines = [prose("异常结果汇总"), row(low, 1), prose("检验结果", 3), row(low, 3), row(glucose, 3)]
    result = placed([low, glucose], lines)
    assert ([found.page for found in result.locations], result.discrepancies) == ([3, 3], [])


def test_a_report_whose_values_are_someone_elses_is_an_orphan():
    names = ("葡萄糖", "尿素", "总胆固醇", "甘油三酯", "钾", "钙")
    result = placed([Lab(n, "4.1") for n in names], [row(Lab(n, "2.2")) for n in names])
    assert (result.reports, result.locations) == ([], [])
    assert "values differ" in result.documents[0].problem


def with_method(method, more=()):
    lab = hemoglobin("142")
    line = row(lab)._replace(text="  ".join(filter(None, (*lab[:4], method))))
    (found,), _ = aligned([lab], [line, *more])
    return found.page_method, found.has_method_note


def test_a_method_that_only_the_page_prints_is_kept_to_be_compared():
    assert with_method(None) == (None, False)
    assert with_method("比色法") == with_method("（比色法）") != with_method("SLS法")
    assert "比色" not in with_method("比色法")[0]
    assert with_method(None, [prose("注：血红蛋白自本年起改用SLS法检测")]) == (None, True)
    assert with_method(None, [prose("注：肌酐改用酶法"), prose("血红蛋白已复查")]) == (None, False)
