"""Runs a given version of LumeSage in a scratch copy of the study, leaving its results alone."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import yaml

from lumesage.core import paths
from lumesage.core.content import read_yaml
from lumesage.core.files import write_text
from lumesage.core.settings.study import PARAMS, workspace
from lumesage.protocol.lock_record import question_digests
from lumesage.protocol.locked_code import Files
from lumesage.protocol.locks import Deviation
from lumesage.protocol.result_comparison import differing_results

_NOT_LINKED = {
    *(paths.RESULTS.name, paths.STATE.name, ".snakemake", ".git", ".dvc"),
    *("Snakefile", PARAMS, "dvc.yaml", "profiles"),
}
_SNAKEFILE = "from lumesage.pipeline.template import WORKFLOW\n\ninclude: str(WORKFLOW)\n"
_LOG = paths.LOGS / "lock-check.log"


class Replay(NamedTuple):
    """A study folder with results, and what `jobs/outcomes.py` finds in it."""

    folder: Path
    outcomes: dict[str, Any]

    def deviations_from(self, locked: "Replay") -> list[Deviation]:
        """The results that differ from `locked`'s. An outcome that `locked` lacks is skipped."""
        names = differing_results(locked.folder, self.folder)
        for name in ("judge's prompts", "ranks"):
            if locked.outcomes.get(name, self.outcomes[name]) != self.outcomes[name]:
                names.append(name)
        found = [Deviation.changed(f"results.{name}") for name in names]
        for system, replies in self.outcomes["replies"].items():
            if locked.outcomes["replies"].get(system, replies) != replies:
                found.append(Deviation.changed(f"system.{system}.replies", system))
        return found


@contextmanager
def _scratch_study(code: Files) -> Iterator[Path]:
    """A folder with links to the study's own files and no results. `code` lies beside it."""
    paths.SCRATCH_RUNS.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=paths.SCRATCH_RUNS.absolute()) as scratch:
        for name, content in code.items():
            (file := Path(scratch, "code", name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        write_text((folder := Path(scratch, "study")) / "Snakefile", _SNAKEFILE)
        shutil.copyfile(PARAMS, folder / PARAMS)
        for entry in Path.cwd().iterdir():
            if entry.name not in _NOT_LINKED:
                (folder / entry.name).symlink_to(entry)
        yield folder


def _succeeds(folder: Path, *arguments: str) -> bool:
    """Runs Python in a scratch study, with its copy of the code. Returns whether it succeeded."""
    own = ("LUMESAGE_RUN", "SNAKEMAKE_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    searched = filter(None, [str(folder.with_name("code")), environment.get("PYTHONPATH")])
    environment["PYTHONPATH"] = os.pathsep.join(searched)
    # As for an experiment in a temporary copy, the stores and the labels are the study's own.
    environment["DVC_ROOT"] = str(workspace().absolute())
    _LOG.parent.mkdir(parents=True, exist_ok=True)
    with _LOG.open("ab") as log:
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, stdout=log, stderr=log)
    return done.returncode == 0


@contextmanager
def replayed(code: Files) -> Iterator[Replay | None]:
    """Scores the replies in `results/` again with `code`, in a scratch study. None if it fails."""
    with _scratch_study(code) as folder:
        shutil.copytree(
            paths.RESULTS.absolute(),
            folder / paths.RESULTS,
            ignore=shutil.ignore_patterns("pages", "report", "provenance", "logs", "appendix"),
            copy_function=os.symlink,
        )
        if _succeeds(folder, str(folder.with_name("code"))):
            yield Replay(folder, json.loads((folder / paths.REPLAY_OUTCOMES).read_bytes()))
        else:
            yield None


def questions_made_by(
    code: Files, evaluate: list[str], locked: Mapping[str, Any]
) -> dict[str, str] | None:
    """The digests of the items and prompts that `code` makes on that split. None if it fails."""
    with _scratch_study(code) as folder:
        settings = read_yaml(folder / PARAMS)
        settings["split"] = settings.get("split", {}) | {"evaluate": evaluate}
        write_text(folder / PARAMS, yaml.safe_dump(settings, sort_keys=False))
        if paths.PSEUDONYM_KEY.is_file():
            write_text(folder / paths.PSEUDONYM_KEY, paths.PSEUDONYM_KEY.read_text("utf-8"))
        options = "--cores", "1", "--scheduler", "greedy", "--nolock"
        if not _succeeds(folder, "-m", "snakemake", str(paths.PROMPTS), *options):
            return None
        with chdir(folder):
            return question_digests(locked)
