"""The script's own care, with stand-ins for the server. No model is installed or run."""

import os
import runpy
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from lumesage.core.errors import UserError
from lumesage.core.settings.study import load_current_study

SCRIPT = Path(__file__).parents[2] / "scripts/evaluate_local_model.py"
script = SimpleNamespace(**runpy.run_path(str(SCRIPT)))


def stand_in(folder, body):
    program = folder / "bin/transformers"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\nimport os, sys, time\n{body}\n")
    program.chmod(0o755)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "name", "tracks"),
    [
        ("HuggingFaceTB/SmolLM2-135M-Instruct", "smollm2", ["B", "C"]),
        ("HuggingFaceTB/SmolVLM-256M-Instruct", "smolvlm", ["A"]),
        ("someone/model-1.5B", "endpoint", ["B", "C"]),
    ],
)
def test_a_study_is_made_once_and_overrides_beat_the_preset(tmp_path, model, name, tracks):
    script.prepare_study(tmp_path, model, 9001, [])
    script.prepare_study(tmp_path, model, 9002, ["tasks=[4]"])
    study = load_current_study(tmp_path)
    assert (list(study.system), study.tracks, study.tasks) == (["baseline", name], tracks, [4])
    system = study.system[name]
    assert (system.model, system.base_url) == (model, "http://127.0.0.1:9002/v1")


def test_an_override_cannot_point_away_from_the_server(tmp_path):
    with pytest.raises(UserError, match="--port"):
        script.prepare_study(tmp_path, "a/b", 9001, ["system.endpoint.base_url=http://localhost"])


@pytest.mark.slow
def test_a_taken_port_is_refused_before_anything_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, SCRIPT, "a/b", "--port", port, "--folder", tmp_path]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"error: Cannot listen on port {port}")
    assert not any(tmp_path.iterdir())


def test_a_server_that_cannot_start_is_quoted(tmp_path):
    stand_in(tmp_path, "sys.exit('no such model')")
    with (
        pytest.raises(UserError, match=r"(?s)did not start.*no such model"),
        script.serving(tmp_path, "a/b", 9001, tmp_path / "log"),
    ):
        pytest.fail("the run began")


def test_the_server_is_stopped_when_the_run_fails(tmp_path):
    stand_in(tmp_path, "print(os.getpid(), 'Uvicorn running on', flush=True); time.sleep(60)")
    with pytest.raises(KeyError), script.serving(tmp_path, "a/b", 9001, tmp_path / "log"):
        server = int((tmp_path / "log").read_text().split()[0])
        os.kill(server, 0)
        raise KeyError
    with pytest.raises(ProcessLookupError):
        os.kill(server, 0)
