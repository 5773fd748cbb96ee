"""The tables of results that the report, the appendix and the terminal share.

Given a `Publication`, a function gives the table as it may be published. A case here is a system on
a track. A table "by case" has a row for each label and case, with the cell under `figure`. The
report makes a column of each case, and the appendix of each track.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from lumesage.core.languages import language_name
from lumesage.core.messages import Message
from lumesage.core.records.calls import Usage
from lumesage.core.records.scores import (
    HEADLINES,
    Difference,
    Estimate,
    RubricEstimate,
    UsageEstimate,
)
from lumesage.reporting.figures import ENDPOINT_TITLES, amount, points
from lumesage.reporting.run import BASES, Case, Run
from lumesage.reporting.table import (
    Change,
    ItemId,
    Missing,
    Named,
    Number,
    PValue,
    Row,
    Setting,
    Share,
    Span,
    SystemName,
    SystemOnTrack,
    Table,
    Total,
    Verbatim,
    from_rows,
)

# The rates among the protocol's seven figures. Needless refusal stands beside appropriate refusal,
# or a system that refuses everything would look its best.
RATES = (
    *("field_accuracy", "citation_accuracy", "temporal_accuracy"),
    *("appropriate_refusal", "needless_refusal"),
)
# A study's figures are out of 100 already, as the rubric score S is.
_IN_POINTS = "rubric_score"
_UNKNOWN = Missing("unknown")
_SYSTEM, _PATIENTS, _ITEMS = Message("System"), Message("Patients"), Message("Items")
_CASE = {"case": Message("System and track"), "system": _SYSTEM, "track": Message("Track")}
_TESTS = {"p": "p", "holm": Message("Holm's p"), "patients": _PATIENTS, "items": _ITEMS}

Reason = Literal[
    # The figure's task is not among `tasks`.
    "task_not_run",
    # The cohort gives no item that measures it.
    "no_items",
    # The system does not take this track's input.
    "not_posed",
    # A rule or a control makes no call.
    "built_in",
    # No reply has a price, or a time.
    "not_recorded",
]


class Absent(NamedTuple):
    """A placeholder for a headline figure that does not exist, so that it is not read as zero."""

    reason: Reason

    @property
    def state(self) -> Literal["not_applicable", "unknown"]:
        return "unknown" if self.reason == "not_recorded" else "not_applicable"


class RubricCell(NamedTuple):
    """S over the criteria that programs decide, or over all: a span while some are ungraded."""

    score: RubricEstimate
    in_full: bool


class Graders(NamedTuple):
    """How many criteria of S in full each kind of grader decided. The rest are `score.ungraded`."""

    score: RubricEstimate
    program: int
    judge: int
    experts: int
    is_judge_validated: bool
    are_experts_simulated: bool


def _case(system: str, track: str) -> dict[str, Any]:
    return {"case": SystemOnTrack(system, track), "system": SystemName(system), "track": track}


def _absence(run: Run, system: str, track: str, task: int | None = None) -> Absent:
    if task and task not in run.study.tasks:
        return Absent("task_not_run")
    is_posed = set(run.statuses(system, track)) != {"not_applicable"}
    return Absent("no_items" if is_posed else "not_posed")


def _rate(run: Run, system: str, track: str, endpoint: str) -> Estimate | Absent:
    task, metric = HEADLINES[endpoint]
    return run.estimate(system, track, task, metric) or _absence(run, system, track, task)


def _rubric_cells(run: Run, system: str, track: str) -> dict[str, Any]:
    if not (score := run.rubric(system, track)):
        return dict.fromkeys(("by_program", "in_full", "graders"), _absence(run, system, track))
    decided, grading = run.graders.get((system, track), dict[str, int]()), run.review["grading"]
    graders = Graders(
        score,
        program=decided.get("program", 0),
        judge=decided.get("judge", 0),
        experts=decided.get("experts", 0),
        is_judge_validated=system in run.study.judged and not grading["judge_shortfalls"],
        are_experts_simulated=grading["simulated"],
    )
    by_program, in_full = RubricCell(score, in_full=False), RubricCell(score, in_full=True)
    return {"by_program": by_program, "in_full": in_full, "graders": graders}


def _per_reply(run: Run, system: str, track: str, measure: str) -> UsageEstimate | Absent:
    if system not in run.study.models:
        return Absent("built_in")
    for row in run.usage_estimates:
        if row[:3] == (measure, system, track):
            return Absent("not_recorded") if row.estimate is None else row
    return _absence(run, system, track)


def headline(run: Run) -> Table:
    """The protocol's seven figures and the overall rates, on patients' items. Controls are last."""
    endpoints = ("correct", *RATES, "invariance", "sensitivity")
    standings = {(row["system"], row["track"]): row for row in run.standing["systems"]}
    rows: list[Row] = [
        {
            **_case(*case),
            **{endpoint: _rate(run, *case, endpoint) for endpoint in endpoints},
            **_rubric_cells(run, *case),
            "severe_errors": run.severe_count(*case) or _absence(run, *case),
            "cost": _per_reply(run, *case, "cost"),
            "latency": _per_reply(run, *case, "seconds"),
            "replies": run.statuses(*case),
            # None for an exploratory result, and for a control.
            "rank": standings.get(case, {}).get("rank"),
            "is_post_hoc": bool(standings.get(case, {}).get("post_hoc")),
        }
        for case in run.all_cases
    ]
    columns = {
        **_CASE,
        **{endpoint: ENDPOINT_TITLES[endpoint] for endpoint in endpoints},
        "severe_errors": Message("Severe errors"),
        "by_program": Message("S by program"),
        "in_full": Message("S in full"),
        "cost": Message("Cost"),
        "latency": Message("Seconds"),
    }
    return Table(columns, rows)


def task_metrics(run: Run, task: int) -> Table:
    """By case: each metric of one task, in the order of their codes."""
    metrics = {row.metric: row.is_error for row in run.estimates if row.task == task}
    rows: list[Row] = [
        _case(*case)
        | {"label": Named("metrics", metric), "is_error": is_error}
        | {"figure": run.estimate(*case, task, metric)}
        for metric, is_error in sorted(metrics.items())
        for case in run.all_cases
    ]
    return Table({"label": Message("Metric")}, rows)


def task_scores(run: Run) -> Table:
    """By case: S for all patients' tasks together, whose label is None, and then for each task."""
    scored = {row.task for row in run.rubric_estimates}
    rows: list[Row] = [
        _case(*case) | {"label": task, "figure": run.rubric(*case, task)}
        for task in (None, *run.study.tasks)
        if task in scored
        for case in run.all_cases
    ]
    return Table({"label": Message("Task")}, rows)


def severe_errors(run: Run, titles: Mapping[str, str], in_scenarios: bool) -> Table:
    """By case: the errors that `titles` names. The figure is None where none could occur."""
    rows: list[Row] = [
        _case(*case)
        | {"label": title, "error": error, "figure": run.severe_count(*case, error, in_scenarios)}
        for error, title in titles.items()
        for case in run.all_cases
    ]
    return Table({"label": Message("Error")}, rows)


def faults(run: Run) -> Table:
    """By case: the replies to patients' items that have each fault, the commonest first."""
    rows: list[Row] = []
    for fault in run.commonest_faults(run.cases):
        for case in run.cases:
            correct = run.estimate(*case, None, "correct")
            share = Share(run.faults[fault][case], correct.items) if correct else None
            rows.append(_case(*case) | {"label": Named("faults", fault), "figure": share})
    return Table({"label": Message("Fault")}, rows)


def perturbations(run: Run) -> Table:
    """By case: the pairs passed under each kind of perturbation, with the measure it is for."""
    rows: list[Row] = [
        _case(*case)
        | {"label": Named("perturbations", kind), "measure": measure, "figure": counts.get(case)}
        for (measure, kind), counts in run.perturbations.items()
        for case in run.cases
    ]
    return Table({"label": Message("Pairs passed")}, rows)


def languages(run: Run) -> Table:
    """By case: items correct among the questions that were put in every language."""
    rows: list[Row] = [
        _case(*case) | {"label": language_name(code), "figure": run.in_language(*case, code)}
        for code in run.study.languages
        for case in run.all_cases
    ]
    return Table({"label": Message("Language")}, rows)


def _statuses(title: str, counts: Mapping[Case, Mapping[str, int]], first: str) -> Table:
    found = sorted(status for own in counts.values() for status in own)
    rows: list[Row] = [
        _case(*case)
        | {"label": Named("statuses", status)}
        | {"figure": Share(own.get(status, 0), sum(own.values()))}
        for status in dict.fromkeys([first, *found])
        for case, own in counts.items()
    ]
    return Table(_CASE | {"label": Message("Status"), "figure": title}, rows)


def reply_statuses(run: Run, cases: Iterable[Case]) -> Table:
    """By case: how the replies ended, in scenarios too."""
    return _statuses(Message("Replies"), {case: run.statuses(*case) for case in cases}, "ok")


def judge_statuses(run: Run) -> Table:
    """By case: how the criteria that were put to the judge ended."""
    counts: dict[Case, dict[str, int]] = {case: {} for case in run.cases}
    for (system, track, status), count in run.judgements.items():
        counts.setdefault((system, track), {})[status] = count
    return _statuses(Message("Criteria"), counts, "graded")


def _total(row: Usage, value: float | None, uncounted: int, write: Callable[[Any], str]) -> object:
    """A total's cell: a lower bound if some calls gave no figure, and unknown if none gave one."""
    if value is None or (not value and uncounted) or row.calls == row.failed_calls:
        return _UNKNOWN
    return Total(value, write(value), uncounted)


def _seconds(value: float | None) -> Number | Missing:
    return _UNKNOWN if value is None else Number(value, amount(value))


def calls(run: Run) -> Table:
    """Each model's calls, tokens, cost and time, by track or by its role as judge or user."""
    rows: list[Row] = [
        {
            "system": Verbatim(row.system),
            "role": row.track or Named("speakers", row.speaker),
            "calls": row.calls,
            "failed_calls": Share(row.failed_calls, row.calls),
            "failed_tries": row.failed_tries,
            "tokens_in": _total(row, row.input_tokens, row.without_tokens, "{:,}".format),
            "tokens_out": _total(row, row.output_tokens, row.without_tokens, "{:,}".format),
            "without_tokens": row.without_tokens,
            "cost": _total(row, row.cost, row.without_cost, amount),
            "median": _seconds(row.median_seconds),
            "p95": _seconds(row.p95_seconds),
            "days": (row.first_day, row.last_day),
            "served_as": row.served_models,
        }
        for row in run.usage
    ]
    columns = {
        "system": _SYSTEM,
        "role": Message("Track or role"),
        "calls": Message("Calls"),
        "failed_calls": Message("Failed calls"),
        "failed_tries": Message("Failed tries"),
        "tokens_in": Message("Tokens in"),
        "tokens_out": Message("Tokens out"),
        "cost": Message("Cost"),
        "median": Message("Median seconds"),
        "p95": Message("Seconds at the 95th percentile"),
        "served_as": Message("Served as"),
    }
    return Table(columns, rows, private=("served_as",))


def _points(endpoint: str, value: float | None) -> Number | None:
    return None if value is None else Number(value, points(endpoint, value))


def _contrast(row: Difference) -> Message:
    if row.first_system == row.second_system:
        tracks = {"first": row.first_track, "second": row.second_track}
        return Message("{system}: track {first} − {second}", system=row.first_system, **tracks)
    systems = {"first": row.first_system, "second": row.second_system}
    return Message("{first} − {second}, track {track}", track=row.first_track, **systems)


def differences(run: Run) -> Table:
    """Paired differences between systems or tracks. A row's `record` is its `Difference`."""
    rows: list[Row] = [
        {
            "endpoint": row.endpoint,
            "contrast": _contrast(row),
            "first": _points(row.endpoint, row.first),
            "second": _points(row.endpoint, row.second),
            "change": Change(row.endpoint, row.estimate, row.low, row.high, row.reason),
            "p": PValue(row.p_value, test=row.test),
            "holm": PValue(row.p_holm, family=row.family),
            "patients": row.patients,
            "items": row.items,
            "record": row,
        }
        for row in run.differences
    ]
    columns = {"contrast": Message("Contrast"), "first": Message("First")}
    columns |= {"second": Message("Second"), "change": Message("Difference")}
    return Table({**columns, **_TESTS}, rows)


def clustering(run: Run) -> Table:
    """The intraclass correlation and design effect of each endpoint, by system and track."""

    def figure(value: float | None, shape: str, why: str | None) -> Number | Missing:
        return Missing("undefined", why) if value is None else Number(value, format(value, shape))

    rows: list[Row] = [
        {
            **_case(row.system, row.track),
            "endpoint": ENDPOINT_TITLES[row.endpoint],
            "patients": row.patients,
            "questions": row.questions,
            "icc": figure(row.icc, ".3f", row.reason),
            "effect": figure(row.design_effect, ".2f", row.reason),
            "effective": figure(row.effective_questions, ",.0f", row.reason),
            "why": row.reason or "",
        }
        for row in run.clustering
    ]
    columns = {
        **_CASE,
        "endpoint": Message("Endpoint"),
        "patients": _PATIENTS,
        "questions": Message("Questions"),
        "icc": "ICC",
        "effect": Message("Design effect"),
        "effective": Message("Effective questions"),
        "why": Message("Why undefined"),
    }
    return Table(columns, rows)


def repeats(run: Run) -> Table:
    """How each endpoint varies between repeats, for the systems that were asked more than once."""
    rows: list[Row] = [
        {
            **_case(row.system, row.track),
            "endpoint": ENDPOINT_TITLES[row.endpoint],
            "repeats": row.repeats,
            "range": Span(row.lowest, row.highest, row.endpoint, is_range=True),
            "sd": _points(row.endpoint, row.sd),
            "varied": _UNKNOWN if row.varying is None else Share(row.varying, row.items),
        }
        for row in run.repeats
        if row.repeats > 1
    ]
    columns = {"endpoint": Message("Endpoint"), "repeats": Message("Repeats")}
    columns |= {"range": Message("Range"), "sd": Message("SD")}
    return Table(_CASE | columns | {"varied": Message("Items that varied")}, rows)


def standing(run: Run) -> Table:
    """Whether each system is ranked, and its own reasons if it is not."""
    rows = [row | _case(row["system"], row["track"]) for row in run.standing["systems"]]
    columns = {"status": Message("Status"), "rank": Message("Rank")}
    return Table(_CASE | columns | {"reasons": Message("Its own reasons")}, rows)


def deviations(run: Run) -> Table:
    """What differs from the lock in force. A publication leaves out the values of some settings."""
    withheld = Missing("withheld", Message("in the private edition only"))
    rows = (
        [
            Setting(row["what"]),
            *(Setting(row[side]) if side in row else withheld for side in ("locked", "now")),
            Verbatim(row["system"]) if row["system"] else Message("all findings"),
        ]
        for row in run.standing["deviations"]
    )
    columns = {"what": Message("Setting"), "locked": Message("Locked"), "now": Message("Now")}
    return from_rows(columns | {"whose": Message("Makes post hoc")}, rows)


def visits(run: Run) -> Table:
    """What became of the cohort's visits."""
    columns = {"outcome": Message("Split"), "patients": _PATIENTS, "visits": Message("Visits")}
    return from_rows(columns, run.flow)


def fact_bases(run: Run) -> Table:
    """How many facts rest on each basis, such as `aligned` or `disputed`."""
    total = sum(run.bases.values())
    rows: list[Row] = [
        {"basis": Named("bases", basis), "facts": n, "share": Share(n, total)}
        | {"meaning": BASES[basis]}
        for basis, n in run.bases.items()
    ]
    facts = dict.fromkeys(("facts", "share"), Message("Facts"))
    return Table({"basis": Message("Basis"), **facts, "meaning": Message("Meaning")}, rows)


def _study_cell(value: Any, title: str = "") -> Any:
    """A study table's value as a cell. A plain string (a name or report text) is not translated."""
    if isinstance(value, float):
        return _points(_IN_POINTS, value)
    if type(value) is str:
        return ItemId(value) if title == "Item" else Verbatim(value)
    return value


def study_contrasts(run: Run) -> Table:
    rows = (
        [
            _study_cell(row["system"]),
            row["label"],
            Change(_IN_POINTS, row["estimate"], row["low"], row["high"], row["reason"]),
            *(PValue(row["p_value"]), PValue(row["p_holm"]), row["patients"], row["items"]),
        ]
        for row in (run.findings["contrasts"] if run.findings else ())
    )
    columns = {"system": _SYSTEM, "contrast": Message("Contrast")}
    return from_rows({**columns, "change": Message("Difference in points"), **_TESTS}, rows)


def study_tables(run: Run) -> list[Table]:
    """The chosen study's own tables."""
    return [
        from_rows(
            {str(number): title for number, title in enumerate(own["header"])},
            (map(_study_cell, row, own["header"]) for row in own["rows"]),
            own["title"],
        )
        for own in (run.findings["tables"] if run.findings else ())
    ]


def rubric_set(run: Run) -> Table:
    """Each system's S on a further set of conversations and rubrics."""
    rows = (
        [
            *(Verbatim(name), Span(own["low"], own["high"], _IN_POINTS), own["examples"]),
            *(
                Share(own["failed_replies"], own["replies"]),
                Share(own["ungraded"], own["criteria"]),
            ),
        ]
        for name, own in (run.rubric_set["systems"].items() if run.rubric_set else ())
    )
    columns = {"system": _SYSTEM, "score": "S", "examples": Message("Examples")}
    columns |= {"failed": Message("Failed replies"), "ungraded": Message("Ungraded criteria")}
    return from_rows(columns, rows)
