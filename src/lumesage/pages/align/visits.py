"""Settles which files make up each visit's report, and where the visit's facts stand in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from lumesage.cohort.facts.printed import as_printed, same_value
from lumesage.cohort.report_matching import UNSETTLED, ReportMatcher
from lumesage.core.dates import find_dates
from lumesage.core.records.cohort import Cohort, Visit
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import CELLS
from lumesage.core.records.pages import (
    Discrepancy,
    Document,
    Line,
    Location,
    PrintedField,
    Report,
    VitalLocation,
)
from lumesage.pages.align.exams import ExamAndVitalAligner, PlacedExam
from lumesage.pages.align.lab_results import align
from lumesage.pages.align.recaps import find_recaps

# OCR gets some values wrong. A report on which most differ from the workbook is another report.
_NUMBERS_TO_JUDGE_BY = 5
_LEAST_AGREEMENT = 0.4


def locate_printed(fields: Iterable[PrintedField]) -> Iterator[Location]:
    """The location of each fact on pages that LumeSage printed, unless its row spans two pages."""
    rows: dict[str, list[PrintedField]] = defaultdict(list)
    for field in fields:
        if field.field_id and field.role in CELLS:
            rows[field.field_id].append(field)
    for field_id, cells in rows.items():
        first = cells[0]
        if any(cell.page != first.page for cell in cells):
            continue
        lefts, tops, rights, bottoms = zip(*(cell.box for cell in cells), strict=True)
        value, unit, reference = (
            "".join(cell.text for cell in cells if cell.role == role) or None
            for role in ("value", "unit", "range")
        )
        yield Location(
            field_id,
            first.patient_id,
            first.visit_id,
            first.document_id,
            first.page,
            first.page,
            first.printed_page,
            [min(lefts), min(tops), max(rights), max(bottoms)],
            "constructed",
            value,
            unit,
            reference,
            agrees=True,
        )


class Placement(NamedTuple):
    """A cohort's files and reports, where its facts stand in them, and what disagrees."""

    documents: list[Document]
    reports: list[Report]
    locations: list[Location]
    discrepancies: list[Discrepancy]
    exams: list[PlacedExam]
    vitals: list[VitalLocation]


def place_printed(fields: Iterable[PrintedField]) -> Placement:
    placed = Placement([], [], [], [], [], [])
    for document_id, in_document in groupby(fields, lambda field: field.document_id):
        own = list(in_document)
        patient_id, visit_id, pages = own[0].patient_id, own[0].visit_id, own[-1].page
        placed.documents.append(
            Document(document_id, patient_id, visit_id, "construction", pages, 0)
        )
        placed.reports.append(Report(patient_id, visit_id, [document_id], True, pages))
        placed.locations.extend(locate_printed(own))
    return placed


def _page_texts(lines: list[Line]) -> list[str]:
    pages = groupby(lines, lambda line: line.page)
    return ["\n".join(line.text for line in on_page) for _, on_page in pages]


def _is_another_report(facts: list[Fact], locations: list[Location]) -> bool:
    numbers = {fact.field_id: as_printed(fact) for fact in facts if fact.result_type == "numeric"}
    agreeing = [
        same_value(location.page_value, printed.value or "", printed.unit)
        for location in locations
        if location.page_value and (printed := numbers.get(location.field_id))
    ]
    return len(agreeing) >= _NUMBERS_TO_JUDGE_BY and sum(agreeing) < _LEAST_AGREEMENT * len(
        agreeing
    )


def _rematch(document: Document, matcher: ReportMatcher, lines: list[Line]) -> Document:
    """Matches the file again by its text, which may identify it or show that it is misfiled."""
    if not lines:
        return document
    reread = matcher.match(document, _page_texts(lines))
    return document if reread.problem == UNSETTLED and document.visit_id else reread


def place_scanned(
    cohort: Cohort,
    facts: Iterable[Fact],
    documents: list[Document],
    lines: Iterable[Line],
    verified: Collection[str] = (),
    matcher: ReportMatcher | None = None,
) -> Placement:
    """Aligns a cohort with the lines read from its report files.

    For a part of a cohort, pass the `matcher` of the whole, which knows the other patients' ids.
    """
    file_lines, visit_facts, exams = defaultdict(list), defaultdict(list), defaultdict(list)
    for exam in cohort.exams:
        exams[exam.patient_id, exam.visit_id].append(exam)
    for line in lines:
        file_lines[line.document_id].append(line)
    for fact in facts:
        visit_facts[fact.patient_id, fact.visit_id].append(fact)
    matcher = matcher or ReportMatcher(cohort.visits)
    matched = {d.document_id: _rematch(d, matcher, file_lines[d.document_id]) for d in documents}
    # Keyed by content digest, so that a second copy of a file is not shown as further pages.
    visit_files: dict[tuple[str | None, str | None], dict[str | None, Document]] = defaultdict(dict)
    for document in matched.values():
        visit_files[document.patient_id, document.visit_id].setdefault(
            document.content_digest, document
        )
    placed = Placement([], [], [], [], [], [])
    for visit in cohort.visits:
        key = visit.patient_id, visit.visit_id
        files = list(visit_files[key].values())
        read = [line for file in files for line in file_lines[file.document_id]]
        if not read or not visit.registered_at:
            continue
        starts = accumulate((file.pages for file in files), initial=1)
        first_pages = {file.document_id: start for file, start in zip(files, starts, strict=False)}
        details: list[Line] = []
        repeating: list[Line] = []
        for own in (file_lines[file.document_id] for file in files):
            repeats = find_recaps(own, visit.summary, exams[key])
            for index, line in enumerate(own):
                is_detail = index not in repeats or line.exam_number or line.part == "vital"
                (details if is_detail else repeating).append(line)
        contents = {file.document_id: file.content_digest for file in files}
        found, differences = align(
            visit, visit_facts[key], details, first_pages, verified, contents
        )
        if _is_another_report(visit_facts[key], found):
            problem = "most of its values differ from those of the visit that it is filed under"
            for file in files:
                matched[file.document_id] = file._replace(
                    visit_id=None, matched_by=None, problem=problem
                )
            continue
        shows_date = any(visit.registered_at.date() in find_dates(line.text) for line in read)
        pages, findings = (
            sum(f.pages for f in files),
            ExamAndVitalAligner(visit, details, first_pages),
        )
        placed.reports.append(Report(*key, list(first_pages), shows_date, pages))
        placed.locations.extend(found)
        placed.exams.extend(findings.exams(exams[key], repeating))
        placed.vitals.extend(findings.vitals())
        placed.discrepancies.extend(differences + findings.discrepancies)
    return placed._replace(documents=list(matched.values()))


def visits_without_report(visits: Iterable[Visit], documents: Iterable[Document]) -> list[Visit]:
    covered = {(document.patient_id, document.visit_id) for document in documents}
    return [visit for visit in visits if (visit.patient_id, visit.visit_id) not in covered]


def orphan_lines(visits: Iterable[Visit], documents: list[Document]) -> list[str]:
    """One message for each report with no visit, and for each visit with no report."""
    return [
        *(
            f"report without a visit: {d.document_id} ({d.problem})"
            for d in documents
            if not d.visit_id
        ),
        *(
            f"visit without a report: {v.visit_id} of patient {v.patient_id} "
            f"(sheet {v.source_sheet}, row {v.source_row})"
            for v in visits_without_report(visits, documents)
        ),
    ]
