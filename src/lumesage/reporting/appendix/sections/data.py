"""The sections on the cohort: its data card, audit and splits, and the flow of patients."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import get_args

from lumesage.core import paths
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Assignment, Partition, Visit
from lumesage.core.records.cohort_tables import withdrawn_counts
from lumesage.core.records.items import Item
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table, stream_table
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting import tables
from lumesage.reporting.appendix import marks
from lumesage.reporting.appendix.cells import WITHHELD, print_table
from lumesage.reporting.appendix.document import (
    Block,
    Cell,
    Figure,
    Row,
    say,
    setting_rows,
    spaced,
    table,
    task_heading,
)
from lumesage.reporting.appendix.drawing import Stage, flow_diagram
from lumesage.reporting.audit import audit_tables
from lumesage.reporting.loading import select_rows
from lumesage.reporting.publication import Publication
from lumesage.stats.small_counts import PeopleByCount, counts_to_withhold
from lumesage.tasks.registry import TASKS

# Bands, since the median or range of a few patients is somebody's own age.
_AGES = {"under 40": 40, "40 to 59": 60, "60 and over": float("inf")}
_TRAITS = {
    "Sex": ("Sex female", "Sex male", "Sex unknown"),
    "Age": tuple(f"Age {band}" for band in (*_AGES, "unknown")),
}
_KINDS = ("Questions", "Perturbations", "Translations")
_COUNTED = ("Patients", "Visits", *_TRAITS["Sex"], *_TRAITS["Age"])


def _origin(run: Publication) -> Iterator[Row]:
    cohort, access = run.study.cohort, run.study.access
    yield ["Cohort", run.cohort_name or say("disclosure.withheld")]
    yield ["Nature", say(f"marks.{access}")]
    if not isinstance(cohort, FileCohort):
        twin = f" {say('data.twin')}" if cohort.shape == "paper" else ""
        yield ["Source", say("data.generated", shape=cohort.shape, seed=cohort.seed) + twin]
    elif run.is_private or not cohort.credit:
        yield ["Source", say("transcript.source" if run.transcript else "data.source_unsaid")]
    else:
        yield ["Source", cohort.credit]


def data_card(run: Publication) -> Iterator[Block]:
    study, found, check = run.study, run.audit, run.leakage_check
    pages = "scans" if study.scans else "printed" if study.shows_pages else "no_pages"
    identity = "shifted" if study.privacy.shift_dates else "unshifted"
    summaries = "summary_masked" if study.hides_summary else study.visibility
    card: list[Row] = [
        *_origin(run),
        ["Patients", found["patients"]],
        ["Visits", found["visits"]],
        ["Lab rows", found["labs"]["rows"]],
        ["Exam rows", found["exams"]["rows"]],
        ["Pages", say(f"data.{pages}")],
        ["Standardisation", say("data.standardised")],
        ["De-identification", say(f"data.{identity if study.pseudonyms else 'no_pseudonyms'}")],
        ["Information cut-off", say(f"data.{study.cutoff}")],
        ["Reports' summaries", say(f"data.{summaries}")],
        ["Leakage check", say("data.leaks", prompts=check["prompts"], hits=len(check["accepted"]))],
        ["Outside hosts authorised", sum(bool(each.host) for each in study.authorised)],
    ]
    yield table("data-card", ["Property", "Value"], card)


def _finding(found: int | str) -> Cell:
    """An audit finding as a cell. A count or a share keeps its numbers for the CSV."""
    if isinstance(found, int):
        return Cell(f"{found:,}", values={"count": found})
    if isinstance(found, Message) and "share" in found.args:
        return Cell(found, values={"count": found.args["count"], "of": found.args["total"]})
    return Cell(found)


def audit(run: Publication) -> Iterator[Block]:
    yield say("audit.about", notes=run.audit["notes_withheld"])
    for number, own in enumerate(audit_tables(run.audit)):
        checks = own.changed(found=lambda row: _finding(row["found"]))
        yield print_table(run, "audit", checks, str(number), title=own.title.lstrip("0123456789. "))
    bases = tables.fact_bases(run).changed(basis=lambda row: row["basis"].code)
    yield print_table(run, "fact-bases", bases.select("basis", "share", "meaning"))


def _age_band(age: float | None) -> str:
    return "unknown" if age is None else next(band for band, end in _AGES.items() if age < end)


def _split_rows(run: Publication) -> Iterator[Row]:
    """Each split's patients by sex and age. A private cohort's small counts are withheld."""
    sides = {row[:2]: row.partition for row in stream_table(paths.SPLIT, Assignment)}
    columns = "patient_id", "visit_id", "registered_at", "sex", "age"
    visits = select_rows(paths.cohort_tables(paths.INTAKE)[0], Visit, columns)
    taking_part = sorted((row for row in visits if sides.get(row[:2])), key=lambda row: row[:3])
    counts, seen = defaultdict[str | None, Counter[str]](Counter), set()
    people = defaultdict[tuple[str | None, str], PeopleByCount](PeopleByCount)
    for patient_id, visit_id, _, sex, age in taking_part:
        own = counts[side := sides[patient_id, visit_id]]
        own["Visits"] += 1
        if (side, patient_id) not in seen:
            seen.add((side, patient_id))
            traits = {"Sex": f"Sex {sex or 'unknown'}", "Age": f"Age {_age_band(age)}"}
            own.update(["Patients", *traits.values()])
            for trait, name in traits.items():
                people[side, trait].add(patient_id, [name])
    for side in filter(counts.__contains__, get_args(Partition)):
        small = set()
        for trait, names in _TRAITS.items() if run.is_private else ():
            if withheld := counts_to_withhold(names, people[side, trait]):
                # Zero counts are withheld too, or they would reveal which groups the few are in.
                small |= {*withheld, *(name for name in names if not counts[side][name])}
        yield [spaced(side), *(WITHHELD if n in small else counts[side][n] for n in _COUNTED)]


def splits(run: Publication) -> Iterator[Block]:
    split = run.study.split
    evaluated = ", ".join(map(spaced, split.evaluate))
    yield f"{say(f'splits.{split.by}')} {say('splits.evaluated', sides=evaluated)}"
    yield table("splits", ["Split", *_COUNTED], _split_rows(run))
    listed: list[Row] = [*setting_rows(run.settings, "split")]
    listed.append(["Patients placed by hand", sum(map(len, split.fixed.values()))])
    listed.append(["Institutions held out", len(split.held_out_institutions)])
    yield table("split-settings", ["Setting", "Value"], listed)


@dataclass
class _Asked:
    """A task's patients, and its items by kind."""

    patients: set[str] = field(default_factory=set)
    kinds: Counter[str] = field(default_factory=Counter)


def _by_task(study: Study) -> dict[int, _Asked]:
    first = {task: TASKS[task].languages_among(study.languages)[0] for task in study.tasks}
    found: dict[int, _Asked] = defaultdict(_Asked)
    columns = "task", "patient_id", "language", "base_id"
    for task, patient_id, language, base_id in select_rows(paths.ITEMS, Item, columns):
        found[task].patients.add(patient_id)
        kind = (
            "Translations"
            if language != first[task]
            else "Perturbations"
            if base_id
            else "Questions"
        )
        found[task].kinds[kind] += 1
    return found


def _patients(visits: Sequence[Assignment]) -> int:
    return len({visit.patient_id for visit in visits})


def _size(visits: Sequence[Assignment]) -> str:
    return f"Patients: {_patients(visits):,}; visits: {len(visits):,}"


def _lost(title: str, before: Sequence[Assignment], after: Sequence[Assignment]) -> list[str]:
    """The lines of a side box: who is in `before` and not in `after`, and why."""
    kept = set(after)
    why = Counter(row.left_out or str(row.partition) for row in before if row not in kept)
    size = f"Patients: {_patients(before) - _patients(after):,}; visits: {why.total():,}"
    reasons = (f"Visits, {spaced(name)}: {count:,}" for name, count in sorted(why.items()))
    return [title, size, *reasons] if why else []


def _stages(run: Publication, tasks: dict[int, _Asked]) -> list[Stage]:
    everyone = read_table(paths.SPLIT, Assignment)
    assigned = [row for row in everyone if row.partition]
    evaluated = [row for row in assigned if row.evaluated]
    of_patients = [asked for task, asked in tasks.items() if task not in scenario_tasks()]
    asked = len(set[str]().union(*(own.patients for own in of_patients)))
    kinds = sum((own.kinds for own in of_patients), Counter[str]())
    stories = [tasks[task] for task in scenario_tasks()]
    scenarios = sum(len(own.patients) for own in stories)
    joined = [f"Scenarios: {scenarios:,}; items: {sum(own.kinds.total() for own in stories):,}"]
    statuses = Counter[str]()
    for case in product(run.study.tested, run.study.tracks):
        statuses.update(run.statuses(*case))
    unread = [f"{spaced(s).capitalize()}: {n:,}" for s, n in sorted(statuses.items()) if s != "ok"]
    without = _patients(evaluated) - asked
    unasked = {
        "Patients with no item": without,
        "Results that are disputed": run.bases.get("disputed", 0),
        **{f"Items, {spaced(reason)}": n for reason, n in sorted(run.dropped_items.items())},
    }
    dropped = [f"{what}: {count:,}" for what, count in unasked.items() if count]
    patients, visits = withdrawn_counts()
    withdrew = ["Withdrew", f"Patients: {patients:,}; visits: {visits:,}"] if patients else []
    at_first = f"Patients: {_patients(everyone) + patients:,}; visits: {len(everyone) + visits:,}"
    return [
        Stage(["In the workbook", at_first]),
        *([Stage(["Still in the study", _size(everyone)], withdrew)] if withdrew else []),
        Stage(["Given a split", _size(assigned)], _lost("Left out", everyone, assigned)),
        Stage(["Evaluated", _size(evaluated)], _lost("In other splits", assigned, evaluated)),
        Stage(
            [
                "Asked about",
                f"Patients: {asked:,}; items: {kinds.total():,}",
                *(f"{kind}: {kinds[kind]:,}" for kind in _KINDS),
            ],
            ["Not asked about", *dropped] if dropped else [],
        ),
        Stage(
            [
                "Replies due, with repeats",
                f"Systems and controls: {len(run.study.tested)}; tracks: {len(run.study.tracks)}",
                f"Replies: {statuses.total():,}",
            ],
            ["Synthetic dialogues, reported apart", *joined] if scenarios else [],
            joins=True,
        ),
        Stage(
            ["Read and checked", f"Replies: {statuses['ok']:,}"],
            ["No readable answer", *unread] if unread else [],
        ),
    ]


def _item_rows(run: Publication, tasks: dict[int, _Asked]) -> Iterator[Row]:
    for task in run.study.tasks:
        own, title = tasks[task], task_heading(task)
        yield [title, len(own.patients), *(own.kinds[kind] for kind in _KINDS), own.kinds.total()]


def flow(run: Publication) -> Iterator[Block]:
    tasks = _by_task(run.study)
    yield Figure("flow", say("figures.flow"), flow_diagram(_stages(run, tasks), marks.of_data(run)))
    visits = tables.visits(run).changed(outcome=lambda row: spaced(row["outcome"]))
    yield print_table(run, "visits", visits.select(*visits.columns, outcome="Fate"))
    yield table("items", ["Task", "Patients", *_KINDS, "Items"], _item_rows(run, tasks))
