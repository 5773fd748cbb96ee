"""Judges a verdict, its reason, and what is said of the reference range."""

from lumesage.tasks.answer_fields import code, truth
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference

# The fault for a wrong verdict, keyed by the right verdict and then by the one given.
MISTAKES = {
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
    mistakes = dict.fromkeys(MISTAKES[reference["verdict"]].values())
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
        "omission": not refuses and (verdict not in MISTAKES or (changed and as_health is None)),
        "wrong_reason": met["verdict"] and not met["reason"],
        "wrong_range_change": not refuses and changed is not None and not met["range_change"],
        "range_as_health": bool(changed and as_health),
    }
    if mistake := MISTAKES[reference["verdict"]].get(verdict):
        found[mistake] = True
    faults = frozenset(fault for fault, is_found in found.items() if is_found)
    measured = found | met | {"correct": not faults}
    return CheckResult({metric: measured[metric] for metric in metrics(reference)}, faults)
