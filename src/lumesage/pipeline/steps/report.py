"""Writes both editions of the HTML report, and the headline table as text."""

from lumesage.core import paths
from lumesage.core.files import write_text
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.identities import aliases
from lumesage.pipeline.jobs.process import run
from lumesage.reporting.html.edition import (
    Definitions,
    load_patient_details,
    private_edition,
    public_edition,
)
from lumesage.reporting.html.pages import pages
from lumesage.reporting.loading import load_run
from lumesage.reporting.summary import summary
from lumesage.scoring.criteria import rubrics_in_use, severe_errors


def definitions(study: Study) -> Definitions:
    """The rubrics and severe errors, without their examples, which may quote real patients."""
    return Definitions(
        {
            name: own.model_dump(exclude={"examples"})
            for name, own in rubrics_in_use(study.tasks).items()
        },
        {name: own.model_dump(exclude={"examples"}) for name, own in severe_errors().items()},
    )


def main(study: Study) -> None:
    finished = load_run(study)
    public = public_edition(finished, definitions(study))
    particulars = load_patient_details(finished, aliases(study.pseudonyms, study.privacy))
    for edition in (public, private_edition(finished, definitions(study), particulars)):
        for path, page in pages(edition):
            write_text(path, page)
    write_text(paths.SUMMARY, summary(finished))


if __name__ == "__main__":
    run(main)
