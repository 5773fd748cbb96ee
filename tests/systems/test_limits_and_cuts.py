"""A window, a limit or a fault of ours is never scored as the model's."""

import json

import pytest
from calling import call_all, connect, endpoint, prompt
from fake_endpoint import FakeEndpoint, Response, completion, error, prompt_text, script

from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.calls import Call, Outcome
from lumesage.core.records.items import Prompt
from lumesage.stats.usage import usage
from lumesage.systems.calling import request_of

pytestmark = pytest.mark.slow

ROW = '["血常规", "血红蛋白", "142", "g/L", "130-175", null]\n'
QUESTIONS = [
    *("血红蛋白是多少？", "What was the haemoglobin?", "हीमोग्लोबिन कितना था?"),
    *("¿Cuál fue la hemoglobina?", "كم كان الهيموغلوبين؟", "Quel était le taux ?"),
    *("হিমোগ্লোবিন কত ছিল?", "Qual foi a hemoglobina?"),
]
TOKENISERS = {
    "bytes": lambda text: len(text.encode()),
    "three bytes": lambda text: len(text.encode()) // 3,
    "four characters": lambda text: len(text) // 4,
}


class Model:
    """Counts a prompt and cuts it as Ollama does: earlier messages first, then the last one."""

    def __init__(self, window=10**6, kept=1.0, tokens="three bytes", page=256, most_pages=99):
        self.window, self.kept, self.page, self.most_pages = window, kept, page, most_pages
        self.tokens = TOKENISERS[tokens]

    def read(self, request):
        sizes, pages = [], 0
        for message in request["messages"][::-1]:
            content = message["content"]
            for part in [{"text": content}] if isinstance(content, str) else content[::-1]:
                pages += "text" not in part
                size = self.page * (pages <= self.most_pages)
                sizes.append(4 + self.tokens(part["text"]) if "text" in part else size)
        instructions = sizes.pop()
        while len(sizes) > 1 and instructions + sum(sizes) > self.window:
            sizes.pop()
        total = instructions + sum(sizes)
        return total if total <= self.window else int(self.window * self.kept)

    def __call__(self, request):
        return completion("答", usage={"prompt_tokens": self.read(request), "completion_tokens": 7})


def report(rows, question="血红蛋白？", *pages, turns=()):
    texts = [{"text": ROW * rows + question}, *pages, *[{"text": question}] * bool(pages)]
    messages = [
        {"role": "system", "parts": [{"text": "只依据这些资料回答问题。" * 10}]},
        {"role": "user", "parts": texts},
        *(
            {"role": role, "parts": [{"text": text}]}
            for role, text in zip(("assistant", "user"), turns, strict=False)
        ),
    ]
    return Prompt(f"item-{rows}-{len(pages)}", "P1", "B", json.dumps(messages))


@pytest.fixture
def pages(tmp_path):
    (tmp_path / "page.jpg").write_bytes(b"ABC")
    return [{"image": str(tmp_path / "page.jpg"), "sha256": str(n)} for n in range(10)]


@pytest.fixture
def server():
    with FakeEndpoint() as running:
        yield running


@pytest.fixture
def run(server, tmp_path):
    def run(prompts, model=None, **settings):
        if model:
            server.handler = server.trial_handler = model
        mine = endpoint(server.base_url, **{"concurrency": 1, "attempts": 1} | settings)
        budget = mine.price and 10**9
        run.connect = connect(tmp_path, budget, mine=mine)
        run.calls = call_all(run.connect, prompts)
        return [call.decoded() for call in run.calls]

    return run


def statuses(outcomes):
    return [outcome.status for outcome in outcomes]


def real(server):
    """The requests that are no probes."""
    return [request for request in server.requests if request["max_tokens"] > 16]


@pytest.mark.parametrize("tokens", TOKENISERS)
def test_an_honest_server_raises_no_alarm_and_gets_few_probes(run, server, pages, tokens):
    prompts = [report(rows, question * 20) for rows in (150, 5, 170) for question in QUESTIONS]
    prompts += [report(0, "?", *pages[:count]) for count in (8, 10, 3)]
    assert set(statuses(run(prompts, Model(tokens=tokens)))) == {"ok"}
    assert len(real(server)) == len(prompts) and len(server.requests) <= len(prompts) + 6


@pytest.mark.parametrize("kept", [1.0, 0.5], ids=["to the window", "to half"])
@pytest.mark.parametrize("rows", [200, 600], ids=["by 3%", "by two thirds"])
def test_a_cut_prompt_stops_the_run_and_is_asked_again_once_it_fits(run, server, rows, kept):
    prompts = [report(100), report(185), report(rows)]
    window = int(
        Model().read({"messages": [{"content": "只" * 120}, {"content": ROW * 200}]}) * 0.97
    )
    with pytest.raises(UserError, match=rf"cut the prompt item-{rows}.*OLLAMA_CONTEXT_LENGTH"):
        run(prompts, Model(window, kept), context_tokens=131072)
    assert statuses(run(prompts, Model())) == ["ok"] * 3
    assert len(real(server)) == 4


def test_a_dialogue_whose_report_is_dropped_is_no_answer(run):
    first, second = report(150), report(150, turns=("请问有无不适？" * 60, "没有。"))
    found = run([first, second], Model(window=3500), over_limit="record")
    assert statuses(found) == ["ok", "context_overflow"]


@pytest.mark.parametrize("limit", [{"window": 2500}, {"most_pages": 9}])
def test_one_dropped_page_of_ten_is_noticed(run, pages, limit):
    with pytest.raises(UserError, match="cut the prompt item-0-10"):
        run([report(0, "?", *pages)], Model(**limit))


def test_a_server_that_ignores_images_fails_its_trial(run, server, pages):
    with pytest.raises(UserError, match=r"drops images.*system\.mine\.images=false"):
        run([report(0, "?", *pages)], Model(page=0))
    assert server.requests == []


def test_a_server_that_only_leaves_images_out_of_its_count_passes(run, pages):
    def sees(request):
        return Response(Model(page=0)(request).body.replace(r"\u7b54", "4729"))

    assert statuses(run([report(0, "?", *pages)], sees)) == ["ok"]


def test_a_reply_that_ran_past_the_end_of_the_window_is_no_answer(run):
    def long_winded(request):
        read = Model(4096, 0.5).read(request)
        return completion("答", usage={"prompt_tokens": read, "completion_tokens": 900})

    with pytest.raises(UserError, match="no room left"):
        run([report(170)], long_winded)


@pytest.mark.parametrize(
    "count", [None, 0, 11, 5000], ids=["no usage", "zero", "placeholder", "constant"]
)
def test_a_count_that_says_nothing_raises_no_alarm(run, count):
    model = script(completion("答", usage={"prompt_tokens": count}))
    assert statuses(run([report(150), report(300)], model)) == ["ok", "ok"]


def test_a_count_without_the_cached_beginning_raises_no_alarm(run):
    seen = set()

    def caching(request):
        beginning = request["messages"][0]["content"], prompt_text(request)[:200]
        read = 30 if beginning in seen else Model().read(request)
        seen.add(beginning)
        return completion("答", usage={"prompt_tokens": read, "completion_tokens": 7})

    assert set(statuses(run([report(150, question) for question in QUESTIONS], caching))) == {"ok"}


def test_a_server_that_refuses_what_is_too_long_is_probed_once_and_its_refusal_stops(run, server):
    def refusing(request):
        too_long = Model().read(request) > 4096
        return error(400, "maximum context length is 4096") if too_long else Model()(request)

    run([report(rows) for rows in (150, 170, 180)], refusing)
    assert len(server.requests) == 4
    with pytest.raises(UserError, match=r"(?s)length is 4096.*over_limit=record"):
        run([report(300)])


def test_a_reply_is_not_paid_for_again_if_the_run_stopped_before_its_probe(run, server):
    def out_of_credit(request):
        return error(402) if " pad" in str(request) else Model()(request)

    with pytest.raises(UserError, match="402"):
        run([report(150)], out_of_credit)
    assert (statuses(run([report(150)], Model())), len(real(server))) == (["ok"], 1)


def test_a_dialogues_later_turn_over_a_limit_stops_the_run(run):
    with pytest.raises(UserError, match=r"needs system\.mine\.context_tokens="):
        run([report(150, turns=("问", "答"))], context_tokens=4096)


@pytest.fixture
def stored_by_the_release(server, tmp_path):
    def store(asked, read, status="ok", made=7, **more):
        connections = connect(tmp_path, mine=endpoint(server.base_url))
        request = request_of(connections.live_caller("mine").system, asked.decoded())
        counts = {"prompt_tokens": read, "completion_tokens": made} | more
        outcome = Outcome(
            status, "old", None, completion("old", usage=counts).body, "m", read, made
        )
        fields = dict(list(outcome._replace(started_at="2026-01-01")._asdict().items())[:11])
        call = Call(
            "mine", "B", "", "", 0, digest(request), json.dumps(request), json.dumps(fields)
        )
        connections.store.restore(call)
        return asked

    return store


def test_the_releases_cut_replies_are_asked_again_and_its_whole_ones_are_not(
    run, server, stored_by_the_release
):
    whole = {90: 1950, 95: 2048, 100: 2200, 180: 3900}
    cut = {200: 4096, 210: 2050, 400: 251}
    prompts = [stored_by_the_release(report(rows), read) for rows, read in (whole | cut).items()]
    assert [outcome.text for outcome in run(prompts[:4], Model())] == ["old"] * 4
    assert server.requests == server.trials == []
    with pytest.raises(UserError, match="cut the prompt"):
        run(prompts, Model(4096))
    assert [outcome.text for outcome in run(prompts, Model())] == ["old"] * 4 + ["答"] * 3


def test_the_releases_failures_and_cut_off_replies_are_asked_again(
    run, server, stored_by_the_release
):
    failures = "truncated", "rate_limited", "rejected", "timeout", "context_overflow", "filtered"
    prompts = [stored_by_the_release(prompt(status), 30, status) for status in failures]
    assert statuses(run(prompts)) == ["ok"] * 5 + ["filtered"]
    assert [request["max_tokens"] for request in server.requests] == [4096] * 5


def test_the_releases_replies_get_their_true_cost(run, stored_by_the_release):
    asked = stored_by_the_release(prompt("a"), 20, made=424, total_tokens=1016)
    assert run([asked], price={"input": 0, "output": 1e6})[0].cost == 996


def writer(needs, most=10**6, is_refused=True, word=str):
    """Its reply takes `needs` tokens. A limit above `most` is refused, or lowered in silence."""

    def write(request):
        limit = request["max_tokens"]
        if limit > most and is_refused:
            return error(400, f"max_tokens is too large: {limit}.")
        made = min(limit, most, needs)
        text, ending = " ".join(map(word, range(made))), "stop" if made == needs else "length"
        return completion(text, ending, {"prompt_tokens": 30, "completion_tokens": made})

    return write


def limits(server):
    return [request["max_tokens"] for request in server.requests]


def test_a_cut_off_reply_gets_more_room_and_all_its_tries_are_in_the_cost(run, server):
    server.handler = writer(1500)
    first, second = run("ab", price={"input": 0, "output": 1e6})
    assert (first.status, first.cost, second.cost) == ("ok", 1024 + 1500, 1500)
    assert limits(server) == [1024, 4096, 4096]
    (total,) = usage(run.calls, {})
    assert total.cost == total.output_tokens == run.connect.budget.spent - 7
    assert run("ab", price={"input": 0, "output": 1e6}) == [first, second]
    assert len(server.requests) == 3


def test_a_raised_limit_that_the_server_refuses_is_lowered(run, server):
    server.handler = writer(1900, most=2000)
    assert statuses(run("a")) == ["ok"]


@pytest.mark.parametrize("is_refused", [True, False])
def test_a_server_with_no_room_for_the_reply_stops_the_run_until_it_has(run, server, is_refused):
    server.handler = writer(1900, 1500, is_refused)
    with pytest.raises(UserError, match=r"cut off after 1,\d+ tokens"):
        run("a")
    server.handler = writer(1900)
    assert statuses(run("a")) == ["ok"]


@pytest.mark.parametrize(
    ("model", "tried"),
    [
        (writer(10**9), [1024, 4096, 16384, 65536]),
        (writer(10**9, word=lambda _: "again"), [1024, 4096, 16384]),
        (writer(10**9, 2000, False, lambda _: "again"), [1024, 4096, 16384]),
    ],
    ids=["rambles", "loops", "loops in a small window"],
)
def test_a_model_that_never_ends_is_truncated_and_not_asked_again(run, server, model, tried):
    server.handler = model
    assert statuses(run("a") + run("a")) == ["truncated"] * 2
    assert limits(server) == tried


def test_a_higher_ceiling_asks_again_only_what_was_cut_off(run, server):
    server.handler = lambda request: writer(1500 if prompt_text(request) == "a" else 9)(request)
    assert statuses(run("ab", max_tokens_ceiling=1024)) == ["truncated", "ok"]
    assert (statuses(run("ab")), limits(server)) == (["ok", "ok"], [1024, 1024, 4096])


def test_a_run_of_failures_on_one_track_stops_the_job_and_the_next_asks_again(run, server):
    server.handler = lambda request: error(400, "Nope") if "A" in prompt_text(request) else "答"
    prompts = [prompt(f"{track}{n}")._replace(track=track) for n in range(20) for track in "AB"]
    with pytest.raises(UserError, match=r"5 rejected.*Nope"):
        run(prompts)
    assert set(statuses(run(prompts, script("答")))) == {"ok"}
    assert (len(server.requests), len(server.trials)) == (40 + 5, 2)


def test_a_copy_of_an_ollama_cloud_model_gets_no_private_data(run, server):
    models = [{"name": "m:latest", "remote_host": "https://ollama.com:443"}, {"name": "n:latest"}]
    server.listing = Response(json.dumps({"models": models}))
    with pytest.raises(UserError, match=r"system\.mine\.model is a cloud model"):
        run("a")
    assert server.requests == server.trials == []


@pytest.mark.parametrize("at_first", [error(503), Response("{}", cut=True)])
def test_nor_does_one_whose_server_listed_no_models_until_the_trial_call(run, server, at_first):
    models = [{"name": "m:latest", "remote_host": "https://ollama.com:443"}]
    server.listing, answer = at_first, server.trial_handler

    def wake(request):
        server.listing = Response(json.dumps({"models": models}))
        return answer(request)

    server.trial_handler = wake
    with pytest.raises(UserError, match="is a cloud model"):
        run("a")
    assert server.trials and server.requests == []


def test_ollama_is_sent_the_models_own_temperature_if_none_is_set(run, server):
    shown = {"modelfile": "", "parameters": 'stop   "x"\ntemperature   0.6\ntop_p   0.95'}
    server.listing = Response(json.dumps({"models": [{"name": "m:latest", "digest": "0"}]} | shown))
    for temperature in (None, 0):
        run("a", temperature=temperature)
    assert [(r["temperature"], r.get("top_p")) for r in server.requests] == [(0.6, 0.95), (0, None)]
