"""Gathers a report's lines of prose into exams."""

import re
from dataclasses import dataclass

from lumesage.facts.spelling import fold
from lumesage.systems.baseline.reading import Prose

_LABEL = re.compile(r"(?:^| )(?:检查|超声|影像)?(所见|结论|提示) ?:")
_PAGE_FURNITURE = re.compile(r"第 ?\d+ ?页|体检编号|合成数据|日期|医[师生]")
_LONGEST_TITLE = 20


@dataclass
class Exam:
    title: str
    page: int | None
    finding: str = ""
    conclusion: str = ""


def read_exams(lines: list[Prose]) -> list[Exam]:
    """A title, a labelled finding and a labelled conclusion, on one line or on several."""
    exams: list[Exam] = []
    title, is_in_finding = "", False
    for line in lines:
        lead, *labelled = _LABEL.split(fold(line.text.replace("\n", "。")))
        if not labelled and _PAGE_FURNITURE.search(lead):
            continue
        if lead and is_in_finding:
            exams[-1].finding += lead
        elif 0 < len(lead) <= _LONGEST_TITLE:
            title = lead.strip("()[] ")
        for label, text in zip(labelled[::2], labelled[1::2], strict=True):
            if not is_in_finding:
                exams.append(Exam(title, line.page))
            is_in_finding = label == "所见"
            if is_in_finding:
                exams[-1].finding = text.strip().removeprefix("未提供")
            else:
                exams[-1].conclusion = text.strip()
    return exams
