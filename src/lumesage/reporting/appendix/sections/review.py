"""The sections on the clinicians' review, agreement with the judge, and the self-test."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lumesage.reporting import agreement
from lumesage.reporting.appendix import cells
from lumesage.reporting.appendix.cells import print_table
from lumesage.reporting.appendix.document import (
    Block,
    Bullets,
    Row,
    say,
    setting_rows,
    spaced,
    table,
)
from lumesage.reporting.publication import Publication
from lumesage.reporting.table import Table

_STANDINGS = ("approved", "objected", "voided", "simulated", "unreviewed")


def _coefficients(found: Mapping[str, Any]) -> Table:
    return agreement.coefficients(found).select("name", "estimate", estimate="Agreement")


def _judge(run: Publication) -> Iterator[Block]:
    grading = run.review["grading"]
    if not run.study.judged:
        yield say("review.no_judge")
        return
    yield say("review.unvalidated" if grading["judge_shortfalls"] else "review.validated")
    if grading["judge_shortfalls"]:
        yield Bullets(grading["judge_shortfalls"])
    if (judge := grading["judge"]) and judge["items"]:
        counts = {name: judge[name] for name in ("severe_missed", "no_verdict", "patients")}
        counts["severe"] = judge["counts"]["recall_severe"]
        yield print_table(run, "judge-agreement", _coefficients(judge), **counts)
        yield print_table(run, "judge-agreement-groups", agreement.judge_by_group(judge))
    yield table("review-settings", ["Setting", "Value"], setting_rows(run.settings, "review"))


def review(run: Publication) -> Iterator[Block]:
    found, facts, grading = run.review, run.review["facts"], run.review["grading"]
    if found["simulated"]:
        yield say("review.simulated")
    work: list[Row] = [
        *(
            (f"Facts, {spaced(verdict)}", cells.share(facts[verdict], facts["in_reports"]))
            for verdict in ("confirmed", "corrected", "cannot_tell")
        ),
        ["Answers in the blind sample", found["due"]["answers"]],
        ["Cases in the blind sample", found["due"]["grade"]],
        *(
            [f"Cases, {spaced(name)}", grading[name]]
            for name in ("labelled", "settled", "disputed", "awaiting_adjudication", "outdated")
        ),
    ]
    yield table("review", ["Reviewers' work", "Count"], work)
    signed = Counter((row["group"], row["standing"]) for row in found["signoffs"])
    groups = dict.fromkeys(group for group, _ in signed)
    signoffs = ([group, *(signed[group, standing] for standing in _STANDINGS)] for group in groups)
    yield table("sign-offs", ["Content", *map(str.capitalize, _STANDINGS)], signoffs)
    if (experts := grading["experts"]) and experts["items"]:
        sizes = {name: experts[name] for name in ("raters", "items", "patients")}
        yield print_table(run, "expert-agreement", _coefficients(experts), **sizes)
    else:
        yield say("review.no_experts")
    yield from _judge(run)


def self_test(run: Publication) -> Iterator[Block]:
    found = run.self_test
    yield say("self_test.about", items=found["items"], failed=found["failed"])
    if ahead := run.controls_ahead:
        yield say("self_test.controls", ahead=sum(ahead.values()), cases=len(ahead))
    if run.withheld_controls:
        yield say("self_test.withheld", controls=", ".join(run.withheld_controls))
    trials: Iterable[Row] = (
        [title, spaced(name), cells.share(own["passed"], own["tried"])]
        for side, title in (("planted", "Planted fault"), ("equivalent", "Right answer, rewritten"))
        for name, own in found[side].items()
    )
    yield table("self-test", ["Trial", "Kind", "Passed"], trials)
