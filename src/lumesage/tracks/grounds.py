"""Lists what a report shows on any track, for scoring to check a reply's numbers against."""

from collections.abc import Iterator

from lumesage.facts.printed import as_printed
from lumesage.records.shown import Ground
from lumesage.tracks.evidence import Evidence


def grounds_in(patient_id: str, view_id: str, report: Evidence) -> Iterator[Ground]:
    """With what OCR read: a system that repeats a misreading has not invented it."""
    visit = report.visit
    place = patient_id, view_id, visit.registered_at.date()
    concept_of = {fact.raw_name: fact.concept_id for fact, _ in report.facts}
    for fact, _ in report.facts:
        yield Ground(*place, *as_printed(fact), fact.raw_name or "", fact.concept_id, fact.field_id)
    rows = [row[1:5] for page in report.added for row in page.rows]
    rows += [(line.name, line.value, line.unit, line.range) for line in report.lines if line.name]
    for name, value, unit, reference in rows:
        yield Ground(*place, value, unit, reference, name, concept_of.get(name))
    prose = [
        *(visit.summary, visit.height, visit.weight, visit.systolic, visit.diastolic),
        *(text for exam in report.exams for text in (exam.finding, exam.conclusion)),
        *(line for page in report.added for line in page.lines),
        *(line.text for line in report.lines if not line.name),
    ]
    yield Ground(*place, "\n".join(filter(None, prose)))
