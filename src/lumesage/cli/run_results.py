"""Reads a run's results from the workspace, a DVC experiment or a git revision."""

import io
import subprocess
from collections.abc import Sequence
from contextlib import chdir
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from lumesage.core import paths
from lumesage.core.content import study_folder
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.items import Item
from lumesage.core.records.scores import RubricScore, Score
from lumesage.core.settings.study import PARAMS, load_study
from lumesage.stats.endpoints import (
    RUBRIC_COLUMNS,
    SCORE_COLUMNS,
    ScoreTables,
    bases_of,
    read_frame,
    with_questions,
)

WORKSPACE = "workspace"


class RunResults:
    """One run's results and settings, by the name of an experiment, a revision or `workspace`.

    Nothing is checked out: an old result is read from DVC's cache, or else its remote.
    """

    def __init__(self, name: str) -> None:
        root = study_folder()
        self.name, self._root = name, root
        self.commit = None if name == WORKSPACE else self._resolve()

    def _resolve(self) -> str:
        from dvc.exceptions import DvcException  # type: ignore[import-untyped]
        from dvc.repo import Repo  # type: ignore[import-untyped]
        from dvc.scm import resolve_rev  # type: ignore[import-untyped]

        try:
            with Repo(str(self._root)) as repo:
                return str(resolve_rev(repo.scm, self.name))
        except (DvcException, NotImplementedError) as error:
            raise UserError(
                f"'{self.name}' is not one experiment or revision of this study ({error}). "
                "`dvc exp show --all-commits` lists them."
            ) from None

    @cached_property
    def _files(self) -> Any:
        from dvc.api import DVCFileSystem  # type: ignore[import-untyped]

        return DVCFileSystem(str(self._root), rev=self.commit)

    def read(self, path: Path) -> bytes:
        if not self.commit:
            if not (self._root / path).is_file():
                raise UserError(f"The workspace has no {path}. Run `snakemake` first.")
            return (self._root / path).read_bytes()
        from dvc.exceptions import DvcException

        try:
            return bytes(self._files.read_bytes(path.as_posix()))
        except (OSError, DvcException):
            raise UserError(
                f"'{self.name}' has no {path} here. Either it has not run or was not pinned with "
                "`dvc repro`, or its results need `dvc fetch --all-commits` or `dvc exp pull`."
            ) from None

    def table(self, path: Path, record: type, columns: Sequence[str]) -> pd.DataFrame:
        return read_frame(io.BytesIO(self.read(path)), record, columns, f"{path} of {self.name}")

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The run's settings. For a revision, those pinned with its results, not later ones."""
        if not self.commit:
            return dict(yaml.safe_load(self.read(Path(PARAMS))))
        stages = yaml.safe_load(self.read(Path("dvc.lock")))["stages"]
        return dict(stages["pipeline"]["params"][PARAMS])

    @cached_property
    def _items(self) -> pd.DataFrame:
        return self.table(paths.ITEMS, Item, Item._fields)

    @cached_property
    def item_digests(self) -> dict[str, str]:
        """A digest of each item, by id.

        A perturbed item is scored together with its base item, so its digest covers both.
        """
        rows = self._items.to_json(orient="records", lines=True, date_format="iso").splitlines()
        own = dict(zip(self._items["item_id"], map(digest, filter(None, rows)), strict=True))
        bases = bases_of(self._items)
        return own | {name: digest(own[name], own.get(base)) for name, base in bases.items()}

    @cached_property
    def scored(self) -> ScoreTables:
        bases = bases_of(self._items)
        return ScoreTables(
            with_questions(self.table(paths.SCORES, Score, SCORE_COLUMNS), bases),
            with_questions(self.table(paths.RUBRIC_SCORES, RubricScore, RUBRIC_COLUMNS), bases),
        )

    def staleness_warnings(self) -> list[str]:
        """Warns if the results predate the settings, as after `configure` with no run."""
        from lumesage.pipeline.plan import Plan

        if self.commit:
            if yaml.safe_load(self.read(Path(PARAMS))) == self.settings:
                return []
            return [f"{self.name} has not run with its own {PARAMS}. Its results are older ones."]
        with chdir(self._root):
            try:
                key = Plan(load_study()).key("score").encode()
                records = filter(Path.is_file, paths.PROVENANCE.iterdir())
                if any(key in record.read_bytes() for record in records):
                    return []
            except (UserError, OSError):
                return ["It could not be checked that the workspace's scores are up to date."]
        return ["The workspace's scores predate its settings, data or code. Run `snakemake`."]

    def files_changed_in(self, other: "RunResults") -> list[str]:
        """The code and content files that differ, which can change a result as a setting can."""
        if self.commit == other.commit:
            return []
        commits = filter(None, (self.commit, other.commit))
        folders = ("content", "src", "workflow", "requirements.lock")
        commands = [["diff", "--name-only", "--relative", *commits]]
        if not (self.commit and other.commit):
            commands.append(["ls-files", "--others", "--exclude-standard"])
        listed = (
            subprocess.check_output(["git", *command, "-z", "--", *folders], cwd=self._root)
            for command in commands
        )
        return sorted(filter(None, b"".join(listed).decode(errors="replace").split("\0")))
