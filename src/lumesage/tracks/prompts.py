"""Builds an item's prompt for a track.

Users' text is written as JSON, so that it cannot be mistaken for the prompt's own structure.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache
from itertools import groupby
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import (
    ROW_KEYS,
    ChatMessage,
    Item,
    Part,
    Prompt,
    Row,
    Track,
    decode,
    edits_of,
    view_id,
)
from lumesage.core.records.prompt_text import VERBATIM
from lumesage.core.settings.method import Visibility
from lumesage.tracks.evidence import Evidence, OwnText, ShownReport
from lumesage.tracks.fact_edits import as_row, blank_report, edited


@cache
def _wording(language: str) -> Any:
    wording = load_content("prompt.yaml")
    return wording["reports"] | wording.get(language, wording["zh"])


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _date_line(evidence: Evidence, words: Any) -> Part:
    day: date = evidence.visit.registered_at.date()
    return {"text": _as_json(words["date"].format(date=day))}


def _page_images(evidence: Evidence, words: Any) -> Iterator[Part]:
    for page in evidence.pages:
        yield {"text": words["page"].format(number=page.page)}
        yield {"image": page.image, "sha256": page.sha256}


def _structured_facts(evidence: Evidence, words: Any) -> Iterator[Part]:
    if evidence.visit.summary:
        yield {"text": _as_json(words["summary"].format(text=evidence.visit.summary))}
    pages: dict[int, list[str | Row]] = defaultdict(list)
    for exam in evidence.exams:
        fields = {
            key: getattr(exam, key) or words["blank"] for key in ("exam", "finding", "conclusion")
        }
        pages[evidence.exam_pages.get(exam.source_row, 0)].append(words["exam"].format(**fields))
    for fact, number in evidence.facts:
        pages[number or 0].append(as_row(fact))
    for number, added in enumerate(evidence.added, evidence.page_count + 1):
        pages[number] += [added.title, *added.lines, *added.rows]
    if evidence.is_reversed:
        last = evidence.page_count + len(evidence.added)
        pages = {number and last + 1 - number: lines for number, lines in pages.items()}
    # Facts whose page is not known come first, so that they stand under no page's heading.
    for number in sorted(pages):
        if number:
            yield {"text": words["page"].format(number=number)}
        for line in pages[number]:
            is_keyed = evidence.is_reprinted and not isinstance(line, str)
            keyed = is_keyed and {key: line[at] for key, at in ROW_KEYS.items()}
            yield {"text": _as_json(keyed or line)}


def _ocr_output(evidence: Evidence, words: Any) -> Iterator[Part]:
    by_page = defaultdict(list)
    for line in evidence.lines:
        by_page[line.page].append(line)
    for page in evidence.pages:
        yield {"text": words["page"].format(number=page.page)}
        for line in by_page[page.page]:
            yield {"text": _as_json(line.cells if line.name else line.text)}


def _verbatim(files: Mapping[int, str], words: Any) -> Iterator[Part]:
    for number, text in files.items():
        yield {"text": words["page"].format(number=number)}
        for line in text.splitlines():
            yield {"text": _as_json(line)}


_REPORT_ON_TRACK = {"A": _page_images, "B": _structured_facts, "C": _ocr_output}


def _join_texts(parts: Iterable[Part]) -> Iterator[Part]:
    for is_text, run in groupby(parts, lambda part: "text" in part):
        if is_text:
            yield {"text": "\n".join(part["text"] for part in run)}
        else:
            yield from run


def reports_of(
    item: Item, evidence: Mapping[str, Evidence], views: Mapping[str, ShownReport]
) -> Iterator[tuple[str, Evidence]]:
    """The item's reports with its edits made, each under its view id."""
    for visit_id in item.visit_ids:
        own = evidence.get(visit_id) or blank_report(item.patient_id, visit_id, item.cutoff)
        edits = edits_of(visit_id, decode(item.edits))
        shown, name = edited(own, edits), view_id(visit_id, edits)
        if edits and views:
            shown = shown.with_pages(views[name], shown.is_redated or shown.is_reprinted)
        yield name, shown


def pose(
    item: Item,
    track: Track,
    evidence: dict[str, Evidence],
    visibility: Visibility = "summary_visible",
    views: Mapping[str, ShownReport] | None = None,
    own_text: OwnText | None = None,
) -> Prompt:
    """The item's prompt on a track.

    `evidence` is its patient's, by visit id. `views` are the edited reports' pages, by view id.
    `own_text` takes the place of the built-in engine's text on track C.
    """
    words = _wording(item.language)
    own_text = own_text if track == "C" else None
    files = own_text.files if own_text else None
    parts: list[Part] = [{"text": words["tracks"][track if files is None else VERBATIM]}]
    assert track == "B" or views or item.edits == "[]"
    for number, (view, shown) in enumerate(reports_of(item, evidence, views or {}), 1):
        parts.append({"text": "\n" + words["report"].format(number=number)})
        if track == "B" or not shown.shows_date:
            parts.append(_date_line(shown, words))
        if files is not None:
            parts += _verbatim(files.get(view, {}), words)
        elif own_text:
            parts += _ocr_output(shown._replace(lines=own_text.lines.get(view, [])), words)
        else:
            parts += _REPORT_ON_TRACK[track](shown, words)
    question = words["question"].format(question=item.question, answer_format=item.answer_format)
    parts.append({"text": "\n" + question})
    messages: list[ChatMessage] = [
        {
            "role": "system",
            "parts": [{"text": words["instructions"] + words["visibility"][visibility]}],
        },
        {"role": "user", "parts": list(_join_texts(parts))},
    ]
    return Prompt(item.item_id, item.patient_id, track, _as_json(messages), item.script)
