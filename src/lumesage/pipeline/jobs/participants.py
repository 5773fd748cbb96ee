"""Reads who is evaluated, and what may be shown of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lumesage.cohort.splits import visible
from lumesage.core import paths
from lumesage.core.records.cohort import Assignment, Cohort
from lumesage.core.records.cohort_tables import cohorts_by_patient
from lumesage.core.records.pages import ShownPage
from lumesage.core.settings.method import Cutoff
from lumesage.core.tables import stream_table
from lumesage.pages.deidentify.aliases import Aliases


def evaluated_visits() -> set[tuple[str, str]]:
    rows = stream_table(paths.SPLIT, Assignment)
    return {(row.patient_id, row.visit_id) for row in rows if row.evaluated}


def evaluated_patients() -> list[str]:
    return sorted({patient_id for patient_id, _ in evaluated_visits()})


def shown_pages(names: Aliases) -> Iterator[ShownPage]:
    for alias in sorted(map(names.patient, evaluated_patients())):
        yield from stream_table(paths.shown_index(paths.shard_name(alias)), ShownPage)


def edited_pages(names: Aliases, has_scenarios: bool) -> Iterator[ShownPage]:
    """All the pages of every edited report."""
    aliases = sorted(map(names.patient, evaluated_patients()))
    shards = list(map(paths.shard_name, aliases))
    if has_scenarios:
        shards.append(paths.SCENARIOS)
    for shard in shards:
        yield from stream_table(paths.edited_index(shard), ShownPage)


def shown_cohorts(
    patient_ids: Sequence[str], cutoff: Cutoff, tables: Path = paths.INTAKE
) -> Iterator[tuple[Cohort, Cohort]]:
    """Each patient's rows: all of them, and those that may be shown."""
    chosen = evaluated_visits()
    return ((own, visible(own, chosen, cutoff)) for own in cohorts_by_patient(tables, patient_ids))
