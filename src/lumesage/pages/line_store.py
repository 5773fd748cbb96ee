"""Rebuilds a report's lines once, however many steps and systems want them."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any

from lumesage.pages.reading import ReportReader
from lumesage.records.files import digest
from lumesage.records.fingerprint import fingerprint
from lumesage.records.pages import Line, PageText
from lumesage.records.store import Store

_OPENINGS_KEPT = 64
# A page's lines, each without its patient, file and page.
_Lines = list[tuple[Any, ...]]


class LineStore:
    """A page's lines depend on the code, on its boxes, and on the pages before it in its file."""

    def __init__(self, state: Path) -> None:
        self._store = Store(state / "store" / "lines")
        # The edited versions of a report start with the same pages.
        self._openings: dict[str, tuple[_Lines, ReportReader]] = {}

    @cached_property
    def _code(self) -> str:
        return fingerprint(__name__)

    def _read(self, pages: list[PageText], keys: list[str]) -> Iterator[_Lines]:
        reader = ReportReader()
        for page, key in zip(pages, keys, strict=True):
            if known := self._openings.pop(key, None):
                lines, reader = known
            else:
                reader = copy(reader)
                lines = [line[3:] for line in reader.read(page).lines]
            self._openings[key] = lines, reader
            if len(self._openings) > _OPENINGS_KEPT:
                del self._openings[next(iter(self._openings))]
            yield lines

    def rebuild_lines(self, pages: Iterable[PageText]) -> Iterator[Line]:
        """The same as the function of that name."""
        for _, of_one_file in groupby(pages, lambda page: page.document_id):
            own = list(of_one_file)
            _, *keys = accumulate(own, lambda key, page: digest(key, page[4:]), initial=self._code)
            if (found := self._store.get(keys[-1])) is None:
                found = list(self._read(own, keys))
                self._store.put(keys[-1], found, durable=False)
            for page, lines in zip(own, found, strict=True):
                yield from (Line(*page[:3], *line) for line in lines)
