"""Reads one patient's pages: by their text layer where they have one, else by OCR."""

from pathlib import Path

from lumesage.records import layout
from lumesage.records.pages import Page, PageText
from lumesage.records.tables import read_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say


def main(study: Study, shard: str, threads: str = "1") -> None:
    reader = page_reader(study.ocr, int(threads))
    pages = read_table(layout.page_index(shard), Page)
    layers = {(t.document_id, t.page): t for t in read_table(layout.text_layers(shard), PageText)}
    texts = (
        layers.get((page.document_id, page.page))
        or reader.read(Path(page.image), page.patient_id, page.document_id, page.page)
        for page in pages
    )
    write_table(layout.page_texts(shard), PageText, texts)
    stored = len(pages) - len(layers) - reader.pages_read
    say(
        f"ocr {shard}: {len(pages)} pages: {reader.pages_read} read, {stored} from the store, "
        f"{len(layers)} from a text layer"
    )


if __name__ == "__main__":
    run(main)
