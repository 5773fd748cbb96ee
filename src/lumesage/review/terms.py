"""The app's words, and prompts and answers as a clinician reads them, in their own language."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from lumesage.cohort.facts.concepts import concepts
from lumesage.core.content import load_content
from lumesage.core.languages import languages
from lumesage.core.records.items import row_of
from lumesage.tasks.answers import FREE_TEXT, writable
from lumesage.tasks.auxiliary_calls import whole_object

APP_LANGUAGES = ("zh", "en")


@cache
def words(language: str) -> dict[str, str]:
    """The app's own labels and messages, by key."""
    return {
        key: texts[language] for key, texts in load_content("review/words.yaml")["words"].items()
    }


class Terms(NamedTuple):
    """Readable words for the keys and codes of an answer. Whatever is not listed stays as it is."""

    keys: dict[str, str]
    truths: dict[str, str]
    codes: dict[tuple[str, str], str]

    def key(self, key: str) -> str:
        return self.keys.get(key, key)

    def code(self, key: str, code: str) -> str:
        return self.codes.get((key, code), code)


@cache
def terms(language: str) -> Terms:
    listed, own = load_content("review/terms.yaml"), APP_LANGUAGES.index(language)
    return Terms(
        {key: texts[own] for key, texts in listed["keys"].items()},
        {truth: texts[own] for truth, texts in listed["truths"].items()},
        {("language", code): (row.zh, row.en)[own] for code, row in languages().items()}
        | {
            (key, code): texts[own]
            for group in listed["codes"]
            for key in group["keys"]
            for code, texts in group["means"].items()
        },
    )


@cache
def concept_titles(language: str) -> dict[str, str]:
    """Each concept's title by its id: its names, specimen and unit."""
    specimen = terms(language).code
    return {
        name: " · ".join(
            filter(None, (own.zh, own.en, specimen("specimen", own.specimen), own.unit, name))
        )
        for name, own in concepts().items()
    }


class Passage(NamedTuple):
    """One line of a report: `cells` are a result's panel, name, value, unit, range and flag.

    For any other kind of line, they hold one text.
    """

    kind: Literal["report", "page", "row", "text"]
    cells: list[str]


def passages(evidence: str) -> Iterator[Passage]:
    """The reports of a track B prompt, as headings, page numbers, result rows and text."""
    for report in evidence.split("\n\n")[1:]:
        heading, *lines = report.split("\n")
        if not lines:
            continue
        yield Passage("report", [heading.strip("[]")])
        for line in lines:
            try:
                value = json.loads(line)
            except ValueError:
                yield Passage("page", [line.strip("[]")])
                continue
            if isinstance(value, dict | list):
                cells = row_of(value) if isinstance(value, dict) else value
                yield Passage("row", [cell or "" for cell in cells])
            else:
                yield Passage("text", [str(value)])


def direction(text: str) -> str:
    """`rtl` if the text has letters of a right-to-left script such as Arabic, else `ltr`.

    A browser would go by the first letter, which in Arabic text is often a Chinese test name's.
    """
    return (
        "rtl"
        if re.search("[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\u0710-\u07ea]", text)
        else "ltr"
    )


class ReadableReply(NamedTuple):
    """A reply as a clinician sees it: its free text by key (`prose`), and its other `fields`."""

    prose: dict[str, str]
    fields: list[tuple[str, str]]


def _plain(key: str, value: Any, words: Terms, depth: int = 0) -> str:
    if isinstance(value, dict) and depth < 4:
        parts = (f"{words.key(k)} {_plain(k, v, words, depth + 1)}" for k, v in value.items())
        return " · ".join(parts)
    if isinstance(value, list) and depth < 4:
        joint = "\n" if any(isinstance(part, dict) for part in value) else ", "
        return joint.join(_plain(key, part, words, depth + 1) for part in value or [None])
    if isinstance(value, str):
        return words.code(key, value)
    text = json.dumps(value, ensure_ascii=False)
    return words.truths.get(text, text)


def readable_reply(text: str, language: str) -> ReadableReply:
    """A reply, split into its prose and its other fields in readable words.

    Anything but one clean JSON object is shown whole, so that no word of it is hidden.
    """
    words = terms(language)
    answer = {key: writable(_plain(key, part, words)) for key, part in whole_object(text).items()}
    if not answer:
        return ReadableReply({"": text}, [])
    return ReadableReply(
        {key: part for key, part in answer.items() if key in FREE_TEXT},
        [(writable(words.key(k)), part) for k, part in answer.items() if k not in FREE_TEXT],
    )
