"""Finds and reads the text files that a team's own OCR made from the exported pages."""

import codecs
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lumesage.core.errors import UserError
from lumesage.core.files import write_text

MAX_BYTES = 200_000
_SUFFIXES = (".txt", ".md")
_NAME_LENGTH = 24
PAGE_NAME = re.compile(rf"(?<![0-9a-f])[0-9a-f]{{{_NAME_LENGTH}}}(?![0-9a-f])")
_MOST_LISTED = 10


def page_name(sha256: str) -> str:
    """A page's exported name: its image's digest, which reveals neither patient nor edit."""
    return sha256[:_NAME_LENGTH]


def listed(names: Iterable[object]) -> str:
    every = sorted(map(str, names))
    more = f", and {len(every) - _MOST_LISTED:,} more" if len(every) > _MOST_LISTED else ""
    return ", ".join(every[:_MOST_LISTED]) + more


def text_files(folder: Path) -> list[Path]:
    """The .txt and .md files under the folder, except hidden ones. Empty if it is missing."""
    if folder.is_file():
        raise UserError(f"ocr.texts is the file {folder}. Name a folder with a file for each page.")
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _SUFFIXES and path.is_file()
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def keep_out_of_git(folder: Path) -> None:
    """Adds a .gitignore that ignores the whole folder, unless it has one or contains the study.

    The study's own .gitignore excludes patients' files by extension, and omits .txt and .md.
    """
    holds_the_study = Path.cwd().is_relative_to(folder.resolve())
    if not holds_the_study and not (folder / ".gitignore").exists():
        with suppress(OSError):  # it may be on a read-only share
            write_text(folder / ".gitignore", "*\n")


def page_of(file: Path, folder: Path) -> str | None:
    """The page's name in the file's own name, or else in that of the nearest folder above it."""
    parts = reversed(file.relative_to(folder).parts)
    return next((found[0] for part in parts if (found := PAGE_NAME.search(part.lower()))), None)


def read_text(path: Path) -> str:
    """Reads a text file, with \\n line breaks and no byte order mark or outer blank lines."""
    try:
        with path.open("rb") as file:
            stored = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror} (ocr.texts).") from None
    if len(stored) > MAX_BYTES:
        raise UserError(
            f"{path} is over {MAX_BYTES:,} bytes, the limit for one page's text. If your tool "
            "embeds images, switch that off: in docling, with --image-export-mode placeholder."
        )
    is_utf16 = stored.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = stored.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UserError(f"{path} is not UTF-8 text. Save it again in that encoding.")
    return re.sub(r"\A\s*\n", "", "\n".join(text.splitlines())).rstrip()


class TextFiles(NamedTuple):
    """A folder's files, matched with the names of the pages that prompts show."""

    by_page: dict[str, Path]
    missing: set[str]
    unknown: list[Path]


def match_files(folder: Path, pages: Collection[str]) -> TextFiles:
    files = defaultdict(list)
    for file in text_files(folder):
        files[page_of(file, folder)].append(file)
    by_page = {page: files.pop(page) for page in sorted(pages) if page in files}
    for page, own in by_page.items():
        if len(own) > 1 and len(set(map(read_text, own))) > 1:
            raise UserError(f"The page {page} has files that differ: {listed(own)}. Keep one.")
    return TextFiles(
        {page: own[0] for page, own in by_page.items()},
        set(pages) - by_page.keys(),
        [file for own in files.values() for file in own],
    )
