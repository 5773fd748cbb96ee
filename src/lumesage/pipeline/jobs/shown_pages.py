"""Reads and writes the pages that are shown, edited or not."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lumesage.core import paths
from lumesage.core.records.items import Item
from lumesage.core.records.pages import PageText, ShownPage
from lumesage.core.tables import stream_table, write_table
from lumesage.pages.lines.report import Rebuild, rebuild_lines
from lumesage.tracks.evidence import ShownReport


def read_views(
    index: Path, texts: Path, rebuild: Rebuild = rebuild_lines
) -> dict[str, ShownReport]:
    """By visit id or view id."""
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


def write_edited(shard: str, edited: Sequence[tuple[ShownPage, PageText]]) -> str:
    """Returns a line for the log."""
    (paths.EDITED / shard).mkdir(parents=True, exist_ok=True)
    pages = [page for page, _ in edited]
    write_table(paths.edited_index(shard), ShownPage, pages)
    write_table(paths.edited_texts(shard), PageText, (reading for _, reading in edited))
    changed = {page.sha256 for page in pages if page.edits}
    doubted = {page.sha256 for page in pages if page.unverified}
    return f"{len(changed)} pages changed or added, {len(doubted)} not read back as meant"
