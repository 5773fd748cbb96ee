"""Runs Snakemake on a small and a large synthetic cohort, and compares what each step costs.

`patients` asks track B of a generated cohort. `pages` prints reports, and then reads them as a
user's own scans on track C. Only the baseline answers. Needs Linux, for each job's peak memory.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from stand_in_pages import write_outputs, write_scans

from lumesage.core import paths
from lumesage.core.records.pages import PrintedField
from lumesage.core.tables import count_rows, patients_in, rows_by_patient
from lumesage.pipeline.graph import PER_PATIENT

# The large size over the small: CPU time for each patient, and a job's peak memory.
MOST_TIME_GROWTH = 1.25
MOST_MEMORY_GROWTH = 1.25
MOST_IDLE_SECONDS = 15

_PAGES_PER_PATIENT = 9
_SHARED = ("split=prototype", "system=[baseline]", "languages=[zh]", "items.per_task=2")
_LUMESAGE = (sys.executable, "-c", "from lumesage.cli.main import main; main()")
# Python imports this into every process. ru_maxrss would not do: a job inherits Snakemake's.
_PROBE = """
import atexit, json, os, sys

module = sys.orig_argv[2] if sys.orig_argv[1:2] == ["-m"] else ""
step = module.rpartition(".")[2]
if len(sys.orig_argv) > 3 and os.path.isdir(staged := f"../staged/{step}/{sys.orig_argv[3]}"):
    os.execvp("cp", ["cp", "-R", f"{staged}/.", "."])

def record():
    if module != "snakemake" and not module.startswith("lumesage.pipeline.steps."):
        return
    with open("/proc/self/status") as status:
        peak = next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
    # Snakemake's children are the jobs, which report for themselves.
    cpu = sum(os.times()[: 2 if step == "snakemake" else 4])
    with open(os.environ["LUMESAGE_COSTS"], "a") as costs:
        print(json.dumps([step, cpu, peak]), file=costs)

atexit.register(record)
"""


class Cost(NamedTuple):
    jobs: int
    cpu: float
    peak_bytes: int


class Run(NamedTuple):
    wall: float
    steps: dict[str, Cost]

    @property
    def cpu(self) -> float:
        return sum(cost.cpu for cost in self.steps.values())


class Measured(NamedTuple):
    size: int
    work: Run
    idle: Run


def _call(folder: Path, *command: str, env: dict[str, str] | None = None) -> None:
    log = folder / "benchmark.log"
    with log.open("ab") as out:
        if subprocess.run(command, cwd=folder, stdout=out, stderr=out, env=env).returncode:
            sys.exit(f"A command failed; see {log}.")


def _study(folder: Path, *overrides: str) -> Path:
    folder.parent.mkdir(parents=True, exist_ok=True)
    _call(folder.parent, *_LUMESAGE, "init", folder.name, "--demo")
    _call(folder, *_LUMESAGE, "configure", "--reset", *_SHARED, *overrides)
    return folder


def _snakemake(study: Path, name: str, *arguments: str) -> Run:
    probe, costs = study.parent / "probe", study.with_name(f"{study.name}-{name}.jsonl")
    probe.mkdir(exist_ok=True)
    (probe / "sitecustomize.py").write_text(_PROBE, encoding="utf-8")
    paths = os.pathsep.join(filter(None, [str(probe), os.environ.get("PYTHONPATH")]))
    env = os.environ | {"PYTHONPATH": paths, "LUMESAGE_COSTS": str(costs)}
    started = time.perf_counter()
    _call(study, sys.executable, "-m", "snakemake", *arguments, env=env)
    wall, by_step = time.perf_counter() - started, defaultdict(list)
    for step, cpu, peak in map(json.loads, costs.read_text(encoding="utf-8").splitlines()):
        by_step[step].append((cpu, peak))
    steps = {
        step: Cost(len(jobs), sum(cpu for cpu, _ in jobs), max(peak for _, peak in jobs))
        for step, jobs in by_step.items()
    }
    return Run(wall, steps)


def _work_then_idle(study: Path) -> tuple[Run, Run]:
    work, idle = _snakemake(study, "work"), _snakemake(study, "idle")
    if rerun := sorted(idle.steps.keys() - {"snakemake"}):
        sys.exit(f"The second run in {study} had work to do: {', '.join(rerun)}.")
    return work, idle


def measure_patients(folder: Path, patients: int) -> Measured:
    study = _study(folder / "study", f"cohort.patients={patients}", "tracks=[B]")
    return Measured(patients, *_work_then_idle(study))


def measure_pages(folder: Path, pages: int, real: int | None) -> Measured:
    count = math.ceil(pages / _PAGES_PER_PATIENT)
    source = _study(folder / "source", f"cohort.patients={count}", "tracks=[C]")
    _snakemake(source, "typeset", str(paths.PRINTED_FIELDS))
    patients = patients_in(truth := source / paths.PRINTED_FIELDS, PrintedField)
    printed = [str(paths.printed_index(patient)) for patient in patients[:real]]
    printing = _snakemake(source, "work", *printed).steps["print_reports"]
    for fields in rows_by_patient(truth, PrintedField, patients[len(printed) :]):
        write_scans(fields, source / paths.PRINTED_REPORTS)
        write_outputs(fields, folder / "staged")
    study = _study(
        folder / "study",
        *("tracks=[C]", "tasks=[6]"),  # the one task that edits no page
        *("cohort=own", "cohort.access=synthetic", f"cohort.workbook={source / paths.WORKBOOK}"),
        f"cohort.reports={source / paths.PRINTED_REPORTS}",
    )
    work, idle = _work_then_idle(study)
    rendered = sum(map(count_rows, (study / paths.PAGES).glob("*.parquet")))
    return Measured(rendered, work._replace(steps={"print_reports": printing} | work.steps), idle)


def compare(small: Measured, large: Measured, unit: str) -> list[str]:
    """Prints a table, and returns the targets that were missed."""
    scale, missed = large.size / small.size, []
    print(f"{small.size:,} against {large.size:,} {unit}, which is {scale:.1f} times as many")
    print(f"{'step':16}{'jobs':>12}{'CPU s':>16}{'ratio':>7}{'peak MB':>14}{'ratio':>7}")
    for step, big in large.work.steps.items():
        little = small.work.steps[step]
        slower, bigger = big.cpu / little.cpu, big.peak_bytes / little.peak_bytes
        print(
            f"{step:16}{little.jobs:6}{big.jobs:6}{little.cpu:8.1f}{big.cpu:8.1f}{slower:7.1f}"
            f"{little.peak_bytes / 1e6:7.0f}{big.peak_bytes / 1e6:7.0f}{bigger:7.2f}"
        )
        linear = big.jobs / little.jobs if step in PER_PATIENT else scale
        missed += [f"the time of {step}"] * (slower > linear * MOST_TIME_GROWTH)
        missed += [f"the memory of {step}"] * (bigger > MOST_MEMORY_GROWTH)
    for name, first, second in (("work", small.work, large.work), ("idle", small.idle, large.idle)):
        print(
            f"{name}: {first.cpu:.1f} and {second.cpu:.1f} CPU s, "
            f"{first.wall:.1f} and {second.wall:.1f} s by the clock"
        )
    return missed + ["the run with nothing to do"] * (large.idle.wall > MOST_IDLE_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unit", choices=["patients", "pages"])
    parser.add_argument("small", type=int)
    parser.add_argument("large", type=int)
    parser.add_argument("folder", type=Path, help="a new folder for the studies, which are kept")
    parser.add_argument(
        "--real",
        type=int,
        metavar="N",
        help="print, read and redact only N patients' pages, at 30 CPU seconds each. The others' "
        "jobs copy in what a faultless OCR would give, and are not counted",
    )
    given = parser.parse_args()
    if not 0 < given.small < given.large:
        parser.error("the sizes must be positive, and the small one first")
    if given.real is not None and (given.real < 1 or given.unit != "pages"):
        parser.error("--real is for pages, and at least 1")
    if given.folder.exists():
        parser.error(f"{given.folder} exists, and stored readings would flatter the times")
    measure = partial(measure_pages, real=given.real) if given.unit == "pages" else measure_patients
    small, large = (measure(given.folder.resolve() / str(n), n) for n in (given.small, given.large))
    if missed := compare(small, large, given.unit):
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
