"""What is checked before a run, and what `lumesage retry` takes up after one."""

import json

import pytest
import yaml
from calling import call_all, connect, endpoint
from fake_endpoint import FakeEndpoint, Response, completion, error, script

from lumesage.cli.retry import retry_failures
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.calls import Call
from lumesage.core.settings.study import load_study
from lumesage.core.tables import write_table
from lumesage.pipeline.readiness import check_ready

VENDOR = {"kind": "imported", "model": "v1", "host": "vendor", "replies": "replies.jsonl"}


@pytest.fixture
def server():
    with FakeEndpoint() as running:
        yield running


@pytest.fixture
def study(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = {"kind": "endpoint", "base_url": server.base_url, "model": "m", "attempts": 1}
    cohort = {"kind": "generated", "name": "synthetic", "patients": 2}
    settings = {"config_digest": "", "cohort": cohort}
    chosen = {"tracks": ["B"], "tasks": [1], "system": {"mine": mine, "vendor": VENDOR}}
    (tmp_path / "params.yaml").write_text(yaml.safe_dump(settings | chosen))
    return load_study()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("refusal", "setting"),
    [
        (error(404), "model and base_url"),
        (Response("<html>"), "model and base_url"),
        (error(400, "模型不存在"), "model and base_url"),
        (completion("", reasoning="all of it"), "model and base_url"),
        (error(400, "temperature: out of bounds"), "temperature"),
        (error(400, "The maximum context length is 512."), "max_tokens"),
    ],
    ids=["wrong path", "a web page", "unknown words", "no text", "a field", "no room"],
)
def test_a_failed_trial_call_stops_the_run_until_it_is_put_right(study, server, refusal, setting):
    server.trial_handler = script(refusal, "OK")
    with pytest.raises(UserError, match=rf"Check system\.mine\.{setting}"):
        check_ready(study, [("ask", "mine")])
    for _ in range(2):
        check_ready(study, [("ask", "mine")])
    assert (len(server.trials), server.requests) == (2, [])


def test_the_trial_shows_an_image_if_track_a_is_on_and_fails_until_one_is_taken(study, server):
    server.trial_handler = lambda request: error(400) if "image_url" in str(request) else "OK"
    for _ in range(2):
        with pytest.raises(UserError, match=r"system\.mine\.images"):
            check_ready(study.model_copy(update={"tracks": ["A", "B"]}), [("ask", "mine")])
    check_ready(study, [("ask", "mine")])


@pytest.mark.parametrize(("role", "job"), [("judge", "judge"), ("simulated_user", "ask")])
def test_a_judge_and_a_users_model_get_a_trial_too(study, server, tmp_path, role, job):
    (tmp_path / "replies.jsonl").write_text("{}")
    server.trial_handler = script(error(401))
    in_role = getattr(study, role).model_copy(update={"system": "mine"})
    with pytest.raises(UserError, match="HTTP 401"):
        check_ready(study.model_copy(update={role: in_role}), [(job, "vendor")])


def test_an_empty_file_is_not_scored_as_a_product_that_answers_nothing(study, tmp_path):
    (tmp_path / "replies.jsonl").touch()
    with pytest.raises(UserError, match=r"system\.vendor\.replies"):
        check_ready(study, [("ask", "vendor")])


def test_a_retry_leaves_out_imported_failures_and_dropped_systems(study, server, tmp_path, capsys):
    server.handler = script(error(500))
    (failed,) = call_all(connect(tmp_path, mine=endpoint(server.base_url, attempts=1)), "a")
    imported = failed._replace(request=json.dumps({"system": {"imported": "v1"}}))
    write_table(paths.calls("dropped"), Call, [failed])
    write_table(paths.calls("mine"), Call, [])
    write_table(paths.calls("vendor"), Call, [imported])
    assert retry_failures(tmp_path, None) == 0
    assert "no call to try again" in capsys.readouterr().out
