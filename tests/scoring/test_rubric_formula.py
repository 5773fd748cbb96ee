from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lumesage.scoring import rubric_score
from lumesage.scoring.formula import rubric_bounds


@pytest.mark.parametrize(
    ("points", "met", "expected"),
    [
        ([5, 3, 2, -4], [True, False, True, True], 30),
        ([5, 3, 2, -4], [True, True, True, False], 100),
        ([2, -10], [False, True], -500),
        ([1, 0], [False, True], 0),
    ],
)
def test_s_is_signed_points_over_positive_points_and_is_not_clipped(points, met, expected):
    assert rubric_score(points, met) == expected


@pytest.mark.parametrize(
    ("points", "met", "cause"),
    [
        ([-3], [True], "positive weight"),
        ([], [], "positive weight"),
        ([1, 2], [True], "2 weights and 1 verdicts"),
        ([1], [None], "ungraded"),
        ([1], ["false"], "true or false"),
        ([1, float("nan")], [True, True], "finite"),
    ],
)
def test_what_has_no_score_is_refused(points, met, cause):
    with pytest.raises(ValueError, match=cause):
        rubric_score(points, met)


@given(st.lists(st.tuples(st.integers(-9, 9), st.none() | st.booleans()), max_size=6))
def test_the_bounds_are_the_least_and_the_most_that_any_grading_could_give(criteria):
    points, met = zip((1, True), *criteria, strict=True)
    gradings = product(*([True, False] if verdict is None else [verdict] for verdict in met))
    possible = [rubric_score(points, grading) for grading in gradings]
    assert rubric_bounds(points, met) == pytest.approx((min(possible), max(possible)))
