"""The appendix's sections in their order."""

from collections.abc import Callable, Iterable
from functools import partial

from lumesage.reporting.appendix import authors, marks
from lumesage.reporting.appendix.authors import Statements
from lumesage.reporting.appendix.document import Block, Document, PrintedTable, Section, say
from lumesage.reporting.appendix.sections import data, limits, methods, protocol, results, review
from lumesage.reporting.publication import Publication

Writer = Callable[[Publication], Iterable[Block]]


def compose(run: Publication, statements: Statements) -> Document:
    of_data, of_results, of_content = (
        mark(run) for mark in (marks.of_data, marks.of_results, marks.of_content)
    )
    # Each section's writer, and the marks on its tables.
    plan: dict[str, tuple[Writer, str]] = {
        "declarations": (lambda _: authors.declarations(statements), ""),
        "data": (data.data_card, of_data),
        "audit": (data.audit, of_data),
        "flow": (data.flow, of_data),
        "splits": (data.splits, of_data),
        "methods": (methods.methods, ""),
        "systems": (partial(methods.systems, statements), ""),
        "protocol": (partial(protocol.protocol, statements), marks.of_findings(run)),
        "results": (results.headline_results, of_results),
        "severe": (results.severe_errors, of_results),
        "differences": (results.differences, of_results),
        "languages": (results.languages, of_results),
        "precision": (results.precision, of_results),
        "failures": (results.failures, of_data),
        "cost": (results.cost, of_results),
        "study": (results.study, marks.of_findings(run)),
        "rubric_set": (results.rubric_set, say("marks.rubric_set")),
        "review": (review.review, of_data),
        "self_test": (review.self_test, of_data),
        "limits": (limits.limits, ""),
        "provenance": (protocol.provenance, ""),
        "checklist": (lambda _: authors.checklist_items(statements, list(plan)), ""),
        "tasks": (results.by_task, of_results),
        "rubrics": (methods.criteria, of_content),
        "prompts": (methods.prompts, of_content),
    }
    sections = [
        Section(
            name,
            say(f"titles.{name}"),
            [b._replace(marks=own) if isinstance(b, PrintedTable) else b for b in write(run)],
        )
        for name, (write, own) in plan.items()
    ]
    counts = {name: run.metrics[name] for name in ("patients", "items", "scenarios")}
    opening = [say("opening.scope", **counts), say("opening.making"), say("opening.withheld")]
    if run.is_private:
        opening.append(say("opening.small_counts"))
    return Document(say("title"), marks.of_findings(run), opening, sections)
