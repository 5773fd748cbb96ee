"""Reads pages that are typed as text, and lists the exams, rows and vitals found on them."""

import pytest
from pages.simulated_boxes import page, typed

from lumesage.pages.lines.exams import whole_exams
from lumesage.pages.lines.report import ReportReader
from lumesage.pages.lines.vitals import vitals_in

as_it_lies = pytest.mark.parametrize("lie", [{}, {"turn": 91.5, "noise": 0.03, "curl": 0.3}])


def read(*pages, pitch=2.0, **lie):
    reader = ReportReader()
    boxes = (page(typed(text, pitch), number=n, **lie) for n, text in enumerate(pages, 1))
    return list(map(reader.read_or_raise, boxes))


def exams(readings):
    found = whole_exams(text for own in readings for text in own.exams)
    return [tuple("".join((text or "").split()) for text in exam[:3]) for exam in found]


def rows(readings, part="row"):
    lines = (line for own in readings for line in own.lines if line.part == part and line.name)
    return [(line.name, line.value, line.unit, line.range) for line in lines]


def vitals(readings):
    found = vitals_in(line for own in readings for line in own.lines)
    return {name: vital.value for name, vital in found.items()}
