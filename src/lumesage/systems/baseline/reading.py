"""Takes a prompt apart into its reports and its question."""

import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.facts.results import parse_result
from lumesage.facts.spelling import fold, squeeze
from lumesage.pages.ocr import PageReader
from lumesage.pages.reading import Rebuild, rebuild_lines
from lumesage.pages.table.codes import name_and_code
from lumesage.records.content import load_content
from lumesage.records.edits import row_of
from lumesage.records.errors import UserError
from lumesage.records.items import LANGUAGES, Message, Part
from lumesage.records.prompt_text import EVENT_TABLE, PromptText

_DATE = r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)"
_LABELLED_DATE = re.compile(rf"(?:体检|登记)(?:日期|时间) ?:? *{_DATE}")
_REPORT, _QUESTION, _FORMAT = "[报告 1]", "\n[问题]\n", "\n[回答格式]\n"


def _iso(parts: tuple[str, ...]) -> str:
    return "{}-{:0>2}-{:0>2}".format(*parts)


@lru_cache(maxsize=8192)
def _key(name: str | None) -> str:
    return squeeze(name or "").lstrip("*★")


@lru_cache(maxsize=8192)
def _without_code(name: str) -> str:
    return name_and_code(name)[0]


class Row(NamedTuple):
    panel: str | None
    name: str | None
    value: str | None
    unit: str | None
    range: str | None
    flag: str | None
    page: int | None

    @property
    def plain_name(self) -> str:
        return _without_code(self.name or "")

    @property
    def number(self) -> Decimal | None:
        result = parse_result(self.value)
        return Decimal(repr(result.numeric_value)) if result.result_type == "numeric" else None


class Prose(NamedTuple):
    text: str
    page: int | None


@dataclass
class Report:
    rows: list[Row] = field(default_factory=list)
    lines: list[Prose] = field(default_factory=list)

    @cached_property
    def day(self) -> str | None:
        prose = "\n".join(fold(line.text) for line in self.lines)
        found = _LABELLED_DATE.search(prose) or re.search(_DATE, prose)
        return _iso(found.groups()) if found else None

    def find_all(self, name: str, panel: str | None) -> list[Row]:
        """Either the question or the row may give the name with its code."""
        rows = [row for row in self.rows if _key(name) in (_key(row.name), _key(row.plain_name))]
        plain = _key(_without_code(name))
        rows = rows or [row for row in self.rows if _key(row.plain_name) == plain]
        return [row for row in rows if not panel or _key(row.panel) == _key(panel)]

    def find(self, name: str, panel: str | None) -> Row | None:
        rows = self.find_all(name, panel)
        return rows[0] if rows and rows[0].value else None


class Asked(NamedTuple):
    """`turns` are a dialogue's texts after its first message: the system's, then the user's."""

    reports: list[Report]
    question: str
    answer_format: str
    language: str
    turns: list[str]

    def wants(self, *keys: str) -> bool:
        return all(f'"{key}"' in self.answer_format for key in keys)

    @property
    def quoted(self) -> list[str]:
        return re.findall("「(.*?)」", self.question)

    @property
    def unquoted(self) -> str:
        """The question without the names in it, which may hold any word or number."""
        return re.sub("「.*?」", "", self.question)

    @property
    def tests(self) -> list[tuple[str, str | None]]:
        """Each test that the question names, with its panel if that is given."""
        found = re.findall("(?:「([^」]*)」中的)?「([^」]*)」", self.question)
        return [(name, panel or None) for panel, name in found]

    @property
    def days(self) -> list[str]:
        """The dates in the question, in its order."""
        return list(map(_iso, re.findall(_DATE, self.unquoted)))

    @property
    def by_day(self) -> dict[str, Report]:
        return dict(sorted({r.day: r for r in self.reports if r.day}.items()))

    def report_on(self, day: str) -> Report:
        """An empty one if none has that date."""
        return self.by_day.get(day, Report())


@cache
def _instructions() -> dict[str, str]:
    wording = load_content("prompt.yaml")
    return {name: wording[name]["instructions"] for name in LANGUAGES if name in wording}


def _check_headings(parts: list[Part]) -> None:
    """Under other headings it would find nothing, and refuse every item as if by choice."""
    text = "\n".join(part.get("text", "") for part in parts)
    for heading in (_REPORT, _QUESTION, _FORMAT):
        if heading not in text:
            raise UserError(
                f"The built-in systems need the heading {heading.strip()} in each prompt. Keep it "
                "in the study's content/prompt.yaml, or leave them out of `system`."
            )


def _add(report: Report, read: Any, page: int | None) -> None:
    if isinstance(read, str):
        report.lines.append(Prose(read, page))
    elif isinstance(read, list):
        report.rows.append(Row._make([*read[:6], page]))
    elif isinstance(read, dict):
        _add(report, row_of(read), page)


class PromptReading:
    """On track A it runs OCR itself. A patient's prompts share reports, so each is read once."""

    def __init__(self, reader: PageReader, rebuild: Rebuild = rebuild_lines) -> None:
        self._reader, self._rebuild = reader, rebuild
        self._report = lru_cache(maxsize=256)(self._read_report)

    def _read_report(self, text: str, images: tuple[str, ...]) -> Report:
        report, page = Report(), None
        for line in text.split("\n"):
            if heading := re.fullmatch(r"\[第 (\d+) 页\]", line):
                page = int(heading[1])
            elif line.startswith(('"', "[", "{")):
                _add(report, json.loads(line), page)
        pages = [self._reader.read(Path(image), page=n) for n, image in enumerate(images, 1)]
        for read in self._rebuild(pages):
            _add(report, read.cells if read.name else read.text, read.page)
        return report

    def read(self, messages: list[Message]) -> Asked:
        system, first, *turns = messages
        if f"\n\n{EVENT_TABLE}\n" in (opening := first["parts"][0].get("text", "")):
            first = {"role": "user", "parts": [{"text": PromptText.from_events(opening).text()}]}
        _check_headings(first["parts"])
        sections: list[tuple[list[str], list[str]]] = [([], [])]
        task = ""
        for part in first["parts"]:
            if "image" in part:
                sections[-1][1].append(part["image"])
                continue
            evidence, _, task = part["text"].partition(_QUESTION)
            continued, *opened = re.split(r"(?m)^\[报告 \d+\]$", evidence)
            sections[-1][0].append(continued)
            sections += [([text], []) for text in opened]
        question, _, answer_format = task.partition(_FORMAT)
        told = system["parts"][0]["text"]
        return Asked(
            [self._report("\n".join(text).strip(), tuple(pages)) for text, pages in sections[1:]],
            question,
            answer_format,
            next((name for name, text in _instructions().items() if told.startswith(text)), "zh"),
            [turn["parts"][0]["text"] for turn in turns],
        )
