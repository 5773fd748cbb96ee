"""Which photographs make up each visit's report, and a patient's pages numbered accordingly."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from lumesage.core import paths
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.pages import Page, PageText
from lumesage.core.tables import read_table

OfPage = TypeVar("OfPage", Page, PageText)


class Collated(NamedTuple):
    """The place of one image file in its visit's report. With a `problem`, it is in no visit."""

    patient_id: str
    file: str
    document_id: str
    first_page: int
    pages: int
    problem: str | None = None


def read_collation(patient_id: str | None = None) -> list[Collated]:
    """Reads the collation table, or one patient's rows of it. Empty without photographs."""
    is_made = paths.COLLATION.is_file()
    return read_table(paths.COLLATION, Collated, patient_id) if is_made else []


def collated(pages: Iterable[OfPage], collation: Iterable[Collated]) -> list[OfPage]:
    """The pages, with each visit's photographs renumbered as one document."""
    places = {row.file: row for row in collation}
    documents: dict[str, list[OfPage]] = {}
    for page in pages:
        if at := places.get(page.document_id):
            page = page._replace(document_id=at.document_id, page=at.first_page + page.page - 1)
        documents.setdefault(page.document_id, []).append(page)
    return [page for own in documents.values() for page in sorted(own, key=lambda p: p.page)]


def patient_pages(patient_id: str) -> list[Page]:
    pages = read_table(paths.page_index(patient_shard(patient_id)), Page)
    return collated(pages, read_collation(patient_id))


def patient_texts(patient_id: str) -> list[PageText]:
    texts = read_table(paths.page_texts(patient_shard(patient_id)), PageText)
    return collated(texts, read_collation(patient_id))
