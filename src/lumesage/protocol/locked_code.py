"""The copy of LumeSage's source that a lock keeps, so that the locked method can be run again."""

import io
import lzma
import tarfile
from functools import cache
from hashlib import sha256
from pathlib import Path

from lumesage.core import paths
from lumesage.core.files import atomic, digest

_PACKAGE = Path(__file__).parents[1]
# Whatever the copy's own modules are called, `python FOLDER` starts its replay.
_ENTRY_POINT = b"from lumesage.pipeline.replay import main\n\nmain()\n"
Files = dict[str, bytes]


def _files_under(folder: Path, prefix: str) -> Files:
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {
        f"{prefix}/{name.as_posix()}": path.read_bytes()
        for name, path in found.items()
        if name.parts[0] != "template"
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


@cache
def running_source() -> Files:
    """The package and the Snakemake rules, laid out as in an installed wheel."""
    in_wheel, in_checkout = _PACKAGE / "template/workflow", _PACKAGE.parents[1] / "workflow"
    rules = _files_under(
        in_wheel if in_wheel.is_dir() else in_checkout, "lumesage/template/workflow"
    )
    return _files_under(_PACKAGE, "lumesage") | rules | {"__main__.py": _ENTRY_POINT}


def source_digest(files: Files) -> str:
    return digest({name: sha256(content).hexdigest() for name, content in files.items()})[:16]


def copy_path(study_folder: Path, source: str) -> Path:
    return study_folder / paths.PROTOCOL / f"code-{source}.tar.xz"


def keep_copy(study_folder: Path, files: Files) -> None:
    target = copy_path(study_folder, source_digest(files))
    with atomic(target) as scratch, tarfile.open(scratch, "w:xz", preset=1) as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def read_copy(study_folder: Path, source: str) -> Files | None:
    """Reads a lock's copy of the source. None if it is missing, or its digest is not `source`."""
    try:
        with tarfile.open(copy_path(study_folder, source)) as archive:
            opened = ((member.name, archive.extractfile(member)) for member in archive)
            files = {name: file.read() for name, file in opened if file}
    except (OSError, EOFError, tarfile.TarError, lzma.LZMAError):
        return None
    is_inside = all(not name.startswith("/") and ".." not in name.split("/") for name in files)
    return files if is_inside and source_digest(files) == source else None
