import pandas as pd
import pytest

from lumesage.core.records.scores import RubricScore, Score, Verdict
from lumesage.core.settings.method import Statistics
from lumesage.stats.endpoints import with_questions
from lumesage.stats.intervals import bounded_mean_interval
from lumesage.stats.rates import by_language, rate_estimates
from lumesage.stats.rubrics import rubric_estimates, severe_counts, with_minima

SETTINGS = Statistics(resamples=100)


def table(*rows, metric="correct"):
    """Each row is a patient, a task, a question, a language and a value."""
    scores = pd.DataFrame(
        Score("m", "B", task, f"t{task}-{said}-{question}", who, said, 0, metric, value, "ok")
        for who, task, question, said, value in rows
    )
    return with_questions(scores.astype({"value": float}), {})


def test_s_is_averaged_by_task_and_then_by_patient_with_scenarios_apart():
    rows = [("P1", 1, 100)] * 3 + [("P1", 3, -50), ("P2", 1, 75), ("scenario-a", 7, 0)]
    scores = pd.DataFrame(
        RubricScore("m", "B", task, "", who, "zh", 0, s, s - 10, min(s + 5, 100), 4, 1)
        for who, task, s in rows
    ).assign(least_by_program=-50, least=-80)
    found = {estimate.task: estimate for estimate in rubric_estimates(scores, SETTINGS)}
    overall = found[None]
    assert (overall.by_program, overall.low, overall.high) == (50, 40, 53.75)
    assert (overall.items, overall.patients, overall.criteria, overall.ungraded) == (5, 2, 20, 5)
    assert overall.t_low == pytest.approx(50 - 12.7062 * 25, abs=0.01)
    assert (overall.by_program_low, overall.low_limit, overall.high_limit) == (-50, -80, 100)
    assert (found[3][3:6], found[3].t_low, found[7].by_program) == ((-50, -50, 100), None, 0)


def test_the_least_s_is_that_of_the_criteria_that_apply_to_each_reply():
    weights = {"a": {"right": 2, "unit": -1, "kind": 2, "harm": -5}, "b": {"right": 4}}
    verdicts = pd.DataFrame(
        Verdict("m", "B", 1, item, "P1", "zh", 0, name, 1, points, True, "ok")
        for item, own in weights.items()
        for name, points in own.items()
    )
    scores = pd.DataFrame(RubricScore("m", "B", 1, i, "P1", "zh", 0, 0, 0, 0, 1, 0) for i in "ba")
    found = with_minima(scores, verdicts, by_program=["right", "unit"])
    assert found[["least_by_program", "least"]].to_numpy().tolist() == [[0, 0], [-50, -150]]


def test_a_perfect_s_in_five_patients_leaves_as_much_doubt_as_a_perfect_rate():
    assert bounded_mean_interval([100] * 5, -50, 100) == pytest.approx(
        (100, -50 + 150 * 0.691, 100), abs=0.1
    )
    with pytest.raises(ValueError, match="from -50"):
        bounded_mean_interval([-51, 0], -50, 100)


def test_severe_errors_have_item_and_patient_denominators():
    values = {"P1": [1, 1, None], "P2": [0, None], "P3": [0]}
    rows = [(who, 3, "", "zh", value) for who, own in values.items() for value in own]
    of_patients, apart = severe_counts(table(*rows, ("s", 7, "", "zh", 1), metric="severe_any"))
    assert of_patients[4:10] == (2, 2, 6, 1, 1, 3)
    assert of_patients.patients_high == pytest.approx(0.95 ** (1 / 3))
    assert of_patients.patients_low == pytest.approx(1 - 0.95 ** (1 / 3))
    assert (apart.in_scenarios, apart.found, apart.opportunities) == (True, 1, 1)


def test_no_severe_error_in_five_patients_gives_the_protocols_bound():
    (count,) = severe_counts(table(*((n, 1, "", "zh", 0) for n in "ABCDE"), metric="severe_any"))
    assert round(count.patients_high, 3) == 0.451


def test_translations_add_no_patient_and_scenarios_stay_out_of_the_overall_figure():
    rows = [("P1", 1, "q", said, 1) for said in ("zh", "en", "ar")] + [("s", 7, "d", "zh", 0)]
    overall = next(e for e, _ in rate_estimates(table(*rows), SETTINGS) if e.task is None)
    assert (overall.estimate, overall.patients, overall.low) == (1, 1, 0)


def test_languages_are_compared_on_the_questions_that_they_all_have():
    rows = ("P1", 1, "q", "zh", 1), ("P1", 1, "q", "en", 0), ("P1", 1, "only", "zh", 0)
    found = {e.language: (e.passed, e.items) for e in by_language(table(*rows), SETTINGS)}
    assert found == {"zh": (1, 1), "en": (0, 1)}
