"""Reads one patient's pages."""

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
    texts = (reader.read(Path(p.image), p.patient_id, p.document_id, p.page) for p in pages)
    write_table(layout.page_texts(shard), PageText, texts)
    stored = len(pages) - reader.pages_read
    say(f"ocr {shard}: {reader.pages_read} pages read, {stored} from the store")


if __name__ == "__main__":
    run(main)
