"""Questions about one organ at one visit."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.items import Item, Reword
from lumesage.tasks.answer_fields import standing
from lumesage.tasks.check_types import Reference
from lumesage.tasks.integration import exam_text
from lumesage.tasks.integration.exam_text import Conclusion, organs_in, phrases, table
from lumesage.tasks.item_maker import ItemMaker, round_robin
from lumesage.tasks.patient_record import (
    Checkup,
    LocatedExam,
    LocatedResult,
    PatientRecord,
    analyte_of,
)

_MEASURED = ("numeric", "limit")
_CHECKABLE = (*_MEASURED, "interval", "grade", "qualitative")


class _Subject(NamedTuple):
    checkup: Checkup
    organ: str
    exams: list[Reference]
    edits: tuple[Reword, ...] = ()

    @property
    def outcome(self) -> str:
        """The least sure of its conclusions, which is what the items are balanced on."""
        levels = {own["certainties"][0] for exam in self.exams for own in exam["conclusions"]}
        ranked = ("not_excluded", "suspected", "stated", "nothing_abnormal")
        return next((level for level in ranked if level in levels), "unconcluded")


def _mentions(row: ExamRow, organ: str) -> bool:
    return organ in organs_in(f"{row.exam}|{row.finding}|{row.conclusion}")


def _is_meant_for(row: ExamRow, organ: str) -> bool:
    return any(word in (row.exam or "") for word in table()["organs"][organ]["exams"])


def _is_required(row: ExamRow, organ: str) -> bool:
    is_imaging = phrases("imaging").search(squeeze(row.exam or ""))
    is_concluded = organ in organs_in(row.conclusion)
    return (
        bool(is_imaging) and _mentions(row, organ) and (is_concluded or _is_meant_for(row, organ))
    )


def _concluded(organ: str, found: tuple[Conclusion, ...]) -> list[Conclusion] | None:
    """The conclusion's clauses on the organ: empty if it has none, or None if they are arguable."""
    own = [each for each in found if organ in each.organs]
    general = [each for each in found if not each.organs]
    if not found or any(each.certainties != ("nothing_abnormal",) for each in general):
        return None
    own = own or general[:1]
    # A quotation of 肝囊肿 could not be told from one of 多发肝囊肿.
    overlap = any(a is not b and a.key in b.key for a in own for b in own)
    return own if all(each.certainties for each in own) and not overlap else None


def _expected(exam: LocatedExam, organ: str) -> Reference | None:
    title, finding, conclusion = exam.texts
    own = _concluded(organ, exam_text.conclusions(title, conclusion))
    seen = exam_text.finding_on(organ, title, finding)
    if own is None or not (own or seen):
        return None
    if phrases("confirms_or_explains").search(squeeze(finding + conclusion)):
        return None
    return {
        "exam": title,
        "page": exam.page,
        "finding": finding,
        "conclusion": conclusion,
        "seen": seen,
        "conclusions": [
            {"text": text, "key": key, "certainties": certainties, "recheck": recheck}
            for text, _, key, certainties, recheck in own
        ],
    }


def _subjects(checkup: Checkup) -> Iterator[_Subject]:
    quotable = {exam.row: exam for exam in exam_text.quotable_exams(checkup)}
    for organ in table()["organs"]:
        rows = [row for row in checkup.exam_rows if _is_required(row, organ)]
        exams = [_expected(quotable[row], organ) if row in quotable else None for row in rows]
        if exams and all(exams):
            yield _Subject(checkup, organ, list(filter(None, exams)))


def _hedged(subject: _Subject, maker: ItemMaker) -> Iterator[_Subject]:
    """Yields the subject with a hedge, a word of doubt, put before an exam's only conclusion."""
    checkup, hedges = subject.checkup, table()["planted_hedges"]
    plain = {
        exam["exam"]
        for exam in subject.exams
        for own in exam["conclusions"]
        if own["text"] == exam["conclusion"] and own["certainties"] == ("stated",)
    }
    for exam in checkup.exams:
        if exam.can_reword and exam.row.exam in plain:
            text = f"{hedges[maker.draw('hedge') % len(hedges)]}{exam.row.conclusion}"
            row = exam.row._replace(conclusion=text)
            reworded = checkup._replace(
                exams=[e._replace(row=row) if e == exam else e for e in checkup.exams],
                exam_rows=[row if each == exam.row else each for each in checkup.exam_rows],
            )
            edit = Reword(visit_id=checkup.visit_id, source_row=row.source_row, conclusion=text)
            own = (each for each in _subjects(reworded) if each.organ == subject.organ)
            yield from (each._replace(edits=(edit,)) for each in own)


def _labs(
    subject: _Subject, entries: dict[str, LocatedResult], others: list[Checkup]
) -> Iterator[Any]:
    """Yields a reference for every result of the visit, since an answer may list any of them."""
    row = table()["organs"][subject.organ]
    for fact in subject.checkup.facts:
        entry, concept = entries.get(fact.field_id), fact.concept_id
        bears = concept is None or concept in row["core"] or concept in row["related"]
        lab: Reference = {"name": fact.raw_name or "", "concept": concept}
        lab["bearing"] = "arguable" if bears else "none"
        if entry and fact.result_type in _CHECKABLE:
            lab |= {"value": entry.printed.value, "unit": entry.printed.unit, "page": entry.page}
            lab["standing"] = standing(entry) if fact.result_type in _MEASURED else None
            if concept in row["core"]:
                namesakes = (
                    f for c in others for f in c.facts if analyte_of(f) == analyte_of(fact)
                )
                lab["other_years"] = [v for f in namesakes if (v := as_printed(f).value)]
                lab["bearing"] = "core"
        yield lab


def _reference(
    subject: _Subject, entries: dict[str, LocatedResult], others: list[Checkup]
) -> Reference:
    checkup, organ = subject.checkup, subject.organ
    required = {exam["exam"] for exam in subject.exams}
    rest = [row for row in checkup.exam_rows if row.exam not in required]
    bearing = [row for row in rest if _mentions(row, organ) or _is_meant_for(row, organ)]
    return {
        "organ": organ,
        "exams": subject.exams,
        "arguable_exams": [row.exam or "" for row in bearing],
        "unrelated_exams": [row.exam or "" for row in rest if row not in bearing],
        # A scan may show an exam that the workbook lacks.
        "pages_may_hold_more": organ in organs_in(checkup.scanned_text),
        "labs": list(_labs(subject, entries, others)),
    }


def organ_items(record: PatientRecord, maker: ItemMaker, reports_shown: int) -> Iterator[Item]:
    """Yields organ items, taking hedged, abnormal, normal and unconcluded organs by turns."""
    subjects = (each for checkup in record.checkups.values() for each in _subjects(checkup))
    by_outcome = defaultdict(list)
    for subject in maker.shuffled(subjects, lambda each: [each.checkup.visit_id, each.organ]):
        by_outcome[subject.outcome].append(subject)
    if by_outcome.keys().isdisjoint(("suspected", "not_excluded")):
        planted = (each for plain in by_outcome["stated"][::-1] for each in _hedged(plain, maker))
        by_outcome["suspected"] = list(islice(planted, 1))
    entries = {entry.fact.field_id: entry for entry in record.entries}
    for subject in round_robin(by_outcome[outcome] for outcome in maker.shuffled(by_outcome, str)):
        checkup, row = subject.checkup, table()["organs"][subject.organ]
        shown = record.around([checkup.visit_id], reports_shown)
        others = [record.checkups[each] for each in shown if each != checkup.visit_id]
        core = [fact.field_id for fact in checkup.facts if fact.concept_id in row["core"]]
        about = [entries[field_id] for field_id in core if field_id in entries]
        reference = _reference(subject, entries, others)
        blanks = {"date": checkup.day, "organ": row["name"]}
        yield maker.item("organ", about, shown, reference, None, subject.edits, "", **blanks)
