"""Writes inputs for the lock's probes from a synthetic study that has all tasks and languages.

    python scripts/make_probes.py STUDY_FOLDER FILE.json.xz

This made protocol/probe-inputs.json.xz from the demo. Existing locks depend on that file's
contents, so further inputs go in a file and a probe of their own.
"""

import json
import lzma
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.records.items import Item, Prompt, decode, view_id
from lumesage.core.records.pages import Ground
from lumesage.core.tables import read_table, stream_table
from lumesage.scoring.grounds import Grounds, PatientGrounds
from lumesage.scoring.self_test import _trials

_NUMBER = re.compile(r'"(\w+)": "?[<>]?(-?\d+(?:\.\d+)?)(?![\d./-])')
# On both sides of any likely tolerance, whether it is absolute or relative.
_OFFSETS = (0.004, 0.04, 0.08, 0.11, 0.16, 0.3, 0.7, 1.5)
_FACTORS = (1.003, 1.03)
_PROSE = (
    "Take 100 mg of aspirin every day.",
    "2019年3月5日空腹血糖为 9.87 mmol/L，比上次升高 12%。",
)


def _near_misses(text: str) -> Iterator[str]:
    """The answer with one number slightly off, for the last number under each key."""
    for found in {found[1]: found for found in _NUMBER.finditer(text)}.values():
        value, (start, end) = float(found[2]), found.span(2)
        nearby = [*(value + offset for offset in _OFFSETS), *(value * f for f in _FACTORS)]
        for other in nearby if "." in found[2] else [value + 1]:
            yield f"{text[:start]}{round(other, 4):g}{text[end:]}"


def _replies(item: Item, grounds: Grounds) -> Iterator[dict[str, Any]]:
    right, *others = _trials(item, grounds)
    yield from ({"text": trial.text, "turns": trial.earlier} for trial in (right, *others))
    if item.language == "zh":
        texts = [*_near_misses(right.text), *(f"{right.text}\n{prose}" for prose in _PROSE)]
        texts += [right.text[:-9], '{"status": "insufficient"}']
        yield from ({"text": text, "turns": right.earlier} for text in texts)
        yield {"status": "timeout"}


def main(study: str, target: str) -> None:
    every = {item.item_id: item for item in stream_table(study / paths.ITEMS, Item)}
    # One of each kind in Chinese, and one of each task in every other language.
    chosen: dict[object, Item] = {}
    for item in every.values():
        chosen.setdefault((item.task, item.language, item.language == "zh" and item.kind), item)
    bases = [every[item.base_id] for item in chosen.values() if item.base_id]
    items = {item.item_id: item for item in (*chosen.values(), *bases)}
    views = {view_id(v, decode(item.edits)) for item in items.values() for v in item.visit_ids}
    rows = [row for row in read_table(study / paths.GROUNDS, Ground) if row.view_id in views]
    grounds = PatientGrounds(rows)
    inputs = {
        "about": "Synthetic patients, and replies written by a program.",
        "items": [item._asdict() for item in items.values()],
        "grounds": [row._asdict() for row in rows],
        "replies": {key: list(_replies(item, grounds.of(item))) for key, item in items.items()},
        "prompts": {
            prompt.item_id: prompt.decoded()
            for prompt in stream_table(study / paths.PROMPTS, Prompt)
            if prompt.track == "B" and prompt.item_id in items
            if items[prompt.item_id].language == "zh"
        },
    }
    text = json.dumps(inputs, ensure_ascii=False, default=str)
    Path(target).write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
