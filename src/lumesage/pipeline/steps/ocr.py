"""Reads one patient's pages: by their text layer where they have one, else by OCR."""

from pathlib import Path

from lumesage.core import paths
from lumesage.core.records.pages import Page, PageText
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table, write_table
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say


def main(study: Study, shard: str, threads: str = "1") -> None:
    reader = page_reader(study.built_in_ocr, int(threads))
    pages = read_table(paths.page_index(shard), Page)
    layers = {(t.document_id, t.page): t for t in read_table(paths.text_layers(shard), PageText)}
    texts = (
        layers.get((page.document_id, page.page))
        or reader.read(Path(page.image), page.patient_id, page.document_id, page.page)
        for page in pages
    )
    write_table(paths.page_texts(shard), PageText, texts)
    stored = len(pages) - len(layers) - reader.pages_read
    say(
        f"ocr {shard}: {len(pages)} pages: {reader.pages_read} read, {stored} from the store, "
        f"{len(layers)} from a text layer"
    )


if __name__ == "__main__":
    run(main)
