"""Agreement figures as rows, for a terminal and for the report."""

from collections.abc import Iterator, Mapping
from typing import Any

from lumesage.core.messages import Code, Message
from lumesage.reporting.columns import aligned

TITLES = {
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
BY_GROUP = ("raw_agreement", "cohen_kappa", "recall_positive", "recall_negative")


def cell(figures: Mapping[str, Any], name: str) -> str:
    if figures[name] is None:
        return Message("undefined") if figures["counts"][name] else Message("n/a")
    low, high = figures["intervals"][name]
    return f"{figures[name]:.3f}" + ("" if low is None else f" [{low:.2f}, {high:.2f}]")


def rows(figures: Mapping[str, Any]) -> Iterator[list[str]]:
    for name, title in TITLES.items():
        if name in figures:
            yield [title, cell(figures, name), str(figures["counts"][name])]


def group_title(kind: str, name: str) -> Message:
    return {
        "task": Message("task {number}", number=name),
        "language": Message("language {code}", code=Code(name)),
        "system": Message("system {name}", name=name),
    }[kind]


def group_rows(judge: Mapping[str, Any]) -> Iterator[list[str]]:
    for kind, named in judge["by"].items():
        for name, own in named.items():
            missed = Message(
                "{count} of {total}",
                count=own["severe_missed"],
                total=own["counts"]["recall_severe"],
            )
            yield [
                group_title(kind, name),
                str(own["items"]),
                *(cell(own, n) for n in BY_GROUP),
                missed,
            ]


GROUP_HEADER = [
    Message("Group"),
    Message("Cases"),
    *(TITLES[name] for name in BY_GROUP),
    Message("Severe missed"),
]


def agreement_text(raters: Mapping[str, Any]) -> str:
    header = ["Figure", "Estimate [95% interval]", "Items"]
    lines = ["The labels are simulated."] if raters.get("simulated") else []
    lines += [f"{raters['raters']} raters, {raters['items']} items with two labels or more"]
    lines += aligned(header, rows(raters))
    if judge := raters.get("judge"):
        lines += ["", "The judge against the experts", *aligned(header, rows(judge))]
        severe = judge["counts"]["recall_severe"]
        lines.append(f"Severe errors missed: {judge['severe_missed']} of {severe}")
        lines.append(f"Cases with no verdict, which count as wrong: {judge['no_verdict']}")
        lines += ["", *aligned(GROUP_HEADER, group_rows(judge))] if judge["by"] else []
    lines += [f"Not validated: {reason}" for reason in raters.get("judge_shortfalls", ())]
    lines += [
        "",
        "Intervals are by patient, and need patient_id on every item. Cohen's kappa and F1 need",
        "exactly two raters. A coefficient is undefined when all labels are the same.",
    ]
    return "\n".join(lines)
