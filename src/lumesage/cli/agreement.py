"""Agreement figures for a file of labels, or for the study."""

import json
import math
from pathlib import Path
from typing import Any

from lumesage.records import layout
from lumesage.records.errors import UserError
from lumesage.review.ratings import RatedItem, code_of, read_ratings
from lumesage.stats.agreement import Scale
from lumesage.stats.meta_evaluation import Case, between_raters, judge_against_experts

_YES = ("met", "true", "yes", "1")
_NO = ("not_met", "false", "no", "0")


def _number(text: str, what: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise UserError(f"{what} must be a number, and '{text}' is not.")


def _as_grade(label: str) -> str:
    return "met" if label in _YES else "not_met" if label in _NO else label


def _judged(item: RatedItem, judge: str, adjudicator: str) -> Case:
    """With one expert, their label is the reference."""
    labels = {rater: _as_grade(label) for rater, label in item.labels.items()}
    verdict, ruling = labels.pop(judge, "failed"), labels.pop(adjudicator, None)
    said, traits = set(labels.values()), item.traits
    direction, is_severe = (
        code_of(traits.get("direction", "")),
        code_of(traits.get("severe", "")) in _YES,
    )
    if direction not in ("", "positive", "negative"):
        raise UserError(f"direction must be positive or negative, and '{direction}' is not.")
    return Case(
        labels,
        traits.get("patient_id"),
        said.pop() if len(said) == 1 else ruling,
        verdict,
        is_severe or {"positive": False, "negative": True}.get(direction),
        is_severe,
        round(_number(traits.get("length", "0"), "length")),
        tuple((kind, traits[kind]) for kind in ("task", "language", "system") if kind in traits),
    )


def agreement_of(
    path: Path, encoding: str, scale: Scale, judge: str | None, adjudicator: str
) -> dict[str, Any]:
    items = read_ratings(path, encoding).values()
    if not any(len(item.labels) > 1 for item in items):
        raise UserError(f"No item of {path} has labels from two raters.")
    if judge:
        if not any(judge.lower() in item.labels for item in items):
            raise UserError(f"No rater of {path} is called {judge}.")
        cases = [_judged(item, judge.lower(), adjudicator.lower()) for item in items]
        if not (compared := judge_against_experts(cases))["items"]:
            raise UserError(f"--judge needs items that the experts settled as {_YES} or {_NO}.")
        return between_raters(cases) | {"judge": compared}
    cases = []
    for item in items:
        labels: dict[str, Any] = item.labels
        if scale != "nominal":
            labels = {name: _number(text, f"An {scale} label") for name, text in labels.items()}
        cases.append(Case(labels, item.traits.get("patient_id")))
    return between_raters(cases, scale)


def agreement_in_study(root: Path) -> dict[str, Any]:
    """As the last run found it."""
    path = root / layout.REVIEW_FINDINGS
    found = json.loads(path.read_bytes())["grading"] if path.is_file() else {"experts": None}
    if not found["experts"]:
        raise UserError("The last run had no grades. Run `snakemake` again, or name a file.")
    kept = ("judge", "judge_shortfalls", "simulated")
    return {**found["experts"], **{key: found[key] for key in kept}}
