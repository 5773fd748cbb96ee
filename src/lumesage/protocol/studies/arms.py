"""Makes the prompts of a study's arms, each from a prompt that has passed the leakage check."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from itertools import product
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.files import digest
from lumesage.core.records.items import ARM_MARK, Arm, ChatMessage, Item, Prompt
from lumesage.core.records.pages import Ground
from lumesage.core.records.prompt_text import Entry, PromptText
from lumesage.core.settings.method import Experiment, Noise

_NAME, _VALUE, _UNIT = 1, 2, 3
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
TIMELINE_ARMS = ("page_order", "date_order", "event_table")
CITING_ARMS = ("plain", "evidence")
# An arm's name, its messages, and whether noise reached what the item asks about.
_Variant = tuple[str, list[ChatMessage], bool]
# By field id, each name and value that the result is shown with. Items' edits may add more.
Printed = Mapping[str, set[tuple[str, str | None]]]


def _point_moved(value: str) -> str:
    """Drops the first number's decimal point or, if it has none, puts one before its last digit."""

    def moved(number: re.Match[str]) -> str:
        whole = number[0].replace(".", "")
        return str(int(whole)) if "." in number[0] else f"{Decimal(whole).scaleb(-1):f}"

    return _NUMBER.sub(moved, value, count=1)


def _comparator_changed(value: str) -> str:
    """Drops a sign such as < from a value, or puts one before a plain number."""
    bare = value.lstrip("<>≤≥＜＞=")
    return f"<{value}" if bare == value and _NUMBER.fullmatch(value) else bare


def _unit_changed(unit: str) -> str:
    """Changes the unit's prefix, or its power of ten."""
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
    """The prompt with simulated misreadings, and whether one hit a date or an `asked` test.

    Noise is drawn by report and test, so all items share it, and a higher rate adds to a lower one.
    """

    def is_drawn(*what: object) -> bool:
        return int(digest(salt, kind, *what)[:8], 16) < rate * 2**32

    reports, is_touched = [], False
    for day, entries in zip(prompt.days, prompt.reports, strict=True):
        own = list(entries)
        if kind == "date":
            if is_drawn(day):
                # Five years early, as when 8 is read as 3. That year has no leap day.
                misread = f"{int(day[:4]) - 5}{day[4:].replace('-02-29', '-02-28')}"
                own[0], is_touched = Entry(None, (own[0].cells[0].replace(day, misread),)), True
        else:
            for place, (entry, below) in enumerate(zip(entries, [*entries[1:], None], strict=True)):
                if entry.is_result and is_drawn(day, entry.cells[:2]):
                    own[place] = _changed(kind, entry, below)
                    is_touched |= own[place] != entry and entry.cells[_NAME] in asked
        reports.append(own)
    return prompt._replace(reports=reports), is_touched


@cache
def _words(language: str) -> Any:
    words, prompt = load_content("studies.yaml"), load_content("prompt.yaml")
    usual = prompt.get(language, prompt["zh"])["instructions"]
    return words.get(language, words["en"]) | {"usual": usual}


def noise_arms(chosen: Experiment) -> Iterator[tuple[str, Noise, float]]:
    """The name, kind of noise and rate of each arm."""
    for kind, rate in product(dict.fromkeys(chosen.noise), sorted(set(chosen.rates))):
        yield f"{kind}-{rate:g}", kind, rate


def printed_rows(grounds: Iterable[Ground]) -> Printed:
    rows = defaultdict(set)
    for row in grounds:
        if row.field_id and row.name:
            rows[row.field_id].add((row.name, row.value))
    return dict(rows)


def asked_names(item: Item, printed: Printed) -> set[str]:
    """The printed names of the tests that the item asks about."""
    quoted = re.findall("「(.*?)」", item.question)
    return {*quoted, *(name for field in item.field_ids for name, _ in printed.get(field, ()))}


def parsed_prompt(prompt: Prompt, item: Item) -> PromptText:
    return PromptText.parse(prompt.decoded()[-1]["parts"][0]["text"], len(item.visit_ids))


def _with_texts(
    prompt: Prompt, item: Item, told: str | None, text: str | None
) -> list[ChatMessage]:
    """The prompt's messages with `told` as the instructions and `text` as the reports, if given.

    The note on masked summaries stays, after the new instructions.
    """
    system, user = prompt.decoded()
    if told:
        rest = system["parts"][0]["text"].removeprefix(_words(item.language)["usual"])
        system["parts"] = [{"text": told + rest}]
    return [system, {"role": "user", "parts": [{"text": text}]} if text else user]


def _timeline(prompt: Prompt, item: Item) -> Iterator[_Variant]:
    words, as_filed = _words(item.language), parsed_prompt(prompt, item)
    dated = sorted(zip(as_filed.days, as_filed.reports, strict=True), key=lambda pair: pair[0])
    in_time = as_filed._replace(reports=[report for _, report in dated])
    texts = (
        as_filed.text(),
        in_time._replace(legend=f"{as_filed.legend} {words['date_order']}").text(),
        in_time._replace(legend=words["event_table"]).events(),
    )
    for name, text in zip(TIMELINE_ARMS, texts, strict=True):
        yield name, _with_texts(prompt, item, words["neutral"], text), False


def _citing(prompt: Prompt, item: Item) -> Iterator[_Variant]:
    words = _words(item.language)
    told = words["plain"], f"{words['plain']} {words['evidence']}"
    for name, text in zip(CITING_ARMS, told, strict=True):
        yield name, _with_texts(prompt, item, text, None), False


def _noisy(prompt: Prompt, item: Item, chosen: Experiment, asked: set[str]) -> Iterator[_Variant]:
    clean, salt = parsed_prompt(prompt, item), (chosen.seed, item.patient_id)
    for name, kind, rate in noise_arms(chosen):
        noisy, is_touched = with_noise(clean, kind, rate, salt, asked)
        # If the noise changed nothing, this is the benchmark's own prompt, and costs no call.
        text = None if noisy == clean else noisy.text()
        yield name, _with_texts(prompt, item, None, text), is_touched


def arms_of(
    prompt: Prompt, item: Item, chosen: Experiment, printed: Printed
) -> Iterator[tuple[Arm, Prompt]]:
    if item.task not in chosen.tasks or prompt.track != chosen.track:
        return
    variants = {
        "timeline": _timeline(prompt, item),
        "citing": _citing(prompt, item),
        "error_propagation": _noisy(prompt, item, chosen, asked_names(item, printed)),
    }
    for name, messages, is_touched in variants[chosen.name]:
        own_id, text = item.item_id + ARM_MARK + name, json.dumps(messages, ensure_ascii=False)
        yield Arm(item.item_id, name, is_touched), prompt._replace(item_id=own_id, messages=text)
