"""Reads a finished prompt back, images and all, as the system will see it."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lumesage.pages.reading import rebuild_lines
from lumesage.records.edits import ROW_KEYS, row_of
from lumesage.records.files import file_digest
from lumesage.records.items import Prompt
from lumesage.records.pages import PageText


class Seen(NamedTuple):
    """A line of a prompt. `name` and `value` are set for a lab row.

    `is_wording` is set for instructions, headings and the question, as against a report's text.
    """

    text: str
    name: str | None = None
    value: str | None = None
    is_wording: bool = False


class Block(NamedTuple):
    """A page, or what stands between pages. `sha256` is that of an image's actual bytes."""

    lines: tuple[Seen, ...]
    image: str | None = None
    sha256: str | None = None


def _decoded(line: str) -> Iterator[Seen]:
    try:
        value = json.loads(line) if line.startswith(('"', "[", "{")) else None
    except ValueError:
        value = None
    if isinstance(value, dict) and value.keys() == ROW_KEYS.keys():
        value = row_of(value)
    if isinstance(value, list) and len(value) > 2:
        cells = [None if cell is None else str(cell) for cell in value]
        yield Seen("  ".join(filter(None, cells[1:])), cells[1], cells[2])
        if cells[0]:
            yield Seen(cells[0])
    elif isinstance(value, str):
        yield from map(Seen, value.splitlines())
    else:
        yield Seen(line, is_wording=True)


class PromptReader:
    """A patient's prompts share their pages, so each is read once."""

    def __init__(self, read_page: Callable[[Path], PageText]) -> None:
        self._read_page = read_page
        self._image = lru_cache(maxsize=1024)(self._read_image)
        self._text = lru_cache(maxsize=1024)(self._read_text)

    def _read_image(self, image: str) -> Block:
        lines = rebuild_lines([self._read_page(Path(image))])
        seen = tuple(Seen(line.text, line.name, line.value) for line in lines)
        return Block(seen, image, file_digest(Path(image)))

    def _read_text(self, text: str) -> Block:
        return Block(tuple(seen for line in text.split("\n") for seen in _decoded(line)))

    def blocks(self, prompt: Prompt) -> Iterator[Block]:
        for part in (part for message in prompt.decoded() for part in message["parts"]):
            if "image" in part:
                yield self._image(part["image"])
            else:
                yield from map(self._text, part["text"].split("\n\n"))
