"""Reads a column of dates, in the one order of day and month that fits all its cells.

Adds to `core.dates` what only exports hold: Excel's serial numbers, and placeholders for no date.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import cache

from lumesage.cohort.workbook.grid import MISSING, DateCell
from lumesage.core.dates import ORDERS, YEARS, read_cell

# One moment if the spelling shows the order of the parts, else one for each order that fits.
_Readings = datetime | dict[str, datetime]

# MIMIC shifts all its dates past this year. Beside earlier dates, such a date is a typing error.
_LAST_REAL_YEAR = 2100
# Excel's serial numbers for 1927 to 2099. A smaller number is more likely a year or a count.
_SERIAL_DAYS = range(10_000, 73_051)
_SERIAL = re.compile(r"\d{5}(\.\d+)?")
_NO_DATE = MISSING | {"-", "--", "—", "/", "无", "未知", "不详"}
_PLACEHOLDERS = ("0000-00-00", "0001-01-01", "1899-12-30", "1900-01-01", "9999-12-31")
_TIMESTAMP = re.compile(
    r"(\d{1,4}[-/]\d\d?[-/]\d{1,4})[ T]((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)", re.ASCII
)


class DateError(Exception):
    """A date that cannot be read. `text` is the cell, so that the caller can name its row."""

    def __init__(self, text: str, problem: str) -> None:
        super().__init__(problem)
        self.text = text


def read_dates(
    cells: Iterable[str], date_format: str | None, epoch: datetime
) -> dict[str, datetime]:
    """Maps each distinct cell of a column to its datetime, except those that mean "no date".

    `epoch` is day 0 of the workbook's serial numbers. Raises DateError rather than guess.
    """
    orders = [_order_of(date_format)] if date_format else list(ORDERS)
    evident: dict[str, datetime] = {}
    by_order: dict[str, dict[str, datetime]] = {}
    of_day = cache(lambda day: _readings(day, None, orders, epoch))
    # Timestamps seldom repeat, but their days do, so each day is read once.
    can_split = "%" not in (date_format or "") and "YDM" not in orders
    for text in dict.fromkeys(cells):
        if text in _NO_DATE or text.startswith(_PLACEHOLDERS):
            continue
        if can_split and (stamp := _TIMESTAMP.fullmatch(text)):
            readings = _at(of_day(stamp[1]), time.fromisoformat(stamp[2]))
        else:
            readings = _readings(text, date_format, orders, epoch)
        if isinstance(readings, datetime):
            evident[text] = readings
        else:
            by_order[text] = readings
    dates = _in_one_order(by_order, orders, date_format)
    _refuse_half_converted(evident, dates)
    dates = evident | dates
    _refuse_stray_future(dates)
    return dates


def _refuse_stray_future(dates: dict[str, datetime]) -> None:
    late = [text for text, moment in dates.items() if moment.year > _LAST_REAL_YEAR]
    if late and any(moment.year < _LAST_REAL_YEAR for moment in dates.values()):
        raise DateError(late[0], "is not a date of this century. Correct the cell.")


def _at(readings: _Readings, clock: time) -> _Readings:
    if isinstance(readings, datetime):
        return datetime.combine(readings, clock)
    return {order: datetime.combine(day, clock) for order, day in readings.items()}


def _order_of(date_format: str) -> str:
    if date_format.upper() in ORDERS:
        return date_format.upper()
    letters = re.findall(r"%([YymbBd])", date_format)
    return "".join("M" if letter in "bB" else letter.upper() for letter in letters)


def is_valid_format(date_format: str) -> bool:
    return sorted(_order_of(date_format)) == ["D", "M", "Y"]


def _readings(text: str, date_format: str | None, orders: list[str], epoch: datetime) -> _Readings:
    if date_format and not isinstance(text, DateCell):
        with suppress(ValueError, re.error):
            moment = datetime.strptime(text, date_format).replace(tzinfo=None)
            if moment.year in YEARS:
                return moment if orders == ["YMD"] else {orders[0]: moment}
    number = unicodedata.normalize("NFKC", text).strip(" ,'")
    if _SERIAL.fullmatch(number) and int(float(number)) in _SERIAL_DAYS:
        return epoch + timedelta(seconds=round(float(number) * 86_400))
    # A native date is year, month and day, whatever the format of the column's text.
    if not (found := read_cell(text, ORDERS if isinstance(text, DateCell) else orders)):
        return {}
    moments = {order: datetime.combine(day, found.clock) for order, day in found.readings.items()}
    return moments.popitem()[1] if found.is_evident else moments


def _in_one_order(
    by_order: dict[str, dict[str, datetime]], orders: list[str], date_format: str | None
) -> dict[str, datetime]:
    """Reads all cells in the order that fits them all. Refuses if none does, or two disagree."""
    for text, readings in by_order.items():
        if not readings:
            problem = f"does not fit '{date_format}'" if date_format else "is not a date"
            raise DateError(
                text,
                f"{problem}. Correct the cell, or set cohort.date_format to the column's "
                "spelling, for example `date_format: '%d.%m.%Y'`.",
            )
        orders = [order for order in orders if order in readings]
        if not orders:
            raise DateError(
                text,
                "has its day and month in another order than the rows above. Correct the cells: "
                "no single cohort.date_format fits them all.",
            )
    for text, readings in by_order.items():
        if len({readings[order] for order in orders}) > 1:
            choices = " or ".join(
                f"`date_format: {order}` for {readings[order]:%Y-%m-%d}" for order in orders
            )
            raise DateError(text, f"is ambiguous. Set cohort.date_format: {choices}.")
    return {text: readings[orders[0]] for text, readings in by_order.items()}


def _refuse_half_converted(evident: dict[str, datetime], ordered: dict[str, datetime]) -> None:
    """Refuses a column that Excel opened in another locale.

    Excel then swaps the day and month where it can, and leaves dates after the 12th as text.
    """
    if not ordered or any(moment.day <= 12 for moment in ordered.values()):
        return
    if any(moment.day > 12 for moment in evident.values()):
        return
    for text, moment in evident.items():
        if moment.day != moment.month:
            raise DateError(
                text,
                "may have had its day and month swapped by Excel: only dates up to the 12th were "
                f"converted, while '{next(iter(ordered))}' was not. cohort.date_format cannot undo "
                "that. Export the column again as text, or write all of it year first.",
            )
