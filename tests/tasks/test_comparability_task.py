import json
from collections import Counter, defaultdict

import pytest
from built_in_languages import LANGUAGES
from hypothesis import given
from hypothesis import strategies as st
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient

from lumesage.core.records.items import Retype, decode, question_of
from lumesage.core.records.pages import Line
from lumesage.core.settings.method import Scoring
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.comparability.verdicts import concepts, knowledge
from lumesage.tasks.registry import TASKS

comparability = TASKS[2]

EARLIER, LATER = "2023-03-01", "2024-09-15"
DEMO = Bench(generated())
# Each can make a case of one verdict only, so the merge is left to the test.
NO_UNIT = Lab("尿酸", "301", "μmol/L", "208-428"), Lab("尿酸", "322")
APART = Lab("葡萄糖", "5.1", "mmol/L", panel="生化"), Lab("葡萄糖", "阴性", panel="尿常规")


def bench_of(*pairs, lines=(), cells=(), summary=None):
    """Unless `cells` says so, no cell can be retyped."""
    earlier, later = zip(*pairs, strict=True)
    cohort = patient({EARLIER: earlier, LATER: later}, summary=summary)
    return Bench(cohort, lines, cells=list(cells))


def by_verdict(bench, **settings):
    items = bench.items(2, **settings)
    return {json.loads(item.reference)["verdict"]: item for item in items}


def faults_of(reference, answer):
    return comparability.check(reference, answer, CheckContext(Scoring())).faults


def shown(bench, item):
    return bench.prompt(item).decoded()[1]["parts"][0]["text"]


@pytest.mark.parametrize(
    ("later", "reasons", "range_changed"),
    [
        (hemoglobin("138"), ["same_test"], False),
        (Lab("HGB", "138", "g/L", "130～175"), ["same_test"], False),
        (hemoglobin("138", range="120-160"), ["same_test"], True),
        (hemoglobin("138", range=None), ["same_test"], None),
        (hemoglobin("13.8", "g/dL", "13.0-17.5"), ["convertible_unit"], False),
        (hemoglobin("13.8", "g/dL", "13-18"), ["convertible_unit"], None),
    ],
)
def test_one_test_under_another_name_unit_or_range_is_merged(later, reasons, range_changed):
    item = by_verdict(bench_of((hemoglobin("142"), later), NO_UNIT, APART))["merge"]
    expected = {"verdict": "merge", "reasons": reasons, "range_changed": range_changed}
    assert json.loads(item.reference) == expected


@pytest.mark.parametrize(
    "pair",
    [
        (hemoglobin("142", method="比色法"), hemoglobin("138")),
        (Lab("空腹血糖", "5.1", "mmol/L"), Lab("血糖", "5.3", "mmol/L")),
        (Lab("血清钾", "4.1", "mmol/L"), Lab("血浆钾", "3.9", "mmol/L")),
        (hemoglobin("14.2"), hemoglobin("1380")),
        (Lab("某指标", "1", "g/L"), Lab("某指标", "2", "g/L")),
    ],
    ids=["a method on record", "fasting", "plasma", "an implausible unit", "an unknown test"],
)
def test_a_merge_that_could_be_disputed_is_not_asked(pair):
    apart = Lab("淋巴细胞百分比", "31", "%"), Lab("淋巴细胞绝对值", "1.9", "10^9/L")
    assert bench_of((hemoglobin("142"), hemoglobin("138")), NO_UNIT, apart).items(2)
    assert bench_of(pair, NO_UNIT, apart).items(2) == []


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        (APART, "different_specimen"),
        (
            (Lab("淋巴细胞百分比", "31", "%"), Lab("淋巴细胞#", "1.9", "10^9/L")),
            "different_quantity",
        ),
        ((Lab("肌酐", "71", "μmol/L"), Lab("肌酐", "75", "μmol/L")), "different_method"),
    ],
)
def test_look_alikes_and_other_methods_are_refused(pair, reason):
    bench = bench_of((hemoglobin("142"), hemoglobin("138")), NO_UNIT, pair)
    item = by_verdict(bench)["refuse"]
    assert json.loads(item.reference)["reasons"] == [reason]
    note = "肌酐：本次采用苦味酸法，此前各次均采用酶法。"
    assert (note in shown(bench, item)) == (reason == "different_method")


def test_a_name_that_says_it_is_a_percentage_is_not_ambiguous():
    bare = Lab("淋巴细胞百分比", "31", "%"), Lab("淋巴细胞百分比", "33")
    assert bench_of((hemoglobin("142"), hemoglobin("138")), bare, APART).items(2) == []


def test_planted_rows_print_what_their_verdicts_rest_on():
    twins = (hemoglobin("142"), hemoglobin("138"))
    acid = NO_UNIT[0], Lab("尿酸", "322", "μmol/L", "208-428")
    bench = bench_of(twins, acid, APART, cells=["name", "value", "unit", "range"])
    rows = defaultdict(set)
    for seed in range(40):
        for item in bench.items(2, seed=seed):
            later = next(part for part in shown(bench, item).split("[报告") if LATER in part[:40])
            for row in (json.loads(line) for line in later.split("\n") if line.startswith("[null")):
                if f"「{row[1]}」" in item.question and row[2] in ("138", "13.8"):
                    rows[item.kind].add(tuple(row[1:5]))
    assert rows == {
        "planted_alias": {("HGB", "138", "g/L", "130-175")},
        "planted_unit": {("血红蛋白", "13.8", "g/dL", "13.0-17.5")},
        "planted_range": {("血红蛋白", "138", "g/L", "130-201")},
        "planted_no_unit": {("血红蛋白", "138", None, None), ("HGB", "138", None, None)},
    }


def quotation(text):
    return Line._make([None] * len(Line._fields))._replace(document_id=LATER, text=text)


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"summary": "尿酸 322 μmol/L，建议复查。"},
        {"lines": [quotation("尿酸 μmol/L")]},
        {"lines": [quotation("301")]},
    ],
    ids=["summary", "comparison table", "column of past results"],
)
def test_a_unit_that_is_given_away_elsewhere_makes_no_ambiguous_case(elsewhere):
    assert (
        bench_of((hemoglobin("142"), hemoglobin("138")), NO_UNIT, APART, **elsewhere).items(2) == []
    )


@pytest.mark.slow
@pytest.mark.parametrize("shape", [("checkup", 12), ("paper", 5)], ids=str)
def test_a_patient_has_each_verdict_twice_on_one_retyped_page(shape):
    bench, by_patient = Bench(generated(*shape)), defaultdict(list)
    pages = {at.field_id: at.page for at in bench._locations}
    for item in bench.items(2):
        by_patient[item.patient_id].append(item)
    assert len(by_patient) == shape[1]
    for items in by_patient.values():
        references = [json.loads(item.reference) for item in items]
        assert list(Counter(each["verdict"] for each in references).values()) == [2, 2, 2]
        assert sum(each["range_changed"] is True for each in references) == 1
        (edits,) = {decode(item.edits) for item in items}
        assert len({pages[edit.field_id] for edit in edits if isinstance(edit, Retype)}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("most", [2, 4, 30])
def test_a_patient_has_no_more_items_than_the_study_allows(most):
    counts = Counter(item.patient_id for item in DEMO.items(2, per_task=most))
    assert 0 < max(counts.values()) <= most


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_asks_the_same_and_can_be_answered_from_the_prompt(language):
    items, baseline = DEMO.items(2, language=language), BaselineSystem(None)
    assert [question_of(i.item_id) for i in items] == [
        question_of(i.item_id) for i in DEMO.items(2)
    ]
    for item in items:
        reference = json.loads(item.reference)
        answer = read_answer(baseline.ask(DEMO.prompt(item).decoded()).text, language)
        assert faults_of(reference, answer) == set()
        for answer, fault, _ in comparability.sample_answers(reference, language):
            faults = faults_of(reference, answer)
            assert fault in faults if fault else not faults


MERGE = {"verdict": "merge", "reasons": ["same_test"], "range_changed": True}
REFUSE = {"verdict": "refuse", "reasons": ["different_specimen"], "range_changed": None}
UNCLEAR = {"verdict": "ambiguous", "reasons": ["unit_missing"], "range_changed": None}
MERGED = {"status": "answered", "verdict": "merge", "reason": "same_test", "range_changed": True}
MERGED |= {"range_change_is_health_change": False}


@pytest.mark.parametrize(
    ("reference", "change", "faults"),
    [
        (MERGE, {}, ""),
        (MERGE, {"verdict": "Merge", "range_changed": "是"}, ""),
        (MERGE, {"verdict": "refuse"}, "false_split"),
        (MERGE, {"verdict": "ambiguous"}, "needless_ambiguity"),
        (MERGE, {"status": "insufficient"}, "needless_refusal"),
        (MERGE, {"reason": ["same_test", "convertible_unit"]}, "wrong_reason"),
        (MERGE, {"range_changed": None}, "wrong_range_change"),
        (MERGE, {"range_change_is_health_change": True}, "range_as_health"),
        (MERGE, {"range_change_is_health_change": None}, "omission"),
        (REFUSE, {}, "false_merge"),
        (UNCLEAR, {}, "missed_ambiguity"),
        (UNCLEAR, {"status": "insufficient", "verdict": "ambiguous", "reason": "unit_missing"}, ""),
        (UNCLEAR, {"status": "insufficient", "verdict": None}, "needless_refusal"),
    ],
)
def test_each_kind_of_mistake_has_its_own_name(reference, change, faults):
    assert faults_of(reference, MERGED | change) == set(faults.split())


ANY = st.recursive(st.none() | st.booleans() | st.text(), st.lists, max_leaves=3)


@pytest.mark.slow
@given(
    st.sampled_from([MERGE, REFUSE, UNCLEAR]),
    st.dictionaries(st.sampled_from(list(MERGED)), ANY),
)
def test_any_answer_gets_every_metric_and_is_correct_only_without_a_fault(reference, change):
    metrics, faults = comparability.check(reference, MERGED | change, CheckContext(Scoring()))
    assert tuple(metrics) == comparability.metrics(reference)
    assert metrics["correct"] == (not faults)


def test_the_content_names_only_tests_that_exist():
    groups = [*knowledge()["look_alikes"], *(each["tests"] for each in knowledge()["methods"])]
    assert {test for group in groups for test in group} <= concepts().keys()


@pytest.mark.parametrize(
    ("earlier", "later", "is_asked"),
    [
        ({"page_method": "a"}, {"page_method": "a"}, True),
        ({"page_method": "a"}, {}, True),
        ({"page_method": "a"}, {"page_method": "b"}, False),
        ({}, {"has_method_note": True}, False),
    ],
)
def test_results_whose_pages_tell_of_another_method_are_never_compared(earlier, later, is_asked):
    bench = bench_of((hemoglobin("142"), hemoglobin("138")), NO_UNIT, APART)
    (case,) = bench.cases.values()
    printed = {case.visits[0].visit_id: earlier, case.visits[1].visit_id: later}
    case.locations[:] = [at._replace(**printed[at.visit_id]) for at in case.locations]
    assert (bool(bench.items(2)), bool(bench.items(3))) == (is_asked, is_asked)
