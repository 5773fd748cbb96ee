"""Times `lumesage audit` and `lumesage standardize` beside pandas reading the same workbook.

Each is a process of its own, start-up included, and each command reads the workbook afresh.
The workbook is synthetic.
"""

import argparse
import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.dictionary import Concept
from lumesage.core.tables import count_rows

MOST_TIME_RATIO = 2
MOST_BYTES = 2 * 10**9
# Time per row at the largest size, over that at the smallest.
MOST_GROWTH = 1.25

_TESTS_PER_VISIT = 100
_INSTITUTIONS = 12
_HEADERS = {
    "主检报告": "个体编号 体检编号 性别 身高 体重 收缩压 舒张压 登记日期 总检建议",
    "检查记录": "体检编号 检查项目 检查所见 检查结论 检查日期",
    "检验记录": "体检编号 检验组 检验细项 结果 单位 参考范围 是否异常 检查日期",
}
_LUMESAGE = (sys.executable, "-c", "from lumesage.cli.main import main; main()")
_PANDAS = "import sys, pandas; pandas.read_excel(sys.argv[1], sheet_name=None, engine='openpyxl')"

Rows = list[list[str | float]]


class Assay(NamedTuple):
    """One test as one institution prints it."""

    panel: str
    name: str
    unit: str
    middle: float | None
    reference: str


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_bytes: int


def _assay(concept: Concept, chance: random.Random) -> Assay:
    name = chance.choice((concept.zh, *concept.names[:4]))
    if concept.codes and chance.random() < 0.4:
        name += f"({concept.codes[0]})"
    if not concept.plausible:
        return Assay(concept.panel, name, "", None, chance.choice(("阴性", "阴性(-)", "")))
    low, high = concept.plausible
    middle = math.sqrt(max(low, high / 1000) * high) * chance.uniform(0.9, 1.1)
    ends = [round(middle * share, 2) for share in (0.6, 1.4, 0.5, 1.2)]
    shapes = ("{0}-{1}", "{0}--{1}", "{0}～{1}", "<{1}", "男:{0}-{1} 女:{2}-{3}")
    unit = re.sub(r"[][{}]", "", concept.unit or "").replace("10*", "10^")
    return Assay(concept.panel, name, unit, middle, chance.choice(shapes).format(*ends))


def _result(assay: Assay, chance: random.Random) -> str | float:
    """As in the protocol, most are text with the unit attached. Four digits make few repeat."""
    if assay.middle is None:
        return chance.choice(("阴性", "阴性", "-", "1+", "弱阳性", "未见", "0-2"))
    digits = max(0, 3 - math.floor(math.log10(assay.middle)))
    number, habit = round(assay.middle * chance.lognormvariate(0, 0.3), digits), chance.random()
    if habit < 0.15:
        return number
    if habit < 0.2:
        return chance.choice((f"<{number}", f"{number}↑", f"{number}(复查)"))
    return f"{number} {assay.unit}".strip() if habit < 0.9 else str(number)


def _visits(chance: random.Random) -> Iterator[tuple[Rows, Rows, Rows]]:
    """Each visit's rows for the three sheets."""

    def later(start: datetime, days: int) -> str:
        return f"{start + timedelta(seconds=chance.randint(0, days * 86_400)):%m/%d/%Y %H:%M:%S}"

    menus = [[_assay(each, chance) for each in concepts().values()] for _ in range(_INSTITUTIONS)]
    for number in count():
        visit = f"{number:08d}"
        start = datetime(2021 + number % 3, 1, 1) + timedelta(seconds=chance.randrange(30_000_000))
        assays = chance.sample(chance.choice(menus), _TESTS_PER_VISIT)
        done = {panel: later(start, 4) for panel in sorted({assay.panel for assay in assays})}
        labs: Rows = [
            [visit, a.panel, a.name, _result(a, chance), a.unit, a.reference, "否", done[a.panel]]
            for a in assays
        ]
        exams: Rows = [
            [visit, exam, f"{exam}所见{chance.random():.4f}", "未见明显异常", later(start, 20)]
            for exam in ("腹部超声", "甲状腺超声", "心电图", "胸部CT", "头颅MR")
        ]
        summary = "；".join(f"{row[2]} {row[3]}，建议复查" for row in labs[:8])
        vitals = [chance.randint(*span) for span in ((150, 190), (45, 95), (95, 160), (60, 100))]
        person = [f"P{number // 3:06d}", visit, "男女"[number // 3 % 2]]
        yield [[*person, *vitals, later(start, 0), summary]], exams, labs


def _sheet_xml(rows: Rows, strings: dict[str, int]) -> str:
    def cell(address: str, value: str | float) -> str:
        if isinstance(value, str):
            return f'<c r="{address}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        return f'<c r="{address}"><v>{value}</v></c>'

    letters = "ABCDEFGHI"[: len(rows[0])]
    body = "".join(
        f'<row r="{n}">'
        + "".join(cell(f"{a}{n}", v) for a, v in zip(letters, row, strict=True) if v != "")
        + "</row>"
        for n, row in enumerate(rows, 1)
    )
    size = f'<dimension ref="A1:{letters[-1]}{len(rows)}"/>'
    return f'<worksheet xmlns="{SHEET_MAIN_NS}">{size}<sheetData>{body}</sheetData></worksheet>'


def write_workbook(path: Path, lab_rows: int) -> None:
    """With shared strings, as Excel saves them. openpyxl's inline ones would slow pandas down."""
    visits = list(islice(_visits(random.Random(0)), lab_rows // _TESTS_PER_VISIT))
    empty, strings, parts = Workbook(write_only=True), dict[str, int](), {}
    for place, (name, headers) in enumerate(_HEADERS.items()):
        empty.create_sheet(name)
        rows: Rows = [list(headers.split()), *(row for visit in visits for row in visit[place])]
        parts[f"xl/worksheets/sheet{place + 1}.xml"] = _sheet_xml(rows, strings)
    texts = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{texts}</sst>'
    empty.save(path)
    with ZipFile(path) as source:
        parts = {name: source.read(name).decode() for name in source.namelist()} | parts
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</T", f"{entry}</T")
    with ZipFile(path, "w", ZIP_DEFLATED) as target:
        for name, text in parts.items():
            target.writestr(name, text)


def _run(folder: Path, *command: str) -> tuple[Cost, str]:
    started = time.perf_counter()
    with (folder / "out").open("wb") as out, (folder / "err").open("wb") as err:
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "err").read_text(encoding="utf-8"))
    # Linux counts kilobytes, and macOS bytes.
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cost = Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)
    return cost, (folder / "out").read_text(encoding="utf-8")


def measure(rows: int) -> tuple[Cost, Cost, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_workbook(folder / "book.xlsx", rows)
        peer, _ = _run(folder, sys.executable, "-c", _PANDAS, "book.xlsx")
        audit, printed = _run(folder, *_LUMESAGE, "audit", "book.xlsx", "--json")
        facts, _ = _run(folder, *_LUMESAGE, "standardize", "book.xlsx", "--out", "facts.parquet")
        if not json.loads(printed)["labs"]["rows"] == count_rows(folder / "facts.parquet") == rows:
            sys.exit(f"The commands did not give {rows:,} rows.")
    return peer, audit, facts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[20_000, 200_000])
    sizes = sorted(parser.parse_args().rows)
    if any(rows <= 0 or rows % _TESTS_PER_VISIT for rows in sizes):
        parser.error(f"each size is a positive multiple of {_TESTS_PER_VISIT}")
    print("   rows  pandas s  audit s  standardize s  CPU ratio  wall ratio  peak MB")
    per_row = []
    for rows in sizes:
        peer, audit, facts = measure(rows)
        ratio, peak = (audit.cpu + facts.cpu) / peer.cpu, max(audit.peak_bytes, facts.peak_bytes)
        per_row.append((audit.cpu + facts.cpu) / rows)
        print(
            f"{rows:7d}  {peer.cpu:8.1f}  {audit.cpu:7.1f}  {facts.cpu:13.1f}  {ratio:9.2f}"
            f"  {(audit.wall + facts.wall) / peer.wall:10.2f}  {peak / 10**6:7.0f}",
            flush=True,
        )
    growth = per_row[-1] / per_row[0]
    print(f"Time per row at {sizes[-1]:,} rows is {growth:.2f} of that at {sizes[0]:,}.")
    if ratio > MOST_TIME_RATIO or peak > MOST_BYTES or growth > MOST_GROWTH:
        sys.exit(f"Missed at {sizes[-1]:,} rows: the targets are twice pandas, 2 GB and linear.")


if __name__ == "__main__":
    main()
