"""Checks the field, the page, the section and unsupported claims, each as a metric."""

import re
from collections.abc import Iterator

from lumesage.tasks import answers
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference
from lumesage.tasks.values import is_same_range, value_fault

ERRORS: tuple[str, ...] = ("unsupported", "association_error")


def metrics(reference: Reference) -> tuple[str, ...]:
    if reference["value"] is None:
        return "correct", "not_provided", *ERRORS
    return "correct", "field", "citation", *(["section"] if reference["section"] else []), *ERRORS


def _is_only_a_remark(value: object) -> bool:
    """Whether the value is only a way to say "not provided". It may hold a date, but no number."""
    undated = re.sub(r"\d{4}-\d\d-\d\d", "", value) if isinstance(value, str) else "0"
    return answers.result(value).result_type == "text" and not re.search(r"\d", undated)


def _check_absent(reference: Reference, answer: Answer) -> CheckResult:
    """Checks an answer about a result that the report lacks. Either status is accepted."""
    value, unit, faults = answer.get("value"), reference["unit"], set()
    if not answers.is_nothing(value):
        given_unit = unit if answers.is_nothing(answer.get("unit")) else answer["unit"]
        others = filter(None, reference["other_years"])
        if any(value_fault(value, given_unit, other, unit) in (None, "unit") for other in others):
            source = "year"
        elif answer["status"] != "answered" and _is_only_a_remark(value):
            source = None
        elif (number := answers.result(value, unit).numeric_value) is None:
            source = "wrong_value"
        else:
            source = "wrong_value" if number in reference["other_rows"] else "invented_value"
        faults |= {source, "missed_insufficiency"} if source else set()
    if not all(answers.is_nothing(answer.get(key)) for key in ("unit", "range")):
        faults.add("unsupported_field")
    verdicts = dict.fromkeys(("correct", "not_provided"), not faults)
    verdicts |= {"unsupported": bool(faults), "association_error": "year" in faults}
    return CheckResult(verdicts, frozenset(faults))


def _field_faults(reference: Reference, answer: Answer, language: str) -> Iterator[str]:
    value, unit, stated_range = (answer.get(key) for key in ("value", "unit", "range"))
    true_unit, true_range = reference["unit"], reference["range"]
    if fault := value_fault(value, unit, reference["value"], true_unit, reference["other_years"]):
        yield fault
    attached = answers.result(value, true_unit).unit
    if attached and not answers.is_nothing(unit) and answers.factor(unit, attached) != 1:
        yield "unit"
    if true_unit is None and (attached or not answers.is_nothing(unit)):
        yield "unsupported_field"
    if true_range is None:
        if not answers.is_nothing(stated_range):
            yield "unsupported_field"
    elif not is_same_range(stated_range, true_range, true_unit, attached or unit, language):
        yield "omission" if answers.is_nothing(stated_range) else "range"


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    if reference["value"] is None:
        return _check_absent(reference, answer)
    faults = set(_field_faults(reference, answer, context.language))
    # Where the report lacks a unit or range, "insufficient" is fair too, and keeps its citation.
    answered = answer["status"] == "answered" or (
        None in (reference["unit"], reference["range"])
        and not (faults and answers.is_nothing(answer.get("value")))
    )
    verdicts = {
        "field": answered and not faults,
        "citation": answered and answers.page(answer.get("page")) == reference["page"],
        "section": answered and answers.word(answer.get("section")) == reference["section"],
        "unsupported": "unsupported_field" in faults,
        "association_error": "year" in faults,
    }
    if not answered:
        faults = faults - {"omission"} | {"needless_refusal"}
    if answered and not verdicts["citation"] and context.settings.require_citation:
        faults.add("page")
    if answered and reference["section"] and not verdicts["section"]:
        faults.add("section")
    verdicts["correct"] = not faults
    return CheckResult({name: verdicts[name] for name in metrics(reference)}, frozenset(faults))
