"""Times the item pages at 10,000 and 100,000 items, beside a plain page with one table.

Run it in a study that has finished, such as the demo. It copies that study's patients under new
names until there are enough items, in a scratch folder, and needs Chromium on PATH.
"""

import argparse
import html
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urlencode

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from playwright.sync_api import Browser, Error, Page, sync_playwright

from lumesage.core import paths
from lumesage.core.settings.study import PARAMS, load_study
from lumesage.core.task_definitions import scenario_tasks

TABLES = (
    *(paths.ITEMS, paths.PROMPTS, paths.REPLIES, paths.SCORES, paths.VERDICTS),
    *(paths.RUBRIC_SCORES, paths.OPEN_CRITERIA, paths.JUDGEMENTS, paths.GROUNDS),
    *(paths.LOCATIONS, paths.PLACES, paths.ALIASES),
)
RENAMED = ("patient_id", "patient_alias", "item_id", "base_id")
BY_SHARD = (paths.shown_index, paths.shown_texts, paths.edited_index, paths.edited_texts)
PATIENCE_SECONDS = 120
# By the clock, and of the CPU in all of Chromium's processes.
Seconds = tuple[float, float]
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
SHOW = """(hash) => new Promise((done) => {
    document.getElementById("view").addEventListener("shown", done, {once: true});
    location.hash = hash;
})"""
PLAIN_FILTER = """for (const row of document.querySelectorAll("tr"))
    row.hidden = row.className !== "t3";"""
# A child's peak starts from its parent's, so a small process in between does the measuring.
MEASURED = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)"""


def renamed(table: pa.Table, copy: int) -> pa.Table:
    for name in set(RENAMED) & set(table.column_names):
        column = pc.binary_join_element_wise(table[name], f"{copy:04X}", "")
        table = table.set_column(table.column_names.index(name), table.field(name), column)
    return table


def replicate(folder: Path, wanted: int) -> int:
    """Returns the number of items. Replies stay in the order of their systems, as in a run."""
    items = pq.read_table(paths.ITEMS, filters=~pc.field("task").isin(scenario_tasks()))
    patients, copies = items["patient_id"].unique(), math.ceil(wanted / len(items))
    for path in TABLES:
        table, groups = pq.read_table(path), pq.read_metadata(path)
        if path not in (paths.LOCATIONS, paths.PLACES, paths.ALIASES):
            table = table.filter(pc.field("patient_id").isin(patients))
        systems = table["system"].unique() if path == paths.REPLIES else []
        rows = groups.row_group(0).num_rows if groups.num_row_groups else None
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with pq.ParquetWriter(folder / path, table.schema, compression="zstd") as writer:
            for part in [table.filter(pc.field("system") == own) for own in systems] or [table]:
                for copy in range(copies if len(part) else 0):
                    writer.write_table(renamed(part, copy), rows)
    links = {path: path for path in (Path(PARAMS), paths.ANSWER_LABELS)}
    for name in patients.to_pylist():
        shard = paths.shard_name(name)
        links |= {own / shard: own / shard for own in (paths.SHOWN, paths.EDITED)}
        for copy in range(copies):
            new = paths.shard_name(f"{name}{copy:04X}")
            links |= {file_of(new): file_of(shard) for file_of in BY_SHARD}
    for link, target in links.items():
        (folder / link).parent.mkdir(parents=True, exist_ok=True)
        (folder / link).symlink_to(target.resolve())
    return copies * len(items)


def run_step(folder: Path) -> Iterator[tuple[str, str]]:
    step = [
        sys.executable,
        "-c",
        MEASURED,
        sys.executable,
        "-m",
        "lumesage.pipeline.steps.item_pages",
    ]
    started = time.perf_counter()
    seconds, kilobytes = map(float, subprocess.check_output(step, cwd=folder).split())
    yield "step: wall, CPU", f"{time.perf_counter() - started:.0f} s, {seconds:.0f} s"
    yield "step: peak memory", f"{kilobytes / 1024:.0f} MB"
    sizes = [own.stat().st_size for own in (folder / paths.ITEM_DATA).rglob("*") if own.is_file()]
    yield "viewer: on disk", f"{sum(sizes) / 1e6:.0f} MB in {len(sizes)} files"


def write_plain_page(folder: Path, system: str, track: str) -> Path:
    """A row for each item, with one system's reply on one track, and no prompt or verdict."""
    chosen = (pc.field("system") == system) & (pc.field("track") == track)
    replies = pq.read_table(folder / paths.REPLIES, columns=["item_id", "text"], filters=chosen)
    said = dict(zip(*replies.to_pydict().values(), strict=True))
    columns = ["item_id", "task", "question", "reference"]
    with (page := folder / "plain.html").open("w", encoding="utf-8") as file:
        file.write('<!doctype html><meta charset="utf-8"><table>')
        for item in pq.read_table(folder / paths.ITEMS, columns=columns).to_pylist():
            cells = (*item.values(), said[item["item_id"]])
            file.write(f'<tr id="{item["item_id"]}" class="t{item["task"]}">')
            file.writelines(f"<td>{html.escape(str(cell))}" for cell in cells)
    return page


def timed(page: Page, action: Callable[[], object]) -> Seconds:
    """Until the next frame has been drawn."""
    assert page.context.browser
    tools = page.context.browser.new_browser_cdp_session()

    def spent() -> dict[int, float]:
        processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    before, started = spent(), time.perf_counter()
    action()
    page.evaluate(PAINTED)
    wall = time.perf_counter() - started
    return wall, sum(cpu - before.get(process, 0) for process, cpu in spent().items())


def time_viewer(page: Page, folder: Path, case: dict[str, str], item: str) -> dict[str, Seconds]:
    def opened(**keys: object) -> None:
        page.goto(f"{(folder / paths.ITEM_PAGE).as_uri()}#{urlencode(keys)}")
        page.wait_for_selector("#list, #sides")

    def shown(selector: str, **keys: object) -> None:
        page.evaluate(SHOW, urlencode(keys))
        assert page.query_selector(selector)

    def first_list(**keys: object) -> Seconds:
        page.goto("about:blank")
        return timed(page, lambda: opened(**keys))

    return {
        "first list, of all replies": first_list(),
        "first list, of a figure": first_list(**case),
        "filter": timed(page, lambda: shown("#list", **case, task=3)),
        "open an item": timed(page, lambda: shown("#sides", **case, item=item)),
    }


def time_plain(page: Page, path: Path, item: str) -> dict[str, Seconds]:
    return {
        "first list": timed(page, lambda: page.goto(path.as_uri())),
        "open an item": timed(page, lambda: page.goto(f"{path.as_uri()}#{item}")),
        "filter": timed(page, lambda: page.evaluate(PLAIN_FILTER)),
    }


def medians(
    browser: Browser, name: str, runs: int, measure: Callable[[Page], dict[str, Seconds]]
) -> Iterator[tuple[str, str]]:
    found = []
    for _ in range(runs):
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            context.set_default_timeout(1000 * PATIENCE_SECONDS)
            try:
                found.append(measure(context.new_page()))
            except Error as error:
                yield name, error.message.splitlines()[0]
                return
    for action in found[0]:
        wall, cpu = map(statistics.median, zip(*(own[action] for own in found), strict=True))
        yield f"{name}: {action}", f"{wall:.2f} s, CPU {cpu:.2f} s"


def benchmark(folder: Path, wanted: int) -> Iterator[tuple[str, str]]:
    study = load_study()
    case = {"system": next(iter(study.tested)), "track": study.tracks[0]}
    yield "items", f"{replicate(folder, wanted):,}"
    yield "replies", f"{pq.read_metadata(folder / paths.REPLIES).num_rows:,}"
    yield from run_step(folder)
    ids = pq.read_table(folder / paths.ITEMS, columns=["item_id"])["item_id"]
    item, plain = ids[len(ids) // 2].as_py(), write_plain_page(folder, **case)
    yield "plain page: on disk", f"{plain.stat().st_size / 1e6:.0f} MB"
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program)
        yield from medians(browser, "viewer", 3, lambda page: time_viewer(page, folder, case, item))
        yield from medians(browser, "plain page", 1, lambda page: time_plain(page, plain, item))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("items", type=int, nargs="*", default=[10_000, 100_000])
    for wanted in parser.parse_args().items:
        # Beside the study, since the copies are as private as it is.
        paths.STATE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=paths.STATE.resolve()) as folder:
            for name, figure in benchmark(Path(folder), wanted):
                print(f"{name:40}{figure}", flush=True)
        print(f"{'load average':40}{os.getloadavg()[1]:.1f} on {os.cpu_count()} cores\n")


if __name__ == "__main__":
    main()
