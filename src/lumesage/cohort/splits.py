"""Assigns patients to partitions, checks that none is on two sides, and applies the cut-off."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import accumulate
from typing import get_args

from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Assignment, Cohort, ExamRow, LabRow, Partition, Visit
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import Document
from lumesage.core.settings.cohort import FileCohort, GeneratedCohort
from lumesage.core.settings.method import Cutoff, Split

# Two people can share a few values, or a whole panel of 阴性, but not this many numbers.
_NUMBERS_THAT_IDENTIFY = 10


def _position(patient_id: str, salt: str) -> float:
    """Hashes the id and salt to a number from 0 to 1, so adding a patient moves no other."""
    return int(digest(salt, patient_id)[:13], 16) / 16**13


def partition_of(patient_id: str, split: Split) -> Partition:
    partitions: list[Partition] = [p for p in get_args(Partition) if split.shares.get(p)]
    edges = accumulate(split.shares[partition] for partition in partitions)
    position = _position(patient_id, split.salt)
    return next(
        (p for p, edge in zip(partitions, edges, strict=True) if position < edge), partitions[-1]
    )


_ACROSS = {
    "time": Message("across the split by time"),
    "institution": Message("across the split by institution"),
}


def _left_out(
    every: list[Visit], labs: Iterable[LabRow], source: FileCohort | GeneratedCohort
) -> dict[Visit, str]:
    """The visits that take no part, each with the reason."""
    results = Counter((row.patient_id, row.visit_id) for row in labs if row.raw_value)
    reasons: dict[Visit, str] = {}
    usable: dict[str, list[Visit]] = defaultdict(list)
    for visit in every:
        if visit.registered_at is None:
            reasons[visit] = Message("no date")
        elif not results[visit.patient_id, visit.visit_id]:
            reasons[visit] = Message("no lab results")
        else:
            usable[visit.patient_id].append(visit)
    if isinstance(source, GeneratedCohort):
        return reasons
    enough = [patient for patient, visits in usable.items() if len(visits) >= source.min_visits]
    chosen = set(
        sorted(enough, key=lambda patient: digest("sample", patient))[: source.max_patients]
    )
    for patient, visits in usable.items():
        if len(visits) < source.min_visits:
            reasons |= dict.fromkeys(visits, Message("cohort.min_visits"))
        elif patient not in chosen:
            reasons |= dict.fromkeys(visits, Message("cohort.max_patients"))
        elif source.max_visits:
            visits.sort(key=lambda visit: (-results[patient, visit.visit_id], *_in_time(visit)))
            reasons |= dict.fromkeys(visits[source.max_visits :], Message("cohort.max_visits"))
    return reasons


def _in_time(visit: Visit) -> tuple[datetime, str]:
    """A key that sorts visits by date, with undated ones last."""
    return visit.registered_at or datetime.max, visit.visit_id


def _is_held_out(visit: Visit, split: Split) -> bool:
    if split.held_out_from:
        return _in_time(visit)[0].date() >= split.held_out_from
    if visit.institution is None:
        raise UserError(
            f"split.by=institution needs an institution for every visit; sheet "
            f"{visit.source_sheet}, row {visit.source_row} has none."
        )
    return visit.institution in split.held_out_institutions


def _check_names(every: list[Visit], split: Split) -> None:
    patients = {visit.patient_id for visit in every}
    for partition, listed in split.fixed.items():
        for patient in listed:
            if patient not in patients:
                raise UserError(f"split.fixed.{partition}: the cohort has no patient '{patient}'.")
    institutions = {visit.institution for visit in every if visit.institution}
    for name in split.held_out_institutions:
        if name not in institutions:
            found = ", ".join(sorted(institutions)) or "none"
            raise UserError(
                f"split.held_out_institutions: no visit is at '{name}'. Found: {found}."
            )


def assign(cohort: Cohort, source: FileCohort | GeneratedCohort, split: Split) -> list[Assignment]:
    return assign_visits(cohort.visits, cohort.labs, source, split)


def assign_visits(
    every: list[Visit], labs: Iterable[LabRow], source: FileCohort | GeneratedCohort, split: Split
) -> list[Assignment]:
    """One row for each visit, with its partition or the reason why it is left out.

    A patient listed under two partitions is put in both, for `check_split` to refuse.
    """
    _check_names(every, split)
    if split.by in ("time", "institution") and split.shares.get("hidden_test"):
        raise UserError(
            f"split.by={split.by} alone decides who is in hidden_test, or patients from the near "
            "side would be mixed in. Set split.shares.hidden_test to 0."
        )
    reasons = _left_out(every, labs, source)
    fixed: dict[str, list[Partition]] = defaultdict(list)
    for partition, listed in split.fixed.items():
        for patient in set(listed):
            fixed[patient].append(partition)
    taking_part: dict[str, list[Visit]] = defaultdict(list)
    for visit in sorted(every, key=_in_time):
        if visit not in reasons:
            taking_part[visit.patient_id].append(visit)
    rows = []
    for fold, (patient, visits) in enumerate(sorted(taking_part.items()), 1):
        sides = fixed[patient] or [partition_of(patient, split)]
        if split.by in ("time", "institution") and not fixed[patient]:
            # The first visit decides, and visits across the line are left out: both the
            # patients and the periods or places then stay apart.
            held_out = _is_held_out(visits[0], split)
            sides = ["hidden_test"] if held_out else sides
            across = [visit for visit in visits if _is_held_out(visit, split) != held_out]
            reasons |= dict.fromkeys(across, _ACROSS[split.by])
        own_fold = fold if split.by == "leave_one_out" else None
        rows += [
            Assignment(patient, visit.visit_id, side, side in split.evaluate, fold=own_fold)
            for visit in visits
            for side in sides
            if visit not in reasons
        ]
    rows += [Assignment(v.patient_id, v.visit_id, None, False, why) for v, why in reasons.items()]
    return sorted(rows, key=lambda row: (row.patient_id, row.visit_id))


def may_be_evaluated(patient_id: str, split: Split) -> bool:
    """Whether the patient could be evaluated, as far as is known before their visits are."""
    sides = {side for side, listed in split.fixed.items() if patient_id in listed}
    if not sides:
        sides = {partition_of(patient_id, split)}
        if split.by in ("time", "institution"):
            sides.add("hidden_test")
    return not sides.isdisjoint(split.evaluate)


def check_split(assignments: Iterable[Assignment]) -> None:
    sides: dict[str, set[str]] = defaultdict(set)
    for row in assignments:
        if row.partition:
            sides[row.patient_id].add(row.partition)
    for patient, partitions in sides.items():
        if len(partitions) > 1:
            raise UserError(
                f"Patient {patient} is on more than one side of the split: "
                f"{' and '.join(sorted(partitions))}. All of a patient's visits belong on one."
            )


def no_one_evaluated(assignments: Iterable[Assignment], split: Split) -> UserError:
    reasons = sorted({row.left_out or f"in {row.partition}" for row in assignments})
    return UserError(
        f"No patient is in split.evaluate ({', '.join(split.evaluate)}). The cohort's visits "
        f"are: {'; '.join(reasons) or 'none'}."
    )


def shared_documents(documents: Iterable[Document]) -> list[list[Document]]:
    """Groups of identical reports that are filed under more than one patient."""
    copies = defaultdict(list)
    for document in documents:
        if document.content_digest and document.patient_id:
            copies[document.content_digest].append(document)
    return [group for group in copies.values() if len({copy.patient_id for copy in group}) > 1]


class VisitResults:
    """Finds visits of different patients that have the very same results.

    To save memory, each distinct pair of name and value is kept once and referred to by a
    number.
    """

    def __init__(self) -> None:
        self._numbers: dict[tuple[str | None, str], int] = {}
        self._visits: dict[tuple[str, str | None], tuple[LabRow, list[int]]] = {}

    def add(self, labs: Iterable[LabRow]) -> None:
        for row in labs:
            if row.patient_id and row.raw_value:
                number = self._numbers.setdefault((row.raw_name, row.raw_value), len(self._numbers))
                self._visits.setdefault((row.patient_id, row.visit_id), (row, []))[1].append(number)

    def shared(self) -> list[list[LabRow]]:
        """The groups of such visits, each visit given by its first row."""
        values, copies = [value for _, value in self._numbers], defaultdict(list)
        for first, results in self._visits.values():
            numeric = {values[number] for number in results if values[number][0].isdigit()}
            if len(numeric) >= _NUMBERS_THAT_IDENTIFY:
                copies[tuple(sorted(set(results)))].append(first)
        return [group for group in copies.values() if len({row.patient_id for row in group}) > 1]


def check_no_copies(
    assignments: Iterable[Assignment], labs: Iterable[LabRow], documents: Iterable[Document]
) -> None:
    """Refuses a report, or a visit's results, filed under two patients who take part."""
    taking_part = {row.patient_id for row in assignments if row.partition}
    for copies in shared_documents(d for d in documents if d.patient_id in taking_part):
        names = " and ".join(copy.document_id for copy in copies)
        raise UserError(
            f"{names} are the same report, filed under different patients. Remove the misfiled one."
        )
    results = VisitResults()
    results.add(row for row in labs if row.patient_id in taking_part)
    for rows in results.shared():
        places = " and ".join(
            f"patient {row.patient_id} (sheet {row.source_sheet}, from row {row.source_row})"
            for row in rows
        )
        raise UserError(f"One visit's results are filed under {places}. Remove the misfiled rows.")


def known_at(row: LabRow | ExamRow | Fact) -> datetime | None:
    """When a result was available: the latest of its row's times, leaving out the export's."""
    sampled_at = None if isinstance(row, ExamRow) else row.sampled_at
    return max(filter(None, (row.reported_at, row.dated_at, sampled_at)), default=None)


def visible(cohort: Cohort, chosen: Collection[tuple[str, str]], cutoff: Cutoff) -> Cohort:
    """The cohort reduced to the `chosen` (patient, visit) pairs, as they stood at the cut-off.

    On registration day there is no summary yet, and an undated result is not known to be in.
    """
    visits = {
        (v.patient_id, v.visit_id): v for v in cohort.visits if (v.patient_id, v.visit_id) in chosen
    }

    def is_in(row: LabRow | ExamRow) -> bool:
        visit = visits.get((row.patient_id or "", row.visit_id or ""))
        if visit is None or cutoff == "all_results":
            return visit is not None
        moment = known_at(row)
        return bool(moment and visit.registered_at and moment.date() <= visit.registered_at.date())

    return Cohort(
        [v if cutoff == "all_results" else v._replace(summary=None) for v in visits.values()],
        list(filter(is_in, cohort.labs)),
        list(filter(is_in, cohort.exams)),
    )
