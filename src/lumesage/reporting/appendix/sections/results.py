"""The sections of results, which print the tables of `reporting/tables.py` and chart some."""

from collections.abc import Iterator
from dataclasses import replace

from lumesage.core.records.calls import FINAL
from lumesage.core.records.scores import Estimate
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting import tables
from lumesage.reporting.appendix import cells, marks
from lumesage.reporting.appendix.cells import name_of, print_table, printed
from lumesage.reporting.appendix.document import (
    Block,
    Bullets,
    Cell,
    Figure,
    PrintedTable,
    say,
    setting_rows,
    spaced,
    table,
    task_heading,
)
from lumesage.reporting.appendix.document import Row as PrintedRow
from lumesage.reporting.appendix.drawing import Line, Point, interval_figures
from lumesage.reporting.figures import ENDPOINT_TITLES
from lumesage.reporting.publication import Publication
from lumesage.reporting.table import Row, Table
from lumesage.reporting.tables import RubricCell
from lumesage.scoring import criteria

_WHOSE = "system", "track"
_LOWER_IS_BETTER = " ↓"


def _tested(run: Publication, shared: Table) -> Table:
    """The table without the controls' rows."""
    return shared.filter(lambda row: row["case"] in run.cases)


def _with_figures(by_case: Table) -> Table:
    """The table without the labels for which no system has a figure."""
    labels = {row["label"] for row in by_case.rows if row["figure"]}
    return by_case.filter(lambda row: row["label"] in labels)


def _across_tracks(run: Publication, by_case: Table) -> Table:
    """Pivots to a row for each label and system, and a column for each track.

    The table is then no wider with more systems.
    """
    rows: list[Row] = [
        {"label": label, "system": system} | {row["track"]: row["figure"] for row in own.rows}
        for label, labelled in by_case.grouped("label").items()
        for system, own in labelled.grouped("system").items()
    ]
    tracks: dict[str, str] = {track: f"Track {track}" for track in run.study.tracks}
    return Table({"label": by_case.columns["label"], "system": "System", **tracks}, rows)


def _point(found: object) -> Point | None:
    if not isinstance(found, Estimate):
        return None
    return Point(100 * found.estimate, 100 * found.low, 100 * found.high, found.patients)


def _rate_figures(run: Publication, name: str, by_case: Table, axis: str) -> list[Figure]:
    """Interval charts of rates, with a line for each system and track and a panel per label."""
    lines = [
        Line(f"{system}, track {track}", {r["label"]: _point(r["figure"]) for r in own.rows}, track)
        for (system, track), own in _tested(run, by_case).grouped("case").items()
    ]
    return interval_figures(name, say(f"figures.{name}"), lines, axis, marks.of_results(run))


def _change_figures(
    name: str, caption: str, panel: str, rows: list[tuple[str, Row]], mark: str
) -> list[Figure]:
    """Interval charts of paired differences. Each of `rows` is a label and a difference's row."""
    lines = [
        Line(label, {panel: Point._make((*row["change"].points, row["patients"]))})
        for label, row in rows
    ]
    return interval_figures(name, caption, lines, "Difference, in points", mark, is_change=True)


def headline_results(run: Publication) -> Iterator[Block]:
    yield say("results.reading")
    headline = tables.headline(run)
    tested, titles = _tested(run, headline), {name: headline.columns[name] for name in tables.RATES}
    titles["needless_refusal"] += _LOWER_IS_BETTER
    yield print_table(run, "headline-rates", headline.select(*_WHOSE, *titles, **titles))
    grades = "severe_errors", "by_program", "in_full"
    severe = headline.columns["severe_errors"] + _LOWER_IS_BETTER
    yield print_table(
        run, "headline-grades", headline.select(*_WHOSE, *grades, severe_errors=severe)
    )
    costs = tested.select(*_WHOSE, "cost", "latency")
    yield print_table(run, "headline-costs", costs, currency=run.study.currency)
    rates: list[Row] = [
        {"case": row["case"], "label": title, "figure": row[name]}
        for name, title in titles.items()
        for row in tested.rows
    ]
    yield from _rate_figures(run, "headline", Table({}, rates), "%")
    overall = headline.select(*_WHOSE, "correct", "invariance", "sensitivity")
    yield print_table(run, "overall", overall)
    graders: Iterator[PrintedRow] = (
        [
            printed(run, row["system"]),
            row["track"],
            by.program,
            by.judge,
            by.experts,
            by.score.ungraded,
            by.score.criteria,
        ]
        for row in tested.rows
        if isinstance(by := row["graders"], tables.Graders)
    )
    header = ["System", "Track", "Program", "Judge", "Experts", "Ungraded", "Criteria"]
    yield table("graders", header, graders)


def severe_errors(run: Publication) -> Iterator[Block]:
    yield say("results.severe")
    titles = {"any": "Any"} | {name: e.title for name, e in criteria.severe_errors().items()}
    no_opportunity = cells.state("not applicable", "no opportunity")
    for name, in_scenarios in (("severe-errors", False), ("severe-errors-scenarios", True)):
        found = _with_figures(tables.severe_errors(run, titles, in_scenarios))
        filled = found.changed(figure=lambda row: row["figure"] or no_opportunity)
        yield print_table(run, name, _across_tracks(run, filled))
        counted = found.grouped("error")
        if counted and (unseen := [title for e, title in titles.items() if e not in counted]):
            yield say("results.no_opportunity", errors="; ".join(unseen))


def languages(run: Publication) -> Iterator[Block]:
    found = _with_figures(tables.languages(run))
    yield print_table(run, "languages", _across_tracks(run, found))
    yield from _rate_figures(run, "languages", found, "Correct, %")


def _task_table(run: Publication, task: int) -> Table:
    """One task's results: `correct`, its other metrics, and then its rubric score S."""
    metrics = tables.task_metrics(run, task)
    rows: list[Row] = [
        {**row, "label": name_of(row["label"]) + (_LOWER_IS_BETTER if row["is_error"] else "")}
        for row in sorted(metrics.rows, key=lambda row: row["label"].code != "correct")
    ]
    scores = tables.task_scores(run).where(label=task)
    for label, in_full in (("S by program", False), ("S in full", True)):
        rows += [
            {**row, "label": label, "figure": row["figure"] and RubricCell(row["figure"], in_full)}
            for row in scores.rows
        ]
    return _across_tracks(run, replace(metrics, rows=rows))


def by_task(run: Publication) -> Iterator[Block]:
    yield say("results.metrics")
    correct: list[Row] = [
        {"case": case, "label": task_heading(task), "figure": run.estimate(*case, task, "correct")}
        for task in run.study.tasks
        for case in run.cases
    ]
    yield from _rate_figures(run, "tasks", Table({}, correct), "Correct, %")
    for task in run.study.tasks:
        name = "scenario-task" if task in scenario_tasks() else "task"
        yield print_table(run, name, _task_table(run, task), str(task), task=task_heading(task))
    pairs = tables.perturbations(run).select("label", label="Perturbation")
    pairs = pairs.changed(label=lambda row: spaced(f"{row['measure']}: {row['label'].code}"))
    yield print_table(run, "perturbations", _across_tracks(run, pairs))
    yield print_table(run, "faults", _across_tracks(run, tables.faults(run)))


def _with_details(run: Publication, row: Row) -> Row:
    """Adds notes to a difference's row: post hoc, patients higher and lower, and unpaired items."""
    found = row["record"]
    is_late = {found.first_system, found.second_system} & set(marks.post_hoc_alone(run))
    signs = {"": found.patients, "higher": found.higher, "lower": found.lower}
    unpaired = f"{found.unpaired:,} unpaired" if found.unpaired else ""
    return {
        **row,
        "contrast": Cell(row["contrast"], "post hoc" if is_late else ""),
        "patients": Cell(
            f"{found.patients:,}", f"{found.higher:,} higher, {found.lower:,} lower", signs
        ),
        "items": Cell(f"{found.items:,}", unpaired, {"": found.items, "unpaired": found.unpaired}),
    }


def differences(run: Publication) -> Iterator[Block]:
    yield say("differences.reading" if run.differences else "differences.none")
    for endpoint, own in tables.differences(run).grouped("endpoint").items():
        name, title = endpoint.replace("_", "-"), ENDPOINT_TITLES[endpoint]
        role = own.rows[0]["record"].role
        detailed = replace(own, rows=[_with_details(run, row) for row in own.rows])
        yield print_table(run, "differences", detailed, name, endpoint=title, role=role)
        if role == "primary":
            caption = say("figures.differences", endpoint=title)
            rows = [(row["contrast"], row) for row in own.rows]
            yield from _change_figures(
                f"differences-{name}", caption, title, rows, marks.of_results(run)
            )


def precision(run: Publication) -> Iterator[Block]:
    methods = (
        [
            *(printed(run, row[key]) for key in (*_WHOSE, "correct")),
            cells.span(found.korn_graubard_low, found.korn_graubard_high),
            cells.span(found.bootstrap_low, found.bootstrap_high),
        ]
        for row in _tested(run, tables.headline(run)).rows
        if isinstance(found := row["correct"], Estimate)
    )
    header = ["System", "Track", "As reported", "Korn-Graubard", "Patient bootstrap"]
    yield table("interval-methods", header, methods)
    figures = "patients", "questions", "icc", "effect", "effective", "why"
    clustering = _tested(run, tables.clustering(run)).select("endpoint", *_WHOSE, *figures)
    yield print_table(run, "clustering", clustering)
    repeats = tables.repeats(run).select("endpoint", *_WHOSE, "repeats", "range", "sd", "varied")
    yield print_table(run, "repeats", repeats)


def _case_by_case(statuses: Table) -> Table:
    """Groups the status counts by system and track, and drops zero counts other than `ok`."""
    rows = [row for own in statuses.grouped("case").values() for row in own.rows]
    rows = [row for row in rows if row["figure"].part or row["label"].code == "ok"]
    return replace(statuses, rows=rows).select(*_WHOSE, "label", "figure")


def failures(run: Publication) -> Iterator[Block]:
    yield print_table(
        run, "reply-statuses", _case_by_case(tables.reply_statuses(run, run.all_cases))
    )
    failed = tables.calls(run).select("system", "role", "failed_calls", "failed_tries")
    yield print_table(run, "failed-calls", failed, final=", ".join(sorted(FINAL)))
    yield print_table(run, "judge-statuses", _case_by_case(tables.judge_statuses(run)))
    pages, edited = run.pages, run.leakage_check["edits"]["pages"]
    problems: list[PrintedRow] = [["Pages that could not be read, and were left out", pages.unread]]
    if run.study.shows_pages:
        problems += [
            ["De-identified pages that were made", pages.shown],
            ["Results hidden by mistake on them", pages.results_burnt],
            ["Edited pages not read back as meant", cells.share(pages.unverified, edited)],
        ]
    yield table("page-failures", ["Pages", "Count"], problems if run.study.needs_ocr else [])


def cost(run: Publication) -> Iterator[Block]:
    keys = "system", "role", "calls", "tokens_in", "tokens_out", "cost", "median", "p95"
    yield print_table(run, "usage", tables.calls(run).select(*keys), currency=run.study.currency)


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
    contrasts = tables.study_contrasts(run)
    yield print_table(run, "study-contrasts", contrasts)
    rows = [(f"{row['system']}: {row['contrast']}", row) for row in contrasts.rows]
    caption, mark = say("figures.study"), marks.of_findings(run)
    yield from _change_figures("study", caption, "Paired contrasts", rows, mark)
    for number, own in enumerate(tables.study_tables(run), 1):
        if body := [[printed(run, cell) for cell in row] for row in own.cells]:
            note = say("study.descriptive")
            yield PrintedTable(f"study-{number}", f"{own.title}.", own.header, body, note)


def rubric_set(run: Publication) -> Iterator[Block]:
    if not run.rubric_set:
        yield say("rubric_set.none")
        return
    yield f"{run.rubric_set['notice']} {say('rubric_set.apart')}"
    yield print_table(run, "rubric-set", tables.rubric_set(run))
    if run.study.rubric_set.access == "private":
        yield say("rubric_set.private")
        return
    tagged = (
        [tag, name, cells.span(score["low"], score["high"], "rubric_score"), score["examples"]]
        for name, own in run.rubric_set["systems"].items()
        for tag, score in own["by_tag"].items()
    )
    yield table("rubric-set-tags", ["Tag", "System", "S", "Examples"], tagged)
