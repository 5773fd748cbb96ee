import hashlib
import json
import threading
from pathlib import Path

import pytest
from calling import RECORDING, call_all, connect, endpoint, prompt
from fake_endpoint import FakeEndpoint, completion, error, prompt_text, script

from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.calls import Call, Outcome, replies_of
from lumesage.pipeline.jobs.asking import ANSWER_SCHEMA
from lumesage.systems.call_store import CallStore
from lumesage.systems.calling import request_of

PAGE = {"image": "results/pages/1.jpg", "sha256": "ab12"}


def system(base_url="https://models.example/v1", **settings):
    return connect(Path("unused"), mine=endpoint(base_url, **settings)).live_caller("mine").system


def key(page=PAGE, text="血红蛋白？", repeat=0, **settings):
    return digest(request_of(system(**settings), prompt(text, page).decoded(), repeat))


def user(turn, script, said):
    """Says the script's letters one by one."""
    return [], script[len(said) - 1 : len(said)] or None


def dialogue(opening, letters):
    return prompt(opening)._replace(item_id=opening + letters, script=letters)


def outcomes(calls):
    return [Outcome(**json.loads(call.outcome)) for call in calls]


@pytest.fixture
def server():
    with FakeEndpoint(lambda request: f"re: {prompt_text(request)}") as running:
        yield running


@pytest.fixture
def run(server, tmp_path):
    """A new process each time, as far as the store can tell."""

    def run(prompts, state=tmp_path, attempts=1, **settings):
        mine = endpoint(server.base_url, attempts=attempts, **RECORDING | settings)
        return call_all(connect(state, mine=mine), prompts, user)

    return run


def test_the_key_never_changes_because_users_paid_calls_are_found_by_it():
    request = (
        r'[{"messages":[{"parts":[{"text":"\u8840\u7ea2\u86cb\u767d\uff1f"},{"sha256":"ab12"}],'
        '"role":"user"}],"repeat":0,"system":{"base_url":"https://models.example/v1",'
        '"body":{"max_tokens":1024,"temperature":0.0},"model":"m"}}]'
    )
    assert key() == hashlib.sha256(request.encode()).hexdigest()
    assert key() == "aa334dec988b9bf006b1aae99e005760935ed96faaa9e46153da3521b604f43f"


def test_a_whole_call_keeps_its_key_until_it_is_given_a_system_prompt(tmp_path):
    def key_of_call(**settings):
        mine = endpoint("https://models.example/v1", response_format="json_schema", **settings)
        caller = connect(tmp_path, is_dry_run=True, mine=mine).live_caller("mine", ANSWER_SCHEMA)
        messages = [{"role": "system", "parts": [{"text": "只用 JSON 回答。"}]}]
        messages += prompt("血红蛋白？").decoded()
        return caller.call(Call("mine", "B", "item", "P1", 1), messages).key

    stored = "e7f30d22719553b634d381aef7d7395f44fb948eb6189509b6cdf79e3e21e90c"
    assert key_of_call() == key_of_call(system_prompt=" ") == stored
    assert key_of_call(system_prompt="你是医生。") != stored


def test_an_entry_stored_in_the_first_format_is_still_served(server, run, tmp_path):
    stored = digest(request_of(system(server.base_url), prompt("a").decoded()))
    path = tmp_path / "store" / "calls" / stored[:2] / f"{stored}.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"format": 1, "value": {"outcome": {"status": "ok", "text": "paid for"}}}')
    assert [outcome.text for outcome in outcomes(run("a"))] == ["paid for"]
    assert server.requests == []


@pytest.mark.parametrize(
    "change",
    [
        {"text": "肌酐？"},
        {"page": PAGE | {"sha256": "cd34"}},
        {"repeat": 1},
        {"base_url": "https://other.example/v1"},
        {"model": "n"},
        {"temperature": 0.7},
        {"max_tokens": 64},
        {"stream": True},
        {"extra_body": {"enable_thinking": False}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_what_can_change_a_reply_changes_the_key(change):
    assert key(**change) != key()


def test_nothing_else_changes_the_key():
    operation = {"concurrency": 64, "timeout_seconds": 5, "api_key_env": "NEW_KEY"}
    operation |= {"price": {"input": 1, "output": 1}, "repeats": 3, "context_tokens": 9000}
    spelt_out = {"temperature": 0, "base_url": "https://models.example/v1/"}
    assert key(PAGE | {"image": "moved.jpg"}, **operation, **spelt_out) == key()


def test_a_reply_is_never_paid_for_twice(server, run):
    first = run("abab")
    assert [outcome.text for outcome in outcomes(first)] == ["re: a", "re: b"] * 2
    assert run("ababc")[:4] == first
    assert sorted(map(prompt_text, server.requests)) == ["a", "b", "c"]


@pytest.mark.parametrize("finish_reason", ["content_filter", "stop"])
def test_a_model_gets_no_second_chance_at_an_unusable_reply(server, run, finish_reason):
    server.handler = script(completion("", finish_reason), "better")
    assert run("a") == run("a")
    assert len(server.requests) == 1


@pytest.mark.parametrize(("code", "status"), [(500, "server_error"), (400, "rejected")])
def test_a_recorded_failure_stands_until_it_is_reopened_and_stays_on_record(
    server, run, tmp_path, code, status
):
    server.handler = script("first", error(code), "second")
    first = run("ab", concurrency=1)
    assert [outcome.status for outcome in outcomes(first)] == ["ok", status]
    assert run("ab") == first
    for call in first:
        CallStore(tmp_path).reopen(call)
    kept, retried = outcomes(run("ab"))
    assert (kept.text, retried.text, len(server.requests)) == ("first", "second", 3)
    assert [attempt["status"] for attempt in json.loads(retried.attempts)] == [status]


@pytest.mark.slow
def test_calls_overlap_up_to_the_limit_and_come_back_in_order(server, run):
    all_four, places = threading.Barrier(4), threading.Semaphore(4)

    def answer_four_at_once(request):
        assert places.acquire(blocking=False)
        all_four.wait(timeout=30)
        places.release()
        return prompt_text(request)

    server.handler = answer_four_at_once
    texts = [str(number) for number in range(80)]
    assert [outcome.text for outcome in outcomes(run(texts, concurrency=4))] == texts


def test_a_run_that_is_stopped_keeps_its_replies_and_makes_no_further_call(server, run):
    server.handler = script("first", error(402, "no credit"), "later")
    with pytest.raises(UserError, match="no credit"):
        run("abcd", concurrency=1)
    assert len(server.requests) == 2
    assert [outcome.text for outcome in outcomes(run("abcd"))] == ["first", *["later"] * 3]


def test_a_failure_does_not_replace_the_reply_that_another_run_stored_meanwhile(server, run):
    def fail_after_the_other_run(request):
        server.handler = script("paid for")
        run("a")
        return error(500)

    server.handler = fail_after_the_other_run
    assert [outcome.text for outcome in outcomes(run("a") + run("a"))] == ["paid for"] * 2
    assert len(server.requests) == 2


def test_pinned_calls_refill_an_empty_store_with_replies_and_failures(server, run, tmp_path):
    server.handler = script("first", error(500), "second")
    pinned = run("ab", concurrency=1)
    for call in pinned:
        CallStore(tmp_path / "clone").restore(call)
    assert (run("ab", tmp_path / "clone"), len(server.requests)) == (pinned, 2)


def test_a_pinned_call_replaces_a_stored_failure_but_not_a_stored_reply(server, run, tmp_path):
    server.handler = script("pinned", "pinned", "own", error(500))
    pinned = run("ab", tmp_path / "colleague")
    run("ab", concurrency=1)
    for call in pinned:
        CallStore(tmp_path).restore(call)
    assert [outcome.text for outcome in outcomes(run("ab"))] == ["own", "pinned"]


def test_images_are_not_applicable_to_a_text_model_and_cost_nothing(server, run):
    found = outcomes(run([prompt("a", PAGE), prompt("b")._replace(track="A"), "c"], images=False))
    assert [outcome.status for outcome in found] == ["not_applicable", "not_applicable", "ok"]
    assert len(server.requests) == 1


def test_the_key_of_the_account_is_in_no_stored_file_or_call(server, run, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "made-up-key-0123456789")
    server.handler = script(error(500, "made-up-key-0123456789"))
    calls = run("a", api_key_env="MY_KEY")
    (stored,) = tmp_path.glob("store/calls/*/*.json")
    assert "[key]" in stored.read_text()
    assert "made-up" not in stored.read_text() + str(calls)


def test_each_turn_is_a_call_that_carries_the_dialogue_so_far(server, run):
    calls = run([dialogue("a", "xy"), "b"], concurrency=1)
    assert [(call.item_id, call.turn) for call in calls] == [
        *(("axy", 0), ("axy", 1), ("axy", 2)),
        ("b", 0),
    ]
    assert [
        (message["role"], message["content"]) for message in server.requests[2]["messages"]
    ] == [
        *(("user", "a"), ("assistant", "re: a")),
        *(("user", "x"), ("assistant", "re: x")),
        ("user", "y"),
    ]


def test_a_dialogue_is_one_reply_with_the_cost_of_all_its_turns(run):
    calls = run([dialogue("a", "xy"), "b"])
    long, short = replies_of(calls)
    assert (long.text, long.turns) == ("re: y", ["re: a", "x", "re: x", "y"])
    assert (long.input_tokens, long.output_tokens, long.call_key) == (33, 21, calls[2].key)
    assert long.seconds == sum(outcome.seconds for outcome in outcomes(calls[:3]))
    assert (short.text, short.turns, short.input_tokens) == ("re: b", [], 11)


def test_a_failed_turn_ends_the_dialogue_and_a_retry_goes_on_from_there(server, run, tmp_path):
    server.handler = script("first", error(500), "second", "third")
    (failed,) = replies_of(calls := run([dialogue("a", "xy")]))
    CallStore(tmp_path).reopen(calls[-1])
    assert (failed.status, failed.turns, failed.input_tokens) == (
        "server_error",
        ["first", "x"],
        None,
    )
    (resumed,) = replies_of(run([dialogue("a", "xy")]))
    assert (resumed.text, resumed.turns) == ("third", ["first", "x", "second", "y"])
    assert list(map(prompt_text, server.requests)) == ["a", "x", "x", "y"]


def test_turns_that_dialogues_share_are_paid_for_once(server, run):
    run([dialogue("a", "x" + last) for last in "1234"], concurrency=4)
    assert sorted(map(prompt_text, server.requests)) == ["1", "2", "3", "4", "a", "x"]


def test_dialogues_overlap_and_come_back_in_order(server, run):
    all_four = threading.Barrier(4)

    def answer_four_at_once(request):
        all_four.wait(timeout=30)
        return request["messages"][0]["content"]

    server.handler = answer_four_at_once
    calls = run([dialogue(opening, "xy") for opening in "abcdefgh"], concurrency=4)
    assert "".join(outcome.text for outcome in outcomes(calls)) == "aaabbbcccdddeeefffggghhh"


def test_only_a_reply_from_a_server_is_flushed_to_the_disk(run, tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr("os.fsync", flushed.append)
    (paid,) = run("a")
    CallStore(tmp_path / "clone").restore(paid)
    assert len(flushed) == 2
    free = paid._replace(key="ab12", outcome=json.dumps(Outcome("ok", "by rule")._asdict()))
    CallStore(tmp_path).restore(free)
    assert (len(flushed), CallStore(tmp_path).get("ab12").outcome.text) == (2, "by rule")


def test_an_entry_that_a_power_cut_left_empty_is_made_again(run, tmp_path):
    run("a")
    (stored,) = tmp_path.glob("store/calls/*/*.json")
    stored.write_bytes(b"")
    assert [outcome.text for outcome in outcomes(run("a"))] == ["re: a"]


def test_each_repeat_and_each_attempt_of_a_judge_is_a_call_of_its_own(server, run):
    assert [call.repeat for call in run("ab", repeats=2)] == [0, 1, 0, 1]
    run("ab", repeats=3)
    assert len(server.requests) == 6
    messages = prompt("a").decoded()
    assert request_of(system(), messages, attempt=1) == request_of(system(), messages) | {
        "attempt": 1
    }


def test_a_failed_try_is_kept_though_the_run_is_stopped_before_the_next(server, run):
    server.handler = script(error(500), error(401), "later")
    with pytest.raises(UserError):
        run("a", attempts=3, max_wait_seconds=0)
    (outcome,) = outcomes(run("a"))
    assert [tried["status"] for tried in json.loads(outcome.attempts)] == [
        "server_error",
        "rejected",
    ]


def test_a_corrected_price_reaches_stored_calls(server, run):
    assert outcomes(run("a"))[0].cost is None
    (outcome,) = outcomes(run("a", price={"input": 1e6, "output": 2e6}))
    assert (outcome.cost, len(server.requests)) == (11 + 2 * 7, 1)


@pytest.mark.slow
def test_one_slow_call_does_not_hold_up_the_rest(server, run):
    rest_done = threading.Event()

    def answer(request):
        if prompt_text(request) == "199":
            rest_done.set()
        return "late" if prompt_text(request) == "0" and rest_done.wait(30) else "soon"

    server.handler = answer
    assert outcomes(run(map(str, range(200)), concurrency=2))[0].text == "late"
