"""The protocol's figures, severe errors, languages, and every metric of every task."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from lumesage.core.records.scores import Estimate
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting import headline
from lumesage.reporting.appendix import cells, marks
from lumesage.reporting.appendix.document import Block, Cell, Row
from lumesage.reporting.appendix.interval_chart import Line, Point, interval_figures
from lumesage.reporting.appendix.prose import say, spaced, table, task_heading
from lumesage.reporting.appendix.sections.calls import per_reply
from lumesage.reporting.counting import Case
from lumesage.reporting.figures import ENDPOINT_TITLES
from lumesage.reporting.headline import Absent
from lumesage.reporting.publication import Publication
from lumesage.reporting.run import LANGUAGE_NAMES
from lumesage.scoring import criteria

_RATES = (
    *("field_accuracy", "citation_accuracy", "temporal_accuracy"),
    *("appropriate_refusal", "needless_refusal"),
)


def _across_tracks(
    run: Publication, labels: dict[str, Callable[[str, str], Cell]], cases: list[Case] | None = None
) -> Iterator[Row]:
    """A row for each label and system, so that no number of systems widens the table."""
    systems = dict.fromkeys(system for system, _ in cases or run.all_cases)
    for label, cell in labels.items():
        for system in systems:
            yield [label, cells.system(run, system), *(cell(system, t) for t in run.study.tracks)]


def _header(run: Publication, first: str) -> list[str]:
    return [first, "System", *(f"Track {track}" for track in run.study.tracks)]


def _point(found: Estimate | Absent | None) -> Point | None:
    if not isinstance(found, Estimate):
        return None
    return Point(100 * found.estimate, 100 * found.low, 100 * found.high, found.patients)


def _lines(
    run: Publication, panels: dict[str, Callable[[str, str], Estimate | Absent | None]]
) -> Iterator[Line]:
    for system, track in run.cases:
        points = {title: _point(estimate(system, track)) for title, estimate in panels.items()}
        yield Line(f"{system}, track {track}", points, track)


def _graded(run: Publication, case: Case) -> Iterator[Cell]:
    found = headline.headline(run, *case)
    yield cells.severe(found.severe_errors)
    if isinstance(rubric := found.rubric_score, Absent):
        yield from [cells.absent(rubric)] * 2
    else:
        yield cells.s_by_program(rubric.score)
        yield cells.s_in_full(rubric.score)


def _graders(run: Publication) -> Iterator[Row]:
    for case in run.cases:
        if not isinstance(found := headline.headline(run, *case).rubric_score, Absent):
            counts = found.program, found.judge, found.experts, found.score.ungraded
            yield [cells.system(run, case[0]), case[1], *counts, found.score.criteria]


def headline_results(run: Publication) -> Iterator[Block]:
    yield say("results.reading")
    named = {case: (cells.system(run, case[0]), case[1]) for case in run.all_cases}
    titles = [ENDPOINT_TITLES[name] + " ↓" * (name == "needless_refusal") for name in _RATES]
    rates: Iterable[Row] = (
        [*label, *(cells.rate(headline.rate(run, *case, name)) for name in _RATES)]
        for case, label in named.items()
    )
    yield table("headline-rates", ["System", "Track", *titles], rates)
    header = ["System", "Track", "Severe errors ↓", "S by program", "S in full"]
    graded: Iterable[Row] = ([*label, *_graded(run, case)] for case, label in named.items())
    yield table("headline-grades", header, graded)
    figures = {case: headline.headline(run, *case) for case in run.cases}
    taken: Iterable[Row] = (
        [*named[case], per_reply(f.cost), per_reply(f.latency)] for case, f in figures.items()
    )
    header = ["System", "Track", "Cost", "Seconds"]
    yield table("headline-costs", header, taken, currency=run.study.currency)
    panels = {
        title: partial(headline.rate, run, endpoint=name)
        for title, name in zip(titles, _RATES, strict=True)
    }
    lines = list(_lines(run, dict(panels)))
    yield from interval_figures(
        "headline", say("figures.headline"), lines, "%", marks.of_results(run)
    )
    others = ("correct", "invariance", "sensitivity")
    overall: Iterable[Row] = (
        [*label, *(cells.rate(headline.rate(run, *case, name)) for name in others)]
        for case, label in named.items()
    )
    yield table("overall", ["System", "Track", *map(ENDPOINT_TITLES.__getitem__, others)], overall)
    header = ["System", "Track", "Program", "Judge", "Experts", "Ungraded", "Criteria"]
    yield table("graders", header, _graders(run))


def severe_errors(run: Publication) -> Iterator[Block]:
    yield say("results.severe")
    titles = {"any": "Any"} | {name: e.title for name, e in criteria.severe_errors().items()}
    for name, apart in (("severe-errors", False), ("severe-errors-scenarios", True)):
        counted = {row.error for row in run.severe_counts if row.in_scenarios == apart}
        labels = {
            title: partial(_severe, run, error, apart)
            for error, title in titles.items()
            if error in counted
        }
        yield table(name, _header(run, "Error"), _across_tracks(run, dict(labels)))
        if counted and (unseen := [title for e, title in titles.items() if e not in counted]):
            yield say("results.no_opportunity", errors="; ".join(unseen))


def _severe(run: Publication, error: str, apart: bool, system: str, track: str) -> Cell:
    return cells.severe(run.severe_count(system, track, error, apart))


def languages(run: Publication) -> Iterator[Block]:
    put = {row.language for row in run.language_estimates}
    found = {
        LANGUAGE_NAMES[language]: partial(run.in_language, language=language)
        for language in run.study.languages
        if language in put
    }
    labels = {title: partial(_rate, estimate) for title, estimate in found.items()}
    yield table("languages", _header(run, "Language"), _across_tracks(run, dict(labels)))
    lines = list(_lines(run, dict(found)))
    caption = say("figures.languages")
    yield from interval_figures("languages", caption, lines, "Correct, %", marks.of_results(run))


def _rate(estimate: Callable[[str, str], Estimate | None], system: str, track: str) -> Cell:
    return cells.rate(estimate(system, track))


def _task(run: Publication, task: int) -> Iterator[Row]:
    metrics = {row.metric: row.is_error for row in run.estimates if row.task == task}
    labels: dict[str, Callable[[str, str], Cell]] = {
        spaced(name) + " ↓" * metrics[name]: partial(
            _rate, partial(run.estimate, task=task, metric=name)
        )
        for name in sorted(metrics, key=lambda name: (name != "correct", name))
    }
    if labels:
        labels["S by program"] = lambda name, on: cells.s_by_program(run.rubric(name, on, task))
        labels["S in full"] = lambda name, on: cells.s_in_full(run.rubric(name, on, task))
    return _across_tracks(run, labels)


def _pairs(run: Publication, key: tuple[str, str], system: str, track: str) -> Cell:
    found = run.perturbations[key].get((system, track))
    return cells.share(*found) if found else cells.NOT_APPLICABLE


def _faults(run: Publication, fault: str, system: str, track: str) -> Cell:
    if not (correct := run.estimate(system, track, None, "correct")):
        return cells.NOT_APPLICABLE
    return cells.share(run.faults[fault][system, track], correct.items)


def by_task(run: Publication) -> Iterator[Block]:
    yield say("results.metrics")
    titles = {n: task_heading(n) for n in run.study.tasks}
    panels = {title: partial(run.estimate, task=n, metric="correct") for n, title in titles.items()}
    lines = list(_lines(run, dict(panels)))
    caption = say("figures.tasks")
    yield from interval_figures("tasks", caption, lines, "Correct, %", marks.of_results(run))
    for task, title in titles.items():
        name = "scenario-task" if task in scenario_tasks() else "task"
        yield table(name, _header(run, "Metric"), _task(run, task), str(task), task=title)
    pairs = {spaced(": ".join(key)): partial(_pairs, run, key) for key in run.perturbations}
    header = _header(run, "Perturbation")
    yield table("perturbations", header, _across_tracks(run, dict(pairs), run.cases))
    faults = {spaced(name): partial(_faults, run, name) for name in run.commonest_faults(run.cases)}
    yield table("faults", _header(run, "Fault"), _across_tracks(run, dict(faults), run.cases))
