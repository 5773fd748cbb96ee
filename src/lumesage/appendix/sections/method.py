"""How the questions were put and scored, and to which systems."""

from collections.abc import Iterator
from typing import Any

from lumesage.appendix.cells import NOT_APPLICABLE, UNKNOWN
from lumesage.appendix.disclosure import flat, model_name, published
from lumesage.appendix.document import Block, Bullets, Cell, Row
from lumesage.appendix.prose import say, table
from lumesage.reporting.run import TASKS, Run
from lumesage.settings.systems import Control, Endpoint, Imported

_METHOD = {
    *("tracks", "tasks", "languages", "cutoff", "visibility", "items"),
    *("scoring", "statistics", "protocol", "privacy"),
}
# Where a system is, and how fast it is called. Neither decides a reply.
_UNLISTED = {
    *("kind", "model", "base_url", "api_key_env", "host", "replies", "ignore_unknown_ids"),
    *("requests_per_minute", "tokens_per_minute", "max_wait_seconds"),
    *("bytes_per_token", "tokens_per_image"),
}
_STEPS = ("reading", "rates", "unjudged", "rubric", "severe", "differences", "ranks")


def _settings(given: dict[str, Any], under: str = "") -> list[list[str]]:
    return [[key, published(key, value)] for key, value in flat(given, under)]


def methods(run: Run) -> Iterator[Block]:
    study = run.study
    yield say("methods.tracks")
    tracks = {track: f"methods.track_{track}" for track in study.tracks}
    if run.transcript and "B" in tracks:
        tracks["B"] = "transcript.track_B"
    yield Bullets(list(map(say, tracks.values())))
    if run.transcript:
        yield say("transcript.references")
    tasks = ([f"{n}. {TASKS[n]}", say(f"methods.task_{n}")] for n in study.tasks)
    yield table("tasks", ["Task", "The system must"], tasks)
    yield from (say(f"methods.{step}") for step in _STEPS)
    settings = _settings(study.model_dump(mode="json", include=_METHOD))
    yield table("method-settings", ["Setting", "Value"], settings)


def _roles(run: Run, name: str) -> str:
    study = run.study
    roles = {
        "control" if isinstance(study.system[name], Control) else "tested": name in study.tested,
        "judge": name == study.judge.system,
        "simulated user": name == study.simulated_user.system,
    }
    return ", ".join(role for role, is_played in roles.items() if is_played)


def _cast(run: Run) -> Iterator[Row]:
    for name, system in sorted(run.study.system.items()):
        if not isinstance(system, Endpoint | Imported):
            kind = system.behaviour if isinstance(system, Control) else system.kind
            built_in = Cell("built in", say(f"systems.{kind}"))
            yield [name, _roles(run, name), built_in, NOT_APPLICABLE, NOT_APPLICABLE]
            continue
        used = [row for row in run.usage if row.system == name]
        served = sorted({model_name(model) for row in used for model in row.served_models})
        days = sorted(day for row in used for day in (row.first_day, row.last_day) if day)
        where = "imported" if isinstance(system, Imported) else "remote"
        yield [
            name,
            _roles(run, name),
            Cell(
                model_name(system.model), say(f"systems.{where if system.recipient else 'local'}")
            ),
            ", ".join(served) or UNKNOWN,
            " to ".join(dict.fromkeys(days[:1] + days[-1:])) or UNKNOWN,
        ]


def _model_settings(run: Run) -> Iterator[Row]:
    for name, system in sorted(run.study.system.items()):
        if isinstance(system, Endpoint | Imported):
            own = _settings(system.model_dump(mode="json", exclude=_UNLISTED), f"system.{name}")
            yield [name, "; ".join(f"{key.split('.', 2)[2]} = {value}" for key, value in own)]
    for title, role in (("judge", run.study.judge), ("simulated_user", run.study.simulated_user)):
        if role.system:
            own = _settings(role.model_dump(mode="json"), title)
            yield [f"({title})", "; ".join(f"{key.split('.')[1]} = {value}" for key, value in own)]


def _page_settings(run: Run) -> list[list[str]]:
    study = run.study
    if not run.weights:
        return []
    wanted = {"rendering", "ocr", *([] if study.scans else ["printing"])}
    given = study.model_dump(mode="json", include=wanted, exclude={"ocr": {"folder"}})
    return _settings(given)


def systems(run: Run) -> Iterator[Block]:
    yield table("systems", ["System", "Role", "Model", "Served as", "Called on"], _cast(run))
    yield table("model-settings", ["System", "Settings"], _model_settings(run))
    yield table("ocr-settings", ["Setting", "Value"], _page_settings(run))
