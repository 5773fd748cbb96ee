"""Generates a cohort of the shape that its settings name."""

from pathlib import Path

from lumesage.records.cohort import Cohort
from lumesage.settings.cohort import FileCohort, GeneratedCohort
from lumesage.synthetic.checkups import generate_checkups
from lumesage.synthetic.report_layout import Edition
from lumesage.synthetic.workbook import export_workbook


def generate(settings: GeneratedCohort) -> Cohort:
    """The cohort as its reports print it."""
    return generate_checkups(settings)


def export(path: Path, cohort: Cohort, settings: GeneratedCohort) -> None:
    export_workbook(path, cohort)


def edition(settings: FileCohort | GeneratedCohort) -> Edition:
    if isinstance(settings, GeneratedCohort):
        return Edition("synthetic", cover=settings.shape != "small")
    return Edition("synthetic" if settings.access == "synthetic" else "from_values", cover=False)
