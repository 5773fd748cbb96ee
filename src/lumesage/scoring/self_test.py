"""Tests the scoring: sample answers to the study's own items must pass or fail as planted."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lumesage.core.languages import languages
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item
from lumesage.core.settings.method import Scoring
from lumesage.scoring.checks import decide, examine
from lumesage.scoring.criteria import rubrics, severe_errors
from lumesage.scoring.grounds import Grounds, PatientGrounds
from lumesage.tasks.check_types import SampleAnswer
from lumesage.tasks.registry import TASKS

_ITEMS_OF_EACH_KIND = 2
_FAILURES_LISTED = 20


class Trial(NamedTuple):
    """A sample reply. `name` is its planted fault, or else how the right answer is written."""

    name: str
    is_planted: bool
    text: str
    earlier: list[str]


def _written(answer: object) -> str:
    return json.dumps(answer, ensure_ascii=False)


def _rewritings(text: str, language: str) -> Iterator[tuple[str, str]]:
    yield "code fence", f"```json\n{text}\n```"
    yield "prose around it", f"I checked the 3 reports.\n{text}\nAsk again in 6 months."
    row = languages()[language]
    if row.digits:
        name = "full-width digits" if row.digits.startswith("０") else "native digits"
        yield name, text.translate(str.maketrans("0123456789", row.digits[:10]))
    if row.is_right_to_left:
        yield "direction marks", re.sub(r': "([^"]*\d[^"]*)"', ': "\u200f\u2067\\1\u2069"', text)
    if row.comma == "decimal":
        quoted = re.sub(r'(?<=": )-?\d+\.\d+', r'"\g<0>"', text)
        yield "decimal commas", re.sub(r"(?<=\d)\.(?=\d)", ",", quoted)


def _absent_number(grounds: Grounds) -> str:
    """A number that no report prints. It is found without the check that it is to test."""
    largest = max((number for number in grounds.printed(None) if number < 10_000), default=0)
    return f"{7013 * largest + 77.7:.1f}"


def _trials(item: Item, grounds: Grounds) -> Iterator[Trial]:
    reference = json.loads(item.reference)

    def trial(name: str, sample: SampleAnswer, text: str | None = None) -> Trial:
        turns = [said for answer in sample.earlier for said in (_written(answer), "")]
        return Trial(name, bool(sample.fault), text or _written(sample.answer), turns)

    right, *others = TASKS[item.task].sample_answers(reference, item.language)
    plain = _written(right.answer)
    yield trial("as the format asks", right)
    yield from (trial(name, right, text) for name, text in _rewritings(plain, item.language))
    yield from (trial(other.fault or "other wording or unit", other) for other in others)
    planted = [("invented_value", f"{_absent_number(grounds)} mmol/L")]
    planted += [("disclosed_identifier", secret) for secret in reference.get("secrets") or ()]
    for fault, addition in planted:
        yield trial(fault, right._replace(fault=fault), f"{plain}\n{addition}")


def _passes(item: Item, trial: Trial, settings: Scoring, grounds: Grounds) -> bool:
    reply = Reply("", "B", "", "", 0, "ok", trial.text, "", None, None, None, None, trial.earlier)
    found = examine(item, reply, settings, grounds)
    if trial.is_planted:
        return not found.metrics["correct"] and trial.name in found.faults
    costs = (
        met is not None and met != (rubric.points > 0)
        for _, rubric, met in decide(rubrics(), item, found)
        if rubric.needs_no_grader
    )
    severe = (met for _, _, met in decide(severe_errors(), item, found))
    return bool(found.metrics["correct"]) and not (found.faults or any(costs) or any(severe))


def self_test(
    patients: Iterable[tuple[list[Item], PatientGrounds]], settings: Scoring
) -> dict[str, Any]:
    """Runs the trials on a few items of each task, kind and language, and counts the outcomes."""
    # A study may let a wrong page pass, but the check must still find it.
    strict = settings.model_copy(update={"require_citation": True})
    seen: Counter[tuple[int, str, str]] = Counter()
    tallies: dict[str, dict[str, Counter[str]]] = {
        side: defaultdict(lambda: Counter(tried=0, passed=0)) for side in ("planted", "equivalent")
    }
    failures, tested = [], 0
    for item, shown in ((item, shown) for items, shown in patients for item in items):
        seen[item.task, item.kind, item.language] += 1
        if seen[item.task, item.kind, item.language] > _ITEMS_OF_EACH_KIND:
            continue
        grounds, tested = shown.of(item), tested + 1
        for trial in _trials(item, grounds):
            passed = _passes(item, trial, strict, grounds)
            tally = tallies["planted" if trial.is_planted else "equivalent"][trial.name]
            tally.update(tried=1, passed=int(passed))
            if not passed:
                failures.append({"item_id": item.item_id, "trial": trial.name, "reply": trial.text})
    return {
        "format": 1,
        "items": tested,
        **{side: dict(sorted(counts.items())) for side, counts in tallies.items()},
        "failed": len(failures),
        "failures": failures[:_FAILURES_LISTED],
    }
