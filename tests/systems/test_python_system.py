"""A study's own function as a system, run in real worker processes."""

import base64
import compileall
import json
import os
from pathlib import Path

import pytest
from calling import call_all, connect, prompt
from doc_examples import commands, save_files
from fake_endpoint import FakeEndpoint, Response, completion, script
from workspaces import Workspace

from lumesage.core.content import read_yaml
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.records.calls import Call
from lumesage.core.settings.systems import Judge, read_system
from lumesage.pipeline.jobs.judging import put_to_judge
from lumesage.scoring.judge import judgement_of
from lumesage.systems.call_store import CallStore

pytestmark = pytest.mark.slow

PAGE = "how-to/add-a-system.md"
STATE = Path(".lumesage")
# Notes each call in a file, and then does what the prompt says.
OBEDIENT = """
import os, sys, time
from lumesage.systems.python import Answer
from agents.words import WORD

def answer(messages, suffix=""):
    with open("calls.txt", "a") as calls:
        calls.write(".")
    print("error: printed")
    content = messages[-1]["content"]
    return eval(content) if isinstance(content, str) else str(messages)
"""


@pytest.fixture(autouse=True)
def study(study_folder):
    write_text(Path("agents/mine.py"), OBEDIENT)
    write_text(Path("agents/words.py"), "WORD = 'old'")


def function(**settings):
    usual = {"kind": "python", "target": "agents.mine:answer", "trial_call": False}
    return read_system(usual | {"attempts": 1, "max_wait_seconds": 0} | settings)


def run(prompts, system=None, budget=None, **settings):
    connections = connect(STATE, budget, mine=system or function(**settings))
    with connections.exclusive(["mine"], print):
        return call_all(connections, prompts)


def outcomes(prompts, *arguments, **settings):
    return [call.decoded() for call in run(prompts, *arguments, **settings)]


def calls_made():
    return len(Path("calls.txt").read_text()) if Path("calls.txt").exists() else 0


def missing(prompts, **settings):
    dry_run = connect(STATE, is_dry_run=True, mine=function(**settings))
    call_all(dry_run, prompts)
    return dry_run.forecasts[0][1]


def test_a_reply_is_kept_until_the_code_or_a_setting_that_decides_it_changes():
    write_text(Path("notes/a.txt"), "one")
    usual = {"files": ["notes"]}
    assert (missing(["WORD"], **usual).calls, calls_made()) == (1, 0)
    assert [outcomes(["WORD"], **usual)[0].text for _ in range(2)] == ["old", "old"]
    assert calls_made() == 1
    assert missing(["WORD"], **usual, host="localhost", timeout_seconds=9, concurrency=2).calls == 0
    for change in ({"version": "2"}, {"options": {"suffix": "!"}}, {"system_prompt": "Be brief."}):
        assert missing(["WORD"], **usual, **change).calls == 1
    write_text(Path("notes/a.txt"), "two")
    assert next(iter(missing(["WORD"], **usual).reasons)).startswith("changed: files")
    write_text(Path("notes/a.txt"), "one")
    # With the same size and time, which Python's own bytecode cache would miss.
    compileall.compile_dir("agents", quiet=1)
    before = Path("agents/words.py").stat()
    write_text(Path("agents/words.py"), "WORD = 'new'")
    os.utime("agents/words.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert outcomes(["WORD"], **usual)[0].text == "new"


def test_only_text_is_an_answer_and_a_recorded_failure_waits_for_a_retry(monkeypatch, capfd):
    monkeypatch.setenv("MY_API_KEY", key := "made-up-key-0123456789")
    expected = {
        "'<think>想</think>答'": "ok",
        "' '": "empty",
        "None": "bad_response",
        "{'status': 'answered'}": "bad_response",
        "Answer()": "bad_response",
        "Answer('half', status='truncated')": "truncated",
        "int(os.environ['MY_API_KEY'])": "server_error",
        "sys.exit(0)": "server_error",
        "os._exit(0)": "server_error",
        "time.sleep(600)": "timeout",
    }
    settings = {"on_failure": "record", "timeout_seconds": 1}
    calls = run(expected, **settings)
    found = [call.decoded() for call in calls]
    assert [outcome.status for outcome in found] == list(expected.values())
    assert [outcome.text for outcome in found if outcome.text] == ["答", "half"]
    assert "'[key]' (agents/mine.py, line 11)" in found[6].raw and key not in str(calls)
    assert "printed" not in str(capfd.readouterr())
    assert "error: printed" in (STATE / "messages/mine-printed.txt").read_text()
    assert missing(expected, **settings).calls == 0
    CallStore(STATE).reopen(calls[-1])
    assert missing(expected, **settings).calls == 1
    assert missing(expected).calls == 7


def test_failures_are_tried_again_and_then_stop_the_run():
    with pytest.raises(UserError, match=r"(?s)ZeroDivisionError.*mine\.on_failure=record"):
        run([f"{number} / 0" for number in range(9)], attempts=2)
    assert calls_made() == 5 * 2


def test_it_gets_chat_messages_with_its_own_instructions_and_no_path(tmp_path):
    (page := tmp_path / "page.jpg").write_bytes(b"pixels")
    asked = prompt("看", {"image": str(page), "sha256": "ab12"})
    url = f"data:image/jpeg;base64,{base64.b64encode(b'pixels').decode()}"
    parts = [{"type": "text", "text": "看"}, {"type": "image_url", "image_url": {"url": url}}]
    told = [{"role": "system", "content": "简洁"}, {"role": "user", "content": parts}]
    assert outcomes([asked], system_prompt="简洁")[0].text == str(told)
    assert outcomes([asked], images=False)[0].status == "not_applicable"
    assert missing([asked], system_prompt="长" * 999, context_tokens=5000).over_limit == 1
    assert missing([asked], context_tokens=5000).over_limit == 0


def test_an_async_function_keeps_one_event_loop_through_a_dialogue():
    source = "import asyncio\nloops = set()\nasync def answer(messages):\n"
    source += (
        "    loops.add(asyncio.get_running_loop())\n    return f'{len(messages)} {len(loops)}'"
    )
    write_text(Path("plain.py"), source)
    connections = connect(STATE, mine=function(target="plain:answer"))
    with connections.exclusive(["mine"], print):
        dialogue = [prompt("a")._replace(script="")]
        calls = call_all(
            connections, dialogue, lambda *given: ([], "b" if len(given[2]) < 2 else None)
        )
    assert [call.decoded().text for call in calls] == ["1 1", "3 1"]


def test_the_cost_that_it_reports_is_charged_and_the_budget_stops_it():
    prompts = [f"Answer('{number}', cost=4, model='v1')" for number in range(3)]
    with pytest.raises(UserError, match="Stopped at the budget"):
        run(prompts, budget=10, price={"input": 0, "output": 0})
    assert (calls_made(), connect(STATE).budget.spent) == (2, 8)
    (stored,) = outcomes(prompts[:1], price={"input": 1, "output": 1})
    assert (stored.cost, stored.served_model) == (4, "v1")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"target": "agents.absent:answer"}, "no agents/absent.py"),
        ({"target": "agents.mine:reply"}, "names reply, which"),
        ({"options": {"sufix": ""}}, "unexpected keyword argument 'sufix'"),
        ({"files": ["absent.txt"]}, r"system\.mine\.files lists absent"),
        ({"api_key_env": "NO_SUCH_KEY"}, "Set the environment variable NO_SUCH_KEY"),
        ({"trial_call": True}, r"(?s)A trial call .* SyntaxError.*trial_call=false"),
    ],
)
def test_a_wrong_set_up_gets_one_message_and_is_never_recorded(settings, message):
    with pytest.raises(UserError, match=message):
        run(["WORD"], on_failure="record", **settings)
    assert not any(path.stat().st_size for path in STATE.glob("store/calls/*/*.json"))


def test_no_reply_is_stored_under_a_key_that_misses_some_of_its_code():
    write_text(Path("hidden.py"), "WORD = 'hidden'")
    asked = ["__import__('hidden').WORD"]
    with pytest.raises(UserError, match=r"loads hidden\.py .* system\.mine\.files"):
        run(asked)
    assert outcomes(asked, files=["hidden.py"])[0].text == "hidden"
    connections = connect(STATE, mine=function())
    caller = connections.live_caller("mine")
    write_text(Path("agents/words.py"), "WORD = 'edited'")
    with connections.exclusive([], print), pytest.raises(UserError, match="changed during the run"):
        caller.call(Call("mine", "B", "item", "P1", 0), prompt("WORD").decoded())


def test_a_function_can_be_the_judge():
    write_text(Path("grader.py"), "def grade(messages): return messages[-1]['content']")
    connections = connect(STATE, grader=function(target="grader:grade"))
    verdict = json.dumps({"met": True, "reason": "It says so."})
    question = Call("mine", "B", "item", "P1", 0, speaker="judge", criterion="clear")
    requests = [prompt(text).decoded() for text in ("unreadable", verdict)]
    with connections.exclusive(["grader"], print):
        (calls,) = put_to_judge(Judge(system="grader"), [(question, requests)], connections)
    assert (len(calls), judgement_of(calls).met) == (2, True)


def documented(name, folder):
    save_files(PAGE, folder)
    return read_yaml(folder / f"config/system/{name}.yaml")[name]


def test_the_documented_kind_answers_and_checks_its_own_settings(study_folder):
    settings = documented("fixed", study_folder)
    assert outcomes("a", read_system(settings))[0].text == '{"status": "insufficient"}'
    with pytest.raises(ValueError, match="Input should be 'answered' or 'insufficient'"):
        read_system(settings | {"status": "fine"})


def test_the_documented_agent_uses_its_tool(study_folder):
    pytest.importorskip("openai")
    called = {"name": "percent_change", "arguments": '{"old": 4, "new": 5}'}
    body = json.loads(completion("").body)
    body["choices"][0]["message"]["tool_calls"] = [
        {"id": "1", "type": "function", "function": called}
    ]
    with FakeEndpoint(script(Response(json.dumps(body)), "up by a quarter")) as server:
        settings = documented("agent", study_folder)
        settings["options"]["base_url"] = server.base_url
        (outcome,) = outcomes("a", read_system(settings))
    assert server.requests[1]["messages"][-1]["content"] == "25.0"
    assert (outcome.text, outcome.input_tokens) == ("up by a quarter", 2 * 11)


@pytest.mark.pipeline
def test_the_documented_function_is_scored_in_a_new_study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newcomer")
    Workspace(folder).run("lumesage", "init", "my-study", "--demo")
    study = Workspace(folder / "my-study")
    save_files(PAGE, study.root)
    for command in commands(PAGE):
        study.run("sh", "-ec", command)
    replies = study.table("replies")
    assert set(replies["text"]) == {'{"status": "insufficient"}'}
    assert "mine" in json.loads((study.root / "results/metrics.json").read_bytes())["systems"]
    printed = (study.root / ".lumesage/messages/mine-printed.txt").read_text()
    assert printed.count("Got") == len(replies) + 1  # the trial call
    assert "Nothing to be done" in study.run("snakemake", "--dry-run")
    study.edit("systems/mine.py", "insufficient", "answered")
    assert "ask_endpoint" in study.run("snakemake", "--dry-run")


def test_a_kind_is_asked_again_with_another_limit_and_may_have_no_set(study_folder):
    settings = documented("fixed", study_folder)
    keys = {run("a", read_system(settings | {"max_tokens": n}))[0].key for n in (10, 20)}
    assert len(keys) == 2
    source = "from systems.fixed import Fixed\nclass Tooled(Fixed):\n    tools: set[str] = {'a'}"
    write_text(Path("tooled.py"), source)
    with pytest.raises(ValueError, match="declare tools as a list"):
        read_system(settings | {"kind": "tooled:Tooled"})


def test_private_prompts_do_not_take_the_shells_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "intranet")
    (outcome,) = outcomes(["os.environ['no_proxy']"], host="api.example.com")
    assert {"intranet", "127.0.0.1", "api.example.com"} <= set(outcome.text.split(","))
