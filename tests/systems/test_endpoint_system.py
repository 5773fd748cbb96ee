import json
import socket
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from fake_endpoint import FakeEndpoint, Response, completion, error, script

from lumesage.records.errors import UserError
from lumesage.settings.systems import Endpoint
from lumesage.systems import endpoint

QUESTION = [{"role": "user", "parts": [{"text": "血红蛋白？"}]}]
KEY = "made-up/key-0123456789"


@pytest.fixture
def server():
    with FakeEndpoint(script("答")) as running:
        yield running


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the retry loop would have slept."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=time.monotonic, time=time.time)
    monkeypatch.setattr(endpoint, "time", clock)
    return slept


def ask(base_url, messages=QUESTION, **settings):
    chosen = Endpoint(kind="endpoint", base_url=base_url, model="m", **settings)
    return endpoint.EndpointSystem("mine", chosen).ask(messages)


def failures(outcome):
    return [attempt["status"] for attempt in json.loads(outcome.attempts)]


def test_a_reply_is_kept_with_the_served_model_and_its_tokens(server):
    outcome = ask(server.base_url)
    assert (outcome.status, outcome.text, outcome.served_model) == ("ok", "答", "fake-1")
    assert (outcome.input_tokens, outcome.output_tokens, failures(outcome)) == (11, 7, [])
    chat = [{"role": "user", "content": "血红蛋白？"}]
    assert server.requests == [
        {"model": "m", "messages": chat, "temperature": 0, "max_tokens": 1024}
    ]


def test_images_and_settings_reach_the_server(server, tmp_path):
    (tmp_path / "page.jpg").write_bytes(b"ABC")
    parts = [{"text": "看"}, {"image": str(tmp_path / "page.jpg"), "sha256": ""}]
    settings = {"max_tokens_field": "max_completion_tokens", "extra_body": {"top_k": 1}}
    ask(server.base_url, [{"role": "user", "parts": parts}], temperature=None, **settings)
    (request,) = server.requests
    assert request.pop("messages")[0]["content"] == [
        {"type": "text", "text": "看"},
        {"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,QUJD"}},
    ]
    assert request == {"model": "m", "max_completion_tokens": 1024, "top_k": 1}


PASSING_FAULTS = {
    "429": (error(429), "rate_limited"),
    "500": (error(500), "server_error"),
    "gateway": (error(504, "upstream took too long"), "server_error"),
    "filter down": (error(503, "content filter unavailable"), "server_error"),
    "aborted": (completion('{"status": "insufficient"}', "abort"), "server_error"),
    "cut": (Response(completion("答").body, cut=True), "connection_error"),
    "blank": (Response(""), "bad_response"),
    "html": (Response("<html>Sign in</html>", 200, {"Content-Type": "text/html"}), "bad_response"),
    "error as 200": (error(200, "overloaded"), "bad_response"),
    "no choices": (Response('{"choices": []}'), "bad_response"),
}


@pytest.mark.parametrize(("fault", "status"), PASSING_FAULTS.values(), ids=PASSING_FAULTS)
def test_a_passing_fault_is_retried_and_recorded_and_a_lasting_one_ends(server, fault, status):
    server.handler = script(fault, "答", fault)
    recovered, failed = ask(server.base_url), ask(server.base_url)
    assert (recovered.status, recovered.text, failures(recovered)) == ("ok", "答", [status])
    assert (failed.status, failures(failed)) == (status, [status] * 3)
    assert len(server.requests) == 5


def test_a_server_that_hangs_times_out(server):
    server.handler = script(Response(hang=True))
    outcome = ask(server.base_url, timeout_seconds=0.3, attempts=2)
    assert (outcome.status, outcome.text, failures(outcome)) == ("timeout", None, ["timeout"] * 2)


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (completion('{"status": "ans', "length"), "truncated"),
        (completion(None, "length", reasoning_content="想"), "truncated"),
        (completion("", "content_filter"), "filtered"),
        (error(400, "Input may be inappropriate.", code="data_inspection_failed"), "filtered"),
        (error(403, "Refused by the content policy."), "filtered"),
        (completion("  "), "empty"),
        (error(400, "This model's maximum context length is 4096 tokens."), "context_overflow"),
        (error(500, "the request exceeds the available context size"), "context_overflow"),
        (error(413), "context_overflow"),
        (error(400, "At most 1 image may be given."), "rejected"),
    ],
)
def test_a_fault_that_would_recur_gets_its_status_at_once(server, response, status):
    server.handler = script(response, "答")
    assert (ask(server.base_url).status, len(server.requests)) == (status, 1)


@pytest.mark.parametrize(
    ("response", "status", "text"),
    [
        (completion("答", reasoning_content="想"), "ok", "答"),
        (completion("答", reasoning="想"), "ok", "答"),
        (completion("<think>想</think>\n答"), "ok", "答"),
        (completion("想</think>答"), "ok", "答"),
        (completion("<think>想"), "empty", ""),
    ],
)
def test_reasoning_is_kept_apart_from_the_answer(server, response, status, text):
    server.handler = script(response)
    outcome = ask(server.base_url)
    assert (outcome.status, outcome.text, outcome.reasoning) == (status, text, "想")


def test_half_an_emoji_does_not_make_a_reply_unwritable(server):
    server.handler = script("答\ud83d")
    assert ask(server.base_url).text == "答?"


def test_waits_double_up_to_the_limit(server, waits):
    server.handler = script(error(500, headers={"Retry-After": "soon"}))
    ask(server.base_url, attempts=5, max_wait_seconds=3)
    assert waits == [0.5, 1, 2, 3]


def test_retry_after_is_honoured_as_seconds_or_as_a_date(server, waits):
    asked = ("150", formatdate(time.time() + 5000, usegmt=True))
    server.handler = script(*(error(429, headers={"Retry-After": wait}) for wait in asked), "答")
    assert ask(server.base_url, max_wait_seconds=9000).status == "ok"
    assert waits == [150, pytest.approx(5000, abs=100)]


def test_a_longer_wait_than_the_limit_ends_the_call_and_is_not_cut_short(server, waits):
    server.handler = script(error(429, headers={"Retry-After": "61"}), "答")
    assert (ask(server.base_url).status, waits, len(server.requests)) == ("rate_limited", [], 1)


@pytest.mark.parametrize(("code", "setting"), [(401, "api_key_env"), (404, "model")])
def test_a_wrong_key_or_model_stops_the_run_and_names_the_setting(server, code, setting):
    server.handler = script(error(code, "no"))
    with pytest.raises(UserError, match=rf"(?s)HTTP {code}.*system\.mine\.{setting}"):
        ask(server.base_url)
    assert len(server.requests) == 1


def test_a_server_that_is_not_running_stops_the_run():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=r"Cannot reach .*system\.mine\.base_url"):
            ask(f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1")


def test_neither_a_redirect_nor_a_proxy_takes_the_prompt_elsewhere(server, monkeypatch):
    with FakeEndpoint() as elsewhere:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.base_url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        location = {"Location": f"{elsewhere.base_url}/chat/completions"}
        server.handler = script(Response("", 307, location))
        with pytest.raises(UserError, match="HTTP 307"):
            ask(server.base_url)
        assert (len(server.requests), elsewhere.requests) == (1, [])


def test_a_key_that_the_server_quotes_back_is_in_no_outcome_or_message(server, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    escaped = Response(error(500, KEY).body.replace("/", r"\/"), 500)
    server.handler = script(error(500, KEY), escaped, f"您的密钥是 {KEY}", error(401, KEY))
    outcome = ask(server.base_url, api_key_env="MY_KEY")
    with pytest.raises(UserError) as stopped:
        ask(server.base_url, api_key_env="MY_KEY")
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    assert outcome.text == "您的密钥是 [key]"
    assert "0123456789" not in f"{outcome} {stopped.value}"


def test_another_services_key_is_not_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ask(server.base_url)
    assert KEY not in str(server.headers)


@pytest.mark.parametrize("key", ["", f"{KEY}\nsecond line", f"密钥{KEY}"])
def test_an_unusable_key_is_named_by_its_variable_before_any_call(server, monkeypatch, key):
    monkeypatch.setenv("MY_KEY", key)
    with pytest.raises(UserError, match="MY_KEY") as stopped:
        ask(server.base_url, api_key_env="MY_KEY")
    assert KEY not in str(stopped.value)
    assert server.requests == []
