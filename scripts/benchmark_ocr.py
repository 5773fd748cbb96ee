"""Times stock PaddleOCR and the tuned engine on the same synthetic pages, weights and cores.

Each engine runs as one process a core, and as one process with a thread a core. The ratio compares
each engine's faster way. Decoding a page is timed; loading the weights and a first page are not.

A cell is a name, value, unit, range or flag. It is read exactly if the boxes on it spell it, or,
where a box spans several pieces of print, contain it. White space, character width and raised
digits against ^9 are forgiven.
"""

import argparse
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import cycle, islice, product
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.core.records.pages import PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.pixels import open_image
from lumesage.synthetic.layouts import held_out_layouts, open_layouts
from lumesage.synthetic.printer import Printed
from lumesage.synthetic.specimens import QUALITIES, specimen

CELLS = ("name", "value", "unit", "range", "flag")
ENGINES = ("paddleocr", "tuned")
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Sample(NamedTuple):
    path: Path
    quality: str
    texts: list[Printed]


class Reading(NamedTuple):
    text: PageText
    started: float
    ended: float
    cpu_seconds: float
    peak_bytes: int


def sample(layout: str, quality: str, seed: int, folder: Path) -> Sample:
    """The report's page with the most cells."""
    made = specimen(layout, quality, seed)
    ((page, _),) = Counter(row.page for row in made.rows).most_common(1)
    path = folder / f"{layout}-{quality}-{seed}.jpg"
    made.pages[page - 1].save(path, quality=95)
    return Sample(path, quality, [text for text in made.texts if text.page == page])


def comparable(text: str) -> str:
    marked = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    return "".join(unicodedata.normalize("NFKC", marked).split())


def exact_cells(truth: list[Printed], page: PageText) -> int:
    boxes = np.array(page.quads, np.float32).reshape(-1, 4, 2)
    printed = [text for text in truth if text.role not in ("stamp", "watermark")]
    size = np.array([page.width, page.height], np.float32)
    pieces = np.array([text.quad for text in printed], np.float32).reshape(-1, 4, 2) * size

    def lies_on(piece: np.ndarray, box: np.ndarray) -> bool:
        smaller = min(cv2.contourArea(piece), cv2.contourArea(box))
        return bool(cv2.intersectConvexConvex(piece, box)[0] > 0.5 * smaller)

    on = np.array([[lies_on(piece, box) for box in boxes] for piece in pieces], bool)
    exact = 0
    for text, piece, own in zip(printed, pieces, on, strict=True):
        if text.role in CELLS:
            along = boxes.mean(axis=1) @ (piece[1] - piece[0])
            order = [index for index in along.argsort() if own[index]]
            found = comparable("".join(page.texts[index] for index in order))
            is_shared = on[:, own].sum() > own.sum()
            exact += comparable(text.text) in found if is_shared else comparable(text.text) == found
    return exact


@cache
def reader(settings: str, threads: int) -> PageReader:
    # Nothing is stored, so the folder is never made.
    return PageReader(Ocr.model_validate_json(settings), Path(os.devnull), threads)


def read(settings: str, threads: int, path: Path) -> Reading:
    started, cpu = time.time(), time.process_time()
    text = reader(settings, threads).read_image(open_image(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT
    return Reading(text, started, time.time(), time.process_time() - cpu, peak)


def warm_up(settings: str, threads: int, path: Path, together: Barrier) -> None:
    read(settings, threads, path)
    together.wait()


def run(settings: Ocr, workers: int, threads: int, paths: list[Path]) -> list[Reading]:
    # A worker started in another way would inherit this process's peak memory.
    context = multiprocessing.get_context("forkserver")
    job = settings.model_dump_json(), threads
    first = (*job, paths[0], context.Barrier(workers))
    with ProcessPoolExecutor(workers, context, warm_up, first) as pool:
        return list(pool.map(partial(read, *job), paths))


def report(title: str, samples: list[Sample], weights: Ocr, cores: int) -> None:
    cells = Counter(s.quality for s in samples for text in s.texts if text.role in CELLS)
    print(f"\n{title}: {len(samples)} pages, {cells.total()} cells, {cores} cores")
    print(
        f"{'engine':<11}workers x threads  pages/s  CPU s/page  peak MB/worker  cells exact",
        *(f"{quality:>13}" for quality in cells),
    )
    fastest = dict.fromkeys(ENGINES, 0.0)
    for engine, (workers, threads) in product(ENGINES, sorted({(cores, 1), (1, cores)})):
        settings = weights.model_copy(update={"engine": engine})
        readings = run(settings, workers, threads, [s.path for s in samples])
        rate = len(samples) / (max(r.ended for r in readings) - min(r.started for r in readings))
        fastest[engine] = max(fastest[engine], rate)
        exact: Counter[str] = Counter()
        for page, reading in zip(samples, readings, strict=True):
            exact[page.quality] += exact_cells(page.texts, reading.text)
        print(
            f"{engine:<11}{f'{workers} x {threads}':>17}{rate:>9.2f}"
            f"{sum(r.cpu_seconds for r in readings) / len(samples):>12.2f}"
            f"{max(r.peak_bytes for r in readings) / 1e6:>16.0f}{exact.total():>13}",
            *(f"{exact[quality] / count:>13.1%}" for quality, count in cells.items()),
            flush=True,
        )
    print(f"tuned / paddleocr, in pages/s: {fastest['tuned'] / fastest['paddleocr']:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=30, help="layouts and qualities take turns")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--folder", help="weights, as for ocr.folder; else the bundled copy")
    parser.add_argument("--held-out", action="store_true", help="add the held-out layouts, apart")
    options = parser.parse_args()
    if min(options.pages, options.cores) < 1:
        parser.error("--pages and --cores must be 1 or more")
    weights = Ocr(weights="folder" if options.folder else "bundled", folder=options.folder)
    groups = {"Open layouts": list(open_layouts())}
    if options.held_out:
        groups["Held-out layouts"] = list(held_out_layouts())
    with tempfile.TemporaryDirectory() as scratch:
        for title, layouts in groups.items():
            cases = islice(zip(cycle(layouts), cycle(QUALITIES)), options.pages)
            samples = [
                sample(layout, quality, options.seed + number, Path(scratch))
                for number, (layout, quality) in enumerate(cases)
            ]
            report(title, samples, weights, options.cores)


if __name__ == "__main__":
    main()
