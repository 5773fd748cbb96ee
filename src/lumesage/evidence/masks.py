"""What the visibility mode and the cut-off hide on a report's pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

import numpy as np

from lumesage.evidence.passages import Passages
from lumesage.evidence.sections import is_table_header, margins, recaps
from lumesage.facts.spelling import squeeze
from lumesage.pages.titles import pattern
from lumesage.privacy.regions import Frame, Rectangle, Region, grown
from lumesage.records.cohort import Cohort
from lumesage.records.pages import Line, Location, PageText

Hidden = Literal["summary", "late_result"]
_MARGIN_IN_TEXT_HEIGHTS = 0.25


def _late_lines(lines: Sequence[Line], known: Cohort, locations: list[Location]) -> Iterator[int]:
    """Every line but those that are known to have been in at the cut-off."""
    in_time = {row.field_id for row in known.labs}
    rows = {(at.page, *at.box) for at in locations if at.field_id in in_time}
    exams = Passages(text for e in known.exams for text in (e.exam, e.finding, e.conclusion))
    panels = Passages(row.panel for row in known.labs)
    running = margins(lines)
    for index, line in enumerate(lines):
        text = squeeze(line.text)
        title = re.sub(r"[^)]{0,4}(日期|时间):.*|\(续\)", "", text)
        is_in = (
            (line.page, *line.box) in rows or line.part == "vital"
            if line.name
            else index in running
            or exams.hold(title)
            or panels.hold(title)
            or is_table_header(line.text)
            or pattern("details").fullmatch(text)
            or pattern("registration").search(text)
        )
        if not is_in:
            yield index


def hidden_lines(
    lines: Sequence[Line],
    whole: Cohort,
    hides_summary: bool,
    known: Cohort | None = None,
    locations: Sequence[Location] = (),
) -> dict[int, Hidden]:
    """Of one file of one visit. `known` is the visit at the cut-off, if the pages show more."""
    hidden: dict[int, Hidden] = {}
    if known:
        own = [at for at in locations if lines and at.document_id == lines[0].document_id]
        hidden |= dict.fromkeys(_late_lines(lines, known, own), "late_result")
    if hides_summary:
        hidden |= dict.fromkeys(recaps(lines, whole.visits[0].summary, whole.exams), "summary")
    return hidden


def _cover(page: PageText, boxes: list[int], spared: list[int]) -> list[int] | None:
    """One quad over all of `boxes`, unless it would lie on a box that is to be spared."""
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


def mask_regions(page: PageText, lines: Sequence[tuple[Line, Hidden | None]]) -> list[Region]:
    """Neighbouring lines are covered as one block, with any chart or picture between them."""
    masked = {box for line, kind in lines if kind for box in line.words}
    spared = sorted({box for line, _ in lines for box in line.words} - masked)

    def covers(parts: list[list[int]]) -> Iterator[list[int]]:
        if whole := _cover(page, [box for part in parts for box in part], spared):
            yield whole
            return
        pieces = parts if len(parts) > 1 else [[box] for box in parts[0]]
        yield from covers(pieces[: len(pieces) // 2])
        yield from covers(pieces[len(pieces) // 2 :])

    return [
        Region(kind, quad)
        for kind, run in groupby(lines, lambda pair: pair[1])
        if kind
        for quad in covers([line.words for line, _ in run])
    ]
