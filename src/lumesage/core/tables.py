"""Parquet tables whose schema is a NamedTuple's annotations, stamped with a format version."""

import gc
import sys
import types
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lumesage.core.errors import UserError
from lumesage.core.files import atomic

Row = TypeVar("Row", bound=tuple[Any, ...])

# A column with a default may be added without a new version. Anything else needs a migration.
FORMAT_VERSION = 1
_FORMAT_KEY = b"lumesage.format"
# A step holds about one group of each table that it reads or writes.
_ROWS_PER_GROUP = 2000
_SCALARS = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}


class _NoPandas:
    """An import hook under which pandas seems not to be installed."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


@cache
def avoid_importing_pandas() -> None:
    """Saves a step the slow import of pandas, which pyarrow tries when it makes its first array.

    If that fails, pyarrow tries again only when it is asked for a data frame.
    """
    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(finder)


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Pauses garbage collection, which building many rows would trigger often and to no purpose."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _field(name: str, annotation: Any) -> pa.Field:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, types.UnionType):
        (present,) = (argument for argument in arguments if argument is not type(None))
        return _field(name, present).with_nullable(True)
    if origin is Literal:
        arrow_type = _SCALARS[type(arguments[0])]
    elif origin is list:
        arrow_type = pa.list_(_field("element", arguments[0]))
    else:
        arrow_type = _SCALARS[annotation]
    return pa.field(name, arrow_type, nullable=False)


@cache
def schema(record: type) -> pa.Schema:
    fields = [_field(name, hint) for name, hint in get_type_hints(record).items()]
    return pa.schema(fields, {_FORMAT_KEY: f"{record.__name__}/{FORMAT_VERSION}"})


def to_arrow(record: type[Row], rows: Iterable[Row]) -> pa.Table:
    avoid_importing_pandas()
    layout = schema(record)
    columns = list(zip(*rows, strict=True)) or [()] * len(layout)
    arrays = [pa.array(column, field.type) for column, field in zip(columns, layout, strict=True)]
    return pa.Table.from_arrays(arrays, schema=layout)


@contextmanager
def table_writer(
    path: Path, record: type[Row], rows_per_group: int = _ROWS_PER_GROUP
) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Gives a function that adds rows. Only one row group is in memory at a time."""
    group: list[Row] = []

    def add(rows: Iterable[Row]) -> None:
        for row in rows:
            group.append(row)
            if len(group) == rows_per_group:
                writer.write_table(to_arrow(record, group))
                group.clear()

    with (
        atomic(path) as scratch,
        pq.ParquetWriter(scratch, schema(record), compression="zstd") as writer,
    ):
        yield add
        if group:
            writer.write_table(to_arrow(record, group))


def write_table(
    path: Path, record: type[Row], rows: Iterable[Row], rows_per_group: int = _ROWS_PER_GROUP
) -> None:
    with table_writer(path, record, rows_per_group) as add:
        add(rows)


def _open(path: Path) -> pq.ParquetFile:
    try:
        return pq.ParquetFile(path)
    except pa.ArrowInvalid:
        raise UserError(
            f"{path} is damaged. Restore it with `dvc checkout`, or delete it to make it again."
        ) from None


def record_name(path: Path) -> str:
    """What the rows of a table are, such as `Visit`. Empty for a table that is not LumeSage's."""
    stamp: bytes = (pq.read_schema(path).metadata or {}).get(_FORMAT_KEY, b"")
    return stamp.decode().partition("/")[0]


@contextmanager
def open_table(path: Path, record: type) -> Iterator[pq.ParquetFile]:
    """Opens a table of `record` rows. Refuses a file that is damaged, or of another format."""
    with _open(path) as file:
        found = (file.schema_arrow.metadata or {}).get(_FORMAT_KEY, b"unknown").decode()
        expected = schema(record).metadata[_FORMAT_KEY].decode()
        if found != expected:
            raise UserError(
                f"{path} has format {found}, but this version of LumeSage reads {expected}. "
                "If a newer version wrote it, upgrade LumeSage."
            )
        yield file


def _read_group(file: pq.ParquetFile, group: int, columns: Sequence[str]) -> pa.Table:
    return file.read_row_group(group, columns=columns, use_threads=False)


def _tuples(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.to_pylist() for column in table.columns), strict=True)


def _rows(table: pa.Table, record: type[Row]) -> Iterator[Row]:
    if table.column_names == schema(record).names:
        return starmap(record, _tuples(table))
    return (record(**row) for row in table.to_pylist())  # written before a column was added


def stream_columns(path: Path, record: type, *columns: str) -> Iterator[tuple[Any, ...]]:
    with open_table(path, record) as file:
        for group in range(file.num_row_groups):
            yield from _tuples(_read_group(file, group, columns).select(columns))


def _groups_by_patient(file: pq.ParquetFile) -> dict[Any, list[int]]:
    groups = defaultdict(list)
    for group in range(file.num_row_groups):
        for patient_id in _read_group(file, group, ["patient_id"])[0].unique().to_pylist():
            groups[patient_id].append(group)
    return groups


def patients_in(path: Path, record: type) -> list[str]:
    """The table's patient ids, in the order of their first rows."""
    with open_table(path, record) as file:
        return [patient_id for patient_id in _groups_by_patient(file) if patient_id is not None]


def rows_by_patient(
    path: Path, record: type[Row], patient_ids: Sequence[str | None]
) -> Iterator[list[Row]]:
    """Yields the rows of each of `patient_ids`, in the table's order. None asks for no one's rows.

    A row group is read once, and kept only while a patient in it is still to come. So memory is
    flat for a table in the order asked for, and any other order costs the table in Arrow's form.
    """
    avoid_importing_pandas()
    with open_table(path, record) as file:
        groups, held = _groups_by_patient(file), {}
        uses = Counter(group for patient_id in patient_ids for group in groups[patient_id])
        for patient_id in patient_ids:
            rows: list[Row] = []
            for group in groups[patient_id]:
                if group not in held:
                    held[group] = _read_group(file, group, schema(record).names)
                uses[group] -= 1
                table = held[group] if uses[group] else held.pop(group)
                owners = table["patient_id"]
                is_own = owners.is_null() if patient_id is None else pc.equal(owners, patient_id)
                rows += _rows(table.filter(is_own), record)
            yield rows


def stream_table(path: Path, record: type[Row], patient_id: str | None = None) -> Iterator[Row]:
    """All rows, or one patient's."""
    if patient_id is not None:
        (own,) = rows_by_patient(path, record, [patient_id])
        yield from own
        return
    with open_table(path, record) as file:
        for group in range(file.num_row_groups):
            yield from _rows(_read_group(file, group, schema(record).names), record)


def read_table(path: Path, record: type[Row], patient_id: str | None = None) -> list[Row]:
    return list(stream_table(path, record, patient_id))


def count_rows(path: Path) -> int:
    with _open(path) as file:
        return int(file.metadata.num_rows)
