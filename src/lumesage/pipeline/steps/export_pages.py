"""Writes the shown pages that have no text file yet, for a team's own OCR to read."""

import shutil

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import atomic
from lumesage.core.settings.study import Study, input_path
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import pages_in_prompts
from lumesage.tracks.text_files import PAGE_NAME, keep_out_of_git, match_files, page_name


def main(study: Study) -> None:
    if not (study.own_ocr and study.own_ocr.texts):
        raise UserError(
            "Pages are exported for track C, when its text comes from files. With C in `tracks`, "
            "run `lumesage configure ocr.texts=FOLDER ocr.host=HOST` first."
        )
    folder = study.own_ocr.texts
    if study.access == "private":
        keep_out_of_git(input_path(folder))
    images = {page_name(page.sha256): page.image for page in pages_in_prompts()}
    missing = match_files(input_path(folder), images).missing
    for earlier in paths.EXPORTED_PAGES.glob("*.jpg"):
        if PAGE_NAME.fullmatch(earlier.stem):
            earlier.unlink()
    # In the order of their names, so that the files' times do not tell which belong together.
    for name in sorted(missing):
        with atomic(paths.EXPORTED_PAGES / f"{name}.jpg") as scratch:
            shutil.copyfile(images[name], scratch)
    say(
        f"export_pages: {len(missing):,} of {len(images):,} pages are in {paths.EXPORTED_PAGES}. "
        f"For each NAME.jpg, put NAME.txt or NAME.md in {folder}, and then run `snakemake`."
        if missing
        else f"export_pages: every page has its text in {folder}. Run `snakemake` to score them."
    )


if __name__ == "__main__":
    run(main)
