"""What became of the patients, and of the items made from their reports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from lumesage.core import paths
from lumesage.core.records.cohort import Assignment
from lumesage.core.records.cohort_tables import withdrawn_counts
from lumesage.core.records.items import Item
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting.appendix import marks
from lumesage.reporting.appendix.document import Block, Figure, Row
from lumesage.reporting.appendix.flow_diagram import Stage, flow_diagram
from lumesage.reporting.appendix.prose import say, spaced, table, task_heading
from lumesage.reporting.counting import rows
from lumesage.reporting.publication import Publication
from lumesage.tasks.registry import TASKS

_KINDS = ("Questions", "Perturbations", "Translations")


@dataclass
class _Asked:
    patients: set[str] = field(default_factory=set)
    kinds: Counter[str] = field(default_factory=Counter)


def _by_task(study: Study) -> dict[int, _Asked]:
    first = {task: TASKS[task].languages_among(study.languages)[0] for task in study.tasks}
    found: dict[int, _Asked] = defaultdict(_Asked)
    columns = "task", "patient_id", "language", "base_id"
    for task, patient_id, language, base_id in rows(paths.ITEMS, Item, columns):
        found[task].patients.add(patient_id)
        found[task].kinds[_KINDS[2 if language != first[task] else bool(base_id)]] += 1
    return found


def _patients(visits: Sequence[Assignment]) -> int:
    return len({visit.patient_id for visit in visits})


def _size(visits: Sequence[Assignment]) -> str:
    return f"Patients: {_patients(visits):,}; visits: {len(visits):,}"


def _lost(title: str, before: Sequence[Assignment], after: Sequence[Assignment]) -> list[str]:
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
    fates: Iterable[Row] = ([spaced(row.fate), row.patients, row.visits] for row in run.flow)
    yield table("visits", ["Fate", "Patients", "Visits"], fates)
    yield table("items", ["Task", "Patients", *_KINDS, "Items"], _item_rows(run, tasks))
