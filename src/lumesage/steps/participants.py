"""Reads who is evaluated, and what may be shown of them."""

from collections.abc import Iterator
from pathlib import Path

from lumesage.privacy.aliases import Aliases
from lumesage.records import layout
from lumesage.records.cohort import Cohort
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.shown import ShownPage
from lumesage.records.split import Assignment
from lumesage.records.tables import stream_table
from lumesage.settings.method import Cutoff
from lumesage.splitting.cutoff import visible


def evaluated_visits() -> set[tuple[str, str]]:
    rows = stream_table(layout.SPLIT, Assignment)
    return {(row.patient_id, row.visit_id) for row in rows if row.evaluated}


def evaluated_shards() -> list[str]:
    patients = sorted({patient_id for patient_id, _ in evaluated_visits()})
    return [layout.shard_name(patient_id) for patient_id in patients]


def shown_pages(names: Aliases) -> Iterator[ShownPage]:
    for alias in sorted({names.patient(patient_id) for patient_id, _ in evaluated_visits()}):
        yield from stream_table(layout.shown_index(layout.shard_name(alias)), ShownPage)


def edited_pages(names: Aliases, has_scenarios: bool) -> Iterator[ShownPage]:
    """All the pages of every edited report."""
    aliases = sorted({names.patient(patient_id) for patient_id, _ in evaluated_visits()})
    for shard in [*map(layout.shard_name, aliases), *[layout.SCENARIOS] * has_scenarios]:
        yield from stream_table(layout.edited_index(shard), ShownPage)


def shown_cohort(cutoff: Cutoff, tables: Path = layout.INTAKE) -> Cohort:
    return visible(load_cohort(tables), evaluated_visits(), cutoff)
