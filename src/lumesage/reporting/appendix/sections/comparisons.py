"""Paired differences, and how much the figures vary between patients and between repeats."""

from collections import defaultdict
from collections.abc import Iterator

from lumesage.core.records.scores import Difference
from lumesage.reporting.appendix import cells, marks
from lumesage.reporting.appendix.document import Block, Cell, Row
from lumesage.reporting.appendix.interval_chart import Line, Point, interval_figures
from lumesage.reporting.appendix.prose import say, table
from lumesage.reporting.figures import ENDPOINT_TITLES, in_points, points
from lumesage.reporting.publication import Publication


def _contrast(row: Difference) -> str:
    if row.first_system == row.second_system:
        return f"{row.first_system}: track {row.first_track} − {row.second_track}"
    return f"{row.first_system} − {row.second_system}, track {row.first_track}"


def _figure(value: float | None, endpoint: str = "correct") -> Cell:
    if value is None:
        return cells.state("none")
    return Cell(cells.minus(points(endpoint, value)), values={"": value})


def _difference(run: Publication, row: Difference) -> Row:
    late = set(marks.post_hoc_alone(run))
    unpaired = f"{row.unpaired:,} unpaired" * bool(row.unpaired)
    signs = {"": row.patients, "higher": row.higher, "lower": row.lower}
    return [
        Cell(_contrast(row), "post hoc" * bool(late & {row.first_system, row.second_system})),
        _figure(row.first, row.endpoint),
        _figure(row.second, row.endpoint),
        cells.difference(row.endpoint, row.estimate, row.low, row.high, row.reason),
        cells.probability(row.p_value, "sampled" * (row.test == "monte_carlo"), test=row.test),
        cells.probability(row.p_holm, f"of {row.family:,} tests", family=row.family),
        Cell(f"{row.patients:,}", f"{row.higher:,} higher, {row.lower:,} lower", signs),
        Cell(f"{row.items:,}", unpaired, {"": row.items, "unpaired": row.unpaired}),
    ]


def _line(row: Difference) -> Line:
    low, high = (None if x is None else in_points(row.endpoint, x) for x in (row.low, row.high))
    point = Point(in_points(row.endpoint, row.estimate), low, high, row.patients)
    return Line(_contrast(row), {ENDPOINT_TITLES[row.endpoint]: point})


def differences(run: Publication) -> Iterator[Block]:
    yield say("differences.reading" if run.differences else "differences.none")
    by_endpoint = defaultdict(list)
    for row in run.differences:
        by_endpoint[row.endpoint].append(row)
    header = ["Contrast", "First", "Second", "Difference", "p", "Holm's p", "Patients", "Items"]
    for endpoint, own in by_endpoint.items():
        name, about = endpoint.replace("_", "-"), ENDPOINT_TITLES[endpoint]
        listed = (_difference(run, row) for row in own)
        yield table("differences", header, listed, name, endpoint=about, role=own[0].role)
        if own[0].role == "primary":
            yield from interval_figures(
                f"differences-{name}",
                say("figures.differences", endpoint=about),
                list(map(_line, own)),
                "Difference, in points",
                marks.of_results(run),
                is_change=True,
            )


def _methods(run: Publication) -> Iterator[Row]:
    for system, track in run.cases:
        if found := run.estimate(system, track, None, "correct"):
            yield [
                *(cells.system(run, system), track, cells.rate(found)),
                cells.span(found.korn_graubard_low, found.korn_graubard_high),
                cells.span(found.bootstrap_low, found.bootstrap_high),
            ]


def _clustering(run: Publication) -> Iterator[Row]:
    for row in run.clustering:
        if (row.system, row.track) in run.cases:
            figures = {".3f": row.icc, ".2f": row.design_effect, ",.0f": row.effective_questions}
            undefined = cells.state("undefined")
            shown = [undefined if x is None else cells.number(x, as_) for as_, x in figures.items()]
            label = ENDPOINT_TITLES[row.endpoint], cells.system(run, row.system), row.track
            yield [*label, row.patients, row.questions, *shown, row.reason or ""]


def _repeats(run: Publication) -> Iterator[Row]:
    for row in run.repeats:
        if row.repeats > 1:
            yield [
                *(ENDPOINT_TITLES[row.endpoint], cells.system(run, row.system), row.track),
                row.repeats,
                cells.span(row.lowest, row.highest, row.endpoint),
                _figure(row.sd, row.endpoint),
                cells.UNKNOWN if row.varying is None else cells.share(row.varying, row.items),
            ]


def precision(run: Publication) -> Iterator[Block]:
    header = ["System", "Track", "As reported", "Korn-Graubard", "Patient bootstrap"]
    yield table("interval-methods", header, _methods(run))
    first = ["Endpoint", "System", "Track"]
    header = [*first, "Patients", "Questions", "ICC", "Design effect", "Effective questions"]
    header.append("Why undefined")
    yield table("clustering", header, _clustering(run))
    yield table("repeats", [*first, "Repeats", "Range", "SD", "Items that varied"], _repeats(run))
