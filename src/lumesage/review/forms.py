"""Validates a reviewer's submitted form, and gives the label's value and details."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.corrections import CELLS, FLAG_MARKS, NAME_FIELDS
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.labels import GRADES, WhyEmpty
from lumesage.review.fact_cards import FactCard
from lumesage.review.queues import ReviewTask
from lumesage.review.terms import APP_LANGUAGES, concept_titles

LONGEST_NOTE, LONGEST_CELL = 4000, 500
Form = Mapping[str, str]
# What a Chinese input method makes of digits and a decimal point.
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．", "0123456789.")
_CHINESE_POINT = re.compile(r"(?<=\d)[。｡](?=\d)")


class FormError(Exception):
    """An invalid form. The argument is the key of a message in `review/words.yaml`."""


def _one_of(given: str | None, choices: Any) -> str:
    if given is None or given not in choices:
        raise FormError("choose")
    return given


def _typed(text: str, before: str) -> str:
    """The cell as typed, with full-width digits made plain.

    A cell that was left alone keeps its line breaks, which a form field cannot hold.
    """
    if text.split() == before.split():
        return before
    return _CHINESE_POINT.sub(".", text.strip().translate(_FULL_WIDTH))


def _fact(card: FactCard, form: Form) -> tuple[str, dict[str, Any]]:
    if _one_of(form.get("verdict"), ("save", "cannot_tell")) == "cannot_tell":
        return "cannot_tell", {}
    if not form.keys() >= {*CELLS, "flag"}:
        raise FormError("choose")
    cells = {cell: _typed(form[cell], card.cells[cell]) for cell in CELLS}
    if any(len(cells[cell]) > max(LONGEST_CELL, len(card.cells[cell])) for cell in CELLS):
        raise FormError("too_long")
    cells["flag"] = _one_of(form["flag"], FLAG_MARKS)
    reasons = {
        f"why_no_{cell}": _one_of(why, get_args(WhyEmpty))
        for cell in CELLS
        if not cells[cell] and (why := form.get(f"why_no_{cell}"))
    }
    is_same = cells == card.cells
    # Ask again, or a stray Enter would confirm a value that differs from the page.
    if is_same and card.doubt == "differs" and not form.get("insists"):
        raise FormError("differs_still")
    return "confirmed" if is_same else "corrected", cells | reasons


def _titles(concept_id: str) -> list[str]:
    return [concept_titles(language)[concept_id] for language in APP_LANGUAGES]


def _concept_called(text: str) -> str | None:
    """The id of the one concept that has this id, name or title in the list."""
    called = [
        name
        for name, own in concepts().items()
        if text in map(squeeze, (name, own.zh, own.en, *_titles(name)))
    ]
    return called[0] if len(called) == 1 else None


def _concept(name: Mapping[str, Any], form: Form) -> tuple[str, dict[str, Any]]:
    chosen = form.get("verdict")
    if chosen == "typed":
        chosen = _concept_called(squeeze(form.get("concept", "")))
    if chosen not in ("own", "cannot_tell") and chosen not in concepts():
        raise FormError("no_such_concept")
    return str(chosen), {field: name[field] for field in NAME_FIELDS}


def read_form(task: ReviewTask, form: Form) -> tuple[str, dict[str, Any]]:
    if len(form.get("note", "")) > LONGEST_NOTE:
        raise FormError("too_long")
    if task.topic.kind == "fact":
        return _fact(task.shown, form)
    if task.topic.kind == "concept":
        return _concept(task.shown, form)
    if task.topic.kind == "grade":
        return _one_of(form.get("verdict"), GRADES), {}
    verdict = _one_of(form.get("verdict"), ("approved", "objected"))
    if verdict == "objected" and not form.get("note", "").strip():
        raise FormError("say_why")
    return verdict, {}
