"""Writes what `lumesage extract` has read as a workbook in the default layout."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.pages.extraction import ExtractedPage, UnreadPage
from lumesage.pages.transcribe.files import read_clues
from lumesage.pages.transcribe.grouping import date_of
from lumesage.pages.transcribe.transcript import ReadDocument, Transcript, transcribe
from lumesage.pages.transcribe.workbook import write_results, write_transcript


def transcript_writer(path: Path) -> Callable[[Path, Sequence[Transcript]], None]:
    writers = {".xlsx": write_transcript, ".csv": write_results}
    if path.suffix.lower() not in writers:
        raise UserError(f"--out {path} must end in .xlsx or .csv.")
    if path.exists():
        raise UserError(f"--out {path} exists and may hold your corrections. Name a new file.")
    return writers[path.suffix.lower()]


def transcripts(pages: Iterable[ExtractedPage | UnreadPage]) -> Iterator[Transcript]:
    """Each file is a visit, of the patient that its folder is named for."""
    for file, of_file in groupby(pages, lambda page: page.file):
        own = list(of_file)
        if read := [page for page in own if isinstance(page, ExtractedPage)]:
            readings, name = [page.reading for page in read], file.as_posix()
            document = ReadDocument(
                readings,
                None,
                {page.page: (name, page.page) for page in own if page.page},
                frozenset(page.page for page in read if page.source == "text"),
            )
            day = date_of([read_clues(name, readings)])
            place = file.absolute().parent.name or "patient", file.name
            if isinstance(day, date):
                yield transcribe(*place, day, [document])
            else:
                undated = transcribe(*place, None, [document])
                yield undated._replace(to_check=[day.reason, *undated.to_check])
