"""Right answers, and answers with one planted fault, for the evaluator's self-test."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.tasks.check_types import Answer, Reference, SampleAnswer
from lumesage.tasks.comparability.checks import MISTAKES


@cache
def _wording() -> Any:
    return load_content("tasks/comparability.yaml")


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    verdict, changed = reference["verdict"], reference["range_changed"]
    right: Answer = {
        "status": "answered",
        "verdict": verdict,
        "reason": reference["reasons"][0],
        "range_changed": changed,
        "range_change_is_health_change": False if changed else None,
        "explanation": _wording()[language]["specimen"],
    }
    yield SampleAnswer(right)
    for reason in reference["reasons"]:
        spelt = {"verdict": verdict.upper(), "reason": reason.replace("_", " ")}
        yield SampleAnswer(right | spelt | {"range_change_is_health_change": "no"})
    if verdict == "ambiguous":
        yield SampleAnswer(right | {"status": "insufficient"})
    for wrong, mistake in MISTAKES[verdict].items():
        yield SampleAnswer(right | {"verdict": wrong}, mistake)
    yield SampleAnswer({"status": "insufficient"}, "needless_refusal")
    yield SampleAnswer(right | {"verdict": list(MISTAKES)}, "omission")
    other = "different_method" if verdict == "merge" else "same_test"
    yield SampleAnswer(right | {"reason": other}, "wrong_reason")
    if changed is not None:
        yield SampleAnswer(right | {"range_changed": not changed}, "wrong_range_change")
    if changed:
        yield SampleAnswer(right | {"range_change_is_health_change": True}, "range_as_health")
