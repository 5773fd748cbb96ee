"""Rebuilds lines and lab rows from the OCR boxes."""

from lumesage.pages.rows import rebuild_lines
from lumesage.records import layout
from lumesage.records.pages import Line, PageText
from lumesage.records.tables import stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.participants import evaluated_shards
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    pages = (
        page
        for shard in evaluated_shards()
        for page in stream_table(layout.page_texts(shard), PageText)
    )
    write_table(layout.LINES, Line, rebuild_lines(pages))
    rebuilt = sum(bool(line.name) for line in stream_table(layout.LINES, Line))
    say(f"rows: {rebuilt} lab rows rebuilt")


if __name__ == "__main__":
    run(main)
