"""Finds which results differ between two runs on the same replies.

Figures are compared, to six decimals. The order of rows, the wording of notes, and a column that
only one run has are no difference.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lumesage.core import paths
from lumesage.core.files import file_digest
from lumesage.core.messages import read_messages

_TOLERANCE = 1e-6
# The files to compare, under the name by which a deviation in them is reported.
_RESULTS = {
    "scores": [paths.SCORES, paths.RUBRIC_SCORES],
    "verdicts": [paths.VERDICTS, paths.JUDGEMENTS],
    "estimates": [
        *(paths.ESTIMATES, paths.LANGUAGE_ESTIMATES, paths.RUBRIC_ESTIMATES, paths.SEVERE_COUNTS),
        *(paths.PATIENT_RESULTS, paths.CLUSTERING, paths.REPEATS, paths.HEADLINE),
    ],
    "differences": [paths.DIFFERENCES],
    "agreement": [paths.REVIEW_FINDINGS],
    "study": [paths.ARM_PROMPTS, paths.TRACES, paths.STUDY],
}
# Not compared: sentences, charts, the work that reviewers have left, and what calls cost.
_IGNORED = {"reason", "chart", "facts", "due", "hours", "usage"}


def _is_same_column(first: pa.ChunkedArray, second: pa.ChunkedArray) -> bool:
    if pa.types.is_floating(first.type) and pa.types.is_floating(second.type):
        values = first.to_numpy(), second.to_numpy()
        return bool(np.allclose(*values, rtol=0, atol=_TOLERANCE, equal_nan=True))
    return bool(first.equals(second))


def _is_same_table(first: Path, second: Path) -> bool:
    others = set(pq.read_schema(second).names) - _IGNORED
    shared = [field for field in pq.read_schema(first) if field.name in others]
    order = [(f.name, "ascending") for f in shared if f.type in (pa.string(), pa.int64())]
    names = [field.name for field in shared]
    one, other = (pq.read_table(path, columns=names).sort_by(order) for path in (first, second))
    return len(one) == len(other) and all(_is_same_column(one[n], other[n]) for n in names)


def _figures(value: Any, place: tuple[object, ...] = ()) -> Iterator[tuple[object, float | None]]:
    """Each number or null in a JSON value, with the keys down to it."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in _IGNORED:
                yield from _figures(part, (*place, key))
    elif not isinstance(value, str):
        yield place, value


def _is_same_json(first: Path, second: Path) -> bool:
    before, after = (dict(_figures(read_messages(path))) for path in (first, second))

    def is_same(one: float | None, other: float | None) -> bool:
        if one is None or other is None:
            return one is other
        return math.isclose(one, other, abs_tol=1.5 * _TOLERANCE)

    return all(is_same(figure, after.get(place)) for place, figure in before.items())


def _is_same(first: Path, second: Path) -> bool:
    if not (first.is_file() and second.is_file()):
        return not first.is_file()
    if file_digest(first) == file_digest(second):
        return True
    return (_is_same_json if first.suffix == ".json" else _is_same_table)(first, second)


def differing_results(locked: Path, now: Path) -> list[str]:
    """The names of the results that differ between two study folders.

    A result that only `now` has is new, and so is no difference.
    """
    return [
        name
        for name, files in _RESULTS.items()
        if not all(_is_same(locked / file, now / file) for file in files)
    ]
