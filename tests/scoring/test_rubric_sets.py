import json

import pytest
from calling import connect, endpoint
from fake_endpoint import FakeEndpoint

from lumesage.core.errors import UserError
from lumesage.core.settings.systems import Judge
from lumesage.pipeline.steps.rubric_set import run_set
from lumesage.scoring.rubric_sets import read_examples, summarise


def example(name, *points, **more):
    rubrics = [
        {"criterion": f"Does {n}.", "points": p, "tags": ["axis:harm" if p < 0 else "axis:help"]}
        for n, p in enumerate(points)
    ]
    prompt = [{"role": "user", "content": "Is this normal?"}]
    return {"prompt_id": name, "prompt": prompt, "rubrics": rubrics, "canary": "x"} | more


@pytest.fixture
def read(tmp_path):
    def read(*lines):
        (tmp_path / "set.jsonl").write_text("\n\n".join(map(json.dumps, lines)))
        return read_examples(tmp_path / "set.jsonl")

    return read


def test_an_example_is_not_clipped_and_only_the_mean_is(read):
    examples = read(example("a", 5, 3, 2, -4, example_tags=["theme:x"]), example("b", 2, -8))
    found = summarise(examples, {"a": [[True, False, True, True]], "b": [[False, True]]})
    assert (found["low"], found["high"], found["clipped_low"]) == (-185, -185, 0)
    assert found["by_tag"] == {
        "axis:help": {"examples": 2, "low": 35, "high": 35},
        "theme:x": {"examples": 1, "low": 30, "high": 30},
    }


def test_an_ungraded_criterion_or_a_failed_reply_gives_bounds(read):
    examples = read(example("a", 10, -5), example("b", 10, -5), example("c", -1))
    found = summarise(examples, {"a": [[True, None]], "b": [None], "c": [[False]]})
    assert (found["low"], found["high"]) == ((50 - 50) / 2, (100 + 0) / 2)
    assert (found["ungraded"], found["failed_replies"]) == (1, 1)
    assert (found["examples"], found["without_positive_points"]) == (2, 1)


def test_a_dry_run_counts_the_grading_of_replies_that_are_still_to_come(read, tmp_path):
    with FakeEndpoint() as server:
        both = endpoint(server.base_url)
        dry_run = connect(tmp_path, is_dry_run=True, mine=both, grader=both)
        list(run_set(read(example("a", 5, 3, -4)), ["mine"], Judge(system="grader"), dry_run))
    assert server.requests == []
    assert {name: found.calls for name, found in dry_run.forecasts} == {"mine": 1, "grader": 3}


def test_repeats_are_not_more_examples(read):
    found = summarise(read(example("a", 1)), {"a": [[True], [False]]})
    assert (found["examples"], found["low"]) == (1, 50)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (example("a", 1), "line 3 repeats the prompt_id a"),
        (example("b", 1) | {"rubrics": [{"criterion": "x"}]}, r"line 3: rubrics\.0\.points"),
        (example("b", float("nan")), "line 3: .*finite"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(read, second, message):
    with pytest.raises(UserError, match=message):
        read(example("a", 1), second)
