"""The facts and test names that verifiers check, with the doubtful ones first."""

import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from lumesage.cohort.facts.corrections import concept_topic
from lumesage.cohort.facts.printed import as_printed
from lumesage.core import paths
from lumesage.core.content import read_yaml
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.collation import patient_pages, read_collation
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import Label
from lumesage.core.records.pages import Discrepancy, Document, Location, Page, Report
from lumesage.core.tables import read_table, stream_table

# From the most doubtful to the least.
DOUBTS = ("differs", "unplaced", "hard_to_read", "unparsed", "implausible", "empty", "none")
_MARGIN, _ROWS_AROUND = 0.02, 2.5


class FactCard(NamedTuple):
    """A fact as the workbook has it, why it is in doubt, and the page images of its visit."""

    fact: Fact
    location: Location | None
    doubt: str
    pages: list[Page]
    # The digests of the scans that it is checked against.
    files: Sequence[str] = ()

    @property
    def cells(self) -> dict[str, str]:
        flag = self.fact.flag if self.fact.flag != "normal" else None
        cells = as_printed(self.fact)._asdict() | {"flag": flag}
        return {name: text or "" for name, text in cells.items()}

    @property
    def own_page(self) -> int | None:
        """The index in `pages` of the page on which the fact was found."""
        at = self.location
        places = [(page.document_id, page.page) for page in self.pages]
        return places.index(at[3:5]) if at and at[3:5] in places else None


def _doubt(fact: Fact, at: Location | None, differs: bool) -> str:
    found = {
        "differs": differs,
        "unplaced": at is None,
        "hard_to_read": at and (not at.confident or at.basis == "unconfirmed"),
        "unparsed": "unparsed" in (fact.result_type, fact.range_type),
        "implausible": fact.unit_implausible,
        "empty": not all(as_printed(fact)),
    }
    return next((doubt for doubt, is_so in found.items() if is_so), "none")


def _file_digests() -> dict[str, list[str]]:
    """The digests of each document's files. A document may be several photographs."""
    parts, digests = {row.file: row.document_id for row in read_collation()}, defaultdict(list)
    for file in stream_table(paths.DOCUMENTS, Document):
        digests[parts.get(file.document_id, file.document_id)].append(file.content_digest or "")
    return digests


def fact_cards() -> list[FactCard]:
    """A card for each fact in the reports that the last run used."""
    located = {at.field_id: at for at in stream_table(paths.LOCATIONS, Location)}
    originals = {fact.field_id: fact for fact in stream_table(paths.ORIGINAL_FACTS, Fact)}
    listed = {
        (row.source_sheet, row.source_row, row.name): row.kind
        for row in stream_table(paths.DISCREPANCIES, Discrepancy)
        if row.fact_key
    }
    reports, images = read_table(paths.REPORTS, Report), defaultdict(list)
    for patient_id in {report.patient_id for report in reports}:
        is_drawn = paths.page_index(patient_shard(patient_id)).is_file()
        for page in patient_pages(patient_id) if is_drawn else ():
            images[page.document_id].append(page)
    pages = {r[:2]: [page for name in r.document_ids for page in images[name]] for r in reports}
    documents, digests = {r[:2]: r.document_ids for r in reports}, _file_digests()
    cards = []
    for fact in stream_table(paths.FACTS, Fact):
        at, kind = located.get(fact.field_id), listed.get((*fact[1:3], fact.raw_name))
        if (at or kind) and (visit := (fact.patient_id, fact.visit_id)) in pages:
            own = originals.get(fact.field_id, fact)
            shown = [at.document_id] if at else documents[visit]
            files = [file for name in shown for file in digests[name]]
            doubt = _doubt(own, at, kind == "differs")
            cards.append(FactCard(own, at, doubt, pages[visit], files))
    return sorted(cards, key=lambda card: DOUBTS.index(card.doubt))


def open_names(labels: list[Label]) -> list[dict[str, Any]]:
    """The test names for verifiers: unresolved ones, and labelled ones that they may revisit."""
    names = {concept_topic(name): name for name in read_yaml(paths.UNRESOLVED)}
    for label in labels:
        names.setdefault(label.topic, label.details | {"rows": None, "candidates": []})
    return list(names.values())


def picture(page: Page, box: list[float] | None, is_cropped: bool) -> bytes:
    """The original page as a JPEG, with the row outlined. A crop keeps a few rows on each side."""
    with Image.open(Path(page.image)) as source:
        image = source.convert("RGB")
    if box:
        (width, height), (left, top, right, bottom) = image.size, box
        outline = left * width - 8, top * height - 4, right * width + 8, bottom * height + 4
        ImageDraw.Draw(image).rectangle(outline, outline="#d2691e", width=2)
        if is_cropped:
            # On a page that lies on its side, a row runs downward.
            around = _ROWS_AROUND * 1.5 * min((right - left) * width, (bottom - top) * height)
            across, down = max(around, _MARGIN * width), around
            corners = outline[0] - across, outline[1] - down, outline[2] + across, outline[3] + down
            limits = zip(corners, image.size * 2, strict=True)
            left, top, right, bottom = (min(max(0, round(at)), most) for at, most in limits)
            image = image.crop((left, top, right, bottom))
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=90)
    return encoded.getvalue()
