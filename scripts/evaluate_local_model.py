"""Serves an open model on this machine with Transformers, evaluates it, and stops the server.

The server gets an environment of its own, and the model a study of its own.
"""

import argparse
import os
import re
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from lumesage.cli.init import create_study
from lumesage.core.errors import UserError
from lumesage.core.settings.compose import configure
from lumesage.core.settings.study import PARAMS

_HOST = "127.0.0.1"
_TOOLS = Path(sysconfig.get_path("scripts"))
_REQUIREMENTS = Path(__file__).with_name("local_model_requirements.txt")
_SECONDS_TO_STOP = 20

# Small enough for a CPU.
_SMALL = ["cohort=tiny", "cohort.patients=1", "languages=[zh,en]", "items.per_task=2"]
_TEXT = ["tracks=[B,C]", "tasks=[1]"]
# Each model's file in config/system, and what it is asked.
_PRESETS = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": ("smollm2", _TEXT),
    "HuggingFaceTB/SmolVLM-256M-Instruct": (
        "smolvlm",
        ["tracks=[A]", "tasks=[3]", "items.reports_shown=2"],
    ),
}
# The server takes one call at a time, and the rest would time out in its queue.
_ANY_OTHER = ("endpoint", [*_TEXT, "system.endpoint.concurrency=1"])


def prepare_study(study: Path, model: str, port: int, overrides: list[str]) -> None:
    if not (study / PARAMS).is_file():
        create_study(study, demo=True)
    name, asked = _PRESETS.get(model, _ANY_OTHER)
    served = {"model": model, "base_url": f"http://{_HOST}:{port}/v1"}
    for key in served:
        if any(given.lstrip("+").startswith(f"system.{name}.{key}=") for given in overrides):
            raise UserError(f"MODEL and --port set system.{name}.{key}. Leave that override out.")
    own = [f"system.{name}.{key}='{value}'" for key, value in served.items()]
    configure(study, [f"system=[baseline,{name}]", *_SMALL, *asked, *own, *overrides], reset=True)


def check_free(port: int) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except (OSError, OverflowError) as error:
        raise UserError(
            f"Cannot listen on port {port} ({error}). Free it, or choose another with --port. "
            "Replies are stored by address, so another port asks every question again."
        ) from None


def install(environment: Path) -> None:
    uv = _TOOLS / "uv"
    if not uv.is_file():
        raise UserError("uv is missing. Run `make install`, then this with .venv/bin/python.")
    # The usual PyTorch for Linux brings gigabytes of CUDA. A user's own wheels come first.
    wheels = os.environ.get("UV_FIND_LINKS") or ",".join(os.getenv("PIP_FIND_LINKS", "").split())
    source = {"UV_FIND_LINKS": wheels} if wheels else {"UV_TORCH_BACKEND": "cpu"}
    commands: list[list[str | Path]] = [
        ["venv", "--allow-existing", "--python", sys.executable, environment],
        ["pip", "install", "--python", environment, "--requirements", _REQUIREMENTS],
    ]
    for command in commands:
        if subprocess.run([uv, "--quiet", *command], env=source | dict(os.environ)).returncode:
            raise UserError(f"The server could not be installed in {environment}.")


@contextmanager
def running(command: list[str | Path], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """The process and its children end with the block, in good order if they will."""
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **options)
    try:
        yield process
    finally:
        try:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGINT)
                process.wait(_SECONDS_TO_STOP)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def serving(environment: Path, model: str, port: int, log: Path) -> Iterator[None]:
    # Most CPUs are far slower in the weights' own 16 bits.
    options = ["--dtype", "float32", "--host", _HOST, "--port", str(port)]
    command: list[str | Path] = [environment / "bin/transformers", "serve", model, *options]
    with log.open("wb") as output, running(command, stdout=output, stderr=output) as server:
        # Its own word, since an answer on the port could be another program's.
        while "Uvicorn running on" not in log.read_text("utf-8", errors="replace"):
            if server.poll() is not None:
                ending = log.read_text("utf-8", errors="replace").splitlines()[-5:]
                raise UserError("\n".join([f"The server did not start. {log} ends:", *ending]))
            time.sleep(0.2)
        yield


def evaluate(model: str, overrides: list[str], folder: Path, port: int) -> None:
    study, environment = folder / model.replace("/", "--"), folder / "server"
    check_free(port)
    prepare_study(study, model, port, overrides)
    print(f"Installing the server in {environment}", flush=True)
    install(environment)
    print(f"Loading {model}, which is downloaded the first time", flush=True)
    snakemake = ["--config", "summary=0"]
    path = {"PATH": f"{_TOOLS}{os.pathsep}{os.environ.get('PATH', '')}"}
    with (
        serving(environment, model, port, study / "server.log"),
        running([_TOOLS / "snakemake", *snakemake], cwd=study, env=os.environ | path) as run,
    ):
        if run.wait():
            raise UserError(f"The run in {study} failed. The same command goes on from there.")
    print((study / "results/report/summary.txt").read_text(encoding="utf-8"))
    print(f"The study is in {study}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", metavar="MODEL", help="an id on Hugging Face, as OWNER/NAME")
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="Hydra overrides")
    parser.add_argument("--port", type=int, default=8731, help="default: %(default)s")
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path(__file__).parents[1] / ".lumesage/local-models",
        help="for the server's environment and the studies; default: .lumesage/local-models",
    )
    given = parser.parse_intermixed_args()
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", given.model):
        parser.error("MODEL is an id such as HuggingFaceTB/SmolLM2-135M-Instruct")
    # By default two of these would end the script at once, and leave the server running.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        evaluate(given.model, given.overrides, given.folder.resolve(), given.port)
    except UserError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
