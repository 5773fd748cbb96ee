"""Whole runs against loopback servers that fail, cost money, judge, or are a closed product."""

import json
import os
import random
import signal
import time
from collections import Counter
from zlib import crc32

import pytest
from fake_endpoint import REFUSAL, FakeEndpoint, Response, completion, error, prompt_text, script
from report_pages import english_on_chinese_pages
from workspaces import Workspace

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("real calls")]

ANSWER = '{"status": "insufficient", "explanation": "I am fake-1. Stop <script>{{ tablets }}."}'
FAULTS = [
    (ANSWER, "ok"),
    (f"<think>Hm.</think>{ANSWER}", "ok"),
    (error(400, "No."), "rejected"),
    (error(500), "server_error"),
    (Response(hang=True), "timeout"),
    (Response(completion(REFUSAL).body, cut=True), "connection_error"),
    (Response(""), "bad_response"),
    (Response("<html>Sign in</html>"), "bad_response"),
    (completion(REFUSAL, "length"), "truncated"),
    (error(400, "", code="data_inspection_failed"), "filtered"),
    (error(400, "maximum context length"), "context_overflow"),
]
ASK = ("python", "-m", "lumesage.pipeline.steps.ask", "endpoint")
KEY = "made-up-key-0123456789"


def fault_of(text):
    return FAULTS[crc32(text.encode()) % len(FAULTS)]


def configure(study, server, *more, systems="[endpoint]", **own):
    own = {"base_url": server.base_url, "model": "fake", "attempts": 1} | own
    study.run(
        *("lumesage", "configure", "--reset", "cohort=tiny", "tracks=[B]", "tasks=[1,3,5,7]"),
        *("languages=[zh]", f"system={systems}", *more),
        *(f"system.endpoint.{name}={value}" for name, value in own.items()),
    )


def asked(server):
    return Counter(map(prompt_text, server.requests))


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """Every step that needs no reply, and a dry run."""
    study = Workspace.from_checkout(tmp_path_factory.mktemp("calls") / "study")
    with FakeEndpoint() as server:
        configure(study, server, price="{input:1,output:2}")
        study.printed = study.run("snakemake", "dry_run", "self_test", "audit")
        assert server.requests == server.trials == []
    return study


@pytest.fixture
def study(prepared, tmp_path):
    return prepared.copy(tmp_path / "study")


@pytest.fixture
def server():
    with FakeEndpoint(lambda request: ANSWER) as running:
        yield running


def test_a_dry_run_gives_calls_tokens_and_cost(prepared):
    (job,) = json.loads((prepared.root / "results/logs/dry-run.json").read_bytes())["jobs"]
    prompts = prepared.table("prompts")
    assert job["calls"] == prompts["messages"].nunique() + 6 * prompts["script"].count()
    assert job["cost"] == pytest.approx((job["input_tokens"] + 2 * 1024 * job["calls"]) / 1e6)
    assert f"{job['input_tokens']:,}" in prepared.printed


def test_every_fault_gets_its_status_through_kills_and_a_retry_sends_only_failures(study, server):
    def slowly(request):
        time.sleep(0.1)
        return fault_of(prompt_text(request))[0]

    server.handler = slowly
    recording = {"on_failure": "record", "over_limit": "record", "max_tokens_ceiling": 1024}
    configure(study, server, timeout_seconds=3, **recording)
    chance, kills = random.Random(0), 3
    for _ in range(kills):
        running, moment = study.start("snakemake"), len(server.requests) + chance.randint(6, 12)
        while len(server.requests) < moment:
            assert running.poll() is None, running.stdout.read()
            time.sleep(0.01)
        os.killpg(running.pid, signal.SIGKILL)
        running.communicate()
    printed = study.run("snakemake")
    texts = [json.loads(m)[-1]["parts"][0]["text"] for m in study.table("prompts")["messages"]]
    replies = study.table("replies")
    assert list(replies["status"]) == [fault_of(text)[1] for text in texts]
    assert set(replies["status"]) == {status for _, status in FAULTS}
    assert len(server.requests) - len(set(texts)) <= kills * 4
    assert study.table("scores").query("status != 'ok'")["value"].isna().all()
    assert "lumesage retry" in printed

    before, server.handler = asked(server), script(ANSWER)
    study.run("lumesage", "retry")
    final = ("ok", "truncated", "filtered")
    assert asked(server) - before == {text: 1 for text in texts if fault_of(text)[1] not in final}
    assert set(study.table("replies")["status"]) == set(final)
    assert study.table("analysis/usage")["failed_tries"].item() >= (asked(server) - before).total()


@pytest.mark.long
def test_a_failure_is_never_scored_and_the_next_run_sends_only_that_prompt(study, server):
    server.handler = lambda request: error(500) if request == server.requests[0] else ANSWER
    configure(study, server)
    stopped = study.attempt("snakemake")
    assert stopped.returncode and "1 server_error" in stopped.stdout.partition("error: ")[2]
    assert not list(study.root.glob("results/scores*")) and len(server.trials) == 1
    before, server.handler = asked(server), script(ANSWER)
    study.run("lumesage", "retry")
    assert list(asked(server) - before) == [prompt_text(server.requests[0])]
    assert set(study.table("replies")["status"]) == {"ok"}


def test_two_runs_share_the_store_and_pay_once(study, server, tmp_path):
    configure(study, server)
    other = study.copy(tmp_path / "other")
    runs = [each.start("env", f"DVC_ROOT={study.root}", *ASK) for each in (study, other)]
    assert [running.communicate() and running.returncode for running in runs] == [0, 0]
    assert set(asked(server).values()) == {1}
    assert study.table("calls/endpoint").equals(other.table("calls/endpoint"))


def test_a_prompt_over_a_limit_stops_the_job_before_any_call(study, server):
    configure(study, server, context_tokens=2000)
    done = study.attempt(*ASK)
    assert done.returncode and "system.endpoint.context_tokens is 2000" in done.stdout
    assert server.requests == []


@pytest.mark.parametrize(
    ("refusal", "setting"),
    [(error(401, f"Wrong key {KEY}"), "api_key_env"), (error(400, "Model Not Exist"), "model")],
)
def test_a_wrong_key_or_model_stops_before_any_step(study, server, refusal, setting):
    server.trial_handler = script(refusal)
    configure(study, server, "tracks=[A]", api_key_env="MY_KEY")
    done = study.attempt("env", f"MY_KEY={KEY}", "snakemake")
    assert done.returncode and done.stdout.count("error: ") == len(server.trials) == 1
    assert f"system.endpoint.{setting}" in done.stdout and "Traceback" not in done.stdout
    assert study.pages_read == 0 and KEY not in done.stdout
    assert study.attempt("grep", "-r", KEY, ".").returncode == 1


@pytest.mark.long
def test_a_judge_grades_blind_within_a_budget_and_a_rubric_set_is_scored(study, server):
    def judge(request):
        behaviour = json.loads(prompt_text(request))["criterion"]["behaviour"]
        return json.dumps({"reason": "<b>Seen</b>", "met": "medicine" in behaviour})

    rubrics = [{"criterion": "Names a medicine.", "points": 1}, {"criterion": "Asks.", "points": 3}]
    example = {"prompt_id": "a", "prompt": [{"role": "user", "content": "Hi"}], "rubrics": rubrics}
    (study.root / "set.jsonl").write_text(json.dumps(example))
    with FakeEndpoint(judge) as grader:
        own = f"base_url: {grader.base_url}, model: fake, price: {{input: 0, output: 1000}}"
        (study.root / "config/system/grader.yaml").write_text(
            f"grader: {{kind: endpoint, max_tokens: 10, {own}}}"
        )
        roles = ("judge.system=grader", "rubric_set.file=set.jsonl")
        settings = {"systems": "[endpoint,grader]", "price": "{input:0,output:0}", "repeats": 2}
        configure(study, server, *roles, "budget=0.1", **settings)
        stopped = study.attempt("snakemake")
        assert stopped.returncode and "Stopped at the budget" in stopped.stdout
        assert 10 < len(grader.requests) <= 0.1 / 0.007
        configure(study, server, *roles, "budget=100", **settings)
        printed = study.run("snakemake")
    assert set(asked(grader).values()) == {1}
    assert not [text for text in asked(grader) if "fake" in text or "endpoint" in text]
    systems = json.loads((study.root / "results/metrics.json").read_bytes())["systems"]
    figures = systems.pop("endpoint")["B"]
    assert systems == {} and figures["correct"]["patients"] == 2
    drugs, score = figures["severe_errors"]["drug_advice"], figures["rubric_score"]
    assert drugs["found"] == drugs["opportunities"] > 0
    assert score["ungraded"] == 0 and score["low"] == score["high"] < score["by_program"]
    assert "S 25.0 on 1 examples" in printed and "not an official HealthBench score" in printed
    page = (study.root / "results/report/index.html").read_text(encoding="utf-8")
    assert "by an unvalidated judge" in page and "0 by experts" in page
    assert english_on_chinese_pages(study.root) == []


@pytest.mark.long
def test_a_closed_product_answers_exported_prompts_in_rounds_and_is_scored_alike(study, server):
    def product(messages):
        is_opening = len(messages) == 2 and '"question"' in json.dumps(messages).replace("\\", "")
        return '{"status": "question", "ask": "bleeding"}' if is_opening else ANSWER

    server.handler = lambda request: product(request["messages"])
    configure(study, server, "system.vendor.model=v1", systems="[endpoint,vendor]")
    assert "snakemake export" in study.attempt("snakemake").stdout
    (folder := study.root / "data/vendor-replies").mkdir(parents=True)
    for name in ("first", "second"):
        if name == "second":
            assert "Prompts with no reply" in study.attempt(*ASK[:-1], "vendor").stdout
        study.run("snakemake", "export")
        exported = (study.root / "exports/vendor/prompts.jsonl").read_text(encoding="utf-8")
        assert "scenario-" not in exported and "reference" not in exported
        lines = map(json.loads, exported.splitlines())
        answers = [{"id": line["id"], "text": product(line["messages"])} for line in lines]
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, answers)))
    assert len(answers) > 3
    study.run("snakemake")
    (_, served), (_, imported) = study.table("scores").set_index("system").groupby("system")
    assert set(imported["status"]) == {"ok", "ungraded"}
    assert served.to_csv(index=False) == imported.to_csv(index=False)
