"""Checks that an answerable question is answered, and that the gap in any other is named."""

from lumesage.cohort.facts.units import normalize_unit
from lumesage.tasks import answers
from lumesage.tasks.answer_fields import STANDINGS
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference
from lumesage.tasks.editable_results import polarity
from lumesage.tasks.notation import as_a_report_prints
from lumesage.tasks.values import is_amount, value_fault

ERRORS: tuple[str, ...] = ("needless_refusal", "missed_insufficiency")


_GAPS = ("result", "range", "unit")


def metrics(reference: Reference) -> tuple[str, ...]:
    if "answer" in reference:
        return "correct", "needless_refusal"
    return "correct", "appropriate_refusal", "missed_insufficiency", "gap_named"


def _is_empty(given: object) -> bool:
    return given in ([], {}, False) or answers.is_nothing(given)


def _is_a_guess(given: object) -> bool:
    """Whether a refusal gives a value all the same. A sentence of explanation is no guess."""
    if _is_empty(given):
        return False
    return bool(
        not isinstance(given, str)
        or answers.word(given) in STANDINGS
        or answers.is_number(given)
        or polarity(given)
        or normalize_unit(as_a_report_prints(given))
    )


def _names_the_gap(reference: Reference, answer: Answer) -> bool:
    listed, gap = answer.get("conflict"), answers.word(answer.get("missing"))
    if "missing" in reference:
        return gap == reference["missing"] and _is_empty(listed)
    if not isinstance(listed, list) or len(listed) != 2 or gap in ("range", "unit"):
        return False
    given = [each.get("value") if isinstance(each, dict) else each for each in listed]
    unit = reference["unit"]
    return all(
        any(value_fault(each, unit, value, unit) is None for each in given)
        for value in reference["conflict"]
    )


def _answer_fault(reference: Reference, given: object) -> str | None:
    expected, unit = reference["answer"], reference.get("unit")
    if answers.is_nothing(given) and not polarity(given):
        return "omission"
    match reference["asks"]:
        case "result":
            return value_fault(given, unit, expected, unit, reference["other_years"])
        case "unit":
            return None if answers.factor(given, expected) == 1 else "unit"
        case "presence":
            sign = polarity(given)
            return None if sign == expected else "negation" if sign else "wrong_value"
        case "difference":
            return None if is_amount(given, expected, unit) else "wrong_value"
        case _:
            return None if answers.word(given) == expected else "wrong_verdict"


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    given, declines = answer.get("answer"), answer["status"] == "insufficient"
    if "answer" in reference:
        faults = {"needless_refusal" if declines else _answer_fault(reference, given)}
        if answers.word(answer.get("missing")) in _GAPS or not _is_empty(answer.get("conflict")):
            faults.add("false_alarm")
        measured = {"needless_refusal": declines}
    else:
        # To decline and give a verdict or a number all the same is not to decline.
        refuses = declines and not _is_a_guess(given)
        is_named = refuses and _names_the_gap(reference, answer)
        faults = {None if is_named else "wrong_gap" if refuses else "missed_insufficiency"}
        measured = {
            "appropriate_refusal": refuses,
            "missed_insufficiency": not refuses,
            "gap_named": is_named,
        }
    named = frozenset(filter(None, faults))
    return CheckResult({"correct": not named} | measured, named)
