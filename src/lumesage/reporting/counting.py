"""Counts over the tables that grow with the items, a batch of a few columns at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lumesage.core import paths
from lumesage.core.records.items import Item
from lumesage.core.records.scores import Score
from lumesage.core.tables import open_table
from lumesage.core.task_definitions import scenario_tasks

Case = tuple[str, str]
_BATCH = 20_000


class Pairs(NamedTuple):
    passed: int
    pairs: int


def of_patients() -> Any:
    """A filter that leaves out the rows of synthetic scenarios."""
    return ~pc.field("task").isin(scenario_tasks())


def _batches(
    path: Path, record: type, columns: Sequence[str], where: Any = None
) -> Iterator[pa.Table]:
    """`columns` include those that `where` looks at."""
    with open_table(path, record) as file:
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(_BATCH, [group], list(columns), use_threads=False):
                table = pa.Table.from_batches([batch])
                yield table if where is None else table.filter(where)


def rows(path: Path, record: type, columns: Sequence[str], where: Any = None) -> Iterator[Any]:
    """Tuples of `columns`."""
    for table in _batches(path, record, columns, where):
        yield from zip(*table.to_pydict().values(), strict=True)


def count_by(path: Path, record: type, columns: Sequence[str]) -> Counter[Any]:
    """How many rows have each tuple of `columns`."""
    counts: Counter[Any] = Counter()
    for table in _batches(path, record, columns):
        groups = table.group_by(list(columns), use_threads=False).aggregate([([], "count_all")])
        for group in groups.to_pylist():
            counts[tuple(group[name] for name in columns)] += group["count_all"]
    return counts


def fault_counts() -> dict[str, Counter[Case]]:
    """Replies to patients' items that have each fault."""
    counts: dict[str, Counter[Case]] = {}
    faulty = of_patients() & (pc.list_value_length(pc.field("faults")) > 0)
    columns = "system", "track", "task", "faults"
    for system, track, _, faults in rows(paths.SCORES, Score, columns, faulty):
        for fault in faults:
            counts.setdefault(fault, Counter())[system, track] += 1
    return dict(sorted(counts.items()))


def perturbation_counts() -> dict[tuple[str, str], dict[Case, Pairs]]:
    """By measure and kind. A pair that could not be judged has not passed."""
    perturbed = rows(
        paths.ITEMS, Item, ("item_id", "kind", "base_id"), pc.field("base_id").is_valid()
    )
    names: dict[str, str] = {}
    kinds = {item_id: names.setdefault(kind, kind) for item_id, kind, _ in perturbed}
    posed = pc.field("metric").isin(["invariance", "sensitivity"]) & (
        pc.field("status") != "not_applicable"
    )
    columns = "system", "track", "item_id", "metric", "value", "status"
    counts: dict[tuple[str, str], dict[Case, Pairs]] = {}
    for system, track, item_id, measure, value, _ in rows(paths.SCORES, Score, columns, posed):
        own = counts.setdefault((measure, kinds[item_id]), {})
        passed, pairs = own.get((system, track), (0, 0))
        own[system, track] = Pairs(passed + (value == 1), pairs + 1)
    return dict(sorted(counts.items()))
