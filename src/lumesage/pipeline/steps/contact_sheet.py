"""Lays out every shown page for a person to check."""

from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.files import write_text
from lumesage.core.records.pages import ShownPage
from lumesage.core.settings.study import Study
from lumesage.pages.deidentify.contact_sheet import contact_sheet
from lumesage.pages.deidentify.regions import Region
from lumesage.pipeline.jobs.identities import aliases
from lumesage.pipeline.jobs.participants import edited_pages, shown_pages
from lumesage.pipeline.jobs.process import run, say


def _card(page: ShownPage) -> tuple[str, Path, list[Region]]:
    label = f"{page.patient_id}, {page.visit_id}, page {page.page}"
    if page.problem:
        label += f" (withheld: {page.problem})"
    elif page.lost:
        label += f" ({len(page.lost)} results or exams redacted)"
    if page.edits:
        label += f" (edited: {', '.join(page.edits)})"
    if page.unverified:
        label += f" (not read back: {'; '.join(page.unverified)})"
    kinds: list[Any] = page.kinds
    return label, Path(page.image), list(map(Region, kinds, page.quads))


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    edited = {p.sha256: p for p in edited_pages(names, study.has_scenarios) if p.edits}
    pages = [*shown_pages(names), *edited.values()]
    write_text(paths.CONTACT_SHEET, contact_sheet(map(_card, pages), paths.SHOWN))
    say(f"contact_sheet: check the pages in {paths.CONTACT_SHEET}")


if __name__ == "__main__":
    run(main)
