"""Makes an edited report's pages from the shown ones. Only a changed page is read again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lumesage.evidence.names import name_key
from lumesage.evidence.passages import letters_of
from lumesage.evidence.redaction import save_page
from lumesage.facts.spelling import squeeze
from lumesage.facts.units import normalize_unit
from lumesage.intake.dates import find_dates
from lumesage.pages.ocr import PageReader
from lumesage.pages.pixels import open_image
from lumesage.pages.reading import rebuild_lines
from lumesage.privacy.burning import burn
from lumesage.privacy.dates import shifted_dates
from lumesage.records.edits import AddPage, Edit, Redate, decode, edits_of, view_id
from lumesage.records.items import Item
from lumesage.records.pages import Line, PageText, Place
from lumesage.records.shown import ShownPage
from lumesage.synthetic.added_pages import can_draw, draw_added_page
from lumesage.synthetic.report_layout import Edition
from lumesage.synthetic.typesetting import A4
from lumesage.tracks.editing import as_row, edited
from lumesage.tracks.evidence import Evidence
from lumesage.tracks.reprinting import reprint
from lumesage.tracks.retyping import Change, changes, reads_back, retype

# An added page's prose is clean print, in which OCR still takes a character for its variant.
_LEAST_READ = 0.95


class Leaf(NamedTuple):
    page: ShownPage
    reading: PageText


def wanted_views(items: Iterable[Item]) -> dict[str, tuple[Edit, ...]]:
    """Each distinct edited report's edits, by its view id."""
    reports = (
        edits_of(visit_id, decode(item.edits)) for item in items for visit_id in item.visit_ids
    )
    return {view_id(edits[0].visit_id, edits): edits for edits in reports if edits}


def _row_key(cells: Sequence[str | None]) -> tuple[str, ...]:
    name, value, unit, reference, flag = (squeeze(cell or "") for cell in cells)
    return name_key(name), value, normalize_unit(cells[2]) or unit, reference, flag


def _unread(added: AddPage, reading: PageText) -> Iterator[str]:
    lines = list(rebuild_lines([reading]))
    written = "".join((added.title, *added.lines))
    meant, read = letters_of(written), letters_of("".join(line.text for line in lines))
    found = SequenceMatcher(None, meant, read, autojunk=False).get_matching_blocks()
    if not can_draw(written) or sum(run.size for run in found) < _LEAST_READ * len(meant):
        yield "add_page: its text"
    panels = {
        (_row_key((r.name, r.value, r.unit, r.range, r.flag)), panel)
        for r in lines
        for panel in ("", squeeze(r.panel or ""))
    }
    if any((_row_key(row[1:]), squeeze(row[0] or "")) not in panels for row in added.rows):
        yield "add_page: its rows"


def _lacks_results(evidence: Evidence, leaves: list[Leaf]) -> bool:
    read = Counter(_row_key((r.name, r.value, r.unit, r.range, r.flag))[:2] for r in _lines(leaves))
    rows = (as_row(fact) for fact, _ in evidence.facts if fact.result_type == "numeric")
    return bool(Counter(_row_key(row[1:])[:2] for row in rows) - read)


def _lines(leaves: list[Leaf]) -> Iterator[Line]:
    return rebuild_lines(leaf.reading for leaf in leaves)


class Bindery:
    """Makes one patient's edited reports, or the scenarios'. Their new pages go in `folder`."""

    def __init__(self, reader: PageReader, folder: Path, printed: Edition | None = None) -> None:
        self._reader, self._folder = reader, folder
        self._printed = printed or Edition("synthetic", cover=False)

    def _leaf(self, image: Image.Image, kinds: list[str], base: ShownPage | None = None) -> Leaf:
        path, sha256 = save_page(image, self._folder)
        page = base or ShownPage("", "", 0, "", "", [], [], 0, None)
        page = page._replace(image=path.as_posix(), sha256=sha256, edits=kinds)
        return Leaf(page, self._reader.read(path))

    def _changed(
        self, leaf: Leaf, days: int, on_page: list[Change], places: Sequence[Place]
    ) -> Leaf:
        dates = shifted_dates(leaf.reading, days) if days else []
        if not dates and not on_page:
            return leaf
        image, placed = retype(burn(open_image(Path(leaf.page.image)), dates), on_page, places)
        kinds = sorted({change.kind for change in on_page}) + ["redate"] * bool(dates)
        page, reading = self._leaf(image, kinds, leaf.page)
        unverified = [
            f"{change.kind}: the {change.place.cell.replace('other', 'row')}"
            for change, lettered in zip(on_page, placed, strict=True)
            if page.problem or not reads_back(change, lettered, leaf.reading, reading)
        ]
        before, after = (set(find_dates("\n".join(r.texts))) for r in (leaf.reading, reading))
        if dates and after - {day + timedelta(days) for day in before}:
            unverified.append("redate: a date")
        return Leaf(page._replace(unverified=unverified), reading)

    def _reprinted(self, evidence: Evidence) -> list[Leaf]:
        first, *rest = leaves = [
            self._leaf(image, ["reprint"]) for image in reprint(evidence, self._printed)
        ]
        unverified = ["reprint: a result"] * _lacks_results(evidence, leaves)
        return [first._replace(page=first.page._replace(unverified=unverified)), *rest]

    def _added(self, added: AddPage, size: tuple[int, int]) -> Leaf:
        page, reading = self._leaf(draw_added_page(added, size), [added.kind])
        return Leaf(page._replace(unverified=list(_unread(added, reading))), reading)

    def bind(
        self,
        alias: str,
        edits: Sequence[Edit],
        evidence: Evidence,
        shown: Sequence[Leaf] = (),
        places: Sequence[Place] = (),
    ) -> list[Leaf]:
        """`edits`, `evidence`, the `shown` pages and their `places` are all of one report."""
        evidence = edited(evidence, edits)
        if evidence.is_reprinted:
            leaves = self._reprinted(evidence)
        else:
            days = sum(edit.days for edit in edits if isinstance(edit, Redate))
            by_page = changes(edits, places)
            leaves = [self._changed(leaf, days, by_page[leaf.page.page], places) for leaf in shown]
        size = (leaves[-1].reading.width, leaves[-1].reading.height) if leaves else A4
        leaves += [self._added(added, size) for added in evidence.added]
        name = view_id(edits[0].visit_id, edits)
        return [
            Leaf(
                ShownPage._make((alias, name, n, *page[3:])),
                PageText._make((alias, name, n, *text[3:])),
            )
            for n, (page, text) in enumerate(leaves[:: -1 if evidence.is_reversed else 1], 1)
        ]
