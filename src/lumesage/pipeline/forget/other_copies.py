"""Names the copies of a person that a removal cannot reach, or must not touch."""

import filecmp
import html
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.parquet as pq

from lumesage.core import paths
from lumesage.core.settings.study import PARAMS, input_path, workspace
from lumesage.pipeline.forget.dvc_files import Dvc, git
from lumesage.pipeline.forget.inventory import Inventory
from lumesage.pipeline.forget.removal import Removal
from lumesage.tracks.text_files import page_name, page_of, text_files

_SEARCHED_ALREADY = {".git", ".dvc", ".snakemake", paths.STATE.name, paths.EXPORTS.name}
_SETTINGS = ("config", "content", PARAMS, "dvc.lock")
_LARGEST_SEARCHED = 2**26
_UNSEARCHED = {".pdf", ".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff", ".zip", ".gz", ".7z"}
_MOST_NAMED = 8
# The digest in the id of an answer, an item or a prompt.
_DIGEST = re.compile("[0-9a-f]{12,}")


def _listed(paths: Sequence[object]) -> str:
    more = f", and {len(paths) - _MOST_NAMED} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(map(str, paths[:_MOST_NAMED])) + more


def _text(path: Path) -> str:
    """The text of a file in any of the usual encodings, of a Parquet table or of an Office file."""
    with suppress(OSError, zipfile.BadZipFile, RuntimeError, pa.ArrowException):
        if path.suffix == ".parquet" and path.stat().st_size < _LARGEST_SEARCHED:
            return str(pq.ParquetFile(path).read().to_pydict()).replace("\\n", "\n")
        if path.suffix.lower() in (".xlsx", ".xlsm", ".docx"):
            with zipfile.ZipFile(path) as archive:
                parts = [p for p in archive.infolist() if p.file_size < _LARGEST_SEARCHED]
                return html.unescape(b"".join(map(archive.read, parts)).decode(errors="replace"))
        if path.stat().st_size < _LARGEST_SEARCHED:
            stored = path.read_bytes()
            return "".join(
                stored.decode(name, "replace") for name in ("utf-8", "gb18030", "utf-16")
            )
    return ""


def _other_files(skipped: set[Path]) -> Iterator[Path]:
    """The study's other files. What git tracks is skipped as code and docs, except settings."""
    tracked = git("ls-files", "-z", "--", ".", *(f":!{name}" for name in _SETTINGS)).split("\0")
    skipped = {*skipped, *map(Path, tracked), *map(Path, _SEARCHED_ALREADY)}
    for folder, folders, files in os.walk("."):
        is_environment = "pyvenv.cfg" in files or "conda-meta" in folders
        folders[:] = [f for f in folders if not is_environment and Path(folder, f) not in skipped]
        paths = (Path(folder, name) for name in files if not is_environment)
        yield from (path for path in paths if path not in skipped and path.is_file())


def _holding_them(paths: Iterable[Path], removal: Removal, own: Iterable[Path]) -> Iterator[Path]:
    """The files that name the patient, quote an id of their answers, or copy one of `own`."""
    digests = {found for key in removal.keys for found in _DIGEST.findall(key)}
    by_size = defaultdict(list)
    for path in filter(Path.is_file, own):
        by_size[path.stat().st_size].append(path)
    for path in paths:
        text = f"{path}\n{_text(path)}"
        if (
            removal.person.is_named_in(text)
            or not digests.isdisjoint(_DIGEST.findall(text))
            or any(filecmp.cmp(path, each, shallow=False) for each in by_size[path.stat().st_size])
        ):
            yield path


def beyond_reach(inventory: Inventory, removal: Removal, dvc: Dvc) -> Iterator[str]:
    study, person, cache = inventory.study, removal.person, inventory.cache
    if inventory.workbooks and not person.names.isdisjoint(inventory.patients.present):
        yield f"Their rows in your workbook: {_listed(inventory.workbooks)}. Runs now skip them."
    reports = [input_path(study.scans or "") / file for file in person.files]
    if reports:
        yield f"Their reports: {_listed(reports)}. Runs now skip them."
    handled = {
        *set(removal.results).difference(removal.edited),
        *(*removal.notes, *removal.settings, *removal.forms),
        *inventory.workbooks,
        inventory.database.path,
        *paths.PROTOCOL.glob("code-*"),  # a lock's copy of LumeSage
        input_path(study.visit_dates),
        input_path(study.scans or ""),
    }
    pages = [path for path in removal.results if path.parent.name in person.names]
    searched = sorted(_other_files({Path(os.path.relpath(path)) for path in handled}))
    if others := list(_holding_them(searched, removal, [*reports, *pages])):
        yield f"Other files of yours that hold something of theirs: {', '.join(map(str, others))}."
    if unread := [p for p in searched if p.suffix.lower() in _UNSEARCHED and p not in others]:
        yield f"Files of yours that cannot be searched for them: {_listed(unread)}."
    if inventory.exports:
        yield f"Exported prompts in {paths.EXPORTS}/, and wherever you took them."
    shown = inventory.owners.rows("ShownPage", "patient_id", "sha256")
    their_pages = {page_name(sha256) for name, sha256 in shown if name in person.names}
    if exported := sorted((workspace() / paths.EXPORTED_PAGES).glob("*.jpg")):
        theirs = _listed([path for path in exported if path.stem in their_pages]) or "none now"
        yield f"Exported pages of theirs ({theirs}), and wherever you took earlier ones."
    if study.ocr.texts:
        folder = input_path(study.ocr.texts)
        texts = [path for path in text_files(folder) if page_of(path, folder) in their_pages]
        yield (
            f"Your OCR's text of their pages ({_listed(texts) or 'none now'}), any of their pages "
            f"from earlier settings in {folder}, and the copies of those pages that it read."
        )
    if study.ocr.recipient:
        yield f"Whatever {study.ocr.recipient} keeps of the pages that its OCR read."
    if inventory.replies:
        yield f"A closed product's replies: {_listed(inventory.replies)}. Runs now skip theirs."
    for name in dvc.remotes:
        yield f"The DVC remote '{name}', which keeps whatever was pushed to it."
    if cache and cache.is_shared:
        yield f"Results that no commit or experiment names, in the shared cache {cache.folder}."
    if cache and cache.has_users_files:
        yield "Files that you added to DVC yourself, in every version."
    if any(
        git("log", "--all", "-1", f"-S{x}", "--", *_SETTINGS)
        for x in person.names & person.distinctive
    ):
        yield "Git's history and remotes, where earlier settings have their id."
    hosts = {urlsplit(address).hostname or address for address in removal.entries.servers}
    for system in study.live_systems.values():
        if system.address in removal.entries.servers:
            hosts.update(system.recipients or ())
    if hosts:
        yield f"Whatever these model servers keep of their prompts: {_listed(sorted(hosts))}."
    removed = {label.label_id for label in removal.labels}
    kept = [
        x for x in inventory.labels if x.kind in ("fact", "grade") and x.label_id not in removed
    ]
    if count := sum(not inventory.owners.of_key.get(label.subject) for label in kept):
        yield f"Labels on results that are gone, whose patient cannot be told: {count}. They stay."
    if noted := sorted(
        {
            x.rater
            for x in inventory.labels
            if x.label_id not in removed and person.is_named_in(x.note)
        }
    ):
        yield f"Notes that name them on labels about something else, by {_listed(noted)}."
    if inventory.database.path.exists():
        yield "Packets that reviewers hold. If the review app is running, start it again."
    yield "Other clones of the study, backups, and any report or appendix that you have passed on."
