"""Lays out every shown page for a person to check."""

from pathlib import Path
from typing import Any

from lumesage.privacy.contact_sheet import contact_sheet
from lumesage.privacy.regions import Region
from lumesage.records import layout
from lumesage.records.files import write_text
from lumesage.records.items import DIALOGUE
from lumesage.records.shown import ShownPage
from lumesage.settings.study import Study
from lumesage.steps.identities import aliases
from lumesage.steps.participants import edited_pages, shown_pages
from lumesage.steps.running import run, say


def _card(page: ShownPage) -> tuple[str, Path, list[Region]]:
    label = f"{page.patient_id}, {page.visit_id}, page {page.page}"
    if page.problem:
        label += f" (withheld: {page.problem})"
    elif page.lost:
        label += f" ({len(page.lost)} results or exams burnt)"
    if page.edits:
        label += f" (edited: {', '.join(page.edits)})"
    if page.unverified:
        label += f" (not read back: {'; '.join(page.unverified)})"
    kinds: list[Any] = page.kinds
    return label, Path(page.image), list(map(Region, kinds, page.quads))


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    edited = {p.sha256: p for p in edited_pages(names, DIALOGUE in study.tasks) if p.edits}
    pages = [*shown_pages(names), *edited.values()]
    write_text(layout.CONTACT_SHEET, contact_sheet(map(_card, pages), layout.SHOWN))
    say(f"contact_sheet: check the pages in {layout.CONTACT_SHEET}")


if __name__ == "__main__":
    run(main)
