"""One kind of reading error at a time, put into clean facts."""

import re
from collections.abc import Collection
from decimal import Decimal

from lumesage.records.files import digest
from lumesage.records.prompt_text import Entry, PromptText
from lumesage.settings.experiment import Noise

_NAME, _VALUE, _UNIT = 1, 2, 3
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def _point_moved(value: str) -> str:
    """Lost where there is one, and else put before the last digit."""

    def moved(number: re.Match[str]) -> str:
        whole = number[0].replace(".", "")
        return str(int(whole)) if "." in number[0] else f"{Decimal(whole).scaleb(-1):f}"

    return _NUMBER.sub(moved, value, count=1)


def _comparator_changed(value: str) -> str:
    bare = value.lstrip("<>≤≥＜＞=")
    return f"<{value}" if bare == value and _NUMBER.fullmatch(value) else bare


def _unit_changed(unit: str) -> str:
    """By a prefix, or by a power of ten."""
    if "10^" in unit:
        return re.sub(r"(?<=\^)\d+", lambda power: "12" if power[0] == "9" else "9", unit)
    if not re.match("[a-zA-Zμµ]", unit) or unit.lower() == "mmhg":
        return unit
    if prefixed := re.match("[mμµunpf](?=mol|g|I?U|L)", unit):
        return ("μ" if prefixed[0] == "m" else "m") + unit[1:]
    return f"m{unit}"


def _changed(kind: Noise, entry: Entry, below: Entry | None) -> Entry:
    cells = list(entry.cells)
    if kind == "unit":
        cells[_UNIT] = cells[_UNIT] and _unit_changed(cells[_UNIT])
    elif kind == "row_shift":
        is_neighbour = below and below.is_result and below.page == entry.page
        cells[_VALUE] = below.cells[_VALUE] if below and is_neighbour else cells[_VALUE]
    else:
        change = _point_moved if kind == "decimal_point" else _comparator_changed
        cells[_VALUE] = cells[_VALUE] and change(cells[_VALUE])
    return entry._replace(cells=tuple(cells))


def with_noise(
    prompt: PromptText, kind: Noise, rate: float, salt: object, asked: Collection[str]
) -> tuple[PromptText, bool]:
    """And whether it reached a date, or a test that is `asked` about.

    The draw is by report and test, so all items share it, and a higher rate adds to a lower one.
    """

    def is_drawn(*what: object) -> bool:
        return int(digest(salt, kind, *what)[:8], 16) < rate * 2**32

    reports, is_touched = [], False
    for day, entries in zip(prompt.days, prompt.reports, strict=True):
        own = list(entries)
        if kind == "date":
            if is_drawn(day):
                # As when 3 is read for 8. Five years before a leap day there is none.
                misread = f"{int(day[:4]) - 5}{day[4:].replace('-02-29', '-02-28')}"
                own[0], is_touched = Entry(None, (own[0].cells[0].replace(day, misread),)), True
        else:
            for place, (entry, below) in enumerate(zip(entries, [*entries[1:], None], strict=True)):
                if entry.is_result and is_drawn(day, entry.cells[:2]):
                    own[place] = _changed(kind, entry, below)
                    is_touched |= own[place] != entry and entry.cells[_NAME] in asked
        reports.append(own)
    return prompt._replace(reports=reports), is_touched
