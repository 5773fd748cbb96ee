"""Writes a paper's appendix from the pinned results."""

from lumesage.appendix import authors
from lumesage.appendix.contents import compose
from lumesage.appendix.folder import PDF, write_appendix
from lumesage.records import layout
from lumesage.records.fingerprint import remembering
from lumesage.reporting.loading import load_run
from lumesage.reporting.publication import publication
from lumesage.settings.study import Study, workspace
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    statements = authors.read_statements()
    with remembering(workspace() / layout.STATE):
        document = compose(publication(load_run(study)), statements)
    write_appendix(document, layout.APPENDIX)
    say(
        f"appendix: {layout.APPENDIX / PDF}, with {len(document.tables)} tables and "
        f"{len(document.figures)} figures"
    )
    if blank := {c.aside for t in document.tables for row in t.rows for c in row if c.is_blank}:
        say(f"Authors' fields still blank: {len(blank)}. Fill them in {authors.FILE}.")


if __name__ == "__main__":
    run(main)
