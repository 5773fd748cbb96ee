"""Prints digests of a study's items, prompts, scores and metrics, to show that a change kept them.

    python scripts/result_digests.py [STUDY_FOLDER]

Tables are digested by their rows, without the columns that hold times or the keys of calls. The
key of a built-in system's call covers that system's code, so it changes with any edit to it.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

import pyarrow.parquet as pq

_TABLES = (
    *("items", "prompts", "replies", "scores", "scoring/verdicts", "scoring/rubric-scores"),
    *("analysis/estimates", "analysis/differences", "analysis/rubrics", "analysis/severe"),
)
_VARYING = {"call_key", "seconds", "started_at"}


def table_digest(path: Path) -> str:
    file, total = pq.ParquetFile(path), sha256()
    columns = [name for name in file.schema_arrow.names if name not in _VARYING]
    for batch in file.iter_batches(columns=columns):
        for row in batch.to_pylist():
            total.update(json.dumps(row, default=str).encode())
    return total.hexdigest()


def main(study: str = ".") -> None:
    results = Path(study, "results")
    for name in _TABLES:
        print(table_digest(results / f"{name}.parquet")[:16], name)
    print(sha256((results / "metrics.json").read_bytes()).hexdigest()[:16], "metrics.json")


if __name__ == "__main__":
    main(*sys.argv[1:])
