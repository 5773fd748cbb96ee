"""Generates a cohort of the shape that its settings name."""

from pathlib import Path

from lumesage.core.records.cohort import Cohort
from lumesage.core.settings.cohort import FileCohort, GeneratedCohort, Printing
from lumesage.synthetic.checkups import generate_checkups
from lumesage.synthetic.report_layout import Edition
from lumesage.synthetic.twin import export_twin, generate_twin, page_counts
from lumesage.synthetic.workbook import export_rows


def generate(settings: GeneratedCohort) -> Cohort:
    """The cohort as its reports print it."""
    return generate_twin(settings) if settings.shape == "paper" else generate_checkups(settings)


def export(
    path: Path, cohort: Cohort, settings: GeneratedCohort, part: Cohort | None = None
) -> None:
    """Writes the cohort as a workbook. With a `part` of it, only that part's rows are written."""
    if settings.shape == "paper":
        export_twin(path, cohort, settings.seed, part)
    else:
        export_rows(path, *(part or cohort)[:3])


def edition(settings: FileCohort | GeneratedCohort, printing: Printing | None = None) -> Edition:
    """How this cohort's reports are to be printed."""
    printing = printing or Printing()
    plain = Edition(
        "synthetic", False, None, printing.layout, printing.quality, recaps=printing.recaps
    )
    if isinstance(settings, GeneratedCohort):
        return plain._replace(
            cover=settings.shape != "small",
            page_counts=page_counts(settings) if settings.shape == "paper" else None,
            identifiers=printing.identifiers,
        )
    return plain if settings.access == "synthetic" else plain._replace(notice="from_values")
