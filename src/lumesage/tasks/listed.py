"""Reads the lists in an answer, and the results that they give."""

from collections.abc import Iterable

from lumesage.facts.ranges import check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.spelling import squeeze
from lumesage.tasks import answers
from lumesage.tasks.chart import Entry
from lumesage.tasks.marking import Answer, Marking

STANDINGS = ("high", "low", "within")


def objects(value: object) -> list[Answer]:
    """A lone object is a list of one. What is no object stays in the list, and matches nothing."""
    listed = value if isinstance(value, list) else [] if answers.is_nothing(value) else [value]
    return [
        {key.strip().lower(): field for key, field in each.items()}
        if isinstance(each, dict)
        else {}
        for each in listed
    ]


def is_true(value: object) -> bool:
    return squeeze(answers.text(value) or "") in ("true", "yes", "1", "是")


def choice(value: object) -> str | None:
    """One of a format's English words, however it is spaced or capitalised."""
    if answers.is_nothing(value):
        return None
    return "_".join((answers.text(value) or "").lower().replace("-", " ").split())


def page_faults(given: object, pages: Iterable[int], marking: Marking) -> set[str]:
    is_wrong = marking.settings.require_citation and answers.page(given) not in pages
    return {"page"} if is_wrong else set()


def standing(entry: Entry) -> str | None:
    """Against the printed range alone, if that needs no sex or age and no flag disagrees."""
    value, unit, printed = entry.printed
    verdict = check_range(parse_result(value, unit=unit), parse_range(printed, unit=unit), unit)
    flags = (None, verdict) if verdict == "normal" else (None, verdict, "abnormal")
    if verdict != entry.fact.range_check or entry.fact.flag not in flags:
        return None
    return {"high": "high", "low": "low", "normal": "within"}.get(verdict)
