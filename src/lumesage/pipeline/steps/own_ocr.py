"""Gets the text of each shown page from the study's own OCR: its engine, or its folder of files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest, write_json
from lumesage.core.records.pages import GivenText, PageText, ShownPage
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import Study, input_path, workspace
from lumesage.core.study_code import bypassing_proxies, code_digest
from lumesage.core.tables import write_table
from lumesage.pages.ocr.plain_text import lines_in_texts
from lumesage.pages.ocr.reader import PageReader
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import pages_in_prompts
from lumesage.tracks.text_files import keep_out_of_git, listed, match_files, page_name, read_text


def _from_engine(settings: Ocr, pages: list[ShownPage]) -> dict[str, Any]:
    reader = PageReader(settings, workspace() / paths.STATE)
    empty: set[str] = set()

    def readings() -> Iterator[PageText]:
        for page in pages:
            try:
                reading = reader.read(Path(page.image), page.patient_id, page.visit_id, page.page)
            except UserError as error:
                raise UserError(f"{error} The page is {page.image}.") from None
            if not reading.texts:
                empty.add(page.sha256)
            yield reading

    write_table(paths.OWN_READINGS, PageText, readings())
    write_table(paths.GIVEN_TEXTS, GivenText, [])
    say(f"own_ocr: {settings.engine} read {reader.pages_read:,} pages that were not in the store")
    code = code_digest(settings.engine, "ocr.engine")
    return {"source": "engine", "sha256": code, "empty_pages": len(empty)}


def _from_files(folder: str, pages: list[ShownPage]) -> dict[str, Any]:
    names = {page_name(page.sha256) for page in pages}
    files = match_files(input_path(folder), names)
    unknown = f"Files that are named for no page ({len(files.unknown):,}): {listed(files.unknown)}."
    if files.missing:
        raise UserError(
            f"{len(files.missing):,} of {len(names):,} pages have no .txt or .md file in {folder} "
            f"(ocr.texts): {listed(files.missing)}. `snakemake export_pages` writes only those "
            f"pages to {paths.EXPORTED_PAGES}. If your OCR read nothing on a page, give it an "
            f"empty file. {unknown if files.unknown else ''}"
        )
    if files.unknown:
        say(f"own_ocr: {unknown} They are not used.")
    texts = {name: read_text(path) for name, path in files.by_page.items()}
    rows = (GivenText(*page[:3], texts[page_name(page.sha256)]) for page in pages)
    write_table(paths.GIVEN_TEXTS, GivenText, rows)
    write_table(paths.OWN_READINGS, PageText, [])
    rows_found = sum(
        bool(line.name) for own in texts.values() for line in lines_in_texts([(1, own)])
    )
    say(f"own_ocr: the baseline can find {rows_found:,} lab rows in the files")
    empty = sum(not text for text in texts.values())
    return {"source": "files", "sha256": digest(texts), "empty_pages": empty}


def main(study: Study) -> None:
    assert study.own_ocr
    pages, folder = list(pages_in_prompts()), study.own_ocr.texts
    if study.access == "private":
        if folder:
            keep_out_of_git(input_path(folder))
        elif host := study.ocr.recipient:
            os.environ.update(bypassing_proxies([host]))
    found = _from_files(folder, pages) if folder else _from_engine(study.ocr, pages)
    count = len({page.sha256 for page in pages})
    write_json(paths.OWN_OCR, {"format": 1, "pages": count, **found})
    say(
        f"own_ocr: track C has your text of {count:,} pages, {found['empty_pages']:,} of them empty"
    )


if __name__ == "__main__":
    run(main)
