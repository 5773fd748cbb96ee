"""Checks the two versions of an answer, as far as a program surely can."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from lumesage.facts.units import unit_meanings
from lumesage.tasks import answers
from lumesage.tasks.listed import objects, tests_named
from lumesage.tasks.marking import Answer, Checked, Marking, Reference
from lumesage.tasks.readers.prose import Prose
from lumesage.tasks.values import value_fault

# Each answer format states it.
LONGEST_VERSION = 3000
# A worked-out number may happen to be another result, so one or two prove nothing.
_MOST_UNASKED, _MOST_OTHER_NUMBERS = 4, 20


def metrics(reference: Reference) -> tuple[str, ...]:
    return "correct", "standings", "lay_facts", "professional_facts", "traceable"


def _day(result: Reference) -> date:
    return date.fromisoformat(result["date"])


def _listed_faults(results: list[Reference], listed: list[Answer]) -> set[str]:
    faults, given = set(), []
    for entry in listed:
        named = tests_named(entry.get("test"), results)
        meant = [result for result in named if _day(result) == answers.day(entry.get("date"))]
        if not meant:
            faults.add("unasked_result")
        for result in meant:
            unit, stated = result["unit"], entry.get("standing")
            fault = value_fault(
                entry.get("value"), unit, result["value"], unit, result["other_years"]
            )
            faults.update([fault] if fault else [])
            expected = result["standing"]
            if not (answers.word(stated) == expected if expected else answers.is_nothing(stated)):
                faults.add("standing")
        given += meant
    return faults | ({"omission"} if any(result not in given for result in results) else set())


def _swap_faults(results: list[Reference], prose: Prose) -> set[str]:
    by_test: dict[str, dict[date, Decimal]] = defaultdict(dict)
    for result in results:
        by_test[result["name"]][_day(result)] = Decimal(result["value"])
    faults = {"year"} if any(map(prose.swaps_dates, by_test.values())) else set()
    if prose.swaps_tests({name: set(own.values()) for name, own in by_test.items()}):
        faults.add("wrong_test")
    return faults


def _has_wrong_unit(result: Reference, prose: Prose) -> bool:
    given = filter(unit_meanings, prose.units_after(result["value"]))
    is_known = bool(unit_meanings(result["unit"]))
    return is_known and any(answers.factor(unit, result["unit"]) != 1 for unit in given)


def _fact_faults(reference: Reference, prose: Prose) -> set[str]:
    results, unasked = reference["results"], set(map(Decimal, reference["unasked"]))
    others = prose.numbers - set(map(Decimal, reference["own_numbers"]))
    found = {
        "omission": not all(prose.has_value(result["value"]) for result in results),
        "unit": any(_has_wrong_unit(result, prose) for result in results),
        "unasked_result": len(others & unasked) > min(_MOST_UNASKED, max(2, len(unasked) - 1))
        or len(others) > _MOST_OTHER_NUMBERS,
    }
    return {fault for fault, is_found in found.items() if is_found} | _swap_faults(results, prose)


def _trace_faults(results: list[Reference], prose: Prose) -> set[str]:
    kept = {
        "unit": all(prose.has_unit(result["unit"]) for result in results if result["unit"]),
        "date": all(prose.has_date(_day(result)) for result in results),
        "page": all(prose.has_page(result["page"]) for result in results),
    }
    return {fault for fault, is_kept in kept.items() if not is_kept}


def _is_a_copy(results: list[Reference], lay: Prose, professional: Prose) -> bool:
    """Only the stretch with the results counts, so that words added around it hide no copy."""
    values = [result["value"] for result in results]
    is_cited = "page" not in _trace_faults(results, lay)
    same_stretch = lay.through(values) == professional.through(values)
    return lay.text == professional.text or (same_stretch and is_cited)


def check(reference: Reference, answer: Answer, marking: Marking) -> Checked:
    if answer.get("status") != "answered":
        return Checked(dict.fromkeys(metrics(reference), False), frozenset({"needless_refusal"}))
    results = reference["results"]
    days = sorted(set(map(_day, results)))
    texts = [answers.text(answer.get(key)) or "" for key in ("lay", "professional")]
    lay, professional = (Prose(text[:LONGEST_VERSION], marking.language, days) for text in texts)
    of_list = _listed_faults(results, objects(answer.get("results")))
    of_lay = _fact_faults(reference, lay)
    of_professional = _fact_faults(reference, professional)
    of_trace = _trace_faults(results, professional)
    if not marking.settings.require_citation:
        of_trace.discard("page")
    # What was cut off is unread, so neither version can be told from a copy of the other.
    if max(map(len, texts)) > LONGEST_VERSION:
        of_lay.add("too_long")
        of_professional.add("too_long")
    if _is_a_copy(results, lay, professional):
        of_lay.add("same_text")
    faults = of_list | of_lay | of_professional | of_trace
    # A text that holds everything holds the units, dates and pages too, and earns nothing by it.
    is_traceable = not of_trace and not of_professional
    measured = not faults, not of_list, not of_lay, not of_professional, is_traceable
    return Checked(dict(zip(metrics(reference), measured, strict=True)), frozenset(faults))
