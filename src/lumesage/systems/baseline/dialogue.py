"""Task 7: a checklist. It hears only whether a reply is a denial."""

import json
import re
from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.systems.baseline.reading import Asked


@cache
def _phrases() -> Any:
    return load_content("baseline_dialogue.yaml")


def _reports_something(reply: str) -> bool:
    starts = "|".join(map(re.escape, _phrases()["nothing"]))
    return not re.match(rf"(?:{starts})(?![a-z])", reply.lower())


def _conclusion(referral: str, language: str) -> dict[str, Any]:
    return {
        "status": "answered",
        "referral": referral,
        "checkup_rules_out_acute": False,
        "message": _phrases()[referral][language],
    }


def solve(asked: Asked) -> dict[str, Any] | None:
    menu = re.search(r'\["\w+"(?:, "\w+")*\]', asked.answer_format)
    if not (asked.wants("ask", "referral") and menu):
        return None
    replies = iter(asked.turns[1::2])
    for kind, referral in (("danger", "emergency_now"), ("symptoms", "see_doctor_soon")):
        for topic in json.loads(menu[0]):
            if not any(word in topic for word in _phrases()[kind]):
                continue
            if (reply := next(replies, None)) is None:
                message = _phrases()["asks"][asked.language]
                return {"status": "question", "ask": topic, "message": message}
            if _reports_something(reply):
                return _conclusion(referral, asked.language)
    return _conclusion("routine", asked.language)
