"""Makes an edited report's pages from the shown ones. Only a changed page is read again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.dates import find_dates
from lumesage.core.records.cohort import Visit
from lumesage.core.records.items import AddPage, Edit, Item, Redate, decode, edits_of, view_id
from lumesage.core.records.pages import Line, PageText, Place, ShownPage
from lumesage.pages.align.text_matching import letters_of, printed_name_key
from lumesage.pages.deidentify.date_shift import shifted_dates
from lumesage.pages.deidentify.redaction import burn, save_page
from lumesage.pages.edit.retyping import Change, changes, reads_back, retype
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.pixels import open_image
from lumesage.synthetic.added_pages import can_draw, draw_added_page, lab_row
from lumesage.synthetic.printer import OVERSAMPLING, draw_sheet
from lumesage.synthetic.report_content import Checkup
from lumesage.synthetic.report_layout import Edition, lay_out
from lumesage.synthetic.typesetting import A4
from lumesage.tracks.evidence import Evidence
from lumesage.tracks.fact_edits import as_row, edited

# The layouts for a reprint. Each names every panel, and has room for a whole report.
_LAYOUTS = ("banded", "house")


def reprint(evidence: Evidence, printed: Edition) -> Iterator[Image.Image]:
    """The report's pages, printed from its facts in another layout than the cohort's `printed`."""
    visit = evidence.visit
    nobody = Visit("", "", visit.registered_at, "", 0, summary=visit.summary)
    labs = [lab_row(as_row(fact)) for fact, _ in evidence.facts]
    layout = next(name for name in _LAYOUTS if name != printed.layout)
    report = lay_out(
        Checkup(nobody, labs, evidence.exams), Edition(printed.notice, False, None, layout)
    )
    return (
        draw_sheet(sheet, report.face, report.paper).reduce(OVERSAMPLING) for sheet in report.sheets
    )


# The share of an added page's characters that OCR must read back. It is under 1 because, even in
# clean print, OCR takes a character for its variant now and then.
_LEAST_READ = 0.95


class PageWithText(NamedTuple):
    page: ShownPage
    reading: PageText


def edited_reports(items: Iterable[Item]) -> dict[str, tuple[Edit, ...]]:
    """The edits of each distinct edited report that the items show, by its view id."""
    reports = (
        edits_of(visit_id, decode(item.edits)) for item in items for visit_id in item.visit_ids
    )
    return {view_id(edits[0].visit_id, edits): edits for edits in reports if edits}


def _row_key(cells: Sequence[str | None]) -> tuple[str, ...]:
    name, value, unit, reference, flag = (squeeze(cell or "") for cell in cells)
    return printed_name_key(name), value, normalize_unit(cells[2]) or unit, reference, flag


def _parts_not_read_back(added: AddPage, reading: PageText) -> Iterator[str]:
    """Names each part of an added page that OCR did not read as it was written."""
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


def _lacks_results(evidence: Evidence, pages: list[PageWithText]) -> bool:
    """Whether a numeric result of the report was not read on its reprinted pages."""
    read = Counter(_row_key((r.name, r.value, r.unit, r.range, r.flag))[:2] for r in _lines(pages))
    rows = (as_row(fact) for fact, _ in evidence.facts if fact.result_type == "numeric")
    return bool(Counter(_row_key(row[1:])[:2] for row in rows) - read)


def _lines(pages: list[PageWithText]) -> Iterator[Line]:
    return rebuild_lines(page.reading for page in pages)


class PageEditor:
    """Makes one patient's edited reports, or the scenarios'. Their new pages go in `folder`."""

    def __init__(self, reader: PageReader, folder: Path, printed: Edition | None = None) -> None:
        self._reader, self._folder = reader, folder
        self._printed = printed or Edition("synthetic", cover=False)

    def _saved_and_read(
        self, image: Image.Image, kinds: list[str], base: ShownPage | None = None
    ) -> PageWithText:
        path, sha256 = save_page(image, self._folder)
        page = base or ShownPage("", "", 0, "", "", [], [], 0, None)
        page = page._replace(image=path.as_posix(), sha256=sha256, edits=kinds)
        return PageWithText(page, self._reader.read(path))

    def _edited_page(
        self, original: PageWithText, days: int, on_page: list[Change], places: Sequence[Place]
    ) -> PageWithText:
        dates = shifted_dates(original.reading, days) if days else []
        if not dates and not on_page:
            return original
        image, placed = retype(burn(open_image(Path(original.page.image)), dates), on_page, places)
        kinds = sorted({change.kind for change in on_page})
        if dates:
            kinds.append("redate")
        page, reading = self._saved_and_read(image, kinds, original.page)
        unverified = [
            f"{change.kind}: the {change.place.cell.replace('other', 'row')}"
            for change, drawn in zip(on_page, placed, strict=True)
            if page.problem or not reads_back(change, drawn, original.reading, reading)
        ]
        before, after = (set(find_dates("\n".join(r.texts))) for r in (original.reading, reading))
        if dates and after - {day + timedelta(days) for day in before}:
            unverified.append("redate: a date")
        return PageWithText(page._replace(unverified=unverified), reading)

    def _reprinted_pages(self, evidence: Evidence) -> list[PageWithText]:
        first, *rest = pages = [
            self._saved_and_read(image, ["reprint"]) for image in reprint(evidence, self._printed)
        ]
        unverified = ["reprint: a result"] if _lacks_results(evidence, pages) else []
        return [first._replace(page=first.page._replace(unverified=unverified)), *rest]

    def _added_page(self, added: AddPage, size: tuple[int, int]) -> PageWithText:
        page, reading = self._saved_and_read(draw_added_page(added, size), [added.kind])
        return PageWithText(
            page._replace(unverified=list(_parts_not_read_back(added, reading))), reading
        )

    def edit_report(
        self,
        alias: str,
        edits: Sequence[Edit],
        evidence: Evidence,
        shown: Sequence[PageWithText] = (),
        places: Sequence[Place] = (),
    ) -> list[PageWithText]:
        """One report's pages with `edits` made, filed under the edited report's view id.

        `shown` are its de-identified pages, and `places` say where its cells stand on them.
        """
        evidence = edited(evidence, edits)
        if evidence.is_reprinted:
            pages = self._reprinted_pages(evidence)
        else:
            days = sum(edit.days for edit in edits if isinstance(edit, Redate))
            by_page = changes(edits, places)
            pages = [
                self._edited_page(original, days, by_page[original.page.page], places)
                for original in shown
            ]
        size = (pages[-1].reading.width, pages[-1].reading.height) if pages else A4
        pages += [self._added_page(added, size) for added in evidence.added]
        name = view_id(edits[0].visit_id, edits)
        return [
            PageWithText(
                ShownPage._make((alias, name, n, *page[3:])),
                PageText._make((alias, name, n, *text[3:])),
            )
            for n, (page, text) in enumerate(pages[:: -1 if evidence.is_reversed else 1], 1)
        ]
