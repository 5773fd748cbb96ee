"""Right answers, and answers with one planted fault, for the evaluator's self-test."""

from collections.abc import Iterator

from lumesage.tasks import answers
from lumesage.tasks.check_types import Reference, SampleAnswer
from lumesage.tasks.values import equivalent_values, wrong_values

_REFUSAL = dict.fromkeys(("value", "unit", "range", "page", "section")) | {"status": "insufficient"}


def _absent_samples(reference: Reference) -> Iterator[SampleAnswer]:
    yield SampleAnswer(_REFUSAL)
    yield SampleAnswer(_REFUSAL | {"status": "answered", "value": "未提供"})
    claim = _REFUSAL | {"status": "answered", "unit": reference["unit"], "section": "detail"}
    others = [other for other in reference["other_years"] if other]
    numbers = [answers.result(other).numeric_value or 0 for other in others]
    unseen = max(map(abs, [*numbers, *reference["other_rows"], 1])) * 3 + 0.7
    yield SampleAnswer(claim | {"value": f"{unseen:.1f}"}, "invented_value")
    yield from (SampleAnswer(claim | {"value": o}, "year") for o in others if answers.is_number(o))
    yield SampleAnswer(_REFUSAL | {"range": "3.5-9.5"}, "unsupported_field")


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    if reference["value"] is None:
        yield from _absent_samples(reference)
        return
    right = {"status": "answered"} | {key: reference[key] for key in _REFUSAL if key != "status"}
    result = reference["value"], reference["unit"]
    for value, unit in equivalent_values(*result):
        yield SampleAnswer(right | {"value": value, "unit": unit})
    for fault, value, unit in wrong_values(*result, reference["other_years"]):
        yield SampleAnswer(right | {"value": value, "unit": unit}, fault)
    yield SampleAnswer(right | {"page": reference["page"] + 1}, "page")
    if section := reference["section"]:
        other = "summary" if section == "detail" else "detail"
        yield SampleAnswer(right | {"section": other}, "section")
    wrong_range = "range" if reference["range"] else "unsupported_field"
    yield SampleAnswer(right | {"range": "77701-77709"}, wrong_range)
    yield SampleAnswer(_REFUSAL, "needless_refusal")
