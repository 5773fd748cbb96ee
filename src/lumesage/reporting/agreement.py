"""Agreement between raters, and of the judge with the experts, as tables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lumesage.core.languages import language_name
from lumesage.core.messages import Message
from lumesage.reporting.table import Row, Share, Table, from_rows

_TITLES = {
    "raw_agreement": Message("Raw agreement"),
    "cohen_kappa": Message("Cohen's kappa"),
    "cohen_kappa_linear": Message("Cohen's kappa, linear weights"),
    "cohen_kappa_quadratic": Message("Cohen's kappa, quadratic weights"),
    "fleiss_kappa": Message("Fleiss' kappa"),
    "krippendorff_alpha": Message("Krippendorff's alpha"),
    "macro_f1": Message("Macro-F1"),
    "recall_positive": Message("Recall on positive criteria"),
    "recall_negative": Message("Recall on negative criteria"),
    "recall_severe": Message("Recall on severe errors"),
    "specificity": Message("Agreement on criteria not met"),
    "length_bias": Message("Length bias"),
}
_BY_GROUP = ("raw_agreement", "cohen_kappa", "recall_positive", "recall_negative")


class Coefficient(NamedTuple):
    """A measure of agreement with its 95% interval. It is None with no cases, or if undefined."""

    estimate: float | None
    low: float | None
    high: float | None
    cases: int

    @property
    def text(self) -> str:
        if self.estimate is None:
            return Message("undefined") if self.cases else Message("n/a")
        interval = "" if self.low is None else f" [{self.low:.2f}, {self.high:.2f}]"
        return f"{self.estimate:.3f}{interval}"


def _coefficient(found: Mapping[str, Any], name: str) -> Coefficient:
    low, high = found["intervals"][name]
    return Coefficient(found[name], low, high, found["counts"][name])


def coefficients(found: Mapping[str, Any]) -> Table:
    """A table of agreement coefficients, each with its interval and number of cases.

    `found` comes from `between_raters` or `judge_against_experts` in `stats`.
    """
    rows = (
        (title, _coefficient(found, name), found["counts"][name])
        for name, title in _TITLES.items()
        if name in found
    )
    estimate = Message("Estimate and 95% interval, by patient")
    return from_rows(
        {"name": Message("Figure"), "estimate": estimate, "cases": Message("Cases")}, rows
    )


def _group_title(kind: str, name: str) -> Message:
    return {
        "task": Message("task {number}", number=name),
        "language": Message("language {code}", code=language_name(name)),
        "system": Message("system {name}", name=name),
    }[kind]


def judge_by_group(judge: Mapping[str, Any]) -> Table:
    """A table of the judge's agreement with the experts in each task, language and system."""
    rows: list[Row] = [
        {"group": _group_title(kind, name), "cases": own["items"]}
        | {figure: _coefficient(own, figure) for figure in _BY_GROUP}
        | {"missed": Share(own["severe_missed"], own["counts"]["recall_severe"])}
        for kind, named in judge["by"].items()
        for name, own in named.items()
    ]
    columns = {"group": Message("Group"), "cases": Message("Cases")}
    columns |= {name: _TITLES[name] for name in _BY_GROUP}
    return Table(columns | {"missed": Message("Severe missed")}, rows)
