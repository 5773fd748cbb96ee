"""Reads the fields of an answer: choices from a closed list, and lists of results."""

import re
from functools import cache

from lumesage.cohort.facts.concepts import resolve
from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.vocabulary import LONGEST_CELL, by_spelling, fold, squeeze
from lumesage.core.content import load_content
from lumesage.tasks import answers
from lumesage.tasks.check_types import Answer, CheckContext, Reference
from lumesage.tasks.patient_record import LocatedResult


def code(value: object) -> str:
    """A field as a lower-case code, such as see_doctor_soon. A list of guesses matches no code."""
    return re.sub(r"[\s_-]+", "_", fold(answers.text(value) or "").lower())


@cache
def _truths() -> dict[str, str]:
    return by_spelling(load_content("tasks/choices.yaml")["truths"])


def truth(value: object) -> bool | None:
    """True or false from a word for yes or no in any language, and else None."""
    found = _truths().get(squeeze(answers.text(value) or ""))
    return None if found is None else found == "true"


STANDINGS = ("high", "low", "within")


def objects(value: object) -> list[Answer]:
    """A field as a list of objects. A lone object is a list of one.

    An entry that is not an object becomes an empty one, which counts and matches nothing.
    """
    listed = value if isinstance(value, list) else [] if answers.is_nothing(value) else [value]
    return [each if isinstance(each, dict) else {} for each in listed]


def choice(value: object) -> str | None:
    """A field in lower snake case, or None if it is null or a word that means null."""
    if answers.is_nothing(value):
        return None
    return "_".join((answers.text(value) or "").lower().replace("-", " ").split())


def page_faults(given: object, page: int, context: CheckContext) -> set[str]:
    is_wrong = context.settings.require_citation and answers.page(given) != page
    return {"page"} if is_wrong else set()


def tests_named(name: object, tests: list[Reference], unit: object = None) -> list[Reference]:
    """The tests that an answer's name can mean.

    First by the printed `name`, with or without its panel, and else by the `concept` that the
    dictionary gives.
    """
    given = (answers.text(name) or "")[:LONGEST_CELL]
    given = re.sub("[「」]", "", given.rpartition("中的")[2])
    if named := [test for test in tests if squeeze(test["name"]) == squeeze(given)]:
        return named
    spellings = given, *re.split("[()（）]", given)
    unit = (answers.text(unit) or "")[:LONGEST_CELL] or None
    meant = next(filter(None, (resolve(each, unit=unit).concept_id for each in spellings)), None)
    named = [test for test in tests if meant and test["concept"] == meant]
    return named or [test for test in tests if squeeze(test["name"]) in map(squeeze, spellings)]


def standing(entry: LocatedResult) -> str | None:
    """Whether a result is `high`, `low` or `within`, by the printed range alone.

    None if that range depends on sex or age, or if the printed flag disagrees.
    """
    value, unit, printed = entry.printed
    verdict = check_range(parse_result(value, unit=unit), parse_range(printed, unit=unit), unit)
    flags = (None, verdict) if verdict == "normal" else (None, verdict, "abnormal")
    if verdict != entry.fact.range_check or entry.fact.flag not in flags:
        return None
    return {"high": "high", "low": "low", "normal": "within"}.get(verdict)
