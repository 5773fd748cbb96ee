"""Prints what track B shows of a report in another layout, with no identifier and no id."""

from collections.abc import Iterator

from PIL import Image

from lumesage.records.cohort import Visit
from lumesage.synthetic.added_pages import lab_row
from lumesage.synthetic.inking import FINENESS, inked
from lumesage.synthetic.report_layout import Edition, lay_out
from lumesage.synthetic.report_matter import Checkup
from lumesage.tracks.editing import as_row
from lumesage.tracks.evidence import Evidence

# Those that name each panel and have room for a whole report.
_LAYOUTS = ("banded", "house")


def reprint(evidence: Evidence, printed: Edition) -> Iterator[Image.Image]:
    """`printed` is how the cohort's own reports are printed."""
    visit = evidence.visit
    nobody = Visit("", "", visit.registered_at, "", 0, summary=visit.summary)
    labs = [lab_row(as_row(fact)) for fact, _ in evidence.facts]
    layout = next(name for name in _LAYOUTS if name != printed.layout)
    report = lay_out(
        Checkup(nobody, labs, evidence.exams), Edition(printed.notice, False, None, layout)
    )
    return (inked(sheet, report.face, report.paper).reduce(FINENESS) for sheet in report.sheets)
