"""Puts each visit on a side. A patient's side never depends on who else is in the cohort."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate
from typing import get_args

from lumesage.records.cohort import Cohort, LabRow, Visit
from lumesage.records.errors import UserError
from lumesage.records.files import digest
from lumesage.records.split import Assignment, Partition
from lumesage.settings.cohort import FileCohort, GeneratedCohort
from lumesage.settings.method import Split


def _position(patient_id: str, salt: str) -> float:
    return int(digest(salt, patient_id)[:13], 16) / 16**13


def partition_of(patient_id: str, split: Split) -> Partition:
    partitions: list[Partition] = [p for p in get_args(Partition) if split.shares.get(p)]
    edges = accumulate(split.shares[partition] for partition in partitions)
    position = _position(patient_id, split.salt)
    return next(
        (p for p, edge in zip(partitions, edges, strict=True) if position < edge), partitions[-1]
    )


def _left_out(
    every: list[Visit], labs: Iterable[LabRow], source: FileCohort | GeneratedCohort
) -> dict[Visit, str]:
    """The visits that take no part, each with the reason."""
    results = Counter((row.patient_id, row.visit_id) for row in labs if row.raw_value)
    reasons: dict[Visit, str] = {}
    usable: dict[str, list[Visit]] = defaultdict(list)
    for visit in every:
        if visit.registered_at is None:
            reasons[visit] = "no date"
        elif not results[visit.patient_id, visit.visit_id]:
            reasons[visit] = "no lab results"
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
            reasons |= dict.fromkeys(visits, "cohort.min_visits")
        elif patient not in chosen:
            reasons |= dict.fromkeys(visits, "cohort.max_patients")
        elif source.max_visits:
            visits.sort(key=lambda visit: (-results[patient, visit.visit_id], *_in_time(visit)))
            reasons |= dict.fromkeys(visits[source.max_visits :], "cohort.max_visits")
    return reasons


def _in_time(visit: Visit) -> tuple[datetime, str]:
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
    """A patient listed under two partitions is put in both, for `check_split` to refuse."""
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
            reasons |= dict.fromkeys(across, f"across the split by {split.by}")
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
    """As far as can be told before the patient's visits are known."""
    sides = {side for side, listed in split.fixed.items() if patient_id in listed}
    if not sides:
        sides = {partition_of(patient_id, split)}
        if split.by in ("time", "institution"):
            sides.add("hidden_test")
    return not sides.isdisjoint(split.evaluate)
