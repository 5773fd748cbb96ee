"""Reads who is evaluated, and what may be shown of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lumesage.privacy.aliases import Aliases
from lumesage.records import layout
from lumesage.records.cohort import Cohort
from lumesage.records.cohort_tables import cohorts_by_patient
from lumesage.records.shown import ShownPage
from lumesage.records.split import Assignment
from lumesage.records.tables import stream_table
from lumesage.settings.method import Cutoff
from lumesage.splitting.cutoff import visible


def evaluated_visits() -> set[tuple[str, str]]:
    rows = stream_table(layout.SPLIT, Assignment)
    return {(row.patient_id, row.visit_id) for row in rows if row.evaluated}


def evaluated_patients() -> list[str]:
    return sorted({patient_id for patient_id, _ in evaluated_visits()})


def shown_pages(names: Aliases) -> Iterator[ShownPage]:
    for alias in sorted(map(names.patient, evaluated_patients())):
        yield from stream_table(layout.shown_index(layout.shard_name(alias)), ShownPage)


def edited_pages(names: Aliases, has_scenarios: bool) -> Iterator[ShownPage]:
    """All the pages of every edited report."""
    aliases = sorted(map(names.patient, evaluated_patients()))
    for shard in [*map(layout.shard_name, aliases), *[layout.SCENARIOS] * has_scenarios]:
        yield from stream_table(layout.edited_index(shard), ShownPage)


def shown_cohorts(
    patient_ids: Sequence[str], cutoff: Cutoff, tables: Path = layout.INTAKE
) -> Iterator[tuple[Cohort, Cohort]]:
    """Each patient's rows: all of them, and those that may be shown."""
    chosen = evaluated_visits()
    return ((own, visible(own, chosen, cutoff)) for own in cohorts_by_patient(tables, patient_ids))
