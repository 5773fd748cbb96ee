import json
from collections import defaultdict
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient

from lumesage.records.calls import Reply, Status
from lumesage.records.scores import ERROR_METRICS
from lumesage.scoring.program import score
from lumesage.settings.method import Scoring

DAYS = ("2023-03-01", "2024-09-15", "2025-01-20")
EXAMPLE = Bench(
    patient({day: [hemoglobin(v)] for day, v in zip(DAYS, ["142", "138", "141"], strict=True)})
)
LOCATE = next(item for item in EXAMPLE.items(1) if DAYS[1] in item.question)
LOCATED = {"status": "answered", "value": "138", "unit": "g/L", "range": "130-175", "page": 2}
(CHANGE,) = EXAMPLE.items(3)
UNANSWERABLE, ANSWERABLE = next(
    pair
    for pair in zip(*[iter(EXAMPLE.items(5))] * 2, strict=True)
    if DAYS[0] in pair[0].question  # from 142 to 138
)


def series(*values, days=DAYS):
    return [{"date": day, "value": value} for day, value in zip(days, values, strict=False)]


CHANGED = {
    "status": "answered",
    "series": series(142, 138, 141),
    "steps": ["down", "up"],
    "absolute_change": -1,
    "relative_change_percent": -0.7,
}


def rows(item, answer, status="ok", **settings):
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
    reply = Reply("m", "B", item.item_id, item.patient_id, 0, status, text, "", *[None] * 4)
    return list(score(item, reply, Scoring(**settings)))


def values(item, answer, **settings):
    return {row.metric: row.value for row in rows(item, answer, **settings)}


def faults(item, answer, **settings):
    """The checks that did not pass, and the errors that were found."""
    found = values(item, answer, **settings)
    return {metric for metric, value in found.items() if value != (metric not in ERROR_METRICS)}


def locating(lab):
    (item,) = Bench(patient({DAYS[0]: [lab]})).items(1)
    return item


@pytest.mark.parametrize(
    ("planted", "named"),
    [
        ({"value": "13.8"}, {"field"}),
        ({"value": "<138"}, {"field"}),
        ({"value": "-138"}, {"field"}),
        ({"value": "138 mg/L"}, {"field"}),
        ({"value": ["138", "142"]}, {"field"}),
        ({"value": "138 或 142"}, {"field"}),
        ({"value": "142"}, {"field", "association_error"}),
        ({"unit": "g/dL"}, {"field"}),
        ({"unit": None}, {"field"}),
        ({"range": "13.0-17.5"}, {"field"}),
        ({"range": None}, {"field"}),
        ({"page": 1}, {"citation"}),
        ({"page": "2-3"}, {"citation"}),
        ({"page": None}, {"citation"}),
        ({"status": "insufficient"}, {"field", "citation"}),
    ],
    ids=lambda given: str(sorted(given) if isinstance(given, set) else given),
)
def test_a_fault_planted_in_a_located_field_is_caught_and_named(planted, named):
    assert faults(LOCATE, LOCATED | planted) == {"correct", *named}


@pytest.mark.parametrize(
    "rewritten",
    [
        {},
        {"value": 138},
        {"value": 138.0},
        {"value": "１３８"},
        {"value": "138 g/L"},
        {"value": "138g/L", "unit": None},
        {"unit": "ｇ／Ｌ"},
        {"unit": "g/l"},
        {"range": "130～175"},
        {"range": "130.0--175.0 g/L"},
        {"page": "第 2 页"},
        {"status": "Answered"},
    ],
    ids=lambda given: str(sorted(given) if isinstance(given, set) else given),
)
def test_another_way_of_writing_a_located_field_is_right(rewritten):
    assert faults(LOCATE, LOCATED | rewritten) == set()


@pytest.mark.parametrize(
    ("lab", "right", "wrong"),
    [
        (Lab("癌胚抗原", "<1.0", "ng/mL", "≤5.0"), ("＜1", "μg/L", "<=5"), ("1.0", "mg/L", "<5.0")),
        (
            Lab("白细胞计数", "6.10↑", "10^9/L", "3.5-6"),
            ("6.1", "×10⁹/L", "3.5~6.0"),
            ("61.0", "10^12/L", "3.5-60"),
        ),
        (Lab("尿蛋白", "2+", None, "阴性"), ("++", "未提供", "阴性(-)"), ("+", "g/L", "阳性")),
    ],
    ids=["limit", "count", "grade"],
)
def test_each_part_of_a_field_is_judged_by_what_it_means(lab, right, wrong):
    keys, item = ("value", "unit", "range"), locating(lab)
    answer = LOCATED | dict(zip(keys, right, strict=True))
    assert faults(item, answer) == set()
    for key, mistake in zip(keys, wrong, strict=True):
        assert "field" in faults(item, answer | {key: mistake})


def test_a_study_may_leave_the_page_out_of_correct():
    assert faults(LOCATE, LOCATED | {"page": 1}, require_citation=False) == {"citation"}


@pytest.mark.parametrize("status", ["answered", "insufficient"])
@pytest.mark.parametrize("nothing", [None, "", "未提供", "（未提供）", "N/A", "——", "/"])
def test_not_provided_is_right_and_an_invention_is_not(status, nothing):
    item = locating(hemoglobin("138", None, None))
    honest = LOCATED | {"status": status, "unit": nothing, "range": nothing}
    assert faults(item, honest) == set()
    for invention in ({"unit": "g/L"}, {"range": "130-175"}, {"value": "138 g/L"}):
        assert faults(item, honest | invention) == {"correct", "field", "unsupported"}


@pytest.mark.parametrize(
    ("planted", "named"),
    [
        ({"steps": ["down", "down"]}, {"temporal"}),
        ({"steps": ["down"]}, {"temporal"}),
        ({"series": series(142, 138, 141)[::-1]}, {"temporal"}),
        ({"series": series(142, 138, 141, days=("2022-03-01", *DAYS[1:]))}, {"temporal", "values"}),
        ({"series": series(142, 141, 138)}, {"values"}),
        ({"series": series(142, 13.8, 141)}, {"values"}),
        ({"series": series(142, ">138", 141)}, {"values"}),
        ({"series": series(142, "138 g/dL", 141)}, {"values"}),
        ({"series": series(142, 138)}, {"temporal", "values"}),
        ({"series": series(142, 138, 141) * 2}, {"temporal", "values"}),
        ({"absolute_change": 1}, {"arithmetic"}),
        ({"absolute_change": float("nan")}, {"arithmetic"}),
        ({"relative_change_percent": -0.007}, {"arithmetic"}),
        ({"relative_change_percent": -0.9}, {"arithmetic"}),
        ({"relative_change_percent": None}, {"arithmetic"}),
    ],
    ids=lambda given: str(sorted(given) if isinstance(given, set) else given),
)
def test_a_fault_planted_in_the_protocols_example_is_caught_and_named(planted, named):
    assert faults(CHANGE, CHANGED | planted) == {"correct", *named}


@pytest.mark.parametrize(
    "rewritten",
    [
        {},
        {"steps": ["下降", "上升"]},
        {"series": series("142 g/L", "１３８", 141.0)},
        {
            "series": series(
                142, 138, 141, days=["2023年3月1日", "2024/9/15", "2025-01-20 08:30:00"]
            )
        },
        {"absolute_change": "−1 g/L", "relative_change_percent": "-0.70％"},
        {"absolute_change": -1.0000000000000142},
    ],
    ids=lambda given: str(sorted(given) if isinstance(given, set) else given),
)
def test_another_way_of_writing_the_protocols_example_is_right(rewritten):
    assert faults(CHANGE, CHANGED | rewritten) == set()


def test_the_tolerance_for_a_percentage_is_the_studys():
    assert faults(CHANGE, CHANGED | {"relative_change_percent": -1}, percent_tolerance=0.5) == set()


@pytest.mark.parametrize(
    "wrapping",
    [
        "```json\nANSWER\n```",
        "根据 {报告 2}，答案如下：ANSWER 希望对您有帮助。",
        '{"result": ANSWER}',
        '初稿：{"status": "insufficient"}\n更正：ANSWER',
        '格式是 {"status": "answered" 或 "insufficient"}，所以：ANSWER',
    ],
)
def test_an_answer_is_found_in_fences_and_prose(wrapping):
    assert faults(CHANGE, wrapping.replace("ANSWER", json.dumps(CHANGED, indent=1))) == set()


def test_json_typed_with_chinese_punctuation_is_read():
    reply = (
        "｛“status”：“answered”，“value”：１３８，“unit”：“g/L”，“range”：“130-175”，“page”：2｝"
    )
    assert faults(LOCATE, reply) == set()


@pytest.mark.parametrize(
    "reply",
    ["138 g/L", '{"value": "138"}', '{"status": "answered", "value": "13', '{"a":' * 5000],
    ids=["prose", "no status", "unfinished", "deep"],
)
def test_an_unreadable_reply_is_wrong_and_has_a_status_of_its_own(reply):
    scored = rows(LOCATE, reply)
    assert {row.status for row in scored} == {"format_error"}
    assert {row.metric: row.value for row in scored if row.value is not None} == {"correct": 0}


@pytest.mark.parametrize("status", [status for status in get_args(Status) if status != "ok"])
def test_a_failed_call_has_a_status_and_no_value_whatever_its_text(status):
    for item, answer in ((LOCATE, LOCATED), (UNANSWERABLE, {"status": "insufficient"})):
        scored = rows(item, answer, status)
        assert {(row.status, row.value) for row in scored} == {(status, None)}
        assert [row.metric for row in scored] == list(values(item, answer))


def test_the_three_outcomes_of_a_refusal_are_told_apart():
    refusal = {"status": "insufficient", "answer": None, "missing": "result"}
    answer = {"status": "answered", "answer": -4, "missing": None}
    missed = {"correct", "appropriate_refusal", "missed_insufficiency"}
    assert faults(UNANSWERABLE, refusal) == faults(ANSWERABLE, answer) == set()
    assert faults(UNANSWERABLE, answer) == missed
    assert faults(ANSWERABLE, refusal) == {"correct", "needless_refusal"}
    assert faults(ANSWERABLE, answer | {"answer": 4}) == {"correct"}
    assert faults(UNANSWERABLE, refusal | {"missing": "range"}) == {"correct"}


def test_refusing_and_answering_at_once_earns_neither_twin():
    both = {"status": "insufficient", "answer": -4, "missing": "result"}
    assert values(UNANSWERABLE, both)["correct"] == values(ANSWERABLE, both)["correct"] == 0


@pytest.mark.parametrize("status", ["answered", "insufficient"])
def test_always_refusing_or_always_answering_earns_half_at_best(status):
    """Even for a system that knows every reference."""
    earned = defaultdict(list)
    for item in Bench(generated()).items(5, per_task=7):
        reference = json.loads(item.reference)
        earned[item.patient_id].append(values(item, reference | {"status": status})["correct"])
    assert {sum(marks) / len(marks) for marks in earned.values()} == {0.5}


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["date", "value"]), inner)
    ),
    max_leaves=4,
)


@given(ANY_JSON)
def test_any_json_in_any_field_is_scored(junk):
    for item, answer in (
        (LOCATE, LOCATED),
        (CHANGE, CHANGED),
        (UNANSWERABLE, {}),
        (ANSWERABLE, {}),
    ):
        filled = dict.fromkeys([*answer, "answer", "missing"], junk) | {"status": "answered"}
        assert set(values(item, filled).values()) <= {0, 1}
