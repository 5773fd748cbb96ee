"""What DVC keeps of a study: every pinned version of the results, and experiments' copies."""

import json
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.settings.study import workspace
from lumesage.pipeline.forget.owners import Copy

# Results that are kept: they hold aggregates only, and `dvc exp show` and `dvc plots` use them.
_AGGREGATES = [path.as_posix() for path in (paths.METRICS, paths.AUDIT, paths.PLOT_DATA.parent)]


def git(*arguments: str) -> str:
    """A git command's output, which is empty outside a repository."""
    command = ["git", "-c", "core.quotePath=false", *arguments]
    done = subprocess.run(command, cwd=workspace(), capture_output=True, check=False)
    return done.stdout.decode(errors="replace")


def _is_pin(name: str) -> bool:
    return name.endswith((".dvc", "dvc.lock")) and Path(name).name != ".dvc"


def _pins() -> Iterator[str]:
    """Every version of `dvc.lock` and of each `.dvc` file: in commits, experiments and stashes."""
    for line in git("rev-list", "--objects", "--all", "--reflog", "--indexed-objects").splitlines():
        blob, _, name = line.partition(" ")
        if _is_pin(name):
            yield git("cat-file", "blob", blob)
    for name in {"dvc.lock", *git("ls-files", "-z", "-co", "--exclude-standard").split("\0")}:
        if _is_pin(name) and (path := workspace() / name).is_file():
            yield path.read_text(encoding="utf-8", errors="replace")


def _outputs(pin: str) -> list[dict[str, Any]]:
    with suppress(yaml.YAMLError, AttributeError):  # such as one with a merge's conflict marks
        content = yaml.load(pin, yaml.CSafeLoader)
        stages = content.get("stages", {"": content}).values()
        return [out for stage in stages for out in stage.get("outs") or () if "md5" in out]
    return []


class Dvc(NamedTuple):
    cache: Path | None = None
    # DVC's index of files' names and digests, which lies outside the study and is made again.
    site_cache: Path | None = None
    remotes: tuple[str, ...] = ()


@contextmanager
def open_dvc(is_wanted: bool = True) -> Iterator[Dvc]:
    """Holds DVC's own lock, so that no other DVC command changes the cache meanwhile."""
    if not (is_wanted and (workspace() / ".dvc/config").is_file()):
        yield Dvc()
        return
    from dvc.exceptions import DvcException  # type: ignore[import-untyped]
    from dvc.repo import Repo  # type: ignore[import-untyped]

    try:
        with Repo(str(workspace())) as repo, repo.lock:
            cache, index = Path(repo.cache.local_cache_dir), Path(repo.site_cache_dir)
            yield Dvc(cache, index, tuple(repo.config["remote"]))
    except DvcException as error:
        raise UserError(f"DVC's cache cannot be searched: {error}") from None


class Version(NamedTuple):
    """The results of one run, as far as the cache has them."""

    copies: list[Copy]
    # The folders' listings, without which the files in them could not be found again.
    listings: list[Path]
    # Its entry in the run cache.
    run: Path | None = None


class Cache:
    """DVC's cache, sorted into the versions of the results that it holds."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._objects = folder, folder / "files/md5"
        self.is_shared = not folder.resolve().is_relative_to(workspace().resolve())
        self.versions: list[Version] = []
        # The aggregates, and all that the user pinned themselves.
        self._spared: set[Path] = set()
        self.has_users_files = False
        for pin in set(_pins()):
            self._add(pin)
        # In a shared cache, the entries of the run cache may be another project's.
        for path in () if self.is_shared else (folder / "runs").glob("*/*/*"):
            self._add(path.read_text(encoding="utf-8", errors="replace"), path)
        self._add_unlisted()

    def _path(self, md5: str) -> Path:
        return self._objects / md5[:2] / md5[2:]

    def _members(self, path: Path, name: str) -> list[Copy]:
        if path.suffix != ".dir":
            return [Copy(path, name)]
        with suppress(OSError, ValueError):
            listed = json.loads(path.read_bytes())
            return [Copy(self._path(each["md5"]), f"{name}/{each['relpath']}") for each in listed]
        return []

    def _add(self, pin: str, run: Path | None = None) -> None:
        version = Version([], [], run)
        for out in _outputs(pin):
            path, name = self._path(out["md5"]), out["path"]
            members = self._members(path, name.removeprefix(f"{paths.RESULTS}/"))
            is_result = Path(name).is_relative_to(paths.RESULTS)
            if is_result and name not in _AGGREGATES:
                version.copies.extend(members)
                version.listings.extend([path] if path.suffix == ".dir" else [])
            else:
                self._spared.update([path, *(member.path for member in members)])
                self.has_users_files |= not is_result
        if version.copies or version.listings:
            self.versions.append(version)

    def _add_unlisted(self) -> None:
        """Finds cached files that nothing pins, such as results that were pinned, then replaced."""
        known = self._spared.union(*map(_paths, self.versions))
        found = () if self.is_shared else self._objects.glob("*/*")
        unlisted = {path for path in found if path not in known}
        listings = [path for path in unlisted if path.suffix == ".dir"]
        members = [copy for path in listings for copy in self._members(path, ".")]
        rest = unlisted.difference(listings, (copy.path for copy in members))
        self.unlisted = Version([*members, *(Copy(path, "") for path in rest)], listings)

    @property
    def copies(self) -> list[Copy]:
        return [copy for version in (*self.versions, self.unlisted) for copy in version.copies]

    def to_remove(self, is_clean: Callable[[list[Copy]], bool], raw: Iterable[Path]) -> list[Path]:
        """The cached files of every version of the results that may hold the patient's data.

        Tables and listings come last, so that an interrupted removal can still find the rest.
        `raw` are the user's own files, which may be links into the cache and are kept.
        """
        clean, others = list[Version](), [self.unlisted]
        for version in self.versions:
            (clean if is_clean(version.copies) else others).append(version)
        kept = self._spared.union(*map(_paths, clean))
        copies = sorted({c for v in others for c in v.copies}, key=lambda c: ".parquet" in c.name)
        paths = [
            *(copy.path for copy in copies),
            *(path for version in others for path in version.listings),
            *(version.run for version in others if version.run),
        ]
        linked = {path.resolve() for path in raw}
        return [
            path
            for path in dict.fromkeys(paths)
            if path not in kept and path.is_file() and path.resolve() not in linked
        ]


def _paths(version: Version) -> set[Path]:
    return {*version.listings, *(copy.path for copy in version.copies)}


def experiment_folders() -> list[Path]:
    """Each copy of the study that a queued or temporary experiment runs in, or has left behind."""
    temporary = workspace() / ".dvc/tmp/exps"
    return [*temporary.glob("tmp*"), *temporary.glob("standalone/tmp*")]


def experiment_logs() -> list[Path]:
    temporary = workspace() / ".dvc/tmp/exps"
    return [*temporary.glob("run/*/*.out"), *temporary.glob("run/*/*.err")]
