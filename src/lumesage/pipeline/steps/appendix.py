"""Writes a paper's appendix from the pinned results."""

from lumesage.core import paths
from lumesage.core.fingerprint import parse_cache
from lumesage.core.settings.study import Study, workspace
from lumesage.pipeline.jobs.process import run, say
from lumesage.reporting.appendix import authors
from lumesage.reporting.appendix.contents import compose
from lumesage.reporting.appendix.files import PDF, write_appendix
from lumesage.reporting.loading import load_run
from lumesage.reporting.publication import publication


def main(study: Study) -> None:
    statements = authors.read_statements()
    with parse_cache(workspace() / paths.STATE):
        document = compose(publication(load_run(study)), statements)
    write_appendix(document, paths.APPENDIX)
    say(
        f"appendix: {paths.APPENDIX / PDF}, with {len(document.tables)} tables and "
        f"{len(document.figures)} figures"
    )
    if blank := {c.aside for t in document.tables for row in t.rows for c in row if c.is_blank}:
        say(f"Authors' fields still blank: {len(blank)}. Fill them in {authors.FILE}.")


if __name__ == "__main__":
    run(main)
