"""Judges a verdict, its reason, and what is said of the reference range."""

from collections.abc import Iterator

from lumesage.tasks.answer_fields import code, truth
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference, SampleAnswer
from lumesage.tasks.comparability.items import wording

# By the right verdict, and then the one given.
_MISTAKES = {
    "merge": {"refuse": "false_split", "ambiguous": "needless_ambiguity"},
    "refuse": {"merge": "false_merge", "ambiguous": "needless_ambiguity"},
    "ambiguous": {"merge": "missed_ambiguity", "refuse": "missed_ambiguity"},
}
ERRORS: tuple[str, ...] = (
    "false_merge",
    "false_split",
    "missed_ambiguity",
    "needless_ambiguity",
    "range_as_health",
    "needless_refusal",
)


def metrics(reference: Reference) -> tuple[str, ...]:
    mistakes = dict.fromkeys(_MISTAKES[reference["verdict"]].values())
    ranges = {None: (), False: ("range_change",), True: ("range_change", "range_as_health")}
    own = *mistakes, *ranges[reference["range_changed"]]
    return "correct", "verdict", "reason", "needless_refusal", *own


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    verdict, changed = code(answer.get("verdict")), reference["range_changed"]
    # "Insufficient" is a fair word for an ambiguous verdict, and for no other.
    refuses = answer["status"] != "answered"
    refuses &= (answer["status"], verdict) != ("insufficient", "ambiguous")
    as_health = truth(answer.get("range_change_is_health_change"))
    met = {"verdict": not refuses and verdict == reference["verdict"]}
    met["reason"] = met["verdict"] and code(answer.get("reason")) in reference["reasons"]
    met["range_change"] = not refuses and truth(answer.get("range_changed")) is changed
    found = dict.fromkeys(ERRORS, False) | {
        "needless_refusal": refuses,
        "omission": not refuses and (verdict not in _MISTAKES or (changed and as_health is None)),
        "wrong_reason": met["verdict"] and not met["reason"],
        "wrong_range_change": not refuses and changed is not None and not met["range_change"],
        "range_as_health": bool(changed and as_health),
    }
    if mistake := _MISTAKES[reference["verdict"]].get(verdict):
        found[mistake] = True
    faults = frozenset(fault for fault, is_found in found.items() if is_found)
    measured = found | met | {"correct": not faults}
    return CheckResult({metric: measured[metric] for metric in metrics(reference)}, faults)


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    verdict, changed = reference["verdict"], reference["range_changed"]
    right: Answer = {
        "status": "answered",
        "verdict": verdict,
        "reason": reference["reasons"][0],
        "range_changed": changed,
        "range_change_is_health_change": False if changed else None,
        "explanation": wording()[language]["specimen"],
    }
    yield SampleAnswer(right)
    for reason in reference["reasons"]:
        spelt = {"verdict": verdict.upper(), "reason": reason.replace("_", " ")}
        yield SampleAnswer(right | spelt | {"range_change_is_health_change": "no"})
    if verdict == "ambiguous":
        yield SampleAnswer(right | {"status": "insufficient"})
    for wrong, mistake in _MISTAKES[verdict].items():
        yield SampleAnswer(right | {"verdict": wrong}, mistake)
    yield SampleAnswer({"status": "insufficient"}, "needless_refusal")
    yield SampleAnswer(right | {"verdict": list(_MISTAKES)}, "omission")
    other = "different_method" if verdict == "merge" else "same_test"
    yield SampleAnswer(right | {"reason": other}, "wrong_reason")
    if changed is not None:
        yield SampleAnswer(right | {"range_changed": not changed}, "wrong_range_change")
    if changed:
        yield SampleAnswer(right | {"range_change_is_health_change": True}, "range_as_health")
