"""Reads again the cells of one patient's pages that seem to contradict the workbook."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from lumesage.evidence.rereading import Rereader
from lumesage.pages.pixels import open_image
from lumesage.pages.text_layer import KEY as TEXT_LAYER
from lumesage.records.collation import patient_pages
from lumesage.records.facts import Fact
from lumesage.records.pages import Line, Location, PageText


def reread(
    locations: list[Location],
    facts: Iterable[Fact],
    lines: Iterable[Line],
    readings: Iterable[PageText],
    rereader: Rereader,
) -> Iterator[Location]:
    """Were a misread row never asked about, track C would look better than it is."""
    fact_of, first = {fact.field_id: fact for fact in facts}, {text[1:3]: text for text in readings}
    line_at = {(*line[1:3], *line.box): line for line in lines if line.name}
    pages = patient_pages(locations[0].patient_id) if locations else []
    images = {page[1:3]: Path(page.image) for page in pages}
    opened = lru_cache(maxsize=1)(open_image)
    for at in locations:
        page = at.document_id, at.page
        if at.basis == "disputed" and first[page].key != TEXT_LAYER:
            line = line_at[(*page, *at.box)]
            if rereader.confirms(fact_of[at.field_id], line, first[page], opened(images[page])):
                at = at._replace(basis="aligned")
        yield at
