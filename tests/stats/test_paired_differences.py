from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lumesage.core.records.calls import Reply
from lumesage.core.records.scores import RubricScore, Score
from lumesage.core.settings.method import Protocol, Statistics
from lumesage.stats.differences import differences
from lumesage.stats.endpoints import ScoreTables, with_questions
from lumesage.stats.intervals import bootstrap_t_interval, t_interval
from lumesage.stats.paired import holm_adjusted, paired_difference, sign_flip_test
from lumesage.stats.rates import rate_estimates
from lumesage.stats.usage import usage_estimates
from lumesage.stats.variation import between_repeats, clustering

pytestmark = pytest.mark.slow

MARKS = {"+": (1, "ok"), "-": (0, "ok"), "?": (None, "timeout"), "/": (None, "not_applicable")}
SETTINGS = Statistics(resamples=200)


def marked(case, *patients, task=1, metric="correct", language="zh", repeat=0):
    """`case` is a system's letter and a track's. Each patient is a string of marks."""
    return [
        Score(
            *(*case, task, f"t{task}-{language}-{who}x{item}", f"P{who}", language, repeat, metric),
            *MARKS[mark],
            is_error=metric == "needless_refusal",
        )
        for who, marks in enumerate(patients)
        for item, mark in enumerate(marks)
    ]


def scored(rows, rubrics=(), bases=None):
    scores = pd.DataFrame(rows).astype({"value": float})
    totals = pd.DataFrame(rubrics, columns=RubricScore._fields)
    return ScoreTables(*(with_questions(table, bases or {}) for table in (scores, totals)))


def compared(rows, rubrics=(), bases=None, **protocol):
    return differences(scored(rows, rubrics, bases), Protocol(**protocol), "abc", seed=0)


def test_the_sign_flip_test_counts_every_assignment_of_signs_with_ties():
    tenths = [1, 2, 3, -1, 0, 3, -2, 4, 1]
    sums = np.abs(np.array(list(product((-1, 1), repeat=len(tenths)))) @ tenths)
    assert sign_flip_test(np.array(tenths) / 10) == (np.mean(sums >= sum(tenths)), "exact")


@pytest.mark.parametrize(("up", "down", "test"), [(22, 10, "exact"), (60, 40, "monte_carlo")])
def test_with_equal_differences_it_is_the_sign_test(up, down, test):
    found = sign_flip_test([0.1] * up + [-0.1] * down + [0] * 50)
    assert found == (pytest.approx(stats.binomtest(up, up + down).pvalue, rel=0.04), test)
    assert found == sign_flip_test([-0.1] * down + [0.1] * up)


def test_five_patients_never_name_a_winner_and_a_sampled_p_is_never_zero():
    assert paired_difference([1] * 500, [0] * 500, list("ABCDE") * 100).p_value == 0.0625
    assert sign_flip_test([1] * 100) == (1e-5, "monte_carlo")


def test_two_perfect_systems_are_not_shown_to_be_equal():
    found = paired_difference([1] * 100, [1] * 100, list("ABCDE") * 20)
    assert (found.estimate, found.p_value) == (0, 1)
    assert found.high == -found.low == pytest.approx(2.7764 * (2 / 102 / 100) ** 0.5, rel=1e-4)


def test_what_cannot_be_estimated_has_a_reason():
    alone = paired_difference([1, 1], [0, 1], ["A", "A"])
    assert alone[:6] == (0.5, None, None, None, 1, 2)
    alike = paired_difference([30.1, 70.3], [20.1, 60.3], ["A", "B"])
    assert (alike.low, alike.p_value) == (None, 0.5)
    assert "One patient" in alone.reason
    assert "no spread" in alike.reason


@pytest.mark.parametrize("given", [([], [], []), ([1], [1, 0], "A"), ([np.nan], [1], "A")])
def test_values_that_do_not_pair_up_are_refused(given):
    with pytest.raises(ValueError, match="item"):
        paired_difference(*given)


def test_holm_passes_over_a_missing_p():
    assert holm_adjusted([0.04, None, 0.01]) == [0.04, None, 0.02]
    assert holm_adjusted([None]) == [None]


def test_systems_pair_on_a_track_and_tracks_in_a_system_but_not_what_does_not_apply():
    cases = {"aA": "//", "aB": "++", "aC": "+-", "bA": "--", "bB": "+-", "xB": "--"}
    rows = [row for case, marks in cases.items() for row in marked(case, marks, marks)]
    found = {"".join(row[2:6]): row.estimate for row in compared(rows)}
    assert found == {"aBaC": 0.5, "aBbB": 0.5, "bAbB": -0.5}


def test_an_unanswered_item_counts_against_its_system_and_a_scenario_is_no_patient():
    rows = marked("aB", "+?", "??") + marked("bB", "++", "++")
    rows += marked("aB", "+", "+", "+", task=7) + marked("bB", "-", "-", "-", task=7)
    for case, marks in {"aB": "?-", "bB": "--"}.items():
        rows += marked(case, marks, marks, task=5, metric="needless_refusal")
    correct, refusal = compared(rows, secondary=["needless_refusal"])
    assert (correct.estimate, correct.patients, correct.items, correct.lower) == (-0.75, 2, 4, 2)
    assert refusal.estimate == 0.5


def test_a_primary_test_is_adjusted_among_primary_ones_and_a_secondary_among_all():
    rows = [
        row
        for case, metric in product(("aB", "bB", "cB"), ("correct", "field"))
        for row in marked(case, *("+" if case == "aB" else "-") * 8, metric=metric)
    ]
    found = [
        row for row in compared(rows, secondary=["field_accuracy"]) if row.second_system == "b"
    ]
    assert [(row.family, row.p_holm) for row in found] == [(3, 3 / 128), (6, 6 / 128)]


def test_a_difference_in_s_weighs_a_patients_tasks_alike():
    given = [(1, "P1", 100), (1, "P1", 100), (1, "P1", 100), (3, "P1", -50), (1, "P2", 75)]
    rubrics = [
        RubricScore(system, "B", task, f"t{task}-zh-{n}", who, "zh", 0, s * scale, 0, 0, 1, 0)
        for n, (task, who, s) in enumerate(given)
        for system, scale in (("a", 1), ("b", 0))
    ]
    (found,) = compared(marked("aB", "+"), rubrics, primary=["rubric_score"])
    assert (found.estimate, found.items, found.patients) == (50, 5, 2)


@pytest.mark.parametrize("version", ["repeat", "translation", "paraphrase"])
def test_another_version_of_each_question_narrows_nothing(version):
    rows = marked("aB", *["+++-"] * 6) + marked("bB", *["++--"] * 5, "+-+-")
    again = {
        "repeat": [row._replace(repeat=1) for row in rows],
        "translation": [row._replace(item_id=row.item_id.replace("zh", "en")) for row in rows],
        "paraphrase": [row._replace(item_id=row.item_id + "p") for row in rows],
    }[version]
    bases = {row.item_id + "p": row.item_id for row in rows}

    def figures(rows):
        tables = scored(rows, bases=bases)
        rates = [
            (*e[4:9], e.patients, e.questions) for e, _ in rate_estimates(tables.scores, SETTINGS)
        ]
        paired = [row[6:12] for row in compared(rows, bases=bases)]
        return rates, paired, list(clustering("correct", tables.rows("correct")))

    assert figures(rows + again) == figures(rows)


def test_patients_who_are_all_right_or_all_wrong_are_worth_one_question_each():
    rows = marked("aB", "++++", "----", "++++") + marked("bB", "++", "++") + marked("cB", "+-")
    split, perfect, alone = clustering("correct", scored(rows).rows("correct"))
    assert split[3:8] == (1, 4, 3, 12, 3)
    assert (perfect.icc, alone.design_effect) == (None, None)
    assert "same score" in perfect.reason
    assert "One patient" in alone.reason


def test_repeats_show_how_far_the_figure_and_the_items_move():
    rows = marked("aB", "++", "+-") + marked("aB", "+-", "-?", repeat=1) + marked("bB", "+", "-")
    twice, once = between_repeats("correct", scored(rows).rows("correct"))
    assert twice[3:9] == (2, 0.25, 0.75, pytest.approx(0.5 / 2**0.5), 2, 4)
    assert (once.sd, once.varying, once.reason) == (None, None, "Each item was asked once.")


def test_time_is_a_mean_of_patients_without_failed_calls_and_unknown_cost_is_not_zero():
    given = [
        ("P1", "ok", 1),
        ("P1", "ok", 3),
        ("P2", "ok", 6),
        ("P2", "timeout", 60),
        ("s", "ok", 9),
    ]
    replies = pd.DataFrame(
        Reply("a", "B", who, who, 0, status, "", "", None, None, None, seconds)
        for who, status, seconds in given
    )
    items = pd.DataFrame({"item_id": ["P1", "P2", "s"], "task": [1, 1, 7]})
    cost, time = usage_estimates(replies, items, SETTINGS)
    assert (cost.estimate, cost.unknown, cost.reason) == (None, 4, "No reply records it.")
    assert time[3:9] == (4, 0, pytest.approx(4 + 12.7062 * 2, abs=0.001), 3, 1, 2)


def test_a_slow_patient_stretches_the_interval_upwards():
    seconds = np.array([10, 10.5, 11, 11.5, 12, 12.5, 13, 14, 15, 40])
    plain, found = t_interval(seconds), bootstrap_t_interval(seconds, 2000, seed=0)
    assert found.low == plain.low
    assert found.high > plain.high + 5
