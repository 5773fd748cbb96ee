"""A rule-based reader of the built-in Chinese prompts. It gets the prompt and nothing else."""

import json
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.facts.ranges import check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.spelling import fold, squeeze
from lumesage.pages.ocr import PageReader
from lumesage.pages.rows import rebuild_lines
from lumesage.records.calls import Outcome
from lumesage.records.errors import UserError
from lumesage.records.fingerprint import fingerprint
from lumesage.records.items import Message

_DATE = r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)"
_LABELLED_DATE = re.compile(rf"(?:体检|登记)(?:日期|时间) ?:? *{_DATE}")
_NO_RESULT = {"status": "insufficient", "answer": None, "missing": "result"}


class _Row(NamedTuple):
    panel: str | None
    name: str | None
    value: str | None
    unit: str | None
    range: str | None
    page: int | None

    @property
    def number(self) -> Decimal | None:
        result = parse_result(self.value)
        return Decimal(repr(result.numeric_value)) if result.result_type == "numeric" else None


@dataclass
class _Report:
    rows: list[_Row] = field(default_factory=list)
    prose: str = ""
    page: int | None = None

    def add(self, line: str | list[Any]) -> None:
        if isinstance(line, str):
            self.prose += fold(line) + "\n"
        else:
            self.rows.append(_Row._make([*line[:5], self.page]))

    @property
    def day(self) -> str | None:
        found = _LABELLED_DATE.search(self.prose) or re.search(_DATE, self.prose)
        return _iso(found.groups()) if found else None

    def find(self, name: str, panel: str | None) -> _Row | None:
        rows = [
            row
            for row in self.rows
            if squeeze(row.name or "").lstrip("*★") == squeeze(name).lstrip("*★")
        ]
        if panel:
            rows = [row for row in rows if squeeze(row.panel or "") == squeeze(panel)]
        return rows[0] if rows and rows[0].value else None


def _iso(parts: tuple[str, ...]) -> str:
    return "{}-{:0>2}-{:0>2}".format(*parts)


def _locate(row: _Row | None) -> dict[str, Any]:
    if row is None:
        return {"status": "insufficient"}
    return {
        "status": "answered",
        "value": row.value,
        "unit": row.unit,
        "range": row.range,
        "page": row.page,
    }


def _change(rows: dict[str, _Row | None]) -> dict[str, Any]:
    series = {
        day: row.number for day, row in sorted(rows.items()) if row and row.number is not None
    }
    values = list(series.values())
    if len(values) < 2:
        return {"status": "insufficient"}
    change = values[-1] - values[0]
    return {
        "status": "answered",
        "series": [{"date": day, "value": float(value)} for day, value in series.items()],
        "steps": ["up" if b > a else "down" if b < a else "same" for a, b in pairwise(values)],
        "absolute_change": float(change),
        "relative_change_percent": round(float(100 * change / values[0]), 1)
        if values[0] > 0
        else None,
    }


def _difference(earlier: _Row | None, later: _Row | None) -> dict[str, Any]:
    if not (earlier and later) or earlier.number is None or later.number is None:
        return _NO_RESULT
    return {"status": "answered", "answer": float(later.number - earlier.number), "missing": None}


def _range_check(row: _Row | None) -> dict[str, Any]:
    if row is None:
        return _NO_RESULT
    verdict = check_range(parse_result(row.value), parse_range(row.range))
    if verdict == "undetermined":
        return _NO_RESULT | {"missing": "range"}
    return {
        "status": "answered",
        "answer": "within" if verdict == "normal" else verdict,
        "missing": None,
    }


def _answer(reports: list[_Report], question: str, answer_format: str) -> dict[str, Any]:
    quoted = re.findall("「(.*?)」", question)
    if not quoted:
        return _NO_RESULT
    name, panel = quoted[-1], quoted[0] if len(quoted) > 1 else None
    rows = {day: report.find(name, panel) for report in reports if (day := report.day)}
    days = sorted(map(_iso, re.findall(_DATE, re.sub("「.*?」", "", question))))
    asked = [rows.get(day) for day in days]
    if '"series"' in answer_format:
        return _change(rows)
    if len(asked) == 2:
        return _difference(*asked)
    row = asked[0] if asked else None
    return _locate(row) if '"page"' in answer_format else _range_check(row)


def _check_headings(message: Message) -> None:
    """Under other headings it would find nothing, and refuse every item as if by choice."""
    text = "\n".join(part.get("text", "") for part in message["parts"])
    for heading in ("[报告 1]", "[问题]", "[回答格式]"):
        if heading not in text:
            raise UserError(
                f"The baseline needs the heading {heading} in each prompt. Keep it in the study's "
                "content/prompt.yaml, or leave the baseline out of `system`."
            )


class BaselineSystem:
    concurrency = 1
    takes_images = True

    def __init__(self, reader: PageReader) -> None:
        self._reader = reader
        # A patient's items show the same pages.
        self._lines = lru_cache(maxsize=1024)(self._read)

    def identity(self, has_images: bool) -> dict[str, Any]:
        return {
            "baseline": fingerprint(__name__),
            "ocr": self._reader.identity if has_images else None,
        }

    def _read(self, images: tuple[str, ...]) -> list[tuple[int, str | list[Any]]]:
        pages = [
            self._reader.read(Path(image), page=number) for number, image in enumerate(images, 1)
        ]
        return [
            (
                line.page,
                [line.panel, line.name, line.value, line.unit, line.range]
                if line.name
                else line.text,
            )
            for line in rebuild_lines(pages)
        ]

    def _reply(self, messages: list[Message]) -> dict[str, Any]:
        reports: list[_Report] = []
        images: list[list[str]] = []
        task = ""
        for part in messages[-1]["parts"]:
            if "image" in part:
                images[-1].append(part["image"])
                continue
            evidence, _, task = part["text"].partition("\n[问题]\n")
            for line in evidence.split("\n"):
                if re.fullmatch(r"\[报告 \d+\]", line):
                    reports.append(_Report())
                    images.append([])
                elif page := re.fullmatch(r"\[第 (\d+) 页\]", line):
                    reports[-1].page = int(page[1])
                elif line.startswith(('"', "[")):
                    reports[-1].add(json.loads(line))
        for report, pages in zip(reports, images, strict=True):
            for report.page, read in self._lines(tuple(pages)):
                report.add(read)
        question, _, answer_format = task.partition("\n[回答格式]\n")
        return _answer(reports, question, answer_format)

    def ask(self, messages: list[Message]) -> Outcome:
        started_at, clock = datetime.now(UTC).isoformat(), time.monotonic()
        _check_headings(messages[-1])
        text = json.dumps(self._reply(messages), ensure_ascii=False)
        seconds = time.monotonic() - clock
        return Outcome("ok", text, served_model="baseline", started_at=started_at, seconds=seconds)
