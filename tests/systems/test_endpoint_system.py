import json
import socket
import time
import tracemalloc
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from calling import RECORDING, connect, endpoint
from fake_endpoint import FakeEndpoint, Response, completion, error, script, stream

from lumesage.core.errors import UserError
from lumesage.core.records.calls import Call
from lumesage.systems import limits as limits_module
from lumesage.systems import live
from lumesage.systems.endpoint import transport
from lumesage.systems.trial import Trial

pytestmark = pytest.mark.slow

QUESTION = [{"role": "user", "parts": [{"text": "血红蛋白？"}]}]
KEY = "made-up/key-0123456789"


@pytest.fixture(autouse=True)
def without_trial_calls(monkeypatch):
    monkeypatch.setattr(Trial, "make", lambda *_: None)


@pytest.fixture
def server():
    with FakeEndpoint(script("答")) as running:
        yield running


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that would have been slept. The clock moves on by them and by nothing else."""
    slept = []
    clock = SimpleNamespace(monotonic=lambda: sum(slept), time=lambda: sum(slept))
    monkeypatch.setattr(limits_module, "time", clock)
    for module in (limits_module, live):
        monkeypatch.setattr(module, "pause", lambda seconds, stop: slept.append(seconds))
    return slept


@pytest.fixture
def ask(tmp_path_factory):
    """With an empty store each time."""

    def ask(base_url, messages=QUESTION, schema=None, **settings):
        mine = endpoint(base_url, **RECORDING | settings)
        connections = connect(tmp_path_factory.mktemp("state"), mine=mine)
        about = Call("mine", "B", "item", "P1", 0)
        return connections.live_caller("mine", schema).call(about, messages).decoded()

    return ask


def failures(outcome):
    return [attempt["status"] for attempt in json.loads(outcome.attempts)]


def test_a_reply_is_kept_with_the_served_model_and_its_tokens(ask, server):
    outcome = ask(server.base_url)
    assert (outcome.status, outcome.text, outcome.served_model) == ("ok", "答", "fake-1")
    assert (outcome.input_tokens, outcome.output_tokens, failures(outcome)) == (11, 7, [])
    chat = [{"role": "user", "content": "血红蛋白？"}]
    assert server.requests == [
        {"model": "m", "messages": chat, "temperature": 0, "max_tokens": 1024}
    ]


def test_images_and_settings_reach_the_server(ask, server, tmp_path):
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
    "stream broken off": (stream('{"status": "insufficient"}', finish_reason=None), "bad_response"),
    "error in a stream": (Response('data: {"error": {"message": "no"}}\n\n'), "bad_response"),
    "500": (error(500), "server_error"),
    "gateway": (error(504, "upstream took too long"), "server_error"),
    "filter down": (error(503, "content filter unavailable"), "server_error"),
    "aborted": (completion('{"status": "insufficient"}', "abort"), "server_error"),
    "cut": (Response(completion("答").body, cut=True), "connection_error"),
    "blank": (Response(""), "bad_response"),
    "html": (Response("<html>Sign in</html>", 200, {"Content-Type": "text/html"}), "bad_response"),
    "error as 200": (error(200, "no upstream"), "bad_response"),
    "error beside a reply": (
        Response(json.dumps(json.loads(completion("答").body) | {"error": "upstream failed"})),
        "bad_response",
    ),
    "no choices": (Response('{"choices": []}'), "bad_response"),
}


@pytest.mark.parametrize(("fault", "status"), PASSING_FAULTS.values(), ids=PASSING_FAULTS)
def test_a_passing_fault_is_retried_and_recorded_and_a_lasting_one_ends(ask, server, fault, status):
    server.handler = script(fault, "答", fault)
    recovered, failed = ask(server.base_url), ask(server.base_url)
    assert (recovered.status, recovered.text, failures(recovered)) == ("ok", "答", [status])
    assert (failed.status, failures(failed)) == (status, [status] * 3)
    assert len(server.requests) == 5


@pytest.mark.parametrize("response", [Response(hang=True), Response(trickle=True)])
def test_a_server_that_hangs_or_only_keeps_the_line_open_times_out(ask, server, response):
    server.handler = script(response)
    outcome = ask(server.base_url, timeout_seconds=0.3, attempts=2)
    assert (outcome.status, outcome.text, failures(outcome)) == ("timeout", None, ["timeout"] * 2)


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (completion('{"status": "ans', "length"), "truncated"),
        (completion(None, "length", reasoning_content="想"), "truncated"),
        (completion("答", "MAX_TOKENS"), "truncated"),
        (completion("答", "content_filter: PROHIBITED_CONTENT"), "filtered"),
        (Response("data: \r\n\r\n" + stream("答", finish_reason="length").body), "truncated"),
        (completion("", "content_filter"), "filtered"),
        (error(400, "Input may be inappropriate.", code="data_inspection_failed"), "filtered"),
        (error(403, "Refused by the content policy."), "filtered"),
        (completion("  "), "empty"),
        (error(400, "This model's maximum context length is 4096 tokens."), "context_overflow"),
        (error(500, "the request exceeds the available context size"), "context_overflow"),
        (error(400, "Content Exists Risk"), "filtered"),
        (Response('data: {"error": {"code": "data_inspection_failed"}}\n\n'), "filtered"),
        (stream("答", finish_reason="length"), "truncated"),
        (error(400, "The prompt is longer than the maximum model length"), "context_overflow"),
        (error(413), "context_overflow"),
        (error(400, "The input token count (9) exceeds the maximum number"), "context_overflow"),
        (error(400, "Exceeded limit on max bytes to request body : 6291456"), "context_overflow"),
        (error(429, "Request too large for m on tokens per min"), "context_overflow"),
        (error(403, "m requires moderation. Your input was flagged for x."), "filtered"),
        (error(400, "Your prompt was flagged as potentially violating", code="x"), "filtered"),
        (Response('{"choices": [{"finish_reason": "content_filter: OTHER"}]}'), "filtered"),
        (error(400, "No."), "rejected"),
    ],
)
def test_a_fault_that_would_recur_gets_its_status_at_once(ask, server, response, status):
    server.handler = script(response, "答")
    assert (ask(server.base_url).status, len(server.requests)) == (status, 1)


@pytest.mark.parametrize(
    ("response", "status", "text"),
    [
        (completion("答", reasoning_content="想"), "ok", "答"),
        (completion("答", reasoning="想"), "ok", "答"),
        (completion("<think>想</think>\n答"), "ok", "答"),
        (completion("想</think>答"), "ok", "答"),
        (stream({"reasoning_content": "想"}, "答"), "ok", "答"),
        (stream("<th", "ink>想</think>", "答"), "ok", "答"),
        (completion("<think>想"), "empty", ""),
    ],
)
def test_reasoning_is_kept_apart_from_the_answer(ask, server, response, status, text):
    server.handler = script(response)
    outcome = ask(server.base_url)
    assert (outcome.status, outcome.text, outcome.reasoning) == (status, text, "想")


def test_half_an_emoji_does_not_make_a_reply_unwritable(ask, server):
    server.handler = script("答\ud83d")
    assert ask(server.base_url).text == "答?"


def test_waits_double_up_to_the_limit(ask, server, waits):
    server.handler = script(error(500, headers={"Retry-After": "soon"}))
    ask(server.base_url, attempts=5, max_wait_seconds=3)
    assert waits == [0.5, 1, 2, 3]


def test_retry_after_is_honoured_as_seconds_or_as_a_date(ask, server, waits):
    asked = ("150", formatdate(time.time() + 5000, usegmt=True))
    server.handler = script(*(error(429, headers={"Retry-After": wait}) for wait in asked), "答")
    assert ask(server.base_url, max_wait_seconds=9000).status == "ok"
    assert sum(waits) == pytest.approx(150 + 5000, abs=100)


THROTTLES = {
    "429": error(429),
    "DashScope": error(429, "see error-code#token-limit", code="insufficient_quota"),
    "impossible date": error(429, "", {"Retry-After": "1 Oct 99999 07:28 GMT"}),
    "529": error(529),
    "503": error(503, "The model is overloaded."),
    "503 with a wait": error(503, headers={"Retry-After": "2"}),
    "in a stream": Response('data: {"error": {"code": 429}}\n\n'),
}


@pytest.mark.parametrize("throttle", THROTTLES.values(), ids=THROTTLES)
def test_throttling_is_waited_out_and_uses_up_no_attempt(ask, server, waits, throttle):
    server.handler = lambda request: throttle if sum(waits) < 100 else "答"
    assert ask(server.base_url, attempts=1).text == "答"
    assert max(waits) == 60


def test_throttling_that_never_ends_stops_the_run(ask, server, waits):
    server.handler = script(error(429, "slow down"))
    with pytest.raises(UserError, match=r"(?s)slow down.*system\.mine\.requests_per_minute"):
        ask(server.base_url)
    assert 240 < sum(waits) <= 300


def test_a_long_retry_after_is_kept_to_and_one_of_hours_stops_the_run(ask, server, waits):
    waiting = (error(429, headers={"Retry-After": seconds}) for seconds in ("200", "7200"))
    server.handler = script(next(waiting), "答", next(waiting))
    assert (ask(server.base_url).status, waits) == ("ok", [200])
    with pytest.raises(UserError, match="7,200 s"):
        ask(server.base_url)


def test_a_reply_that_timed_out_gets_twice_the_time(ask, server, monkeypatch):
    given = []

    def slow(self, fields, messages, seconds):
        given.append(seconds)
        return transport.NoResponse("timeout", "")

    monkeypatch.setattr(transport.Transport, "chat", slow)
    ask(server.base_url)
    assert given == [300, 600, 1200]


@pytest.mark.parametrize(
    ("code", "message", "setting"),
    [
        (401, "no", "api_key_env"),
        (429, "insufficient_quota", "api_key_env"),
        (400, "Arrearage", "api_key_env"),
        (404, "no", "model"),
        (400, "Model Not Exist", "model"),
        (400, "The supported API model names are a, b, but you passed m.", "model"),
        (400, "Unsupported parameter: 'max_tokens'", "max_tokens"),
        (400, "This response_format type is unavailable now", "response_format"),
        (400, "This model only support stream mode", "stream"),
        (400, "max_tokens is too large: 99999.", "max_tokens"),
        (422, "Unexpected fields in the request: {'temperature'}", "temperature"),
        (500, "image input is not supported", "images"),
        (400, "m is not a multimodal model", "images"),
        (400, "At most 1 image may be given.", "max_images"),
        (400, "max_tokens=32768 cannot be greater than max_model_len=8192", "max_tokens"),
        (400, "`temperature` is deprecated for this model", "temperature"),
        (400, "Your credit balance is too low", "api_key_env"),
    ],
)
def test_a_wrong_setting_stops_the_run_at_once_and_is_named(ask, server, code, message, setting):
    server.handler = script(error(code, message))
    with pytest.raises(UserError, match=rf"(?s)HTTP {code}.*system\.mine\.{setting}"):
        ask(server.base_url)
    assert len(server.requests) == 1


def test_a_server_that_is_not_running_stops_the_run(ask):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=r"Cannot reach .*system\.mine\.base_url"):
            ask(f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1")


def test_neither_a_redirect_nor_a_proxy_takes_the_prompt_elsewhere(ask, server, monkeypatch):
    with FakeEndpoint() as elsewhere:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.base_url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        location = {"Location": f"{elsewhere.base_url}/chat/completions"}
        server.handler = script(Response("", 307, location))
        with pytest.raises(UserError, match="HTTP 307"):
            ask(server.base_url)
        assert (len(server.requests), elsewhere.requests) == (1, [])


def test_a_key_that_the_server_quotes_back_is_in_no_outcome_or_message(ask, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    escaped = Response(error(500, KEY).body.replace("/", r"\/"), 500)
    server.handler = script(error(500, KEY), escaped, f"您的密钥是 {KEY}", error(401, KEY))
    outcome = ask(server.base_url, api_key_env="MY_KEY")
    with pytest.raises(UserError) as stopped:
        ask(server.base_url, api_key_env="MY_KEY")
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    assert outcome.text == "您的密钥是 [key]"
    assert "0123456789" not in f"{outcome} {stopped.value}"


OF_OPENAI = {
    "OPENAI_API_KEY": "secret-key",
    "OPENAI_ADMIN_KEY": "secret-admin",
    "OPENAI_ORG_ID": "secret-org",
    "OPENAI_PROJECT_ID": "secret-project",
    "OPENAI_CUSTOM_HEADERS": "X-Team: secret-team\r\nAuthorization: Bearer secret-token",
}


@pytest.fixture
def openai_variables(monkeypatch):
    for name, value in OF_OPENAI.items():
        monkeypatch.setenv(name, value)


def test_openais_variables_go_to_no_other_endpoint(ask, server, openai_variables):
    ask(server.base_url)
    assert "secret" not in str(server.headers)


@pytest.mark.parametrize(
    ("host", "organisation"),
    [
        ("api.openai.com", "secret-org"),
        ("eu.api.openai.com", "secret-org"),
        ("myapi.openai.com.invalid", None),
    ],
)
def test_only_openai_is_told_the_organisation(openai_variables, host, organisation):
    # Making the client opens no connection.
    headers = transport.Transport("mine", endpoint(f"https://{host}/v1"), True).connect().headers
    assert (headers.get("OpenAI-Organization"), headers.get("X-Team")) == (organisation, None)


def test_further_headers_go_where_they_are_configured_and_are_kept_secret(
    ask, server, openai_variables
):
    server.handler = script("I saw secret-token")
    assert ask(server.base_url, headers_env="OPENAI_CUSTOM_HEADERS").text == "I saw [key]"
    assert server.headers[0]["x-team"] == "secret-team"
    with pytest.raises(UserError, match=r"system\.mine\.headers_env") as stopped:
        ask(server.base_url, headers_env="OPENAI_ORG_ID")
    assert "secret" not in str(stopped.value)


def test_openai_is_told_to_keep_nothing_and_paid_replies_are_still_found(ask, server, tmp_path):
    assert endpoint("https://api.openai.com/v1").retention == {"store": False}
    for settings in ({"model": "gpt-6-sol"}, {"store": False}, {"model": "gpt-oss-20b"}):
        ask(server.base_url, **settings)
    assert [request.get("store") for request in server.requests] == [False, False, None]
    identities = (
        connect(tmp_path, mine=endpoint(server.base_url, **settings))
        .live_caller("mine")
        .system.identity(False)
        for settings in ({}, {"store": False})
    )
    assert next(identities) == next(identities)


def test_an_address_copied_from_azures_portal_works(ask, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    server.path = "/openai/deployments/d/chat/completions?api-version=2025-01-01-preview"
    address = server.base_url.removesuffix("/v1") + server.path
    assert ask(address, api_key_env="MY_KEY").status == "ok"
    assert server.headers[0]["api-key"] == KEY


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"prompt_tokens": 20, "completion_tokens": 424, "total_tokens": 1016}, 20 * 2 + 9960),
        ({"prompt_tokens": 100, "prompt_tokens_details": {"cache_write_tokens": 80}}, 40 + 200),
        ({"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 80}}, 200),
        ({"prompt_tokens": 20, "cache_read_input_tokens": 80}, 200),
        ({"prompt_tokens": 60, "cache_read_input_tokens": 40, "total_tokens": 100}, 200),
    ],
    ids=["reasoning", "cache write", "cache read", "cache apart", "cache apart by the total"],
)
def test_all_that_is_billed_is_in_the_cost(ask, server, usage, cost):
    server.handler = script(completion("答", usage={"completion_tokens": 0} | usage))
    assert ask(server.base_url, price={"input": 2e6, "output": 10e6}).cost == cost


@pytest.mark.parametrize("key", ["", f"{KEY}\nsecond line", f"密钥{KEY}"])
def test_an_unusable_key_is_named_by_its_variable_before_any_call(ask, server, monkeypatch, key):
    monkeypatch.setenv("MY_KEY", key)
    with pytest.raises(UserError, match="MY_KEY") as stopped:
        ask(server.base_url, api_key_env="MY_KEY")
    assert KEY not in str(stopped.value)
    assert server.requests == []


def test_a_stream_is_joined_and_keeps_its_tokens_and_cost(ask, server):
    server.handler = script(stream("血红", "蛋白\u2028正常"))
    outcome = ask(server.base_url, stream=True, price={"input": 1, "output": 2})
    assert (outcome.text, outcome.served_model) == ("血红蛋白\u2028正常", "fake-1")
    assert outcome.cost == pytest.approx((11 * 1 + 7 * 2) / 1e6)
    assert server.requests[0]["stream_options"] == {"include_usage": True}


def test_a_json_mode_is_asked_for_only_where_the_reply_is_json(ask, server):
    schema = {"type": "object"}
    ask(server.base_url, schema=schema, response_format="json_object")
    ask(server.base_url, schema=schema, response_format="json_schema")
    ask(server.base_url, response_format="json_object")
    assert [request.get("response_format") for request in server.requests] == [
        {"type": "json_object"},
        {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}},
        None,
    ]


def test_a_prompt_that_filled_the_context_was_cut_and_its_reply_is_no_answer(ask, server):
    cut = json.loads(completion("答").body) | {"usage": {"prompt_tokens": 4096}}
    server.handler = script(Response(json.dumps(cut)))
    assert ask(server.base_url, context_tokens=4096).status == "context_overflow"
    assert ask(server.base_url, context_tokens=8192).status == "ok"


@pytest.mark.parametrize(
    "limit",
    [
        {"max_images": 1},
        {"max_image_mib": 0.001},
        {"max_request_mib": 0.004},
        {"context_tokens": 6000},
    ],
)
def test_a_prompt_over_a_limit_is_not_sent_and_loses_no_page(ask, server, tmp_path, limit):
    (tmp_path / "page.jpg").write_bytes(bytes(2000))
    pages = [{"role": "user", "parts": [{"image": str(tmp_path / "page.jpg"), "sha256": ""}] * 2}]
    assert (ask(server.base_url, pages, **limit).status, server.requests) == ("over_limit", [])


def test_images_are_encoded_as_they_are_sent_and_never_held_together(tmp_path):
    (tmp_path / "page.jpg").write_bytes(bytes(500_000))
    pages = [{"role": "user", "parts": [{"image": str(tmp_path / "page.jpg"), "sha256": ""}] * 78}]
    tracemalloc.start()
    sent = sum(map(len, transport._body(*transport._pieces({}, pages))))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000 < 50_000_000 < sent


@pytest.mark.parametrize(
    ("limits", "gap"), [({"requests_per_minute": 30}, 2), ({"tokens_per_minute": 10_400}, 6)]
)
def test_requests_are_spaced_to_the_rate_limit(server, waits, tmp_path, limits, gap):
    caller = connect(tmp_path, mine=endpoint(server.base_url, **limits)).live_caller("mine")
    for repeat in range(3):
        # 15 bytes are 8 tokens, the message adds 8, and the reply may take 1024.
        caller.call(Call("mine", "B", "item", "P1", repeat), QUESTION)
    assert waits == pytest.approx([gap, gap])


def test_a_model_in_two_roles_has_one_rate_limit(server, waits, tmp_path):
    connections = connect(tmp_path, mine=endpoint(server.base_url, requests_per_minute=30))
    for repeat in range(2):
        connections.live_caller("mine").call(Call("mine", "B", "item", "P1", repeat), QUESTION)
    assert waits == [2]


def test_two_models_at_one_address_share_its_schedule(server, waits, tmp_path):
    limited = {name: endpoint(server.base_url, model=name, requests_per_minute=30) for name in "ab"}
    connections = connect(tmp_path, **limited)
    for name in limited:
        connections.live_caller(name).call(Call(name, "B", "item", "P1", 0), QUESTION)
    assert waits == [2]


@pytest.mark.parametrize(("machine", "rest"), [("first", 15), ("second", 20)])
@pytest.mark.parametrize(
    ("limits", "response"),
    [({"requests_per_minute": 3}, "答"), ({}, error(500, headers={"Retry-After": "20"}))],
)
def test_the_next_job_keeps_the_last_ones_rest_and_trusts_no_other_machines_clock(
    server, waits, tmp_path, monkeypatch, limits, response, machine, rest
):
    server.handler = script(response, "答")
    for repeat, host in enumerate(["first", machine]):
        monkeypatch.setattr(limits_module.socket, "gethostname", lambda host=host: host)
        waits.append(5)
        caller = connect(tmp_path, mine=endpoint(server.base_url, attempts=1, **limits))
        caller.live_caller("mine").call(Call("mine", "B", "item", "P1", repeat), QUESTION)
    assert waits == [5, 5, rest]


def test_retry_after_holds_back_the_other_prompts_too(server, waits, tmp_path):
    server.handler = script(error(502, headers={"Retry-After": "20"}), "答")
    caller = connect(tmp_path, mine=endpoint(server.base_url, attempts=1)).live_caller("mine")
    for repeat in range(2):
        caller.call(Call("mine", "B", "item", "P1", repeat), QUESTION)
    assert waits == [20]


@pytest.mark.parametrize(("is_private", "proxies"), [(True, 0), (False, 1)])
def test_private_data_for_an_authorised_host_takes_no_proxy(monkeypatch, is_private, proxies):
    for name in ("all_proxy", "http_proxy", "no_proxy", "ALL_PROXY", "HTTP_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("https_proxy", "http://proxy.invalid:1")
    # Making the client opens no connection.
    client = transport.Transport(
        "mine", endpoint("https://models.invalid/v1"), is_private
    ).connect()
    assert len(client._mounts) == proxies
