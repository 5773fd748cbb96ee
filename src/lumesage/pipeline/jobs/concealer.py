"""Keeps a private cohort's ids, names and file names out of what a run prints.

Logs and terminals are copied into tickets and kept by schedulers. A message that had something
taken out points to its full text, in a file that stays in the study.
"""

import io
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TextIO

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.settings.study import input_path, workspace

_HIDDEN = "[hidden]"
# Ids that could also be counts, row numbers or tracks. They are hidden only in an id's context.
_AMBIGUOUS = re.compile(r"[1-9]\d{0,3}|[A-Za-z]{1,2}")
_ID_FOLLOWS = r"\b(?i:patients?|visits?|ids?|folders?|folder's name) "
# For ids that are not known yet, because the workbook could not be read.
_LOOKS_LIKE_AN_ID = [
    rf"({_ID_FOLLOWS}')[^'\n]+(?=')",
    rf"({_ID_FOLLOWS})(?!P[0-9A-F]{{12}}\b)[A-Za-z_-]*(?:\d|[^\x00-\x7f])[\w-]*",
    r"()(?<![0-9A-Za-z.])\d{9,}[Xx]?(?![0-9A-Za-z])",
]


class Concealer:
    """Takes ids, names and file names out of messages, and keeps the full text in `source`.txt.

    With a `patient_id`, only that patient's identifiers are read from the workbook.
    """

    def __init__(self, source: str, reports: str | None, patient_id: str | None = None) -> None:
        self._path = (workspace() / paths.MESSAGES / f"{source}.txt").absolute()
        self._shown_path = paths.MESSAGES / self._path.name
        self._reports, self._patient_id = reports, patient_id
        self._kept: dict[str, None] = {}

    def _file_names(self) -> Iterator[str]:
        folder = input_path(self._reports or "")
        for path in folder.rglob("*") if self._reports else ():
            yield path.relative_to(folder).as_posix()
            # A plain word, such as `scans` or `report`, may belong to the message itself.
            yield from (name for name in (path.name, path.stem) if not re.fullmatch("[a-z]+", name))

    def _workbook_names(self) -> Iterator[str]:
        from lumesage.core.records.cohort import Visit
        from lumesage.core.tables import stream_table

        visits = paths.cohort_tables(paths.INTAKE)[0]
        with suppress(OSError, UserError):  # it may be missing, or the cause of the message
            for visit in stream_table(visits, Visit, self._patient_id):
                yield from (visit.patient_id, visit.visit_id)
                yield from (visit.identifiers or "").splitlines()

    @cached_property
    def _workbook(self) -> set[str]:
        return {*self._workbook_names(), self._patient_id or ""}

    @cached_property
    def _files(self) -> set[str]:
        return set(self._file_names())

    def _without_names(self, text: str) -> str:
        # Listing all report files is slow, so one patient's job does it only for a file name.
        files = self._files if not self._patient_id or re.search(r"/|\.\w", text) else ()
        present = [name for name in {*self._workbook, *files} if name and name in text]
        patterns = []
        for name in sorted(present, key=len, reverse=True):
            before = rf"{_ID_FOLLOWS}|['/]" if _AMBIGUOUS.fullmatch(name) else ""
            edge = "(?![0-9A-Za-z])" if name[-1].isascii() else ""
            start = "(?<![0-9A-Za-z])" if name[0].isascii() else ""
            patterns.append(f"({before}){start}{re.escape(name)}{edge}")
        for pattern in (*patterns, *_LOOKS_LIKE_AN_ID):
            text = re.sub(pattern, rf"\1{_HIDDEN}", text)
        return text

    def _keep(self, text: str) -> str:
        self._kept[text.rstrip().encode(errors="backslashreplace").decode() + "\n"] = None
        write_text(self._path, "".join(self._kept))
        return f" (in full: {self._shown_path})"

    def message(self, text: str) -> str:
        concealed = self._without_names(text)
        if concealed == text:
            return text
        line = concealed.rstrip()
        return line + self._keep(text) + concealed[len(line) :]

    def crash(self, error: BaseException) -> str:
        """The traceback without the error's own text, which may quote any cell or line."""
        frames = "".join(traceback.format_tb(error.__traceback__))
        kept = self._keep("".join(traceback.format_exception(error)))
        return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{kept}"


class _ConcealingStream(io.TextIOWrapper):
    def __init__(self, stream: TextIO, concealer: Concealer) -> None:
        encoding = stream.encoding
        super().__init__(stream.buffer, encoding, "backslashreplace", write_through=True)
        self._concealer = concealer

    def write(self, text: str) -> int:
        super().write(self._concealer.message(text))
        self.flush()
        return len(text)


def conceal_output(concealer: Concealer) -> None:
    """Conceals all that this process prints from now on, with libraries' warnings and a crash."""
    plain = sys.stderr
    sys.stdout = _ConcealingStream(sys.stdout, concealer)
    sys.stderr = _ConcealingStream(plain, concealer)
    sys.excepthook = lambda _, error, __: print(concealer.crash(error), file=plain, flush=True)
