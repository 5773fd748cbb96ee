"""Renders one patient's reports to page images."""

import hashlib
import json

from lumesage.pages.rendering import render_pages
from lumesage.records import layout
from lumesage.records.files import atomic
from lumesage.records.pages import Page, PageText
from lumesage.records.tables import write_table
from lumesage.settings.study import Study, input_path
from lumesage.steps.running import run, say


def main(study: Study, patient_id: str, *scans: str) -> None:
    shard = layout.shard_name(patient_id)
    if study.scans:
        folder, documents = input_path(study.scans), list(scans)
    else:
        index = json.loads(layout.printed_index(shard).read_bytes())
        folder, documents = layout.PRINTED_REPORTS, list(index["reports"])
    (layout.PAGES / shard).mkdir(parents=True, exist_ok=True)
    pages, text_layers = [], []
    for document_id in documents:
        rendered = render_pages(folder / document_id, study.rendering.dpi)
        for number, (jpeg, width, height, text, problem) in enumerate(rendered, 1):
            sha256 = hashlib.sha256(jpeg).hexdigest()
            image = layout.PAGES / shard / f"{sha256[:24]}.jpg"
            with atomic(image) as scratch:
                scratch.write_bytes(jpeg)
            place = patient_id, document_id, number
            pages.append(Page(*place, image.as_posix(), sha256, width, height, problem))
            if text:
                text_layers.append(text._replace(patient_id=patient_id, document_id=document_id))
    write_table(layout.text_layers(shard), PageText, text_layers)
    write_table(layout.page_index(shard), Page, pages)
    say(f"render {shard}: {len(pages)} pages")


if __name__ == "__main__":
    run(main)
