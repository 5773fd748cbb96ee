"""Renders one patient's reports to page images."""

import hashlib
import json

from lumesage.core import paths
from lumesage.core.files import atomic
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.pages import Page, PageText
from lumesage.core.settings.study import Study, input_path
from lumesage.core.tables import write_table
from lumesage.pages.rendering import render_pages
from lumesage.pipeline.jobs.environment import manifest
from lumesage.pipeline.jobs.process import run_for_patient, say


def main(study: Study, patient_id: str) -> None:
    shard = patient_shard(patient_id)
    if study.scans:
        files = {name: input_path(study.scans) / name for name in manifest().scans[shard]}
    else:
        index = json.loads(paths.printed_index(shard).read_bytes())
        files = {name: paths.printed_report(shard, name) for name in index["reports"]}
    (paths.PAGES / shard).mkdir(parents=True, exist_ok=True)
    pages, text_layers = [], []
    for document_id, path in files.items():
        rendered = render_pages(path, study.rendering.dpi)
        for number, (jpeg, width, height, text, problem) in enumerate(rendered, 1):
            sha256 = hashlib.sha256(jpeg).hexdigest()
            image = paths.PAGES / shard / f"{sha256[:24]}.jpg"
            with atomic(image) as scratch:
                scratch.write_bytes(jpeg)
            place = patient_id, document_id, number
            pages.append(Page(*place, image.as_posix(), sha256, width, height, problem))
            if text:
                text_layers.append(text._replace(patient_id=patient_id, document_id=document_id))
    write_table(paths.text_layers(shard), PageText, text_layers)
    write_table(paths.page_index(shard), Page, pages)
    say(f"render {shard}: {len(pages)} pages")


if __name__ == "__main__":
    run_for_patient(main)
