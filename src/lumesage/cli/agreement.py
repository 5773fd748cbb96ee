"""`lumesage agreement`: agreement between raters, in a file of labels or in the study."""

import re
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.messages import read_messages
from lumesage.review.ratings import RatedItem, rater_of, read_ratings
from lumesage.stats.agreement import Scale
from lumesage.stats.meta_evaluation import GradedCase, between_raters, judge_against_experts

_YES = ("met", "true", "yes", "1", "符合", "是")
_NO = ("not_met", "false", "no", "0", "不符合", "否")
_GRADES = dict.fromkeys(_YES, "met") | dict.fromkeys(_NO, "not_met")
_GRADES |= dict.fromkeys(("not_applicable", "不适用"), "not_applicable")
_GRADES |= dict.fromkeys(("cannot_tell", "无法判断", "failed"), "cannot_tell")
_LARGEST = 1e15


def _number(text: str, what: str) -> float:
    try:
        if abs(number := float(text)) < _LARGEST:
            return number
    except ValueError:
        pass
    raise UserError(f"{what} must be a number, and '{text}' is not.")


def _length(text: str) -> int:
    """Parses a whole number. One with a separator, such as 1.527, is ambiguous and refused."""
    if not (whole := re.fullmatch(r"([0-9]{1,15})([.,]0)?", text)):
        raise UserError(f"length must be a whole number with no separators, and '{text}' is not.")
    return int(whole[1])


def _as_grade(label: str) -> str:
    """Converts a label to a grade.

    A misspelt label is refused, since it would drop its item or count against the judge.
    """
    if label not in _GRADES:
        raise UserError(f"With --judge, a label is one of {', '.join(_GRADES)}; '{label}' is not.")
    return _GRADES[label]


def _judged(item: RatedItem, judge: str, adjudicator: str) -> GradedCase:
    """Converts a rated item to a case for comparing the judge with the experts.

    The reference is the experts' label if they all agree, and otherwise the adjudicator's.
    """
    labels = {rater: _as_grade(label) for rater, label in item.labels.items()}
    verdict, ruling = labels.pop(judge, "failed"), labels.pop(adjudicator, None)
    said, traits = set(labels.values()), item.traits
    direction, severe = traits.get("direction", ""), traits.get("severe", "")
    if severe not in ("", *_YES, *_NO):
        raise UserError(f"severe must be yes or no, and '{severe}' is not.")
    is_severe = severe in _YES
    if direction not in ("", "positive", "negative"):
        raise UserError(f"direction must be positive or negative, and '{direction}' is not.")
    return GradedCase(
        labels,
        traits.get("patient_id"),
        said.pop() if len(said) == 1 else ruling,
        verdict,
        is_severe or {"positive": False, "negative": True}.get(direction),
        is_severe,
        _length(traits.get("length", "0")),
        tuple((kind, traits[kind]) for kind in ("task", "language", "system") if kind in traits),
    )


def agreement_of(
    path: Path, encoding: str, scale: Scale, judge: str | None, adjudicator: str
) -> dict[str, Any]:
    items = read_ratings(path, encoding).values()
    if not any(len(item.labels) > 1 for item in items):
        raise UserError(f"No item of {path} has labels from two raters.")
    if judge:
        if not any(rater_of(judge) in item.labels for item in items):
            raise UserError(f"No rater of {path} is called {judge}.")
        cases = [_judged(item, rater_of(judge), rater_of(adjudicator)) for item in items]
        if not (compared := judge_against_experts(cases))["items"]:
            raise UserError("--judge needs items that the experts settled as met or not met.")
        return between_raters(cases) | {"judge": compared}
    cases = []
    for item in items:
        labels: dict[str, Any] = item.labels
        if scale != "nominal":
            what = f"On the {scale} scale, a label"
            labels = {name: _number(text, what) for name, text in labels.items()}
            if scale == "ratio" and min(labels.values()) < 0:
                raise UserError(f"{what} cannot be negative.")
        cases.append(GradedCase(labels, item.traits.get("patient_id")))
    return between_raters(cases, scale)


def agreement_in_study(root: Path) -> dict[str, Any]:
    """The agreement figures that the study's last run computed."""
    path = root / paths.REVIEW_FINDINGS
    found = read_messages(path)["grading"] if path.is_file() else {"experts": None}
    if not found["experts"]:
        raise UserError("The last run had no grades. Run `snakemake` again, or name a file.")
    kept = ("judge", "judge_shortfalls", "simulated")
    return {**found["experts"], **{key: found[key] for key in kept}}
