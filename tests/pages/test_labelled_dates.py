"""Dates beside a label, as reports print them."""

from pathlib import Path

import pytest
from pages.simulated_boxes import page, typed

from lumesage.pages.lines.report import read_pages
from lumesage.pages.rendering import page_sources


def dates_of(pages):
    return [(date.label, date.date) for reading in read_pages(pages) for date in reading.dates]


def test_bare_labels_and_names_of_months_are_read():
    assert dates_of(page_sources(Path(__file__).parent / "faults" / "dates.pdf")) == [
        ("采样", "2024-05-06"),
        ("收样", "2024-05-06"),
        ("报告", "2024-05-07"),
        ("Collection Date", "2024-05-06"),
        ("Report Date", "2024-05-07"),
    ]


@pytest.mark.parametrize(
    ("line", "label", "date"),
    [
        ("采样时间：2024-03-0508:12", "采样时间", "2024-03-05"),
        ("报告于 2024年3月5日", "报告于", "2024-03-05"),
        ("Date of birth:   3rd November 1979", "Date of birth", "1979-11-03"),
        ("Date Collected: Tue, 5 Mar 2024 09:20", "Date Collected", "2024-03-05"),
        ("Collected on  : 05/Mar/2024 08:12AM", "Collected on", "2024-03-05"),
        ("Collection Date/Time: Sept. 5,2024", "Collection Date/Time", "2024-09-05"),
        ("Received 05MAR24", "Received", "2024-03-05"),
        ("Fasting: Yes    Reported: 04/23/2024", "Reported", "2024-04-23"),
        ("Reported: 14/1/2025 5:46:12PM", "Reported", "2025-01-14"),
        ("Reported: 06/04/2024", "Reported", None),
        ("Reported: 24/04/23", "Reported", None),
        ("Reported: 31 Feb 2024", "Reported", None),
    ],
)
def test_a_date_is_given_in_iso_form_only_if_it_can_be_read_one_way(line, label, date):
    assert dates_of([page(typed(line))]) == [(label, date)]
