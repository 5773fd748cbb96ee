"""Times the analyse step beside pandas only reading and grouping the same scores.

Each is a process of its own, start-up included. The scores are random: three models on three
tracks, with the default endpoints, and the replies, calls and verdicts that go with them.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from lumesage.core import paths
from lumesage.core.records.calls import Call, Reply
from lumesage.core.records.items import Item
from lumesage.core.records.scores import RubricScore, Score, Verdict
from lumesage.core.settings.compose import configure
from lumesage.core.tables import count_rows, schema
from lumesage.scoring.criteria import rubrics

MOST_SECONDS = 60
MOST_BYTES = 2 * 10**9

_MODELS = {"first": 1.0, "second": 1.2, "third": 2.0}
_METRICS = {
    1: ("field", "citation"),
    2: ("comparable", "reason"),
    3: ("temporal", "direction"),
    4: ("findings", "quotation"),
    5: ("appropriate_refusal", "evidence"),
    8: ("invariance", "premise"),
}
_COMMON = ("correct", "severe_invented_value", "severe_any")
_ROWS_IN_A_REPLY = len(_COMMON) + 2
_PANDAS = """
import pandas as pd
scores = pd.read_parquet("results/scores.parquet")
print(len(scores.groupby(["system", "track", "task", "metric", "patient_id"])["value"].mean()))
"""


def _write(path: Path, record: Any, rows: pd.DataFrame, **fixed: object) -> None:
    given = record._field_defaults | fixed
    columns = [
        pa.array(rows[field.name]).cast(field.type)
        if field.name in rows
        else pa.repeat(pa.scalar(given.get(field.name), field.type), len(rows))
        for field in schema(record)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    table = pa.Table.from_arrays(columns, schema=schema(record))
    pq.write_table(table, path, row_group_size=20_000, compression="zstd")


def write_study(folder: Path, rows: int, patients: int) -> None:
    from lumesage.cli.init import create_study

    create_study(folder, demo=True)
    os.chdir(folder)
    models = [
        f"+system.{name}={{kind:imported,model:{name},host:none,replies:none}}" for name in _MODELS
    ]
    configure(folder, ["system=[baseline]", *models])
    chance = np.random.default_rng(0)
    cases = pd.DataFrame([(m, t) for m in _MODELS for t in "ABC"], columns=["system", "track"])
    number = np.arange(max(patients, -(-rows // (len(cases) * _ROWS_IN_A_REPLY))))
    tasks = np.array(list(_METRICS))[number // patients % len(_METRICS)]
    items = pd.DataFrame({"task": tasks, "language": "zh"}).assign(
        item_id=[f"t{task}-zh-{n:016x}" for task, n in zip(tasks, number, strict=True)],
        patient_id=[f"P{n % patients:05d}" for n in number],
        risk=chance.beta(1, 9, patients)[number % patients],
    )
    blank = dict.fromkeys(("kind", "question", "answer_format", "reference"), "")
    _write(paths.ITEMS, Item, items, visit_ids=[], field_ids=[], cutoff=0, **blank)
    replies = items.merge(cases, how="cross").assign(repeat=0, status="ok")
    replies["risk"] *= replies["system"].map(_MODELS)
    replies["seconds"] = chance.lognormal(0, 1, len(replies))
    replies["cost"] = replies["seconds"] / 1000
    _write(paths.REPLIES, Reply, replies, call_key="", text="answer")
    calls = replies.assign(
        key=replies["item_id"] + replies["track"],
        outcome=[json.dumps({"status": "ok", "seconds": s}) for s in replies["seconds"]],
    )
    for model in _MODELS:
        _write(paths.calls(model), Call, calls[calls["system"] == model], request="x" * 2000)
    measured = [(task, name) for task, own in _METRICS.items() for name in (*_COMMON, *own)]
    scores = replies.merge(pd.DataFrame(measured, columns=["task", "metric"]))
    scores["is_error"] = scores["metric"].str.startswith("severe")
    scores["value"] = (chance.random(len(scores)) > scores["risk"]) ^ scores["is_error"]
    _write(paths.SCORES, Score, scores)
    decided = [name for name, rubric in rubrics().items() if rubric.needs_no_grader]
    criteria = pd.DataFrame({"rubric": decided[:5], "points": [3, 2, 2, -3, -5]})
    _write(paths.VERDICTS, Verdict, replies.merge(criteria, how="cross"), version=1, met=True)
    s = 100 - 150 * chance.binomial(4, replies["risk"].clip(upper=1)) / 4
    totals = replies.assign(by_program=s, low=s, high=s)
    _write(paths.RUBRIC_SCORES, RubricScore, totals, criteria=5, ungraded=0)


def _measure(folder: Path, *arguments: str) -> tuple[float, int]:
    """Seconds, and the peak of memory in bytes."""
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as said:
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, cwd=folder, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            sys.exit(said.read())
    # Linux counts kilobytes, and macOS bytes.
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - started, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--patients", type=int, default=1000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "study"
        # Apart, because a child's peak of memory starts from that of its parent.
        writer = multiprocessing.get_context("spawn").Process(
            target=write_study, args=(folder, asked.rows, asked.patients)
        )
        writer.start()
        writer.join()
        if writer.exitcode:
            sys.exit("The scores could not be written.")
        peer, peer_peak = _measure(folder, "-c", _PANDAS)
        seconds, peak = _measure(folder, "-m", "lumesage.pipeline.steps.analyse")
        patients = json.loads((folder / paths.HEADLINE).read_bytes())["patients"]
        rows, estimates, tests = (
            count_rows(folder / path) for path in (paths.SCORES, paths.ESTIMATES, paths.DIFFERENCES)
        )
    print(f"{rows:,} rows of {patients:,} patients: {estimates} estimates, {tests} paired tests")
    print(f"analyse  {seconds:5.1f} s  {peak / 1e6:5.0f} MB")
    print(f"pandas   {peer:5.1f} s  {peer_peak / 1e6:5.0f} MB")
    print(f"ratio    {seconds / peer:5.1f}    {peak / peer_peak:5.1f}")
    if seconds > MOST_SECONDS or peak > MOST_BYTES:
        sys.exit(f"That is over {MOST_SECONDS} s or {MOST_BYTES / 1e9:.0f} GB.")


if __name__ == "__main__":
    main()
