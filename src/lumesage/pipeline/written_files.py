"""What each job wrote, so that a file which a person added or edited can be told from a result.

The lists hold only digests, and are pinned with the results that they describe.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lumesage.core import paths
from lumesage.core.files import digest, file_digest, write_text

PINNED_LISTS = paths.PROVENANCE / "written"
# The appendix is not pinned, so its list is kept outside the pinned results.
_OTHER_LISTS = Path(".snakemake/written")
_LENGTH = 16


def _name(path: Path) -> str:
    return digest(path.as_posix())[:_LENGTH]


def _content(path: Path) -> str:
    return file_digest(path)[:_LENGTH] if path.is_file() else "folder"


def list_of(outputs: Sequence[Path]) -> Path:
    """The file that lists what the job with these outputs wrote."""
    folder = _OTHER_LISTS if paths.APPENDIX in outputs else PINNED_LISTS
    return folder / _name(outputs[0])


def record_written(outputs: Sequence[Path]) -> None:
    """Lists the name and content of each file in one job's `outputs`, which may be folders."""
    inside = (path for output in outputs for path in output.rglob("*") if path.is_file())
    lines = sorted(f"{_name(path)} {_content(path)}\n" for path in (*outputs, *inside))
    write_text(list_of(outputs), "".join(lines))


class Written:
    """All the jobs' lists together."""

    def __init__(self) -> None:
        self._noted: dict[str, tuple[str, float]] = {}
        lists = (*PINNED_LISTS.glob("[!.]*"), *_OTHER_LISTS.glob("[!.]*"))
        for path in filter(Path.is_file, lists):
            time = path.stat().st_mtime
            for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
                name, _, content = line.partition(" ")
                self._noted[name] = content, time

    def lists_any(self, paths: Iterable[Path]) -> bool:
        return any(_name(path) in self._noted for path in paths)

    def is_unchanged(self, path: Path) -> bool:
        content, time = self._noted[_name(path)]
        # Pages are most of the bytes, and too many to read before every run.
        is_old_page = path.suffix == ".jpg" and path.stat().st_mtime <= time
        return is_old_page or _content(path) == content
