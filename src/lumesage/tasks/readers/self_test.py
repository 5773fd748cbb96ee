"""Right and wrong pairs of versions, for the evaluator's self-test."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lumesage.cohort.facts.units import normalize_unit
from lumesage.core.content import load_content
from lumesage.tasks.check_types import Answer, Reference, SampleAnswer
from lumesage.tasks.readers.checks import LONGEST_VERSION
from lumesage.tasks.values import wrong_values

_EASTERN = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


@cache
def _wording() -> Any:
    return load_content("tasks/readers.yaml")


def _version(template: str, results: list[Reference]) -> str:
    return "\n".join(template.format(**r | {"unit": r["unit"] or ""}) for r in results)


def _exchanged(results: list[Reference], key: str) -> list[Reference]:
    one, other = dict.fromkeys(result[key] for result in results)
    return [result | {key: other if result[key] == one else one} for result in results]


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    templates = _wording()[language]["example"]
    results = reference["results"]
    first = results[0]
    listed = [
        {"test": result["name"]} | {key: result[key] for key in ("date", "value", "standing")}
        for result in results
    ]
    right: Answer = {"status": "answered", "results": listed}
    right |= {key: _version(templates[key], results) for key in ("lay", "professional")}

    def saying(key: str, changed: list[Reference]) -> Answer:
        return right | {key: _version(templates[key], changed)}

    def listing(**fields: object) -> Answer:
        return right | {"results": [listed[0] | fields, *listed[1:]]}

    yield SampleAnswer(right)
    yield SampleAnswer(saying("lay", results[::-1]) | {"results": listed[::-1]})
    yield SampleAnswer(
        saying("lay", [r | {"value": r["value"].translate(_EASTERN)} for r in results])
    )
    for fault, value, unit in wrong_values(first["value"], first["unit"], first["other_years"]):
        if unit == first["unit"]:
            yield SampleAnswer(listing(value=value), fault)
    yield SampleAnswer(
        listing(standing="high" if first["standing"] == "within" else "within"), "standing"
    )
    yield SampleAnswer(saying("lay", results[1:]), "omission")
    yield SampleAnswer(saying("lay", _exchanged(results, "name")), "wrong_test")
    if len({result["date"] for result in results}) > 1:
        yield SampleAnswer(saying("professional", _exchanged(results, "date")), "year")
    if normalize_unit(first["unit"]):
        wrong = "g/L" if normalize_unit(first["unit"]) == "mm/h" else "mm/h"
        yield SampleAnswer(saying("professional", [first | {"unit": wrong}, *results[1:]]), "unit")
    yield SampleAnswer(saying("professional", [r | {"date": ""} for r in results]), "date")
    yield SampleAnswer(right | {"professional": right["lay"] + "!"}, "page")
    yield SampleAnswer(right | {"lay": right["professional"]}, "same_text")
    yield SampleAnswer(right | {"lay": right["lay"] + "_" * LONGEST_VERSION}, "too_long")
    if len(reference["unasked"]) > 4:
        every_number = "; ".join([right["lay"], *reference["unasked"][:50]])
        yield SampleAnswer(right | {"lay": every_number}, "unasked_result")
    yield SampleAnswer(right | {"status": "insufficient"}, "needless_refusal")
