"""Dates as people write them. Day and month are never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache

from lumesage.cohort.workbook.grid import MISSING, DateCell

_Readings = datetime | dict[str, datetime]

_ORDERS = ("YMD", "MDY", "DMY")
_YEARS = range(1900, 2216)
# MIMIC hides its dates by moving them all past this year. Among others, such a date is a slip.
_LAST_REAL_YEAR = 2100
# Excel's serial numbers for 1927 to 2099. A smaller number is more likely a year or a count.
_SERIAL_DAYS = range(10_000, 73_051)
_NO_DATE = MISSING | {"-", "--", "—", "/", "无", "未知", "不详"}
_PLACEHOLDERS = ("0000-00-00", "0001-01-01", "1899-12-30", "1900-01-01", "9999-12-31")
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: str(number)
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_WEEKDAY = re.compile(
    r"\(?(?:(?:星期|周)[一二三四五六日天]|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?)\)?"
)
_CLOCK = re.compile(
    r"(?:(?<=\d)t)?(?P<before>上午|中午|下午|早上|晚上|凌晨)?\s*(?<!\d)(?P<hour>\d\d?)[:时点]"
    r"(?:(?P<minute>\d\d?)(?:[:分](?:(?P<second>\d\d?)(?:[.,:]\d+)?秒?)?)?)?"
    r"\s*(?P<after>[ap]\.?m\.?|上午|下午)?\s*(?:z|utc|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?)?$"
)
# Oracle writes 05-3月 -24 08.05.00.000 上午 by default, and Java mar 05 08:05:00 cst 2024.
_ORACLE = re.compile(
    r"(\d\d?)-(\d\d?月|[a-z]{3}) ?-(\d{2,4})(?: (\d\d)\.(\d\d)\.(\d\d)[.\d]*+(.*))?"
)
_JAVA = re.compile(r"([a-z]{3} \d\d?) (\d\d:\d\d:\d\d) [a-z]{3} (\d{4})")
_TIMESTAMP = re.compile(
    r"(\d{1,4}[-/]\d\d?[-/]\d{1,4})[ T]((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)", re.ASCII
)
_COMPACT = re.compile(r"(\d{8})[t _-]?(\d\d)(\d\d)(\d\d)?")
_PARTS = re.compile(
    r"(\d+|[a-z]+)(?:st|nd|rd|th)?[-/.,年\s]*(?<!\d(?=\d))(\d+|[a-z]+)(?:st|nd|rd|th)?"
    r"[-/.,月\s]*(?<!\d(?=\d))(\d+)[日号]?"
)
_IN_TEXT = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:\s*年\s*(\d\d?)\s*月\s*(\d\d?)(?!\d)"
    r"|(?P<mark>[-/._])(\d\d?)(?P=mark)(\d\d?)(?:(?!\d)|(?=\d\d:\d\d))"
    r"|(\d\d)(\d\d)(?:(?:[01]\d|2[0-3])[0-5]\d[0-5]\d)?(?!\d))"
)


class DateError(Exception):
    """`text` is the cell at fault, so that the caller can name its row."""

    def __init__(self, text: str, problem: str) -> None:
        super().__init__(problem)
        self.text = text


def find_dates(text: str) -> list[date]:
    """The year-first dates in free text or a file name, in order of appearance."""
    found = []
    for match in _IN_TEXT.finditer(unicodedata.normalize("NFKC", text)):
        with suppress(ValueError):
            found.append(date(*(int(part) for part in match.groups() if part and part.isdigit())))
    return found


def is_only_a_date(identifier: str) -> bool:
    """A visit may be numbered by its date, which says nothing about whose it is."""
    return len(identifier) <= len("YYYY-MM-DD") and bool(find_dates(identifier))


def read_dates(
    cells: Iterable[str], date_format: str | None, epoch: datetime
) -> dict[str, datetime]:
    """Reads one column. Cells that stand for "no date" are left out of the answer."""
    orders = [_order_of(date_format)] if date_format else list(_ORDERS)
    evident: dict[str, datetime] = {}
    by_order: dict[str, dict[str, datetime]] = {}
    of_day = cache(lambda day: _readings(day, None, orders, epoch))
    is_quick = "%" not in (date_format or "") and "YDM" not in orders
    for text in dict.fromkeys(cells):
        if text in _NO_DATE or text.startswith(_PLACEHOLDERS):
            continue
        # Timestamps seldom repeat, but their days do.
        if is_quick and (stamp := _TIMESTAMP.fullmatch(text)):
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
    if date_format.upper() in _ORDERS:
        return date_format.upper()
    letters = re.findall(r"%([YymbBd])", date_format)
    return "".join("M" if letter in "bB" else letter.upper() for letter in letters)


def is_valid_format(date_format: str) -> bool:
    return sorted(_order_of(date_format)) == ["D", "M", "Y"]


def _readings(text: str, date_format: str | None, orders: list[str], epoch: datetime) -> _Readings:
    """The date if it is the same in any order, else the date in each order that fits."""
    if date_format and not isinstance(text, DateCell):
        with suppress(ValueError, re.error):
            moment = datetime.strptime(text, date_format).replace(tzinfo=None)
            if moment.year in _YEARS:
                return moment if orders == ["YMD"] else {orders[0]: moment}
    spelling = _WEEKDAY.sub("", unicodedata.normalize("NFKC", text).lower()).strip(" ,'")
    spelling = _without_dialect(spelling)
    if re.fullmatch(r"\d{5}(\.\d+)?", spelling) and int(float(spelling)) in _SERIAL_DAYS:
        return epoch + timedelta(seconds=round(float(spelling) * 86_400))
    try:
        day, clock = _split_clock(spelling)
    except ValueError:
        return {}
    if re.fullmatch(r"\d{8}", day):
        if "YDM" not in orders and (first := _date((day[:4], day[4:6], day[6:]), "YMD", clock)):
            return first
        return _fitting((day[:2], day[2:4], day[4:]), orders, clock)
    if not (match := _PARTS.fullmatch(day)):
        return {}
    parts = match.groups()
    if len(parts[0]) == 4 and parts[0].isdigit():
        is_day_second = "YDM" in orders and not isinstance(text, DateCell)
        return _date(parts, "YDM" if is_day_second else "YMD", clock) or {}
    if "年" in day:
        return _date(parts, "YMD", clock) or {}
    if parts[0] in _MONTHS:
        return _date(parts, "MDY", clock) or {}
    if parts[1] in _MONTHS:
        return (
            _date(parts, "YMD" if orders == ["YMD"] and len(parts[2]) < 4 else "DMY", clock) or {}
        )
    return _fitting(parts, orders, clock)


def _without_dialect(spelling: str) -> str:
    if java := _JAVA.fullmatch(spelling):
        return f"{java[1]} {java[3]} {java[2]}"
    if oracle := _ORACLE.fullmatch(spelling):
        day, month, year, *clock, half = oracle.groups()
        names = {f"{number}月": name for name, number in _MONTHS.items()}
        spelling = f"{day}-{names.get(month.lstrip('0'), month)}-{year}"
        return f"{spelling} {':'.join(clock)}{half}" if clock[0] else spelling
    # pandas writes 20240305.0 when a column of whole numbers has a gap.
    return spelling[:8] if len(spelling) == 10 and re.fullmatch(r"\d{8}\.0", spelling) else spelling


def read_clock(text: str) -> time | None:
    """The time of day, if the text is nothing else."""
    try:
        day, clock = _split_clock(unicodedata.normalize("NFKC", text).lower())
    except ValueError:
        return None
    return None if day else clock


def _split_clock(spelling: str) -> tuple[str, time]:
    """A time zone is dropped: the day that counts is the one on the clinic's wall."""
    if compact := _COMPACT.fullmatch(spelling):
        return compact[1], time(int(compact[2]), int(compact[3]), int(compact[4] or 0))
    if not (clock := _CLOCK.search(spelling)):
        return spelling.rstrip("."), time()
    hour = int(clock["hour"])
    if (half := clock["before"] or clock["after"]) and hour <= 12:
        hour = hour % 12 + (12 if half[0] in "p下晚" or (half == "中午" and hour % 12 < 6) else 0)
    day = spelling[: clock.start()].rstrip(" ,-_:")
    return day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0))


def _fitting(parts: tuple[str, ...], orders: list[str], clock: time) -> dict[str, datetime]:
    return {order: moment for order in orders if (moment := _date(parts, order, clock))}


def _date(parts: tuple[str, ...], order: str, clock: time) -> datetime | None:
    year, month, day = (parts[order.index(letter)] for letter in "YMD")
    try:
        # Two-digit years turn where strptime turns them.
        century = (2000 if int(year) < 69 else 1900) if len(year) == 2 else 0
        found = date(century + int(year), int(_MONTHS.get(month, month)), int(day))
    except (ValueError, OverflowError):
        return None
    return datetime.combine(found, clock) if found.year in _YEARS else None


def _in_one_order(
    by_order: dict[str, dict[str, datetime]], orders: list[str], date_format: str | None
) -> dict[str, datetime]:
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
    """Excel in another locale swaps the dates it can and leaves those after the 12th as text."""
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
