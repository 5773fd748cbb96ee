"""An item whose pages do not bear out its reference is asked on no track."""

import pytest
from literal_cohorts import Bench, generated

from lumesage.core.records.pages import ShownPage
from lumesage.tracks.dropped_items import to_drop
from lumesage.tracks.page_editor import edited_reports

BENCH = Bench(generated(patients=1))
(CASE,) = BENCH.cases.values()
ITEMS = BENCH.items(1, 3, 4, 5, 8)


def page(visit_id, number, **more):
    return ShownPage("", visit_id, number, "", "", [], [], 0, None)._replace(**more)


def reasons(shown=(), edited=()):
    return {row.item_id: row.reason for row in to_drop(ITEMS, CASE, shown, edited)}


def first(task, kind):
    return next(item for item in ITEMS if (item.task, item.kind) == (task, kind))


def place_of(item):
    return next(at for at in CASE.locations if at.field_id == item.field_ids[0])


def test_sound_pages_drop_nothing():
    views = edited_reports(ITEMS)
    assert not reasons([page(v.visit_id, 2) for v in CASE.visits], [page(v, 2) for v in views])


def test_a_perturbation_that_is_not_read_back_goes_alone():
    item = first(8, "values")
    edited = [page(view, 2, unverified=["retype: the value"]) for view in edited_reports([item])]
    assert reasons(edited=edited) == {item.item_id: "edit_not_read_back"}


def test_a_blank_page_takes_the_items_that_rest_on_it_and_their_twins():
    at = place_of(first(3, "false_premise"))
    found = reasons([page(at.visit_id, at.report_page, problem="it is illegible")])
    on_it = {
        own.field_id
        for own in CASE.locations
        if (own.visit_id, own.report_page) == (at.visit_id, at.report_page)
    }
    resting = {i.item_id for i in ITEMS if on_it & {*i.field_ids} and at.visit_id in i.visit_ids}
    assert {name for name, reason in found.items() if reason == "blank_page"} == resting
    kept = [item for item in ITEMS if item.item_id not in found]
    broken = {item.pair_id for item in ITEMS if item.item_id in found} - {None}
    assert kept and not [i for i in kept if i.pair_id in broken or i.base_id in found]


@pytest.mark.parametrize("kind", ["organ", "mismatch"])
def test_an_item_goes_with_the_page_of_its_exams(kind):
    found = reasons([page(visit.visit_id, 1, problem="no text") for visit in CASE.visits])
    assert found[first(4, kind).item_id] == "blank_page"
    assert {item.task for item in ITEMS if item.item_id in found} == {4}


def test_a_burn_takes_only_the_items_that_rest_on_what_it_covers():
    item, organ = first(3, "change"), first(4, "organ")
    at = place_of(item)
    found = reasons([page(at.visit_id, at.report_page, lost=[at.field_id])])
    resting = {own.item_id for own in ITEMS if at.field_id in own.field_ids}
    assert {name for name, reason in found.items() if reason == "burnt"} == resting
    exams = [page(exam.visit_id, 1, lost=[str(exam.source_row)]) for exam in CASE.exams]
    assert reasons(exams)[organ.item_id] == "burnt"
