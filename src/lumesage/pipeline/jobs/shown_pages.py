"""Reads and writes the pages that are shown, edited or not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from lumesage.core import paths
from lumesage.core.records.items import Item, decode, view_id
from lumesage.core.records.pages import GivenText, PageText, ShownPage
from lumesage.core.tables import patients_in, rows_by_patient, stream_table, write_table
from lumesage.pages.lines.report import Rebuild, rebuild_lines
from lumesage.pages.ocr.plain_text import lines_in_texts
from lumesage.tracks.evidence import OwnText, ShownReport


def read_views(
    index: Path, texts: Path, rebuild: Rebuild = rebuild_lines
) -> dict[str, ShownReport]:
    """The pages and lines of each shown report, by visit id or, if edited, by view id."""
    views: dict[str, ShownReport] = defaultdict(lambda: ShownReport([], []))
    for page in stream_table(index, ShownPage):
        views[page.visit_id].pages.append(page)
    for line in rebuild(stream_table(texts, PageText)):
        views[line.document_id].lines.append(line)
    return dict(views)


def subject_of(item: Item) -> tuple[str, bool]:
    """Whom the item is about, and whether that is a scenario."""
    return item.patient_id, item.is_scenario


def edited_shard(patient_id: str, is_scenario: bool) -> str:
    return paths.SCENARIOS if is_scenario else paths.shard_name(patient_id)


def pages_by_subject() -> Iterator[list[tuple[Item, list[ShownPage]]]]:
    """For each patient or scenario, in the order of their ids: each item with its pages."""

    @lru_cache(maxsize=3)
    def pages_in(index: Path) -> dict[str, list[ShownPage]]:
        by_view = groupby(stream_table(index, ShownPage), lambda page: page.visit_id)
        return {view: list(pages) for view, pages in by_view}

    def pages_of(item: Item) -> Iterator[ShownPage]:
        alias, is_scenario = subject_of(item)
        shard = edited_shard(alias, is_scenario)
        for visit_id in item.visit_ids:
            if (view := view_id(visit_id, decode(item.edits))) != visit_id:
                yield from pages_in(paths.edited_index(shard))[view]
            elif not is_scenario:
                yield from pages_in(paths.shown_index(shard))[view]

    for items in rows_by_patient(paths.ITEMS, Item, sorted(patients_in(paths.ITEMS, Item))):
        yield [(item, list(pages_of(item))) for item in items]


def pages_in_prompts() -> Iterator[ShownPage]:
    """Each page of each report that an item shows, filed under the item's patient or scenario."""
    for items in pages_by_subject():
        own = (page._replace(patient_id=item.patient_id) for item, pages in items for page in pages)
        yield from {(page.visit_id, page.page): page for page in own}.values()


def read_own_texts(subjects: Sequence[str], in_files: bool, rebuild: Rebuild) -> Iterator[OwnText]:
    """What the study's own OCR gave, for each of these patients or scenarios."""
    if in_files:
        for texts in rows_by_patient(paths.GIVEN_TEXTS, GivenText, subjects):
            files: dict[str, dict[int, str]] = defaultdict(dict)
            for given in texts:
                files[given.view_id][given.page] = given.text
            found = {
                view: list(lines_in_texts(own.items(), rebuild)) for view, own in files.items()
            }
            yield OwnText(found, files)
    else:
        for readings in rows_by_patient(paths.OWN_READINGS, PageText, subjects):
            by_view = groupby(rebuild(readings), lambda line: line.document_id)
            yield OwnText({view: list(lines) for view, lines in by_view}, None)


def write_edited(shard: str, edited: Sequence[tuple[ShownPage, PageText]]) -> str:
    """Writes the tables of edited pages and their readings. Returns a line for the log."""
    (paths.EDITED / shard).mkdir(parents=True, exist_ok=True)
    pages = [page for page, _ in edited]
    write_table(paths.edited_index(shard), ShownPage, pages)
    write_table(paths.edited_texts(shard), PageText, (reading for _, reading in edited))
    changed = {page.sha256 for page in pages if page.edits}
    doubted = {page.sha256 for page in pages if page.unverified}
    return f"{len(changed)} pages changed or added, {len(doubted)} not read back as meant"
