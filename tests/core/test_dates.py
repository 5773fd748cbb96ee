"""The one grammar of dates."""

import re
from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lumesage.core.dates import (
    date_at,
    find_dates,
    loose_date_at,
    pattern_for,
    read_cell,
    respelt,
    written_dates,
    year_first_dates,
)

DAYS = st.dates(date(1950, 1, 1), date(2090, 1, 1))
SPELLINGS = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y年%m月%d日",
    "%d %b %Y",
    "%d/%b/%Y",
    "%b %d, %Y",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(DAYS, DAYS, st.sampled_from(SPELLINGS))
def test_every_reader_finds_the_same_day_and_a_respelt_date_reads_as_the_new_one(
    day, other, spelling
):
    text = day.strftime(spelling)
    found = date_at(text)
    assert (found.day, found.end) == (day, len(text))
    assert loose_date_at(text, 0).day == day
    assert list(read_cell(text).readings.values()) == [day]
    assert re.search(pattern_for(day), text.lower())
    for start, end, new in reversed(respelt(found, other)):
        text = text[:start] + new + text[end:]
    assert date_at(text).day == other


def test_an_open_order_gives_each_reading_and_no_day():
    both = {"MDY": date(2024, 3, 4), "DMY": date(2024, 4, 3)}
    assert (date_at("03/04/2024").readings, date_at("03/04/2024").day) == (both, None)
    assert read_cell("03/04/2024").readings == both


def test_a_given_order_settles_only_what_the_spelling_leaves_open():
    found = read_cell("03/04/2024 6:30 PM", ["DMY"])
    assert (found.readings, found.clock) == ({"DMY": date(2024, 4, 3)}, time(18, 30))
    assert read_cell("2024-03-04", ["DMY"]).readings == {"YMD": date(2024, 3, 4)}
    assert read_cell("25/03/2024", ["MDY"]) is None


def test_only_year_first_dates_are_found_in_text():
    text = "报告_20240305.pdf 于2023年1月9日, 2022.12.1; 03/04/2021 2024-13-01 编号120240305"
    assert find_dates(text) == [date(2024, 3, 5), date(2023, 1, 9), date(2022, 12, 1)]


@pytest.mark.parametrize(
    "text",
    ["2019.4-10.8", "2000-12000", "1/160/320", "192.168.1.1", "0571-8812-3456", "out 2000 mL"],
)
def test_ranges_ratios_and_ids_are_no_dates(text):
    assert [*find_dates(text), *written_dates(text), *year_first_dates(text)] == []


@pytest.mark.parametrize("text", ["2024年3-5月", "2024年10-12月"])
def test_a_span_of_months_is_no_day(text):
    assert [found.day for found in year_first_dates(text)] == []
