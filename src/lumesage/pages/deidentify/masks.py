"""Finds and covers what a study hides on a report's pages: recaps and late results."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

import numpy as np

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow
from lumesage.core.records.pages import Line, Location, PageText
from lumesage.pages.align.recaps import find_recaps, is_table_header, running_lines
from lumesage.pages.align.text_matching import TextIndex
from lumesage.pages.deidentify.regions import Frame, Rectangle, Region, grown
from lumesage.pages.layout.titles import recap_opened, section_pattern

# Why a line is hidden. With `earlier`, only its cells of earlier years' results are hidden.
Hidden = Literal["summary", "late_result", "earlier"]
_MARGIN_IN_TEXT_HEIGHTS = 0.25


def _late_lines(lines: Sequence[Line], known: Cohort, locations: list[Location]) -> Iterator[int]:
    """The index of every line, except those known to have been available at the cut-off."""
    in_time = {row.field_id for row in known.labs}
    rows = {(at.page, *at.box) for at in locations if at.field_id in in_time}
    exams = TextIndex(text for e in known.exams for text in (e.exam, e.finding, e.conclusion))
    panels = TextIndex(row.panel for row in known.labs)
    running = running_lines(lines)
    for index, line in enumerate(lines):
        text = squeeze(line.text)
        title = re.sub(r"[^)]{0,4}(日期|时间):.*|\(续\)", "", text)
        is_in = (
            (line.page, *line.box) in rows or line.part == "vital"
            if line.name
            else index in running
            or exams.contains(title)
            or panels.contains(title)
            or is_table_header(line.text)
            or section_pattern("details").fullmatch(text)
            or section_pattern("registration").search(text)
        )
        if not is_in:
            yield index


def _is_recap(exam: ExamRow, labs: list[LabRow]) -> bool:
    """Whether a workbook's exam is really a recap of lab results.

    血常规小结 is, and so is 血常规 if it names a test. 超声小结 is not.
    """
    name, text = squeeze(exam.exam or ""), squeeze(f"{exam.finding}|{exam.conclusion}")
    panel = [row for row in labs if row.panel and squeeze(row.panel) == name.removesuffix("小结")]
    names_a_test = any(squeeze(row.raw_name) in text for row in panel if row.raw_name)
    is_a_panels = panel and (name.endswith("小结") or (names_a_test and not exam.finding))
    return bool(is_a_panels) or recap_opened(name) in ("summary", "comparison")


def without_recaps(cohort: Cohort) -> Cohort:
    """The cohort without summaries, also those that the workbook gives as a result or an exam."""
    return cohort._replace(
        visits=[visit._replace(summary=None) for visit in cohort.visits],
        labs=[row for row in cohort.labs if not recap_opened(row.raw_name or "")],
        exams=[exam for exam in cohort.exams if not _is_recap(exam, cohort.labs)],
    )


def _recap_lines(lines: Sequence[Line], whole: Cohort) -> Iterable[int]:
    details = without_recaps(whole)
    texts = [
        whole.visits[0].summary,
        *(row.raw_value for row in whole.labs if row not in details.labs),
        *(t for e in whole.exams if e not in details.exams for t in (e.finding, e.conclusion)),
    ]
    return find_recaps(lines, "\n".join(filter(None, texts)), details.exams)


def hidden_lines(
    lines: Sequence[Line],
    whole: Cohort,
    hides_summary: bool,
    known: Cohort | None = None,
    locations: Sequence[Location] = (),
) -> dict[int, Hidden]:
    """Why each hidden line of one file is hidden, by its index.

    `whole` is the file's visit. `known` is that visit at the cut-off, given only if the pages may
    show more.
    """
    hidden: dict[int, Hidden] = {}
    if hides_summary or known:
        hidden |= {index: "earlier" for index, line in enumerate(lines) if line.earlier}
    if known:
        own = [at for at in locations if lines and at.document_id == lines[0].document_id]
        hidden |= dict.fromkeys(_late_lines(lines, known, own), "late_result")
    if hides_summary:
        hidden |= dict.fromkeys(_recap_lines(lines, whole), "summary")
    return hidden


def _cover(page: PageText, boxes: list[int], spared: list[int]) -> list[int] | None:
    """One quad over `boxes`, or None if there are several and it would cover a `spared` box."""
    quads = [page.quads[box] for box in boxes]
    frame = Frame(max(quads, key=lambda quad: np.hypot(quad[2] - quad[0], quad[3] - quad[1])))
    core = frame.around(quads)
    others = frame.bounds([page.quads[box] for box in spared])
    inset = (others[:, 3] - others[:, 1]) / 4
    touched = (others[:, :2] + inset[:, None] < core[2:]) & (
        others[:, 2:] - inset[:, None] > core[:2]
    )
    if len(boxes) > 1 and touched.all(axis=1).any():
        return None
    margin = _MARGIN_IN_TEXT_HEIGHTS * frame.height
    wanted = Rectangle(*np.add(core, (-margin, -margin, margin, margin)))
    return frame.quad(grown(core, wanted, others))


def _part_of_quad(quad: list[int], start: float, end: float) -> list[int]:
    frame = Frame(quad)
    left, top, right, bottom = frame.own
    start, end = (left + (right - left) * share for share in (start, end))
    return frame.quad(Rectangle(start, top, end, bottom))


def _split_off_earlier(
    page: PageText, line: Line, quads: list[list[int]]
) -> tuple[list[int], list[int]]:
    """The boxes of a row's earlier results, and of the rest. New boxes are appended to `quads`."""
    earlier: list[int] = []
    rest: list[int] = []
    for box in line.words:
        cells = [cell[1:] for cell in line.earlier or () if cell[0] == box]
        if not cells:
            rest.append(box)
            continue
        start, end, edges = min(min(cells)), max(map(max, cells)), page.edges[box]
        start, end = (0 if start <= edges[0] else start), (1 if end >= edges[-1] else end)
        for boxes, stretch in ((rest, (0, start)), (earlier, (start, end)), (rest, (end, 1))):
            if stretch[0] < stretch[1]:
                boxes.append(len(quads))
                quads.append(_part_of_quad(page.quads[box], *stretch))
    return earlier, rest


def mask_regions(page: PageText, lines: Sequence[tuple[Line, Hidden | None]]) -> list[Region]:
    """The regions that cover the hidden lines.

    Neighbouring lines are covered as one block, which also hides anything between them that OCR
    missed.
    """
    quads, hidden, shown = list(page.quads), [], set()
    for line, kind in lines:
        if kind == "earlier":
            boxes, rest = _split_off_earlier(page, line, quads)
        else:
            boxes, rest = (line.words, []) if kind else ([], line.words)
        shown.update(rest)
        # A row whose earlier result was not read does not break the block, which then covers it.
        if kind or line.earlier is None:
            hidden.append((boxes, kind))
    shared = {round(cell[0]) for line, kind in lines if kind for cell in line.earlier or ()}
    spared = sorted(shown - shared - {box for boxes, _ in hidden for box in boxes})
    page = page._replace(quads=quads)

    def covers(parts: list[list[int]]) -> Iterator[list[int]]:
        if whole := _cover(page, [box for part in parts for box in part], spared):
            yield whole
            return
        pieces = parts if len(parts) > 1 else [[box] for box in parts[0]]
        yield from covers(pieces[: len(pieces) // 2])
        yield from covers(pieces[len(pieces) // 2 :])

    return [
        Region("summary" if kind == "earlier" else kind, quad)
        for kind, run in groupby(hidden, lambda pair: pair[1])
        if kind
        for quad in covers([boxes for boxes, _ in run])
    ]
