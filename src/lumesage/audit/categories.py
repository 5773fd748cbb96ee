"""Sorts rows into the audit's categories: flag outcomes, exam types, and why a cell is empty."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, get_args

from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import fold
from lumesage.core.content import load_content
from lumesage.core.records.facts import Fact, Flag, RangeCheck
from lumesage.core.records.labels import FactReview
from lumesage.core.records.pages import Location

FLAG_OUTCOMES = (
    "agree",
    "missed_by_source",
    "not_confirmed",
    "opposite",
    "no_flag",
    "undetermined",
)
OUT_OF_RANGE = ("high", "low", "abnormal")
Reason = Literal[
    "not_applicable", "not_provided", "lost_in_export", "failed_recognition", "unknown"
]
# Verifiers' reasons for empty cells, by field id and cell ("unit" or "range").
Verified = Mapping[tuple[str, str], Reason | None]


def flag_outcome(flag: Flag | None, check: RangeCheck) -> str:
    """How the source's own flag compares with our check of the result against its range."""
    if check == "undetermined":
        return "undetermined"
    if flag is None:
        return "no_flag"
    if (flag == "normal") != (check == "normal"):
        return "missed_by_source" if flag == "normal" else "not_confirmed"
    return "opposite" if {flag, check} == {"high", "low"} else "agree"


@lru_cache(maxsize=4096)
def exam_type(name: str | None) -> str:
    rules, text = load_content("exam_types.yaml"), fold(name or "")
    fitting = (kind for kind, rule in rules["types"].items() if re.search(rule, text, re.I))
    return str(next(fitting, rules["otherwise"]))


@lru_cache(maxsize=8192)
def _unit_in(reference: str | None) -> str | None:
    return parse_range(reference).unit


def _by_page(location: Location | None, on_page: str | None, legible: bool) -> Reason:
    """Why a cell is empty in the workbook, judged by what the report's page shows for it."""
    if location is None:
        return "unknown"
    if on_page is None:
        # A row that was hard to read may have a cell that was not read at all.
        return "not_provided" if location.confident else "failed_recognition"
    return "lost_in_export" if legible else "failed_recognition"


def why_no_unit(fact: Fact, location: Location | None) -> Reason:
    on_page = location.page_unit if location else None
    if fact.unit_in_result or _unit_in(fact.range_raw):
        return "lost_in_export"
    concept = concepts().get(fact.concept_id or "")
    in_words = fact.result_type in ("qualitative", "grade", "titre")
    if not on_page and (in_words or (concept and not concept.has_unit)):
        return "not_applicable"
    return _by_page(location, on_page, normalize_unit(on_page) is not None)


def why_no_range(fact: Fact, location: Location | None) -> Reason:
    on_page = location.page_range if location else None
    concept = concepts().get(fact.concept_id or "")
    if not on_page and concept and not concept.has_range:
        return "not_applicable"
    return _by_page(
        location, on_page, bool(on_page) and parse_range(on_page).range_type != "unparsed"
    )


def said_by_verifiers(reviews: Iterable[FactReview], corrected: Iterable[Fact]) -> Verified:
    """Verifiers' reasons for empty cells. A cell that they filled in counts as lost in export."""
    said: dict[tuple[str, str], Reason | None] = {}
    for review in reviews:
        said[review.field_id, "unit"] = review.why_no_unit
        said[review.field_id, "range"] = review.why_no_range
    for fact in corrected:
        for cell, text in {"unit": fact.unit_raw, "range": fact.range_raw}.items():
            if text:
                said[fact.field_id, cell] = "lost_in_export"
    return said


def tally(reasons: Iterable[Reason]) -> dict[str, int]:
    """The count of every reason, zeros included."""
    counts = Counter(reasons)
    return {reason: counts[reason] for reason in get_args(Reason)}
