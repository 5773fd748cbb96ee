"""What the report shows of single patients. None of it reaches the public edition."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

import pyarrow.compute as pc

from lumesage.core import paths
from lumesage.core.messages import Message
from lumesage.core.records.pages import Discrepancy, Page, Report
from lumesage.core.records.scores import PatientResult
from lumesage.core.tables import stream_table
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.reporting.counting import Case, rows
from lumesage.reporting.run import Run

_DISCREPANCIES_SHOWN = 500
# How many patients have each rate, by system, track and task.
Spread = dict[tuple[str, str, int], Counter[float]]


class Particulars(NamedTuple):
    """Ids are pseudonyms and file names are replaced, if the study has pseudonyms."""

    patients: dict[str, dict[Case, PatientResult]]
    spread: Spread
    # The least and the most that the overall figure is with one patient left out.
    without_one: dict[Case, tuple[float, float]]
    unread_pages: list[Page]
    # By kind: the first of them, and how many there are.
    discrepancies: dict[str, list[Discrepancy]]
    discrepancy_counts: Counter[str]

    def hardest(self, count: int) -> list[str]:
        """The patients with the lowest mean rate over systems and tracks."""
        means = {p: fmean(row.rate for row in own.values()) for p, own in self.patients.items()}
        return sorted(means, key=means.__getitem__)[:count]


def _results(
    cases: list[Case],
) -> tuple[dict[str, dict[Case, PatientResult]], Spread, dict[Case, tuple[float, float]]]:
    patients: dict[str, dict[Case, PatientResult]] = defaultdict(dict)
    spread: Spread = defaultdict(Counter)
    without: dict[Case, tuple[float, float]] = {}
    correct = pc.field("metric") == "correct"
    for cells in rows(paths.PATIENT_RESULTS, PatientResult, PatientResult._fields, correct):
        row = PatientResult._make(cells)
        case, rest = (row.system, row.track), row.estimate_without_patient
        if row.task:
            spread[*case, row.task][row.rate] += 1
            continue
        if case in cases:
            patients[row.patient_id][case] = row
        if rest is not None:
            least, most = without.get(case, (rest, rest))
            without[case] = min(least, rest), max(most, rest)
    return dict(sorted(patients.items())), dict(spread), without


def load_particulars(run: Run, names: Aliases) -> Particulars:
    labels = {
        document_id: Message(
            "{visit} file {number}",
            visit=names.visit(report.patient_id, report.visit_id),
            number=number,
        )
        for report in stream_table(paths.REPORTS, Report)
        for number, document_id in enumerate(report.document_ids, 1)
    }

    def file_label(document_id: str) -> str:
        """A file's name may be an identifier."""
        return (
            labels.get(document_id, Message("a file with no visit")) if names.key else document_id
        )

    shown, counts = defaultdict(list), Counter[str]()
    for row in stream_table(paths.DISCREPANCIES, Discrepancy):
        counts[row.kind] += 1
        if counts[row.kind] <= _DISCREPANCIES_SHOWN:
            label = row.document_id and file_label(row.document_id)
            own = row._replace(patient_id=names.patient(row.patient_id), document_id=label)
            shown[str(row.kind)].append(own)
    unread = [
        page._replace(
            patient_id=names.patient(page.patient_id), document_id=file_label(page.document_id)
        )
        for page in (stream_table(paths.UNREAD_PAGES, Page) if run.study.needs_ocr else ())
    ]
    return Particulars(*_results(run.cases), unread, dict(shown), counts)
