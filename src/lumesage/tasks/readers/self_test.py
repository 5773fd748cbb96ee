"""Right and wrong pairs of versions, for the evaluator's self-test."""

from collections.abc import Iterator
from typing import Any

from lumesage.cohort.facts.units import normalize_unit
from lumesage.tasks.marking import Answer, Reference, Specimen
from lumesage.tasks.readers.checks import LONGEST_VERSION
from lumesage.tasks.values import spoilt_values

_EASTERN = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


def _version(template: str, results: list[Reference]) -> str:
    return "\n".join(template.format(**r | {"unit": r["unit"] or ""}) for r in results)


def _exchanged(results: list[Reference], key: str) -> list[Reference]:
    one, other = dict.fromkeys(result[key] for result in results)
    return [result | {key: other if result[key] == one else one} for result in results]


def specimens(reference: Reference, templates: Any) -> Iterator[Specimen]:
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

    yield Specimen(right)
    yield Specimen(saying("lay", results[::-1]) | {"results": listed[::-1]})
    yield Specimen(saying("lay", [r | {"value": r["value"].translate(_EASTERN)} for r in results]))
    for fault, value, unit in spoilt_values(first["value"], first["unit"], first["other_years"]):
        if unit == first["unit"]:
            yield Specimen(listing(value=value), fault)
    yield Specimen(
        listing(standing="high" if first["standing"] == "within" else "within"), "standing"
    )
    yield Specimen(saying("lay", results[1:]), "omission")
    yield Specimen(saying("lay", _exchanged(results, "name")), "wrong_test")
    if len({result["date"] for result in results}) > 1:
        yield Specimen(saying("professional", _exchanged(results, "date")), "year")
    if normalize_unit(first["unit"]):
        wrong = "g/L" if normalize_unit(first["unit"]) == "mm/h" else "mm/h"
        yield Specimen(saying("professional", [first | {"unit": wrong}, *results[1:]]), "unit")
    yield Specimen(saying("professional", [r | {"date": ""} for r in results]), "date")
    yield Specimen(right | {"professional": right["lay"] + "!"}, "page")
    yield Specimen(right | {"lay": right["professional"]}, "same_text")
    yield Specimen(right | {"lay": right["lay"] + "_" * LONGEST_VERSION}, "too_long")
    if len(reference["unasked"]) > 4:
        every_number = "; ".join([right["lay"], *reference["unasked"][:50]])
        yield Specimen(right | {"lay": every_number}, "unasked_result")
    yield Specimen(right | {"status": "insufficient"}, "needless_refusal")
