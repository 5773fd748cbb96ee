"""Parquet tables whose schema is a NamedTuple's annotations, stamped with a format version."""

import types
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lumesage.records.errors import UserError
from lumesage.records.files import atomic

Row = TypeVar("Row", bound=tuple[Any, ...])

# A column with a default may be added without a new version. Anything else needs a migration.
FORMAT_VERSION = 1
_FORMAT_KEY = b"lumesage.format"
_SCALARS = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}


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
    layout = schema(record)
    columns = list(zip(*rows, strict=True)) or [()] * len(layout)
    arrays = [pa.array(column, field.type) for column, field in zip(columns, layout, strict=True)]
    return pa.Table.from_arrays(arrays, schema=layout)


@contextmanager
def table_writer(
    path: Path, record: type[Row], rows_per_group: int = 20_000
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
    path: Path, record: type[Row], rows: Iterable[Row], rows_per_group: int = 20_000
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


def stream_table(path: Path, record: type[Row], patient_id: str | None = None) -> Iterator[Row]:
    """All rows, or one patient's."""
    with _open(path) as file:
        found = (file.schema_arrow.metadata or {}).get(_FORMAT_KEY, b"unknown").decode()
        expected = schema(record).metadata[_FORMAT_KEY].decode()
        if found != expected:
            raise UserError(
                f"{path} has format {found}, but this version of LumeSage reads {expected}. "
                "If a newer version wrote it, upgrade LumeSage."
            )
        for group in range(file.num_row_groups):
            table = file.read_row_group(group, columns=schema(record).names)
            if patient_id is not None:
                table = table.filter(pc.field("patient_id") == patient_id)
            for row in table.to_pylist():
                yield record(**row)


def read_table(path: Path, record: type[Row], patient_id: str | None = None) -> list[Row]:
    return list(stream_table(path, record, patient_id))


def count_rows(path: Path) -> int:
    with _open(path) as file:
        return int(file.metadata.num_rows)
