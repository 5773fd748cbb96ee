import json

import pytest

from lumesage.core.records.scores import Score
from lumesage.core.settings.method import Statistics
from lumesage.core.tables import to_arrow
from lumesage.stats.endpoints import with_questions
from lumesage.stats.headline import metrics, plot_points
from lumesage.stats.rates import rate_estimates

MARKS = {
    "+": (1.0, "ok"),
    "-": (0.0, "ok"),
    "?": (None, "timeout"),
    "/": (None, "not_applicable"),
}


def scored(*patients, metric="correct", task=1, track="B"):
    """One string of marks for each patient."""
    return [
        Score(
            "m", track, task, f"{task}-{who}-{item}", f"P{who}", "zh", 0, metric, *MARKS[mark]
        )._replace(is_error=metric == "unsupported")
        for who, marks in enumerate(patients, 1)
        for item, mark in enumerate(marks)
    ]


def analysed(rows):
    table = with_questions(to_arrow(Score, rows).to_pandas(), {})
    return table, list(rate_estimates(table, Statistics(resamples=100)))


def estimate(rows, task=1):
    (found,) = (e for e, _ in analysed(rows)[1] if e.task == task)
    return found


def headline(rows, access="public"):
    table, results = analysed(rows)
    return metrics([found for found, _ in results], table, "test", access)


def test_each_patient_weighs_the_same_and_has_a_result_of_their_own():
    found, patients = analysed(scored("++++++++", "+-", "--"))[1][0]
    assert (found.estimate, found.passed, found.items, found.patients) == (0.5, 9, 12, 3)
    assert [(p.patient_id, p.rate, p.estimate_without_patient) for p in patients] == [
        ("P1", 1, 0.25),
        ("P2", 0.5, 0.5),
        ("P3", 0, 0.75),
    ]


def test_the_figure_over_all_tasks_pools_each_patients_items():
    rows = scored("+++", "-") + scored("-", "+", task=3) + scored("--", "--", metric="field")
    assert estimate(rows, task=None).estimate == (3 / 4 + 1 / 2) / 2


def test_failing_on_the_hard_items_or_patients_does_not_raise_a_score():
    wrong, failed = estimate(scored("++--", "--", "+")), estimate(scored("++??", "??", "+"))
    assert failed == wrong._replace(unjudged=4)


def test_failing_on_the_easy_items_lowers_it():
    assert estimate(scored("??--", "??")).estimate == 0


def test_a_failed_call_is_not_counted_as_free_of_an_error():
    found = estimate(scored("+???", "+-", "??", metric="unsupported"))
    assert (found.passed, found.items, found.unjudged, found.patients) == (7, 8, 5, 3)
    assert found.estimate == estimate(scored("++++", "+-", "++", metric="unsupported")).estimate


def test_a_track_that_is_not_applicable_has_no_figure_rather_than_zero():
    tracks = headline(scored("//", "//", track="A") + scored("+?", "++"))["systems"]["m"]
    assert tracks["A"] == {"replies": {"not_applicable": 4}}
    assert tracks["B"]["replies"] == {"ok": 3, "timeout": 1}
    assert tracks["B"]["correct"]["estimate"] == 0.75


@pytest.mark.parametrize("patients", [["+-"], ["++", "++"], ["??", "?"], ["//"]], ids=str)
def test_a_degenerate_run_still_gives_valid_json(patients):
    written = json.dumps(headline(scored(*patients)), allow_nan=False)
    assert json.loads(written)["patients"] == len(patients)


def test_the_headline_says_whether_the_data_is_synthetic():
    assert [headline(scored("+"), access)["synthetic"] for access in ("synthetic", "public")] == [
        True,
        False,
    ]


def test_the_order_of_rows_changes_no_figure():
    rows = scored("++-", "+-", "-", "+?++") + scored("+", "-", task=3)
    assert headline(rows[::-1]) == headline(rows)


def test_the_plot_has_one_point_for_each_task():
    results = analysed(scored("+-") + scored("+", task=3) + scored("-", metric="field"))[1]
    assert plot_points([found for found, _ in results]) == [
        {"case": "m, track B, task 1", "correct": 0.5},
        {"case": "m, track B, task 3", "correct": 1},
    ]
