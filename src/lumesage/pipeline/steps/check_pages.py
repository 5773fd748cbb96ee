"""Stops the run if a page shows what it must not, before the study's own OCR gets any page."""

import json
from collections.abc import Iterator

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.items import ChatMessage, Prompt
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import pages_by_subject
from lumesage.pipeline.steps.check_prompts import stop_at_leaks


def _pages_as_prompts() -> Iterator[list[Prompt]]:
    """For each patient or scenario: every item's pages, as a prompt that holds nothing else."""
    for items in pages_by_subject():
        prompts = []
        for item, pages in items:
            images: ChatMessage = {
                "role": "user",
                "parts": [{"image": page.image, "sha256": page.sha256} for page in pages],
            }
            prompts.append(Prompt(item.item_id, item.patient_id, "A", json.dumps([images])))
        yield prompts


def main(study: Study) -> None:
    accepted = stop_at_leaks(study, _pages_as_prompts())
    write_json(paths.PAGE_CHECK, {"format": 1, "accepted": accepted})
    say(f"check_pages: no leak on the pages, apart from {len(accepted)} accepted")


if __name__ == "__main__":
    run(main)
