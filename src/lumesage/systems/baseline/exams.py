"""Gathers a report's lines of prose into exams."""

import re
from dataclasses import dataclass

from lumesage.facts.spelling import fold
from lumesage.pages.layout.cues import bare, is_particular, part_labelled, split_label, title_in
from lumesage.systems.baseline.reading import Prose

_BETWEEN_CELLS = re.compile(r"  |\s(?=(?:所见|结论) ?[:：])")
_PAGE_FURNITURE = re.compile(r"第 ?\d+ ?页|体检编号|合成数据|热线|^检查项目$")
_LONGEST_TITLE = 20


@dataclass
class Exam:
    title: str
    page: int | None
    finding: str = ""
    conclusion: str = ""


def _cells(text: str) -> list[str]:
    """Up to the first signature or date."""
    cells = [cell for cell in _BETWEEN_CELLS.split(text) if cell.strip()]
    return cells[: next((n for n, cell in enumerate(cells) if is_particular(cell)), None)]


def read_exams(lines: list[Prose]) -> list[Exam]:
    """A title, a labelled finding and a labelled conclusion, on one line or on several."""
    exams: list[Exam] = []
    title, part = "", None
    for line in lines:
        cells = _cells(line.text.replace("\n", "。"))
        if not cells and part == "conclusion":
            part = None
        for number, cell in enumerate(cells):
            label, text = part_labelled(cell), fold(cell)
            # A panel's 小结 follows no finding.
            if label and not title_in(cell) and (part or "小结" not in split_label(cell)[0]):
                if part != "finding":
                    exams.append(Exam(title, line.page))
                part, text = label, fold(cell[split_label(cell)[1] :]).removeprefix("未提供")
            elif _PAGE_FURNITURE.search(text):
                break
            elif not number and (part != "finding" or cell[0] == "【"):
                is_awaited = part and not exams[-1].conclusion and len(cells) == 1
                is_title = title_in(cell) or cell[0] == "【" or len(cells) > 1
                if not part or (is_title and not is_awaited):
                    is_name = len(text) <= _LONGEST_TITLE and not label and not text.isascii()
                    title, part = fold(bare(cell)) if is_name or is_title else title, None
            if part:
                setattr(exams[-1], part, getattr(exams[-1], part) + text)
    return exams
