"""Writes the appendix's folder, whole or not at all."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from lumesage.core.content import content_path
from lumesage.reporting.appendix.document import Document
from lumesage.reporting.appendix.formats.csv_tables import as_csv
from lumesage.reporting.appendix.formats.latex import as_latex
from lumesage.reporting.appendix.formats.typesetting import typeset

PDF = "appendix.pdf"


def _files(document: Document) -> Iterator[tuple[str, bytes]]:
    whole, figures = typeset(document)
    yield PDF, whole
    yield "preamble.tex", content_path("appendix/preamble.tex").read_bytes()
    for table in document.tables:
        yield f"tables/{table.name}.tex", as_latex(table).encode()
        yield f"tables/{table.name}.csv", as_csv(table)
    for figure in document.figures:
        yield f"figures/{figure.name}.svg", figure.svg.encode()
        yield f"figures/{figure.name}.pdf", figures[figure.name]


def write_appendix(document: Document, folder: Path) -> None:
    # A fixed name, so that the next run clears what a killed one left.
    scratch = folder.with_name(f".partial-{folder.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        for name, content in _files(document):
            path = scratch / "new" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        if folder.exists():
            folder.rename(scratch / "old")
        (scratch / "new").rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
