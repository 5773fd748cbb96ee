"""The sections on the method: tasks, systems, rubrics and prompt templates."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from lumesage.core.content import built_in_files, content_path, load_content, load_folder
from lumesage.core.languages import language_name, languages
from lumesage.core.task_definitions import task_titles
from lumesage.reporting.appendix import cells
from lumesage.reporting.appendix.authors import Statements, statement
from lumesage.reporting.appendix.cells import NOT_APPLICABLE, UNKNOWN
from lumesage.reporting.appendix.document import (
    Block,
    Bullets,
    Cell,
    Heading,
    Row,
    flat,
    say,
    setting_rows,
    spaced,
    table,
    written,
)
from lumesage.reporting.publication import Publication
from lumesage.scoring.criteria import ByFault, ByMetric, Criterion, rubrics, severe_errors
from lumesage.tasks.registry import TASKS

_METHOD = {
    *("tracks", "tasks", "languages", "cutoff", "visibility", "items"),
    *("scoring", "statistics", "protocol", "privacy"),
}
_STEPS = ("reading", "rates", "unjudged", "rubric", "severe", "differences", "ranks")
# A list is printed on one line if none of its texts is longer than this.
_LONGEST_WORD = 9
# Whether a clinician has signed off each rubric or scenario, by group and name.
_Standings = Mapping[tuple[str, str], str]


def methods(run: Publication) -> Iterator[Block]:
    study = run.study
    yield say("methods.tracks")
    tracks = {track: f"methods.track_{track}" for track in study.tracks}
    if run.transcript and "B" in tracks:
        tracks["B"] = "transcript.track_B"
    if run.own_ocr:
        tracks["C"] = f"methods.track_C_own_{run.own_ocr['source']}"
    yield Bullets(list(map(say, tracks.values())))
    if run.transcript:
        yield say("transcript.references")
    tasks = ([f"{n}. {task_titles()[n]}", say(f"methods.task_{n}")] for n in study.tasks)
    yield table("tasks", ["Task", "The system must"], tasks)
    yield from (say(f"methods.{step}") for step in _STEPS)
    yield table("method-settings", ["Setting", "Value"], setting_rows(run.settings, *_METHOD))


def _roles_of(run: Publication, name: str) -> str:
    study = run.study
    roles = {
        "control" if study.system[name].is_control else "tested": name in study.tested,
        "judge": name == study.judge.system,
        "simulated user": name == study.simulated_user.system,
    }
    return ", ".join(role for role, is_played in roles.items() if is_played)


def _system_rows(run: Publication) -> Iterator[Row]:
    for name, system in sorted(run.study.system.items()):
        described = say(f"systems.{system.description}")
        if system.is_built_in:
            yield [name, _roles_of(run, name), Cell("built in", described), NOT_APPLICABLE]
            continue
        used = [row for row in run.usage if row.system == name]
        days = sorted(day for row in used for day in (row.first_day, row.last_day) if day)
        yield [
            name,
            _roles_of(run, name),
            Cell(described, say("systems.system_prompt")) if system.system_prompt else described,
            " to ".join(dict.fromkeys(days[:1] + days[-1:])) or UNKNOWN,
        ]


def _joined(settings: Mapping[str, Any]) -> str:
    return "; ".join(f"{key} = {written(value)}" for key, value in flat(settings) if key != "kind")


def _model_settings(run: Publication) -> Iterator[Row]:
    for name, system in sorted(run.study.system.items()):
        if not system.is_built_in:
            yield [name, _joined(run.settings["system"].get(name, {})) or "none"]
    for role in ("judge", "simulated_user"):
        if run.settings.get(role, {}).get("system"):
            yield [f"({role})", _joined(run.settings[role])]


def systems(statements: Statements, run: Publication) -> Iterator[Block]:
    yield table("systems", ["System", "Role", "Kind", "Called on"], _system_rows(run))
    if any(not system.is_built_in for system in run.study.system.values()):
        said: list[Cell | str] = ["Models and their versions", statement(statements, "models")]
        yield table("models", ["Subject", "The authors' statement"], [said])
    yield table("model-settings", ["System", "Settings"], _model_settings(run))
    sections = ["rendering", "ocr"] if run.weights else []
    if run.weights and not run.study.scans:
        sections.append("printing")
    yield table("ocr-settings", ["Setting", "Value"], setting_rows(run.settings, *sections))


def _condition(criterion: Criterion) -> str:
    own = criterion.condition
    parts = [f"task {', '.join(map(str, own.tasks))}" if own.tasks else "any task"]
    if own.kinds:
        parts.append(f"kind {', '.join(map(spaced, own.kinds))}")
    if own.free_text:
        parts.append("free text")
    if own.reference_has:
        parts.append(f"has {spaced(own.reference_has)}")
    return "; ".join(parts)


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
    # The sign-offs list only what applies to the run's tasks, so the tables do too.
    standings = {(row["group"], row["name"]): row["standing"] for row in run.review["signoffs"]}
    first = ["Name", "Behaviour", "Decided by"]
    yield table("rubrics", [*first, "Applies to", "Points"], _rubrics(standings))
    yield table("severe-error-definitions", [*first, "Opportunity"], _severe_errors(standings))
    scenarios = _scenarios(standings) if run.study.has_scenarios else []
    yield table("scenarios", ["Scenario", "Right referral", "Why"], scenarios)


def _template_rows(part: str, texts: Mapping[str, Any], but: Collection[str] = ()) -> Iterator[Row]:
    for key, value in flat({key: own for key, own in texts.items() if key not in but}):
        lines = list(map(str, value if isinstance(value, list) else [value]))
        are_words = all(len(line) <= _LONGEST_WORD for line in lines)
        if text := (", " if are_words else "\n").join(lines).strip():
            yield [f"{part}: {key}", text]


def _chosen(run: Publication, texts: Mapping[str, Any]) -> dict[str, Any]:
    """The parts of the prompt's wording that this run's visibility and tracks use."""
    study = run.study
    return {
        "instructions": texts["instructions"],
        "visibility": texts["visibility"][study.visibility],
        "tracks": {track: texts["tracks"][track] for track in study.tracks},
    }


def _role_prompts(run: Publication) -> Iterator[Row]:
    study = run.study
    if study.judge.system:
        yield from _template_rows("Judge", load_content("judge.yaml"), ["version"])
    if study.simulated_user.system and any(
        TASKS[task].definition.is_dialogue for task in study.tasks
    ):
        yield from _template_rows(
            "Simulated user", load_content("tasks/simulated_user.yaml"), ["version"]
        )
    if study.experiment.name in ("timeline", "citing"):
        arms = load_content("studies.yaml")
        yield from _template_rows("Study", arms.get(study.languages[0], arms["en"]))


def prompts(run: Publication) -> Iterator[Block]:
    """The section of prompt templates. It reads no prompt that holds a patient's data."""
    yield say("prompts.about")
    frame, header = load_content("prompt.yaml"), ["Part", "Template"]
    files = {"All tasks": frame} | {f"Task {task}": TASKS[task].wording for task in run.study.tasks}
    shared = (
        row for part, file in files.items() for row in _template_rows(part, file, languages())
    )
    yield table("prompts-shared", header, shared)
    yield table("prompts-roles", header, _role_prompts(run))
    for language in run.study.languages:
        own = {part: file[language] for part, file in files.items() if language in file}
        own["All tasks"] = _chosen(run, frame[language])
        yield Heading(name := language_name(language))
        rows = (row for part, texts in own.items() for row in _template_rows(part, texts))
        yield table("prompts", header, rows, language, language=name)
