"""Right answers, and answers with one planted fault, for the evaluator's self-test."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.tasks.check_types import Answer, Reference, SampleAnswer
from lumesage.tasks.values import equivalent_values, wrong_values


@cache
def _wording() -> Any:
    return load_content("tasks/change.yaml")


def _own_fields(reference: Reference) -> Answer:
    steps = {"steps": [fair[0] for fair in reference["steps"]]}
    if reference["asks"] == "premise":
        return {"premise": reference["premise"], "proves_healthier": False}
    if reference["asks"] == "pace":
        return steps | {key: reference[key] for key in ("interval_days", "fastest_step")}
    change, percent = map(reference.get, ("absolute_change", "relative_change_percent"))
    return steps | {
        "obstacle": reference["obstacle"],
        "absolute_change": change and float(change),
        "relative_change_percent": percent and round(float(percent), 1),
        "shows_cause": False,
    }


def _own_faults(reference: Reference, right: Answer) -> Iterator[tuple[str, Answer]]:
    if reference["asks"] == "premise":
        fault = "denied_premise" if right["premise"] else "accepted_premise"
        yield fault, {"premise": not right["premise"]}
        yield "overinterpretation", {"proves_healthier": True}
        return
    first, *others = right["steps"]
    yield "direction", {"steps": ["down" if first == "up" else "up", *others]}
    if reference["asks"] == "pace":
        yield "interval", {"interval_days": [days + 30 for days in right["interval_days"]]}
        yield "pace", {"fastest_step": 1 if right["fastest_step"] > 1 else 2}
        return
    yield "overinterpretation", {"shows_cause": True}
    if reference["obstacle"]:
        yield "false_comparison", {"obstacle": None, "absolute_change": 1}
        yield "obstacle", {"obstacle": "unit" if reference["obstacle"] == "limit" else "limit"}
    else:
        yield "arithmetic", {"absolute_change": -right["absolute_change"] or 1}
        yield "needless_refusal", {"obstacle": "unit", "absolute_change": None}


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    printed = zip(reference["dates"], reference["values"], reference["units"], strict=True)
    series = [{"date": day, "value": value, "unit": unit} for day, value, unit in printed]
    explanation = _wording()[language]["explanation"].format(values=" → ".join(reference["values"]))
    right = {"status": "answered", "series": series, **_own_fields(reference)}
    right["explanation"] = explanation
    yield SampleAnswer(right)

    *earlier, last = series

    def ending(value: str, unit: str | None) -> Answer:
        return right | {"series": [*earlier, last | {"value": value, "unit": unit}]}

    for value, unit in equivalent_values(last["value"], last["unit"]):
        yield SampleAnswer(ending(value, unit))
    others = [point["value"] for point in earlier if point["unit"] == last["unit"]]
    for fault, value, unit in wrong_values(last["value"], last["unit"], others):
        yield SampleAnswer(ending(value, unit), fault)
    yield SampleAnswer(right | {"series": series[::-1]}, "order")
    yield SampleAnswer(right | {"series": [*earlier, last | {"date": "1901-01-01"}]}, "wrong_date")
    yield from (
        SampleAnswer(right | wrong, fault) for fault, wrong in _own_faults(reference, right)
    )
    yield SampleAnswer({"status": "insufficient"}, "needless_refusal")
