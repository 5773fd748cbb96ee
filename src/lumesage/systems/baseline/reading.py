"""Takes a prompt apart into its question and its reports' results and exams."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.content import language_codes, load_content
from lumesage.core.dates import WrittenDate, loose_date_at, year_first_dates
from lumesage.core.errors import UserError
from lumesage.core.records.items import ChatMessage, Part, row_of
from lumesage.core.records.prompt_text import EVENT_TABLE, PromptText, is_verbatim, verbatim_pages
from lumesage.pages.layout.cues import (
    bare_title,
    is_administrative,
    part_labelled,
    split_label,
    title_in,
)
from lumesage.pages.lines.report import Rebuild, rebuild_lines
from lumesage.pages.ocr.plain_text import lines_in_texts
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.table.codes import name_and_code

_VISIT_DATE_LABEL = re.compile(r"(?:体检|登记)(?:日期|时间) ?:? *")
_REPORT, _QUESTION, _FORMAT = "[报告 1]", "\n[问题]\n", "\n[回答格式]\n"


def _iso_days(dates: Iterable[WrittenDate | None]) -> list[str]:
    return [found.day.isoformat() for found in dates if found and found.day]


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
        labelled = (loose_date_at(prose, at.end()) for at in _VISIT_DATE_LABEL.finditer(prose))
        return next(iter(_iso_days(labelled) or _iso_days(year_first_dates(prose))), None)

    def find_all(self, name: str, panel: str | None) -> list[Row]:
        """The rows with that name, in `panel` if given. Either name may include the test's code."""
        rows = [row for row in self.rows if _key(name) in (_key(row.name), _key(row.plain_name))]
        plain = _key(_without_code(name))
        rows = rows or [row for row in self.rows if _key(row.plain_name) == plain]
        return [row for row in rows if not panel or _key(row.panel) == _key(panel)]

    def find(self, name: str, panel: str | None) -> Row | None:
        rows = self.find_all(name, panel)
        return rows[0] if rows and rows[0].value else None


class ParsedPrompt(NamedTuple):
    """A prompt's parts. `turns` are a dialogue's later texts, the system's and user's by turns."""

    reports: list[Report]
    question: str
    answer_format: str
    language: str
    turns: list[str]

    def wants(self, *keys: str) -> bool:
        """Whether the answer's format has all these JSON keys."""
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
        return _iso_days(year_first_dates(self.unquoted))

    @property
    def by_day(self) -> dict[str, Report]:
        return dict(sorted({r.day: r for r in self.reports if r.day}.items()))

    def report_on(self, day: str) -> Report:
        """The report of that date, or else an empty report."""
        return self.by_day.get(day, Report())


@cache
def _instructions() -> dict[str, str]:
    wording = load_content("prompt.yaml")
    return {name: wording[name]["instructions"] for name in language_codes() if name in wording}


def _check_headings(parts: list[Part]) -> None:
    """Raises if a study has reworded the prompt's headings, as every item would be declined."""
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
    """Parses prompts, running OCR on any page images. Reports are cached, as prompts share them."""

    def __init__(self, reader: PageReader, rebuild: Rebuild = rebuild_lines) -> None:
        self._reader, self._rebuild = reader, rebuild
        self._report = lru_cache(maxsize=256)(self._read_report)

    def _read_report(self, text: str, images: tuple[str, ...], verbatim: bool) -> Report:
        report, page = Report(), None
        for line in text.split("\n"):
            if heading := re.fullmatch(r"\[第 (\d+) 页\]", line):
                page = int(heading[1])
            elif line.startswith(('"', "[", "{")) and not (verbatim and page):
                _add(report, json.loads(line), page)
        pages = [self._reader.read(Path(image), page=n) for n, image in enumerate(images, 1)]
        given = lines_in_texts(verbatim_pages(text) if verbatim else (), self._rebuild)
        for read in (*given, *self._rebuild(pages)):
            _add(report, read.cells if read.name else read.text, read.page)
        return report

    def read(self, messages: list[ChatMessage]) -> ParsedPrompt:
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
        verbatim = is_verbatim(opening)
        told = system["parts"][0]["text"]
        return ParsedPrompt(
            [
                self._report("\n".join(text).strip(), tuple(pages), verbatim)
                for text, pages in sections[1:]
            ],
            question,
            answer_format,
            next((name for name, text in _instructions().items() if told.startswith(text)), "zh"),
            [turn["parts"][0]["text"] for turn in turns],
        )


_BETWEEN_CELLS = re.compile(r"  |\s(?=(?:所见|结论) ?[:：])")
_PAGE_FURNITURE = re.compile(r"第 ?\d+ ?页|体检编号|合成数据|热线|^检查项目$")
_LONGEST_TITLE = 20


@dataclass
class Exam:
    title: str
    page: int | None
    finding: str = ""
    conclusion: str = ""


def _cells(text: str) -> list[str]:
    """A line's cells, up to the first signature or date."""
    cells = [cell for cell in _BETWEEN_CELLS.split(text) if cell.strip()]
    return cells[: next((n for n, cell in enumerate(cells) if is_administrative(cell)), None)]


def read_exams(lines: list[Prose]) -> list[Exam]:
    """Finds the exams in the lines: each a title, a labelled finding and a labelled conclusion."""
    exams: list[Exam] = []
    title, part = "", None
    for line in lines:
        cells = _cells(line.text.replace("\n", "。"))
        if not cells and part == "conclusion":
            part = None
        for number, cell in enumerate(cells):
            label, text = part_labelled(cell), fold(cell)
            # A 小结 (summary) that follows no finding belongs to a lab panel, not to an exam.
            if label and not title_in(cell) and (part or "小结" not in split_label(cell)[0]):
                if part != "finding":
                    exams.append(Exam(title, line.page))
                part, text = label, fold(cell[split_label(cell)[1] :]).removeprefix("未提供")
            elif _PAGE_FURNITURE.search(text):
                break
            elif not number and (part != "finding" or cell[0] == "【"):
                is_awaited = part and not exams[-1].conclusion and len(cells) == 1
                is_title = title_in(cell) or cell[0] == "【" or len(cells) > 1
                if not part or (is_title and not is_awaited):
                    is_name = len(text) <= _LONGEST_TITLE and not label and not text.isascii()
                    title, part = fold(bare_title(cell)) if is_name or is_title else title, None
            if part:
                setattr(exams[-1], part, getattr(exams[-1], part) + text)
    return exams
