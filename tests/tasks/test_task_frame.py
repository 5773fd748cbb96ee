"""What holds for the items and checks of tasks 1 and 3 alike."""

import re
from collections import Counter, defaultdict
from functools import cache
from typing import get_args

import pytest
from built_in_languages import LANGUAGES
from hypothesis import given, settings
from literal_cohorts import Bench, generated, hemoglobin, patient
from scored_replies import score
from shown_reports import ANY_JSON, assert_specimens_are_told_apart, marked, specimens_of

from lumesage.core.records.calls import Reply, Status
from lumesage.core.records.items import AddPage, decode, question_of
from lumesage.core.settings.method import Scoring

SHAPES = {"checkup": 12, "paper": 5}


@cache
def bench(shape="checkup"):
    return Bench(generated(shape, SHAPES[shape]))


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_no_id_or_question_is_used_twice(shape):
    items = bench(shape).items(1, 3, per_task=30)
    assert len({item.item_id for item in items}) == len(items)
    assert len({(i.patient_id, i.question, *i.visit_ids) for i in items}) == len(items)


def test_the_order_of_reports_does_not_give_away_the_order_in_time():
    items = bench().items(3)
    assert sum(item.visit_ids == sorted(item.visit_ids) for item in items) < len(items) / 2


def test_adding_patients_changes_no_item():
    few = Bench(generated(patients=3)).items(1, 3)
    assert few == bench().items(1, 3)[: len(few)]


def test_the_order_of_visits_in_the_workbook_changes_no_item():
    cohort = generated(patients=3)
    reordered = cohort._replace(visits=cohort.visits[::-1])
    assert Bench(reordered).items(1, 3) == Bench(cohort).items(1, 3)


@pytest.mark.slow
@pytest.mark.parametrize("per_task", [2, 3, 4, 6])
def test_the_seed_chooses_the_items_and_per_task_limits_them(per_task):
    few = Bench(generated(patients=3))
    assert few.items(1, 3, seed=1) != few.items(1, 3)
    counts = Counter((i.patient_id, i.task) for i in few.items(1, 3, per_task=per_task))
    assert list(counts.values()) == [per_task] * 6


def test_nothing_is_asked_that_could_mean_two_rows_or_two_visits():
    twice = {day: [hemoglobin("142"), hemoglobin("139")] for day in ("2023-03-01", "2024-03-01")}
    one_day = {"2023-03-01T08:00": [hemoglobin("142")], "2023-03-01T15:00": [hemoglobin("139")]}
    assert Bench(patient(twice)).items(1, 3) == Bench(patient(one_day)).items(1, 3) == []


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_asks_the_same_in_its_own_words(language):
    few = Bench(generated(patients=3))
    for first, other in zip(few.items(1, 3), few.items(1, 3, language=language), strict=True):
        assert question_of(first.item_id) == question_of(other.item_id)
        assert (first.reference, first.edits) == (other.reference, other.edits)
        assert not re.search("[一-鿿{}_]", re.sub("「.*」", "", other.question))
        keys = [set(re.findall(r'"(\w+)":', item.answer_format)) for item in (first, other)]
        assert keys[0] == keys[1]


@pytest.mark.slow
def test_a_patient_costs_each_task_two_edited_pages_at_most():
    for shape in SHAPES:
        rows = defaultdict(list)
        for row in bench(shape).cohort.labs:
            rows[row.patient_id, row.visit_id].append(row.field_id)
        page_of = {field: at // 10 for own in rows.values() for at, field in enumerate(own)}
        pages = defaultdict(set)
        for item in bench(shape).items(1, 3, per_task=30):
            for edit in decode(item.edits):
                page = "added" if isinstance(edit, AddPage) else page_of[edit.field_id]
                pages[item.patient_id, item.task].add((item.edits, edit.visit_id, page))
        assert max(map(len, pages.values())) == 2


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_specimen_is_marked_as_it_says(language):
    items = bench("paper").items(1, 3, language=language)
    assert_specimens_are_told_apart(
        items if language == "zh" else {i.kind: i for i in items}.values()
    )


def test_a_bare_refusal_earns_nothing_unless_the_result_is_absent():
    for item in bench().items(1, 3):
        metrics, _ = marked(item, {"status": "insufficient"})
        assert any(metrics.values()) == (item.kind == "absent")


def scored(text, status="ok"):
    item = bench().items(1)[0]
    reply = Reply("m", "B", item.item_id, item.patient_id, 0, status, text, "", *[None] * 4)
    return list(score(item, reply, Scoring()))


def test_an_unreadable_reply_is_wrong_and_has_a_status_of_its_own():
    rows = scored("138 g/L")
    assert {row.status for row in rows} == {"format_error"}
    assert {row.metric: row.value for row in rows if row.value is not None} == {"correct": 0}


@pytest.mark.slow
def test_a_failed_call_has_a_status_and_no_value_whatever_its_text():
    for status in set(get_args(Status)) - {"ok"}:
        rows = scored('{"status": "insufficient"}', status)
        assert {(row.status, row.value) for row in rows} == {(status, None)}


@cache
def one_of_each_kind():
    return list({item.kind: item for item in bench().items(1, 3)}.values())


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=25)
@given(ANY_JSON)
def test_any_json_in_any_field_is_marked(junk):
    for item in one_of_each_kind():
        right = specimens_of(item)[0].answer
        points = [point | {"value": junk, "unit": junk} for point in right.get("series", [])]
        for change in [{"series": points}, *({key: junk} for key in right if key != "status")]:
            metrics, faults = marked(item, right | change)
            assert metrics["correct"] == (not faults)
