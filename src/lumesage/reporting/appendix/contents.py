"""The appendix's sections in their order."""

from collections.abc import Callable, Iterable
from functools import partial

from lumesage.reporting.appendix import marks
from lumesage.reporting.appendix.authors import Statements
from lumesage.reporting.appendix.document import Block, Document, Section, Table
from lumesage.reporting.appendix.prose import say
from lumesage.reporting.appendix.sections import (
    calls,
    cohort,
    comparisons,
    declarations,
    flow,
    limits,
    method,
    prompts,
    protocol,
    provenance,
    results,
    review,
    rubrics,
    study,
)
from lumesage.reporting.publication import Publication

Writer = Callable[[Publication], Iterable[Block]]


def compose(run: Publication, statements: Statements) -> Document:
    of_data, of_results, of_content = (
        mark(run) for mark in (marks.of_data, marks.of_results, marks.of_content)
    )
    # Each section's writer, and the marks on its tables.
    plan: dict[str, tuple[Writer, str]] = {
        "declarations": (lambda _: declarations.declarations(statements), ""),
        "data": (cohort.data_card, of_data),
        "audit": (cohort.audit, of_data),
        "flow": (flow.flow, of_data),
        "splits": (cohort.splits, of_data),
        "methods": (method.methods, ""),
        "systems": (partial(method.systems, statements), ""),
        "protocol": (partial(protocol.protocol, statements), marks.of_findings(run)),
        "results": (results.headline_results, of_results),
        "severe": (results.severe_errors, of_results),
        "differences": (comparisons.differences, of_results),
        "languages": (results.languages, of_results),
        "precision": (comparisons.precision, of_results),
        "failures": (calls.failures, of_data),
        "cost": (calls.cost, of_results),
        "study": (study.study, marks.of_findings(run)),
        "rubric_set": (study.rubric_set, say("marks.rubric_set")),
        "review": (review.review, of_data),
        "self_test": (review.self_test, of_data),
        "limits": (limits.limits, ""),
        "provenance": (provenance.provenance, ""),
        "checklist": (lambda _: declarations.checklist_items(statements, list(plan)), ""),
        "tasks": (results.by_task, of_results),
        "rubrics": (rubrics.criteria, of_content),
        "prompts": (prompts.prompts, of_content),
    }
    sections = [
        Section(
            name,
            say(f"titles.{name}"),
            [b._replace(marks=own) if isinstance(b, Table) else b for b in write(run)],
        )
        for name, (write, own) in plan.items()
    ]
    counts = {name: run.metrics[name] for name in ("patients", "items", "scenarios")}
    opening = [say("opening.scope", **counts), say("opening.making"), say("opening.withheld")]
    opening += [say("opening.small_counts")] * run.is_private
    return Document(say("title"), marks.of_findings(run), opening, sections)
