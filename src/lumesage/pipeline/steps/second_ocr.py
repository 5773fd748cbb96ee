"""Reads one patient's pages a second time, for a cohort whose facts come from them alone."""

from collections.abc import Iterator
from itertools import groupby

from lumesage.core import paths
from lumesage.core.records.pages import PageText
from lumesage.core.settings.study import Study, input_path
from lumesage.core.tables import count_rows, stream_table, write_table
from lumesage.pages.ocr.reader import ENLARGEMENT, read_again
from lumesage.pages.rendering import render_pages
from lumesage.pages.text_layer import KEY as TEXT_LAYER
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say


def main(study: Study, shard: str, threads: str = "1") -> None:
    assert study.scans
    folder, dpi = input_path(study.scans), round(study.rendering.dpi * ENLARGEMENT)
    reader = page_reader(study.second_ocr, int(threads))

    def readings() -> Iterator[PageText]:
        first = stream_table(paths.page_texts(shard), PageText)
        for file, texts in groupby(first, lambda text: text.document_id):
            if due := {text.page: text for text in texts if text.texts and text.key != TEXT_LAYER}:
                for number, drawn in enumerate(render_pages(folder / file, dpi), 1):
                    if number in due:
                        yield read_again(drawn.jpeg, due[number], reader)

    write_table(paths.second_texts(shard), PageText, readings())
    pages = count_rows(paths.second_texts(shard))
    say(f"second_ocr {shard}: {reader.pages_read} read, {pages - reader.pages_read} from the store")


if __name__ == "__main__":
    run(main)
