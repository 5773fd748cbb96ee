"""One patient's files as they were read, and the documents that a visit's photographs make."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from lumesage.intake.reports import is_image
from lumesage.pages.legibility import problem_with
from lumesage.pages.reading import PageReading, read_pages
from lumesage.records.collation import Collated
from lumesage.records.pages import Page, PageText
from lumesage.transcription.clues import Clues, read_clues


@dataclass
class ReadFile:
    """`texts` leave out the pages that are illegible. `second` is their second reading."""

    name: str
    pages: list[Page]
    texts: list[PageText]
    second: list[PageText] | None

    @cached_property
    def readings(self) -> list[PageReading]:
        return list(read_pages(self.texts))

    @cached_property
    def second_readings(self) -> list[PageReading]:
        return self.readings if self.second == self.texts else list(read_pages(self.second or ()))

    def clues(self) -> Clues:
        second = None if self.second is None else self.second_readings
        return read_clues(self.name, self.readings, second)


def read_files(
    pages: Sequence[Page], texts: Sequence[PageText], second: Iterable[PageText] | None = None
) -> dict[str, ReadFile]:
    """A page with a text layer has no second reading, and stands in for its own."""
    again = {(text.document_id, text.page): text for text in second or ()}
    files: dict[str, ReadFile] = {}
    for page, text in zip(pages, texts, strict=True):
        new = ReadFile(page.document_id, [], [], None if second is None else [])
        file = files.setdefault(page.document_id, new)
        file.pages.append(page)
        if not problem_with(page, text):
            file.texts.append(text)
            if file.second is not None:
                file.second.append(again.get((text.document_id, text.page), text))
    return files


def copies(files: Iterable[ReadFile]) -> set[str]:
    """The files that show just what an earlier one does."""
    names = defaultdict(list)
    for file in files:
        if file.texts:
            names[tuple(page.sha256 for page in file.pages)].append(file.name)
    return {name for same in names.values() for name in same[1:]}


def collate(
    patient_id: str, visit: str, files: Iterable[str], page_counts: Mapping[str, int]
) -> Iterator[Collated]:
    """The images among a visit's files, as one document. `visit` is its date or its id."""
    images, first_page = list(filter(is_image, files)), 1
    for file in images:
        folder = PurePosixPath(images[0]).parent
        # A folder may hold several patients' files, each named for its own.
        whose = "" if patient_id in folder.parts else patient_id
        document_id = folder / " ".join(filter(None, (whose, visit, "photographs")))
        yield Collated(patient_id, file, document_id.as_posix(), first_page, page_counts[file])
        first_page += page_counts[file]
