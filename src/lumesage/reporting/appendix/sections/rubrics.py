"""The rubrics, the definitions of severe errors, and the dialogue scenarios."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from lumesage.core.content import built_in_files, content_path, load_folder
from lumesage.reporting.appendix import cells
from lumesage.reporting.appendix.document import Block, Cell, Row
from lumesage.reporting.appendix.prose import say, spaced, table
from lumesage.reporting.publication import Publication
from lumesage.scoring.criteria import ByFault, ByMetric, Criterion, rubrics, severe_errors

_Standings = Mapping[tuple[str, str], str]


def _condition(criterion: Criterion) -> str:
    own = criterion.condition
    parts = [f"task {', '.join(map(str, own.tasks))}" if own.tasks else "any task"]
    parts += [f"kind {', '.join(map(spaced, own.kinds))}"] * bool(own.kinds)
    parts += ["free text"] * own.free_text
    return "; ".join(parts + [f"has {spaced(own.reference_has or '')}"] * bool(own.reference_has))


def _decider(criterion: Criterion) -> Cell:
    match criterion.decided_by:
        case ByMetric(metric=name) | ByFault(fault=name):
            return Cell("program" if criterion.needs_no_grader else "both", spaced(name))
    return Cell("grader")


def _described(name: str, criterion: Criterion, standing: str, file: Path) -> list[Cell]:
    examples = f"Met: {criterion.examples.met}\nNot met: {criterion.examples.not_met}"
    # A study may have taken its own examples from its patients.
    if file not in built_in_files().values():
        examples = say("disclosure.own_examples")
    return [
        Cell(name, f"version {criterion.version}, {standing}"),
        Cell(criterion.behaviour, examples),
        _decider(criterion),
    ]


def _rubrics(standings: _Standings) -> Iterator[Row]:
    for name, rubric in rubrics().items():
        if standing := standings.get(("rubric", name)):
            applies = Cell(_condition(rubric), f"evidence: {spaced(rubric.evidence)}")
            described = _described(name, rubric, standing, content_path(f"rubrics/{name}.yaml"))
            yield [*described, applies, cells.number(rubric.points, "+g")]


def _severe_errors(standings: _Standings) -> Iterator[Row]:
    file = content_path("severe_errors.yaml")
    for name, error in severe_errors().items():
        if standing := standings.get(("rubric", f"severe-{name}")):
            yield [*_described(error.title, error, standing, file), error.opportunity]


def _scenarios(standings: _Standings) -> Iterator[Row]:
    for name, own in load_folder("scenarios/").items():
        named = Cell(name, f"version {own['version']}, {standings['scenario', name]}")
        yield [named, spaced(own["referral"]), own["why"]]


def criteria(run: Publication) -> Iterator[Block]:
    # Only what applies to one of the run's tasks is up for signing.
    standings = {(row["group"], row["name"]): row["standing"] for row in run.review["signoffs"]}
    first = ["Name", "Behaviour", "Decided by"]
    yield table("rubrics", [*first, "Applies to", "Points"], _rubrics(standings))
    yield table("severe-error-definitions", [*first, "Opportunity"], _severe_errors(standings))
    scenarios = _scenarios(standings) if run.study.has_scenarios else []
    yield table("scenarios", ["Scenario", "Right referral", "Why"], scenarios)
