"""Parses the text of a prompt on track B or C, and writes it out again."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from lumesage.core.content import language_codes, load_content
from lumesage.core.records.items import ROW_KEYS, row_of

EVENT_TABLE = "[事件表]"
# In prompt.yaml, the key of track C's opening sentence when its text comes from files.
VERBATIM = "C_verbatim"


class Entry(NamedTuple):
    """One line of a report in a prompt: a result's six cells, or one text.

    `is_keyed` marks a result that is written as a JSON object, as in a reprinted report.
    """

    page: int | None
    cells: tuple[Any, ...]
    is_keyed: bool = False

    @property
    def is_result(self) -> bool:
        return len(self.cells) > 1


@cache
def headings() -> dict[str, str]:
    words: dict[str, str] = load_content("prompt.yaml")["reports"]
    return words


def is_verbatim(prompt: str) -> bool:
    """Whether a prompt's pages are the lines of text files, and not cells that were read as rows.

    Its opening sentence tells a system so.
    """
    return prompt.startswith(_verbatim_legends())


@cache
def _verbatim_legends() -> tuple[str, ...]:
    wording = load_content("prompt.yaml")
    return tuple(
        f"{wording[name]['tracks'][VERBATIM]}\n" for name in language_codes() if name in wording
    )


def verbatim_pages(report: str) -> list[tuple[int, str]]:
    """The number and the text of each page, from one report's part of such a prompt."""
    heading = re.escape(headings()["page"]).replace(r"\{number\}", r"(\d+)")
    _, *parts = re.split(f"(?m)^{heading}$", report)
    return [
        (int(number), "\n".join(json.loads(line) for line in page.split("\n") if line[:1] == '"'))
        for number, page in zip(parts[::2], parts[1::2], strict=True)
    ]


def _entries(lines: list[str]) -> Iterator[Entry]:
    page = None
    for line in lines:
        try:
            value = json.loads(line)
        except ValueError:
            page = int(re.findall(r"\d+", line)[0])
            continue
        if isinstance(value, dict):
            yield Entry(page, tuple(row_of(value)), is_keyed=True)
        else:
            yield Entry(page, tuple(value) if isinstance(value, list) else (value,))


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _test_of(entry: Entry) -> str:
    """A result's name and panel, to sort by. Empty for a text."""
    return _line(entry.cells[1::-1]) if entry.is_result else ""


def _report_lines(number: int, entries: list[Entry]) -> Iterator[str]:
    yield headings()["report"].format(number=number)
    page = None
    for entry in entries:
        if entry.page != page:
            yield headings()["page"].format(number=(page := entry.page))
        if entry.is_keyed:
            yield _line({key: entry.cells[place] for key, place in ROW_KEYS.items()})
        else:
            yield _line(entry.cells if entry.is_result else entry.cells[0])


class PromptText(NamedTuple):
    """A prompt's parts: the opening `legend`, each report's entries, and the `task`.

    `task` is the question and its answer format. On track B, a report's first entry is its date.
    """

    legend: str
    reports: list[list[Entry]]
    task: str

    @classmethod
    def parse(cls, text: str, reports: int) -> "PromptText":
        legend, *sections, task = text.split("\n\n", reports + 1)
        return cls(legend, [list(_entries(own.split("\n")[1:])) for own in sections], task)

    @classmethod
    def from_events(cls, text: str) -> "PromptText":
        legend, table, task = text.split("\n\n", 2)
        reports: dict[int, list[Entry]] = {}
        for day, number, page, *cells in map(json.loads, table.split("\n")[1:]):
            dated = reports.setdefault(
                number, [Entry(None, (headings()["date"].format(date=day),))]
            )
            if any(cells):
                dated.append(Entry(page, tuple(cells)))
        in_pages = (sorted(reports[n], key=lambda entry: entry.page or 0) for n in sorted(reports))
        return cls(legend, list(in_pages), task)

    @property
    def days(self) -> list[str]:
        return [re.findall(r"\d{4}-\d\d-\d\d", report[0].cells[0])[0] for report in self.reports]

    def text(self) -> str:
        reports = ("\n".join(_report_lines(*each)) for each in enumerate(self.reports, 1))
        return "\n\n".join([self.legend, *reports, self.task])

    def events(self) -> str:
        """The prompt as one table of events: texts first, then each test's results by date."""
        events = [
            (day, number, entry)
            for number, (day, report) in enumerate(zip(self.days, self.reports, strict=True), 1)
            for entry in report[1:] or [Entry(None, (None,))]
        ]
        events.sort(key=lambda event: (_test_of(event[2]), event[0]))
        lines = (_line([day, number, entry.page, *entry.cells]) for day, number, entry in events)
        return "\n\n".join([self.legend, "\n".join([EVENT_TABLE, *lines]), self.task])
