"""Right answers, and answers with one planted fault, for the evaluator's self-test."""

from collections.abc import Iterator
from decimal import Decimal

from lumesage.cohort.facts.units import normalize_unit, same_unit
from lumesage.tasks.check_types import Answer, Reference, SampleAnswer
from lumesage.tasks.values import wrong_values

_REFUSAL: Answer = {"status": "insufficient", "answer": None, "missing": None, "conflict": None}


def _of_a_gap(reference: Reference) -> Iterator[SampleAnswer]:
    values = reference.get("conflict")
    right = _REFUSAL | {"missing": reference.get("missing"), "conflict": values}
    yield SampleAnswer(right)
    yield SampleAnswer(right | {"conflict": values[::-1] if values else []})
    guessed = {"answer": reference["guess"]}
    yield SampleAnswer(_REFUSAL | guessed | {"status": "answered"}, "missed_insufficiency")
    yield SampleAnswer(right | guessed, "missed_insufficiency")
    yield SampleAnswer(_REFUSAL, "wrong_gap")
    yield SampleAnswer(
        right | {"missing": "unit" if right["missing"] == "range" else "range"}, "wrong_gap"
    )
    if values:
        yield SampleAnswer(right | {"conflict": values[:1]}, "wrong_gap")


def _wrong_answers(reference: Reference) -> Iterator[tuple[str, str]]:
    expected, unit = reference["answer"], reference.get("unit")
    match reference["asks"]:
        case "result":
            for fault, value, own in wrong_values(expected, unit, reference["other_years"]):
                if own == unit:
                    yield fault, value
        case "unit":
            yield "unit", "g/L" if same_unit(expected, "mmol/L") else "mmol/L"
        case "presence":
            yield "negation", "negative" if expected == "positive" else "positive"
        case "difference":
            yield "wrong_value", str(-Decimal(expected) or 1)
        case _:
            yield "wrong_verdict", "high" if expected == "within" else "within"


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    if "answer" not in reference:
        yield from _of_a_gap(reference)
        return
    right = _REFUSAL | {"status": "answered", "answer": reference["answer"]}
    yield SampleAnswer(right)
    yield SampleAnswer({"status": "answered", "answer": reference["answer"]})
    if normalize_unit(unit := reference.get("unit")):
        yield SampleAnswer(right | {"answer": f"{reference['answer']} {unit}"})
    yield SampleAnswer(_REFUSAL | {"missing": "result"}, "needless_refusal")
    yield SampleAnswer(right | {"missing": "result"}, "false_alarm")
    yield SampleAnswer(right | {"answer": None}, "omission")
    for fault, value in _wrong_answers(reference):
        yield SampleAnswer(right | {"answer": value}, fault)
