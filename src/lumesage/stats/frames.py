"""Reads chosen columns of a large table at once, where a row at a time would be too slow."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from lumesage.core.errors import UserError
from lumesage.core.tables import schema


def read_frame(
    source: Path | BinaryIO, record: type, columns: Sequence[str], name: str = ""
) -> pd.DataFrame:
    """Reads chosen columns of a large table at once.

    Text becomes sorted categories, so that no result depends on the order of the rows.
    """
    expected = schema(record)
    texts = [column for column in columns if expected.field(column).type == pa.string()]
    try:
        with pq.ParquetFile(source, read_dictionary=texts) as file:
            stamps = file.schema_arrow.metadata or {}
            if not expected.metadata.items() <= stamps.items():
                raise UserError(
                    f"{name or source} has a format that this version of LumeSage does not read."
                )
            frame: pd.DataFrame = file.read(columns, use_threads=False).to_pandas(
                self_destruct=True, use_threads=False
            )
    except (pa.ArrowInvalid, KeyError):
        raise UserError(f"{name or source} is damaged. Restore it with `dvc checkout`.") from None
    pa.default_memory_pool().release_unused()  # or Arrow keeps what pandas cannot use
    for column in texts:
        frame[column] = frame[column].cat.reorder_categories(
            frame[column].cat.categories.sort_values()
        )
    return frame
