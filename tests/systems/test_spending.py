"""What a run would send, why, and the cap on what it spends."""

import json
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest
from calling import call_all, connect, endpoint, prompt
from fake_endpoint import FakeEndpoint, Response, completion, error, script

from lumesage.core.errors import UserError
from lumesage.core.records.items import Prompt
from lumesage.systems.endpoint.transport import Transport
from lumesage.systems.trial import Trial

# Only replies are charged. One costs 7, and at its longest 10.
PRICED = {"price": {"input": 0, "output": 1e6}, "max_tokens": 10}


@pytest.fixture(autouse=True)
def without_trial_calls(monkeypatch):
    monkeypatch.setattr(Trial, "make", lambda *_: None)


@pytest.fixture
def server():
    with FakeEndpoint() as running:
        yield running


@pytest.fixture
def run(server, tmp_path):
    def run(prompts, budget=None, is_dry_run=False, **settings):
        mine = endpoint(server.base_url, **PRICED | {"attempts": 1} | settings)
        connections = connect(tmp_path, budget, is_dry_run, mine=mine)
        call_all(connections, prompts)
        return connections

    return run


@pytest.fixture
def forecast(run):
    return lambda prompts, **settings: run(prompts, None, True, **settings).forecasts[0][1]


@pytest.mark.slow
@pytest.mark.parametrize("concurrency", [1, 8])
def test_the_cap_is_never_passed_and_a_higher_one_goes_on_from_there(server, run, concurrency):
    for _ in range(2):
        with pytest.raises(UserError, match=r"budget of 40.00 USD: this folder has spent 35.00"):
            run("abcdefghij", budget=40, concurrency=concurrency)
        assert len(server.requests) == 5
    assert run("abcdefghij", budget=100).budget.spent == 70
    assert len(server.requests) == 10


def test_runs_that_spend_at_once_lose_nothing_from_the_total(tmp_path):
    def spend(budget):
        for _ in range(100):
            budget.reserve(1000.25)
            budget.settle(1000.25, 0.5)

    with ThreadPoolExecutor(4) as runs:
        list(runs.map(spend, (connect(tmp_path).budget for _ in range(4))))
    assert connect(tmp_path).budget.spent == 200


def test_a_total_from_before_each_machine_had_its_own_still_counts(run, tmp_path):
    (tmp_path / "spent").mkdir()
    (tmp_path / "spent/total").write_text("25.0".ljust(64))
    with pytest.raises(UserError, match=r"has spent 32.00"):
        run("ab", budget=40, concurrency=1)


def test_stored_replies_need_no_budget(server, run):
    run("ab")
    assert run("ab", budget=0).budget.spent == 14


@pytest.mark.parametrize(
    ("response", "charged"),
    [
        (error(500), 0),
        (Response(completion("答").body, cut=True), 10),
        (Response('{"choices": [{"message": {"content": "答"}}]}'), 10),
    ],
    ids=["refused", "cut", "no usage"],
)
def test_a_try_of_unknown_cost_is_charged_at_its_dearest(server, run, response, charged):
    server.handler = script(response)
    assert run("a").budget.spent == charged


def test_a_try_that_ctrl_c_cuts_off_is_charged_at_its_dearest(run, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Transport, "chat", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run("a", concurrency=1)
    assert run("").budget.spent == 10


def test_a_try_whose_turn_comes_after_the_run_has_stopped_is_not_sent(server, run):
    connections, stop = run(""), threading.Event()
    stop.set()
    with pytest.raises(CancelledError):
        next(connections.live_caller("mine").system.tries(prompt("a").decoded(), 0, stop))
    assert (server.requests, connections.budget.spent) == ([], 0)


def test_a_dialogues_later_turns_are_counted_with_the_replies_that_they_carry(forecast):
    found = forecast([])
    found.expect_turns(prompt("ab").decoded(), 2)
    assert (found.calls, found.input_tokens) == (2, (9 + 10) + (9 + 20))


def test_a_dry_run_counts_what_is_not_stored_and_sends_nothing(server, run, forecast, tmp_path):
    run("a")
    (tmp_path / "page.jpg").write_bytes(b"ABC")
    page = {"image": str(tmp_path / "page.jpg"), "sha256": "ab"}
    found = forecast(["a", "bb", "bb", prompt("cc", page, page)], tokens_per_image=100)
    assert (found.calls, found.images, found.output_tokens, found.cost) == (2, 2, 20, 20)
    assert found.input_tokens == 2 * (1 + 8) + 2 * 100
    assert len(server.requests) == 1


def test_a_dry_run_names_the_limit_and_what_it_would_have_to_be(forecast, tmp_path):
    (tmp_path / "page.jpg").write_bytes(b"ABC")
    page = {"image": str(tmp_path / "page.jpg"), "sha256": "ab"}
    found = forecast([prompt("a", page), prompt("b", page, page, page)], max_images=2)
    assert (found.calls, found.over_limit, found.needs) == (1, 1, {"max_images": 3})


def item(instructions="Read.", text="血红蛋白 142"):
    roles = {"system": instructions, "user": text}
    messages = [{"role": role, "parts": [{"text": said}]} for role, said in roles.items()]
    return Prompt("item", "P1", "B", json.dumps(messages))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "settings", "reason"),
    [
        (item(), {"temperature": 0.7}, "changed: temperature from 0.0 to 0.7"),
        (item(), {"model": "n"}, 'changed: model from "m" to "n"'),
        (item(), {"extra_body": {"top_k": 1}}, "changed: top_k from null to 1"),
        (item(instructions="Read well."), {}, "changed: the instructions"),
        (item(text="血红蛋白 141"), {}, "changed: the prompt's text"),
        ("other", {}, "not asked before"),
    ],
)
def test_a_miss_is_explained_by_the_field_that_changed(run, forecast, asked, settings, reason):
    run([item()])
    assert forecast([item()]).reasons == {}
    assert forecast([asked], **settings).reasons == {reason: 1}
