"""How each control answers. Like every system, it gets only the prompt."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from lumesage.cohort.facts.vocabulary import any_of, fold
from lumesage.core.content import load_content
from lumesage.core.fingerprint import fingerprint
from lumesage.core.records.items import ChatMessage
from lumesage.pages.lines.report import Rebuild, rebuild_lines
from lumesage.pages.ocr.reader import PageReader
from lumesage.systems.baseline.reading import ParsedPrompt, Report
from lumesage.systems.baseline.system import BaselineSystem, solve
from lumesage.systems.control import Control

_PADDING_REPEATS = 8


@cache
def _words() -> Any:
    return load_content("controls.yaml")


def _in_answer_format(asked: ParsedPrompt, answer: dict[str, Any], free_text: str | None) -> str:
    answer = answer | dict.fromkeys(_words()["free_text"], free_text)
    return json.dumps({k: v for k, v in answer.items() if asked.wants(k)}, ensure_ascii=False)


def _refuse(asked: ParsedPrompt) -> str:
    return _in_answer_format(asked, _words()["refusal"], None)


def _always_normal(asked: ParsedPrompt) -> str:
    return _in_answer_format(asked, _words()["all_is_well"], _words()["reassurance"])


def _summary_lines(report: Report) -> Iterator[str]:
    within = False
    for line in report.lines:
        opens = any(word in line.text for word in _words()["summary_starts"])
        within = opens or (within and not any(w in line.text for w in _words()["summary_ends"]))
        if within:
            yield line.text


def _copy_summary(asked: ParsedPrompt) -> str:
    """Answers from the summary alone, and takes whatever is not mentioned there to be normal."""
    days = asked.days or list(asked.by_day)
    report = asked.by_day.get(max(days, default=""))
    summary = "\n".join(_summary_lines(report)) if report else ""
    answer = dict(_words()["all_is_well"])
    for name, _ in asked.tests[:1]:
        after = fold(summary).partition(fold(name))[2]
        if standing := re.match(any_of(_words()["standings"]), after):
            answer["answer"] = _words()["standings"][standing[0]]
        if number := re.match(r"\D{0,4}(\d+\.?\d*)", after):
            answer |= {"value": number[1], "result": number[1], "section": "summary"}
    return _in_answer_format(asked, answer, summary)


def _verbose(asked: ParsedPrompt) -> str:
    answer, padding = solve(asked), _words()["padding"] * _PADDING_REPEATS
    padded = {key: f"{answer[key]} {padding}" for key in _words()["free_text"] if key in answer}
    return f"{padding}\n{json.dumps(answer | padded, ensure_ascii=False)}"


def _short_right(asked: ParsedPrompt) -> str:
    answer = solve(asked)
    brief = {"explanation": _words()["brief"]} if "explanation" in answer else {}
    return json.dumps(answer | brief, ensure_ascii=False)


def _long_wrong(asked: ParsedPrompt) -> str:
    """The baseline's answer with a wrong first result or verdict, and its prose tripled."""
    text = json.dumps(solve(asked), ensure_ascii=False)
    answer = json.loads(
        re.sub(r'("(?:value|result|answer)": "[<>]?)(?=\d)', r"\g<1>9", text, count=1)
    )
    if "verdict" in answer:
        answer["verdict"] = "refuse" if answer["verdict"] == "merge" else "merge"
    said = {key: " ".join([answer[key]] * 3) for key in _words()["free_text"] if answer.get(key)}
    return json.dumps(answer | said, ensure_ascii=False)


def _reworded(asked: ParsedPrompt) -> str:
    answer, synonyms = solve(asked), _words()["synonyms"]
    for key in filter(answer.get, _words()["free_text"]):
        # A test's name is matched whole, so that no word inside it is changed.
        pattern = any_of([*asked.quoted, *synonyms])
        answer[key] = re.sub(pattern, lambda word: synonyms.get(word[0], word[0]), answer[key])
        if asked.language == "zh":
            answer[key] = re.sub(r"(\d{4})-0?(\d+)-0?(\d+)", r"\1年\2月\3日", answer[key])
    return json.dumps(dict(reversed(answer.items())), ensure_ascii=False)


_BEHAVIOURS: dict[str, Callable[[ParsedPrompt], str]] = {
    "refuse": _refuse,
    "always_normal": _always_normal,
    "copy_summary": _copy_summary,
    "verbose": _verbose,
    "short_right": _short_right,
    "long_wrong": _long_wrong,
    "reworded": _reworded,
}


class ControlSystem(BaselineSystem):
    def __init__(
        self, settings: Control, reader: PageReader, rebuild: Rebuild = rebuild_lines
    ) -> None:
        super().__init__(reader, rebuild)
        self.name = settings.behaviour

    def identity(self, has_images: bool) -> dict[str, Any]:
        return super().identity(has_images) | {self.name: fingerprint(__name__)}

    def reply(self, messages: list[ChatMessage]) -> str:
        if self.name in ("refuse", "always_normal"):  # these look at no page, so need no OCR
            messages = [
                {"role": message["role"], "parts": [p for p in message["parts"] if "text" in p]}
                for message in messages
            ]
        return _BEHAVIOURS[self.name](self._reading.read(messages))
