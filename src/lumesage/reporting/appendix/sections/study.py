"""The chosen study's findings, and the scores on a rubric set."""

from collections.abc import Iterator, Mapping
from typing import Any

from lumesage.reporting.appendix import cells, marks
from lumesage.reporting.appendix.document import Block, Bullets, Cell, Row, Table, as_cell
from lumesage.reporting.appendix.interval_chart import Line, Point, interval_figures
from lumesage.reporting.appendix.prose import say, spaced, table
from lumesage.reporting.appendix.settings import setting_rows
from lumesage.reporting.figures import points
from lumesage.reporting.publication import Publication

# A study's figures are out of 100 already, as S is.
_IN_POINTS = "rubric_score"


def _contrast(row: Mapping[str, Any]) -> Row:
    change = cells.difference(_IN_POINTS, row["estimate"], row["low"], row["high"], row["reason"])
    tests = (cells.probability(row[name]) for name in ("p_value", "p_holm"))
    return [row["system"], row["label"], change, *tests, row["patients"], row["items"]]


def _cell(value: Any) -> Cell:
    if isinstance(value, float):
        return Cell(cells.minus(points(_IN_POINTS, value)), values={"": value})
    return cells.NOT_APPLICABLE if value is None else as_cell(value)


def _line(row: Mapping[str, Any]) -> Line:
    point = Point(row["estimate"], row["low"], row["high"], row["patients"])
    return Line(f"{row['system']}: {row['label']}", {"Paired contrasts": point})


def study(run: Publication) -> Iterator[Block]:
    if not (found := run.findings):
        yield say("study.none")
        return
    yield say("study.hypothesis", name=spaced(found["name"]), hypothesis=found["hypothesis"])
    notes = list(found["notes"])
    if found["further_replies"]:
        notes.append(say("study.failed", failed=found["not_ok"], of=found["further_replies"]))
    yield Bullets(notes)
    settings = [row for row in setting_rows(run.settings, "study") if row[0] != "study.hypothesis"]
    yield table("study-settings", ["Setting", "Value"], settings)
    header = ["System", "Contrast", "Difference in points", "p", "Holm's p", "Patients", "Items"]
    yield table("study-contrasts", header, map(_contrast, found["contrasts"]))
    lines, mark = list(map(_line, found["contrasts"])), marks.of_findings(run)
    axis = "Difference, in points"
    yield from interval_figures("study", say("figures.study"), lines, axis, mark, is_change=True)
    for number, own in enumerate(found["tables"], 1):
        if rows := [list(map(_cell, row)) for row in own["rows"]]:
            note = say("study.descriptive")
            yield Table(f"study-{number}", f"{own['title']}.", own["header"], rows, note)


def _score(found: Mapping[str, Any]) -> list[Cell | int]:
    return [cells.span(found["low"], found["high"], _IN_POINTS), found["examples"]]


def rubric_set(run: Publication) -> Iterator[Block]:
    if not run.rubric_set:
        yield say("rubric_set.none")
        return
    systems = run.rubric_set["systems"]
    yield f"{run.rubric_set['notice']} {say('rubric_set.apart')}"
    overall = (
        [
            *(name, *_score(own), cells.share(own["failed_replies"], own["replies"])),
            cells.share(own["ungraded"], own["criteria"]),
        ]
        for name, own in systems.items()
    )
    header = ["System", "S", "Examples", "Failed replies", "Ungraded criteria"]
    yield table("rubric-set", header, overall)
    if run.study.rubric_set.access == "private":
        yield say("rubric_set.private")
        return
    tagged = (
        [t, name, *_score(s)] for name, own in systems.items() for t, s in own["by_tag"].items()
    )
    yield table("rubric-set-tags", ["Tag", "System", "S", "Examples"], tagged)
