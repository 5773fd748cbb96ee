from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lumesage.cohort.workbook.dates import DateError, read_dates
from lumesage.cohort.workbook.grid import DateCell


def column(*cells, date_format=None):
    dates = read_dates(cells, date_format, datetime(1899, 12, 30))
    return [dates.get(cell) for cell in cells]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-05",
        "2024/3/5",
        "2024.03.05",
        "20240305",
        "2024年3月5日 星期二",
        "２０２４－０３－０５",
        "45356",
        "5 March 2024",
        "Tue, Mar 5th, 2024",
        "05-Mar-24",
        "05MAR2024",
        "05-3月-24",
        "20240305.0",
    ],
)
def test_spellings_of_a_day(text):
    assert column(text) == [datetime(2024, 3, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-05 18:00",
        "2024-03-05-18:00",
        "2024-03-05T18:00:00.000+08:00",
        "2024/3/5 6:00:00 PM",
        "2024/3/5 下午6:00",
        "2024年3月5日18时00分",
        "20240305180000",
        "45356.75",
        "05-3月 -24 06.00.00.000000 下午",
        "Tue Mar 05 18:00:00 CST 2024",
        "2024-03-05 18:00:00:000",
    ],
)
def test_spellings_of_a_time(text):
    assert column(text) == [datetime(2024, 3, 5, 18)]


def test_one_telling_date_settles_the_column():
    assert column("03/04/2024", "03/25/2024")[0] == datetime(2024, 3, 4)
    assert column("03/04/2024", "25/03/2024")[0] == datetime(2024, 4, 3)
    assert column("03/03/2024", "NULL") == [datetime(2024, 3, 3), None]


@pytest.mark.parametrize(
    "cells",
    [
        ["03/04/2024"],
        ["10-08-06 11:23"],
        ["25/03/2024", "03/25/2024"],
        ["2024-02-30"],
        ["2024"],
        ["2024-03"],
        ["2024-03-05 25:00"],
        [DateCell("2024-04-03"), "25/03/2024"],
    ],
)
def test_a_doubtful_column_is_never_guessed(cells):
    with pytest.raises(DateError, match=r"cohort\.date_format"):
        column(*cells)


def test_a_set_format_wins():
    assert column("10-08-06", date_format="YMD") == [datetime(2010, 8, 6)]
    assert column("03/04/2024", date_format="%m/%d/%Y %H:%M:%S") == [datetime(2024, 3, 4)]
    with pytest.raises(DateError):
        column("25/03/2024", date_format="MDY")


@pytest.mark.slow
@given(
    st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), min_size=1, max_size=4),
    st.sampled_from(["%m/%d/%Y", "%d.%m.%Y", "%y-%m-%d", "%d/%m/%y", "%Y%m%d", "%d %b %Y"]),
)
def test_a_column_is_read_rightly_or_refused(days, pattern):
    try:
        found = column(*(day.strftime(pattern) for day in days))
    except DateError:
        return
    assert [moment.date() for moment in found] == days
