"""What is checked before a run, and what `lumesage retry` takes up after one."""

import json

import pytest
import yaml
from calling import board, call_all, endpoint
from fake_endpoint import FakeEndpoint, Response, error, script

from lumesage.cli.retry import retry_failures
from lumesage.pipeline.readiness import check_ready
from lumesage.records import layout
from lumesage.records.calls import Call
from lumesage.records.errors import UserError
from lumesage.records.tables import write_table
from lumesage.settings.study import load_study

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


@pytest.mark.parametrize(
    ("listing", "refusal"),
    [
        (error(404), error(404)),
        (Response("<html>"), Response("<html>")),
        (Response('{"data": []}'), error(400, "模型不存在")),
    ],
    ids=["wrong path", "a web page", "unknown words"],
)
def test_a_failed_trial_call_stops_the_run_until_it_is_put_right(study, server, listing, refusal):
    server.listing, server.handler = listing, script(refusal, "OK")
    with pytest.raises(UserError, match=r"Check system\.mine\.model and base_url"):
        check_ready(study, [("ask", "mine")])
    for _ in range(2):
        check_ready(study, [("ask", "mine")])
    assert len(server.requests) == 2


def test_an_empty_file_is_not_scored_as_a_product_that_answers_nothing(study, tmp_path):
    (tmp_path / "replies.jsonl").touch()
    with pytest.raises(UserError, match=r"system\.vendor\.replies"):
        check_ready(study, [("ask", "vendor")])


def test_a_retry_leaves_out_imported_failures_and_dropped_systems(study, server, tmp_path, capsys):
    server.handler = script(error(500))
    (failed,) = call_all(board(tmp_path, mine=endpoint(server.base_url, attempts=1)), "a")
    imported = failed._replace(request=json.dumps({"system": {"imported": "v1"}}))
    write_table(layout.calls("dropped"), Call, [failed])
    write_table(layout.calls("vendor"), Call, [imported])
    assert retry_failures(tmp_path, None) == 0
    assert "no call to try again" in capsys.readouterr().out
