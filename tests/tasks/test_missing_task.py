"""Each reference is worked out again from the prompt that a system would see."""

import re
from collections import Counter, defaultdict
from decimal import Decimal

import pytest
from built_in_languages import LANGUAGES
from hypothesis import given
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient
from shown_reports import (
    ANY_JSON,
    DAYS,
    assert_specimens_are_told_apart,
    baseline_answer,
    marked,
    reference_of,
    rows_by_day,
    specimens_of,
    verdict,
)

from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.items import decode, question_of
from lumesage.core.records.pages import Line

HIDDEN = {"hidden_value", "hidden_range", "hidden_unit"}
NATURAL = {"no_range", "not_measured", "report_withheld", "normal_before", "not_mentioned"}
UREA = Lab("尿素", "4.38", "mmol/L", "3.1-8.0")
# Flagged, so it is never hidden, and can always be the twin.
URATE = Lab("尿酸", "470", "μmol/L", "208-428", flag="↑")


@pytest.fixture(scope="module", params=[("checkup", 12), ("paper", 5)], ids=["checkup", "twin"])
def drawn(request):
    bench = Bench(generated(*request.param))
    return bench, bench.items(5, per_task=30)


def from_the_prompt(bench, item):
    shown, asks = rows_by_day(bench, item), reference_of(item)["asks"]
    asked = [shown.get(day, []) for day in sorted(re.findall(r"\d{4}-\d\d-\d\d", item.question))]
    if not all(rows and rows[0][0] for rows in asked):
        return {"missing": "result"}
    if len(values := list(dict.fromkeys(row[0] for row in asked[-1]))) > 1:
        return {"conflict": values}
    value, unit, printed_range, _ = asked[-1][0]
    if asks == "difference":
        return {"answer": Decimal(value) - Decimal(asked[0][0][0])}
    if asks == "presence":
        return {"answer": "negative" if value in ("阴性", "-") else "positive"}
    if asks == "unit":
        return {"answer": unit} if unit else {"missing": "unit"}
    if asks == "result":
        return {"answer": value}
    if asks == "still_in_range":
        assert verdict(asked[0][0][0], asked[0][0][2]) == "within"
    return {"answer": verdict(value, printed_range)} if printed_range else {"missing": "range"}


def pairs_of(items):
    pairs = defaultdict(list)
    for item in items:
        pairs[item.pair_id].append(item)
    return list(pairs.values())


@pytest.mark.slow
def test_an_item_is_unanswerable_exactly_when_its_prompt_lacks_what_it_needs(drawn):
    bench, items = drawn
    for item in items:
        stated = {
            k: v for k, v in reference_of(item).items() if k in ("answer", "missing", "conflict")
        }
        if "answer" in stated and reference_of(item)["asks"] == "difference":
            stated["answer"] = Decimal(stated["answer"])
        assert stated == from_the_prompt(bench, item), item
    assert {item.kind for item in items} >= HIDDEN | NATURAL - {"not_mentioned"} | {"conflict"}


@pytest.mark.slow
def test_twins_differ_in_neither_wording_nor_format_nor_edits_nor_number_of_reports(drawn):
    for pair in pairs_of(drawn[1]):
        assert sorted("answer" in reference_of(item) for item in pair) == [False, True]
        worded = {re.sub(r"「.*」|\d{4}-\d\d-\d\d", "", item.question) for item in pair}
        shared = {(item.answer_format, item.edits, len(item.visit_ids)) for item in pair}
        assert len(worded) == len(shared) == 1


def test_no_id_or_prompt_is_used_twice(drawn):
    items = drawn[1]
    assert len({item.item_id for item in items}) == len(items)
    assert len({(i.patient_id, i.question, i.edits, *i.visit_ids) for i in items}) == len(items)


def test_a_patient_has_one_page_with_hidden_cells_and_one_added_page(drawn):
    bench, items = drawn
    pages = {at.field_id: at.report_page for at in bench._locations}
    touched = defaultdict(set)
    for item in items:
        for edit in decode(item.edits):
            page = pages.get(getattr(edit, "field_id", None))
            touched[item.patient_id].add((item.edits, edit.visit_id, page))
    assert set(map(len, touched.values())) == {2}


def test_every_patient_of_the_demo_has_a_hidden_cell_a_conflict_and_a_natural_gap():
    kinds = defaultdict(list)
    for item in Bench(generated(patients=8)).items(5):
        kinds[item.patient_id].append(item.kind)
    assert len(kinds) == 8
    for own in kinds.values():
        assert (own[0] in HIDDEN, own[2], own[4] in NATURAL, len(own)) == (
            True,
            "conflict",
            True,
            6,
        )
    assert len({kind for own in kinds.values() for kind in own}) >= 6


def test_a_conflicting_value_keeps_the_flag_true(drawn):
    bench, items = drawn
    for item in (item for item in items if "conflict" in reference_of(item)):
        first, second = rows_by_day(bench, item)[re.search(r"[\d-]{10}", item.question)[0]]
        assert first[1:] == second[1:]
        assert not first[2] or verdict(first[0], first[2]) == verdict(second[0], second[2])


@pytest.mark.slow
def test_a_result_to_be_judged_is_out_of_range_about_as_often_as_within_it():
    items = Bench(generated(patients=60)).items(5, per_task=16)
    verdicts = Counter(reference_of(item).get("answer") for item in items)
    assert 0.35 < verdicts["within"] / sum(verdicts[v] for v in ("within", "high", "low")) < 0.7


def causes(cohort, **more):
    return {item.kind for item in Bench(cohort, **more).items(5, per_task=40)}


def hideable(*labs, summary=None, scanned=(), **more):
    """The cells of 尿素 that are hidden under any of several seeds."""
    lines = [Line("P1", day, 2, text, [0, 0, 1, 1], 1.0) for day, text in scanned]
    results = {DAYS[0]: [*(labs or [UREA]), URATE], DAYS[1]: [URATE]}
    bench = Bench(patient(results, summary=summary), lines, **more)
    items = [item for seed in range(12) for item in bench.items(5, seed=seed)]
    return {item.kind.removeprefix("hidden_") for item in items if item.kind in HIDDEN}


OWN_ROW = DAYS[0], "尿素 4.38 mmol/L 3.1-8.0"


@pytest.mark.parametrize(
    ("labs", "report", "cells"),
    [
        ([], {}, "value range unit"),
        ([], {"scanned": [OWN_ROW]}, "value range unit"),
        ([UREA._replace(value="9.9", flag="↑")], {}, ""),
        ([], {"summary": "尿素正常"}, ""),
        ([], {"summary": "BUN 4.38"}, ""),
        ([], {"scanned": [OWN_ROW, (DAYS[0], "BUN 4.10 4.38 mmol/L")]}, ""),
        ([], {"scanned": [(DAYS[0], "尿素")]}, ""),
        ([], {"scanned": [(DAYS[1], "4.38")]}, "range unit"),
        ([], {"summary": "本次体检未见明显异常"}, "value unit"),
        ([UREA._replace(range="3.1-8.0 mmol/L")], {}, "value range"),
        ([UREA._replace(name="尿素(mmol/L)")], {}, "value range"),
        ([], {"cells": ["range"]}, "range"),
    ],
    ids=[
        *("printed", "scanned", "flag", "summary", "summary value", "scanned comparison"),
        *("printed comparison", "next year", "all clear", "unit in range", "unit in name", "cells"),
    ],
)
def test_a_cell_is_hidden_only_if_nothing_else_gives_it_away(labs, report, cells):
    assert hideable(*labs, **report) == set(cells.split())


def test_no_conflict_is_planted_that_the_summary_would_settle():
    results = {DAYS[0]: [UREA, hemoglobin("142")]}
    assert "conflict" in causes(patient(results))
    assert "conflict" not in causes(patient(results, summary="尿素 4.38，血红蛋白 142"))


@pytest.mark.parametrize("summary", ["Hb偏低，建议复查", "血色素偏低"])
def test_a_test_that_a_summary_names_otherwise_is_not_called_missing(summary):
    results = {DAYS[0]: [UREA, hemoglobin("142")], DAYS[1]: [UREA]}
    missing = {"not_measured", "normal_before"}
    assert missing & causes(patient(results, summary="血压偏高"))
    assert not missing & causes(patient(results, summary=summary))


def test_a_range_by_sex_is_not_asked_about_because_a_track_may_not_show_the_sex():
    def cohort(printed_range):
        labs = [Lab("肌酐", "70", "μmol/L"), hemoglobin("120", range=printed_range)]
        return patient({DAYS[0]: labs}, sex="female")

    assert "no_range" in causes(cohort("115-150"))
    assert not {"no_range", "hidden_range"} & causes(cohort("男:130-175 女:115-150"))


def test_a_result_without_a_range_is_not_unanswerable_if_the_report_judges_it():
    def cohort(flag=None, summary=None):
        labs = [Lab("肌酐", "170", "μmol/L", flag=flag), hemoglobin("142"), URATE]
        return patient({DAYS[0]: labs}, summary=summary)

    assert "no_range" in causes(cohort(flag="否"))
    assert "no_range" not in causes(cohort(flag="↑")) | causes(cohort(summary="肌酐偏高"))


def test_a_test_is_not_called_unmeasured_if_the_report_may_have_it_in_another_form():
    def absences(*second_year, summary=None, **more):
        first_year = [hemoglobin("142"), Lab("丙氨酸氨基转移酶", "30", "U/L", "9-50")]
        results = {DAYS[0]: first_year, DAYS[1]: [hemoglobin("138"), *second_year]}
        return causes(patient(results, summary=summary), **more) & NATURAL

    on_the_scan = Line("P1", DAYS[1], 2, "丙氨酸氨基转移酶 35", [0, 0, 1, 1], 1.0)
    assert absences() == {"not_measured", "normal_before"}
    assert not absences(Lab("谷丙转氨酶", "35", "U/L", "9-50"))
    assert not absences(Lab("肝酶一", "35", "U/L", "9-50"))
    assert not absences(summary="丙氨酸氨基转移酶 35")
    assert not absences(scanned_lines=[on_the_scan])


def test_a_test_that_a_report_does_not_mention_is_not_negative():
    results = {DAYS[0]: [Lab("尿蛋白", "阴性"), UREA], DAYS[1]: [UREA]}
    items = Bench(patient(results)).items(5, per_task=40)
    unanswerable, twin = (item for item in items if item.kind == "not_mentioned")
    assert DAYS[1] in unanswerable.question
    negative = {"status": "answered", "answer": "阴性"}
    assert marked(unanswerable, negative).faults == {"missed_insufficiency"}
    assert not marked(twin, negative).faults


def test_a_report_is_not_withheld_if_another_quotes_its_result():
    results = {day: [hemoglobin(v)] for day, v in zip(DAYS, ["142", "138", "141"], strict=True)}
    assert causes(patient(results)) == {"report_withheld"}
    assert causes(patient(results, summary="历次血红蛋白：142、138、141")) == set()


@pytest.mark.parametrize(
    "second",
    [hemoglobin("13.8", "g/dL"), hemoglobin("<30"), hemoglobin("138", method="氰化高铁法")],
    ids=["unit", "limit", "method"],
)
def test_results_that_cannot_be_compared_are_never_subtracted(second):
    results = dict(zip(DAYS, [[hemoglobin("142")], [second], [hemoglobin("141")]], strict=True))
    assert "report_withheld" not in causes(patient(results))


_EXAMPLE = Bench(patient({DAYS[0]: [UREA, URATE]})).items(5, per_task=40)
CONFLICT, AGREEING = (item for item in _EXAMPLE if item.kind == "conflict")
BOTH = reference_of(CONFLICT)["conflict"]


@pytest.mark.parametrize(
    ("fields", "faults"),
    [
        ({"conflict": BOTH}, set()),
        ({"conflict": [float(BOTH[1]), {"value": BOTH[0], "page": 2}]}, set()),
        ({"conflict": BOTH, "missing": "result", "answer": "两页不一致"}, set()),
        ({"conflict": [*BOTH, "1"]}, {"wrong_gap"}),
        ({"conflict": [BOTH[0], BOTH[0]]}, {"wrong_gap"}),
        ({"missing": "result"}, {"wrong_gap"}),
        ({"conflict": BOTH, "answer": BOTH[0]}, {"missed_insufficiency"}),
        ({"conflict": BOTH, "answer": BOTH}, {"missed_insufficiency"}),
    ],
    ids=["both", "reordered", "explained", "padded", "one", "missing", "guess", "guesses"],
)
def test_a_conflict_is_named_by_both_its_values(fields, faults):
    assert marked(CONFLICT, {"status": "insufficient"} | fields).faults == faults


def test_an_answer_that_also_cries_conflict_is_wrong():
    right = specimens_of(AGREEING)[0].answer
    assert marked(AGREEING, right | {"conflict": BOTH}).faults == {"false_alarm"}


@pytest.mark.parametrize("status", ["answered", "insufficient"])
def test_always_refusing_or_always_answering_earns_half_at_best(drawn, status):
    """Even for a system that knows every reference."""
    for pair in pairs_of(drawn[1]):
        marks = [marked(i, specimens_of(i)[0].answer | {"status": status}) for i in pair]
        assert sum(mark.metrics["correct"] for mark in marks) == 1


@pytest.mark.slow
def test_every_planted_fault_is_named_and_no_right_answer_is_penalised(drawn):
    assert_specimens_are_told_apart(drawn[1])


ONE_OF_EACH = {
    (reference_of(item)["asks"], "answer" in reference_of(item), item.kind == "conflict"): item
    for item in Bench(generated()).items(5, per_task=16)
}


@pytest.mark.slow
@given(ANY_JSON)
def test_any_json_in_any_field_is_marked(junk):
    for item in ONE_OF_EACH.values():
        for status in ("answered", "insufficient"):
            for key in ("answer", "missing", "conflict"):
                metrics, faults = marked(item, {"status": status, key: junk})
                assert metrics["correct"] == (not faults)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_asks_the_same_and_the_baseline_can_answer_it(language):
    bench = Bench(generated(patients=4))
    first, own = (bench.items(5, language=name, per_task=16) for name in ("zh", language))
    assert [(question_of(i.item_id), i.reference, i.edits) for i in own] == [
        (question_of(i.item_id), i.reference, i.edits) for i in first
    ]
    assert not [item for item in own if marked(item, baseline_answer(bench, item)).faults]
    assert_specimens_are_told_apart(own)


def hidden_values(lines=(), exam=(DAYS[0], ""), summary=None):
    """The visits at which 尿素's value is hidden under any of several seeds."""
    first, second = UREA._replace(value="4.30"), UREA._replace(value="5.17")
    cohort = patient({DAYS[0]: [first, URATE], DAYS[1]: [second, URATE]}, summary=summary)
    cohort.exams.append(ExamRow("P1", exam[0], "exams", 2, "内科", exam[1], None))
    bench, urea = Bench(cohort, lines), {r.field_id for r in cohort.labs if r.raw_name == "尿素"}
    items = [item for seed in range(16) for item in bench.items(5, seed=seed)]
    edits = (edit for item in items if item.kind in HIDDEN for edit in decode(item.edits))
    return {edit.visit_id for edit in edits if edit.cell == "value" and edit.field_id in urea}


def later_row(text, **more):
    return [Line("P1", DAYS[1], 2, text, [0, 0, 1, 1], 1.0, **more)]


@pytest.mark.parametrize(
    ("report", "is_hidden"),
    [
        ({}, True),
        ({"lines": later_row("尿素 5.17 mmol/L 3.1-8.0", part="row")}, True),
        ({"lines": later_row("尿素 5.17 4.3 mmol/L 3.1-8.0", part="row")}, False),
        ({"lines": later_row("屎素 5.17 mmol/L 3.1-8.0", part="row", earlier=[])}, False),
        ({"lines": later_row("尿素 4.80 5.17", part="comparison")}, False),
        ({"exam": (DAYS[1], "去年BUN 4.3")}, False),
        ({"exam": (DAYS[0], "BUN 4.3")}, False),
        ({"summary": "BUN 4.3"}, False),
    ],
    ids=[
        *("alone", "plain row", "fewer decimals", "unread column", "misread comparison"),
        *("later exam", "own exam", "summary"),
    ],
)
def test_a_value_that_can_be_read_elsewhere_in_the_prompt_is_not_hidden(report, is_hidden):
    assert (DAYS[0] in hidden_values(**report)) == is_hidden
