"""Copies of the checkout, and installed studies, in which real Snakemake and DVC are run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

CHECKOUT = Path(__file__).parents[1]
_COPIED = (
    ".dvc/.gitignore",
    ".dvc/config",
    ".dvcignore",
    ".gitignore",
    "Snakefile",
    "config",
    "dvc.yaml",
    "profiles",
    "results/README.md",
    "src",
    "workflow",
)
# Counts at the engine itself, so that nothing the pipeline says of its own work is trusted.
_COUNT_OCR = """

class _Counted:
    def __init__(self, engine):
        self._engine = engine

    def read(self, *arguments, **options):
        with open(__import__("os").environ["OCR_TALLY"], "a") as tally:
            tally.write(".")
        return self._engine.read(*arguments, **options)


_uncounted = PageReader._engine.func
PageReader._engine = cached_property(lambda self: _Counted(_uncounted(self)))
PageReader._engine.__set_name__(PageReader, "_engine")
"""


class Workspace:
    def __init__(self, root, installed=None):
        """`installed` is an environment with its own LumeSage, in place of the checkout's."""
        self.root, self.installed = root, installed
        self._tally = root.with_name(f"{root.name}.tally")

    @classmethod
    def from_checkout(cls, root):
        for name in _COPIED:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
            copy(CHECKOUT / name, root / name)
        with (root / "src/lumesage/pages/ocr/reader.py").open("a") as source:
            source.write(_COUNT_OCR)
        workspace = cls(root)
        workspace.run("git", "init", "--quiet")
        return workspace

    @classmethod
    def from_wheel(cls, root):
        """A demo study, with only the packages that the wheel asks for, at the lock's versions."""
        scratch = cls(root.parent)
        uv = shutil.which("uv", path=Path(sys.executable).parent) or pytest.skip("no uv")
        environment, pins = root.with_name("environment"), root.with_name("pins.txt")
        locked = (CHECKOUT / "requirements.lock").read_text().splitlines()
        pins.write_text("\n".join(line for line in locked if "==" in line))
        # By way of the source distribution, so that a file missing from either shows.
        scratch.run(uv, "build", "--out-dir", "dist", CHECKOUT)
        scratch.run(uv, "venv", "--python", sys.executable, environment)
        wheels = [*root.parent.glob("dist/*.whl"), CHECKOUT / "packaging/headless-opencv"]
        scratch.run(uv, "pip", "install", "--python", environment, "--constraints", pins, *wheels)
        cls(root.parent, environment).run("lumesage", "init", root, "--demo")
        return cls(root, environment)

    def copy(self, root):
        shutil.copytree(self.root, root, symlinks=True)
        return Workspace(root, self.installed)

    def clone(self, root):
        self.run("git", "clone", "--quiet", ".", root)
        return Workspace(root, self.installed)

    def start(self, *command):
        """The running process, at the head of a group of its own."""
        author = {
            f"GIT_{role}_{part}": value
            for role in ("AUTHOR", "COMMITTER")
            for part, value in (("NAME", "Test"), ("EMAIL", "test@localhost"))
        }
        programs = self.installed / "bin" if self.installed else Path(sys.executable).parent
        sources = [] if self.installed else [self.root / "src", CHECKOUT / "src"]
        environment = (
            os.environ
            | author
            | {
                "PATH": os.pathsep.join([str(programs), os.environ["PATH"]]),
                "PYTHONPATH": os.pathsep.join(map(str, [*sources, CHECKOUT / "tests/startup"])),
                "RUNS_CHECKOUT_CODE": "" if self.installed else "1",
                "OPENBLAS_NUM_THREADS": "1",
                # A run starts dozens of interpreters, each of which would compile the source anew.
                "PYTHONDONTWRITEBYTECODE": "",
                "OCR_TALLY": str(self._tally),
                "DVC_SITE_CACHE_DIR": str(self.root.with_name(f"{self.root.name}.dvc-site")),
            }
        )
        # Snakemake can hang after SIGTERM.
        limit = ["timeout", "-k", "10", "900"] if shutil.which("timeout") else []
        return subprocess.Popen(
            [*limit, *map(str, command)],
            cwd=self.root,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def attempt(self, *command):
        """The finished process, with its standard error in `stdout`."""
        running = self.start(*command)
        printed, _ = running.communicate()
        return subprocess.CompletedProcess(command, running.returncode, printed)

    def run(self, *command):
        done = self.attempt(*command)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--message", "Work")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new, 1), encoding="utf-8")

    def table(self, name):
        return pd.read_parquet(self.root / "results" / f"{name}.parquet")

    @property
    def pages_read(self):
        return self._tally.stat().st_size if self._tally.exists() else 0

    def steps_run_by(self, *command):
        """The rules whose jobs ran, as their logs show."""
        logs = self.root / "results/logs"
        shutil.rmtree(logs, ignore_errors=True)
        self.run(*command)
        return {log.relative_to(logs).parts[0].removesuffix(".log") for log in logs.rglob("*.log")}
