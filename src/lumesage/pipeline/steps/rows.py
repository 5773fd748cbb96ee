"""Rebuilds lines and lab rows from the text boxes, and lists the pages that cannot be read."""

from collections.abc import Iterator

from lumesage.core import paths
from lumesage.core.records.collation import patient_pages, patient_texts
from lumesage.core.records.pages import Line, Page, PageText
from lumesage.core.settings.study import Study
from lumesage.core.tables import stream_columns, write_table
from lumesage.pages.lines.report import problem_with, read_pages
from lumesage.pipeline.jobs.participants import evaluated_patients
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    unread: list[Page] = []
    pages_at: dict[object, Page] = {}

    def legible() -> Iterator[PageText]:
        for patient_id in evaluated_patients():
            pages_at.clear()
            pages = patient_pages(patient_id)
            texts = patient_texts(patient_id)
            for page, text in zip(pages, texts, strict=True):
                if problem := problem_with(page, text):
                    unread.append(page._replace(problem=problem))
                else:
                    pages_at[page[:3]] = page
                    yield text

    def lines() -> Iterator[Line]:
        for reading in read_pages(legible()):
            if reading.problem:
                unread.append(pages_at[reading.lines[0][:3]]._replace(problem=reading.problem))
            yield from reading.lines

    write_table(paths.LINES, Line, lines())
    write_table(paths.UNREAD_PAGES, Page, unread)
    rebuilt = sum(bool(name) for (name,) in stream_columns(paths.LINES, Line, "name"))
    say(f"rows: {rebuilt} lab rows rebuilt")
    for page in unread:
        say(f"rows: {page.document_id}, page {page.page}, was not read: {page.problem}")


if __name__ == "__main__":
    run(main)
