"""How the questions were put and scored, and to which systems."""

from collections.abc import Iterator, Mapping
from typing import Any

from lumesage.core.task_definitions import task_titles
from lumesage.reporting.appendix.authors import Statements, statement
from lumesage.reporting.appendix.cells import NOT_APPLICABLE, UNKNOWN
from lumesage.reporting.appendix.document import Block, Bullets, Cell, Row
from lumesage.reporting.appendix.prose import say, table
from lumesage.reporting.appendix.settings import flat, setting_rows, written
from lumesage.reporting.publication import Publication

_METHOD = {
    *("tracks", "tasks", "languages", "cutoff", "visibility", "items"),
    *("scoring", "statistics", "protocol", "privacy"),
}
_STEPS = ("reading", "rates", "unjudged", "rubric", "severe", "differences", "ranks")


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


def _roles(run: Publication, name: str) -> str:
    study = run.study
    roles = {
        "control" if study.system[name].is_control else "tested": name in study.tested,
        "judge": name == study.judge.system,
        "simulated user": name == study.simulated_user.system,
    }
    return ", ".join(role for role, is_played in roles.items() if is_played)


def _cast(run: Publication) -> Iterator[Row]:
    for name, system in sorted(run.study.system.items()):
        described = say(f"systems.{system.description}")
        if system.is_built_in:
            yield [name, _roles(run, name), Cell("built in", described), NOT_APPLICABLE]
            continue
        used = [row for row in run.usage if row.system == name]
        days = sorted(day for row in used for day in (row.first_day, row.last_day) if day)
        yield [
            name,
            _roles(run, name),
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
    yield table("systems", ["System", "Role", "Kind", "Called on"], _cast(run))
    if any(not system.is_built_in for system in run.study.system.values()):
        said: list[Cell | str] = ["Models and their versions", statement(statements, "models")]
        yield table("models", ["Subject", "The authors' statement"], [said])
    yield table("model-settings", ["System", "Settings"], _model_settings(run))
    sections = ["rendering", "ocr", *["printing"] * (not run.study.scans)] * bool(run.weights)
    yield table("ocr-settings", ["Setting", "Value"], setting_rows(run.settings, *sections))
