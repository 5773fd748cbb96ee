"""From what a reviewer submitted to a label's value and details."""

from collections.abc import Mapping
from typing import Any, get_args

from lumesage.facts.concepts import concepts
from lumesage.facts.corrections import CELLS, FLAG_MARKS, NAME_FIELDS
from lumesage.records.labels import GRADES
from lumesage.records.review import WhyEmpty
from lumesage.review.desk import Task
from lumesage.review.fact_cards import FactCard

LONGEST_NOTE, LONGEST_CELL = 4000, 500
Form = Mapping[str, str]


class FormError(Exception):
    """Its argument is the key of a message in the app's words."""


def _one_of(given: str | None, choices: Any) -> str:
    if given is None or given not in choices:
        raise FormError("choose")
    return given


def _fact(card: FactCard, form: Form) -> tuple[str, dict[str, Any]]:
    if _one_of(form.get("verdict"), ("save", "cannot_tell")) == "cannot_tell":
        return "cannot_tell", {}
    if not form.keys() >= {*CELLS, "flag"}:
        raise FormError("choose")
    cells = {cell: form[cell].replace("\r\n", "\n").strip() for cell in CELLS}
    if any(len(cells[cell]) > max(LONGEST_CELL, len(card.cells[cell])) for cell in CELLS):
        raise FormError("too_long")
    cells["flag"] = _one_of(form["flag"], FLAG_MARKS)
    reasons = {
        f"why_no_{cell}": _one_of(why, get_args(WhyEmpty))
        for cell in CELLS
        if not cells[cell] and (why := form.get(f"why_no_{cell}"))
    }
    is_same = all(cells[cell].split() == text.split() for cell, text in card.cells.items())
    return "confirmed" if is_same else "corrected", cells | reasons


def _concept(name: Mapping[str, Any], form: Form) -> tuple[str, dict[str, Any]]:
    chosen = form.get("verdict")
    if chosen == "typed":
        # The list offers each as its id and then its names.
        chosen = next(iter(form.get("concept", "").lower().split()), None)
    if chosen not in ("own", "cannot_tell") and chosen not in concepts():
        raise FormError("no_such_concept")
    return str(chosen), {field: name[field] for field in NAME_FIELDS}


def read_form(task: Task, form: Form) -> tuple[str, dict[str, Any]]:
    if len(form.get("note", "")) > LONGEST_NOTE:
        raise FormError("too_long")
    if task.topic.kind == "fact":
        return _fact(task.matter, form)
    if task.topic.kind == "concept":
        return _concept(task.matter, form)
    if task.topic.kind == "grade":
        return _one_of(form.get("verdict"), GRADES), {}
    verdict = _one_of(form.get("verdict"), ("approved", "objected"))
    if verdict == "objected" and not form.get("note", "").strip():
        raise FormError("say_why")
    return verdict, {}
