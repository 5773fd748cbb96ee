"""The templates that prompts are made from. No filled-in prompt is read."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import LANGUAGES
from lumesage.reporting.appendix.document import Block, Heading, Row
from lumesage.reporting.appendix.prose import say, table
from lumesage.reporting.appendix.settings import flat
from lumesage.reporting.publication import Publication
from lumesage.reporting.run import LANGUAGE_NAMES
from lumesage.tasks.registry import TASKS

_LONGEST_WORD = 9


def _rows(part: str, texts: Mapping[str, Any], but: Collection[str] = ()) -> Iterator[Row]:
    for key, value in flat({key: own for key, own in texts.items() if key not in but}):
        lines = list(map(str, value if isinstance(value, list) else [value]))
        are_words = all(len(line) <= _LONGEST_WORD for line in lines)
        if text := (", " if are_words else "\n").join(lines).strip():
            yield [f"{part}: {key}", text]


def _chosen(run: Publication, texts: Mapping[str, Any]) -> dict[str, Any]:
    """Of the instructions, only what this run's systems were told."""
    study = run.study
    return {
        "instructions": texts["instructions"],
        "visibility": texts["visibility"][study.visibility],
        "tracks": {track: texts["tracks"][track] for track in study.tracks},
    }


def _roles(run: Publication) -> Iterator[Row]:
    study = run.study
    if study.judge.system:
        yield from _rows("Judge", load_content("judge.yaml"), ["version"])
    if study.simulated_user.system and any(
        TASKS[task].definition.is_dialogue for task in study.tasks
    ):
        yield from _rows("Simulated user", load_content("tasks/simulated_user.yaml"), ["version"])
    if study.experiment.name in ("timeline", "citing"):
        arms = load_content("studies.yaml")
        yield from _rows("Study", arms.get(study.languages[0], arms["en"]))


def prompts(run: Publication) -> Iterator[Block]:
    yield say("prompts.about")
    frame, header = load_content("prompt.yaml"), ["Part", "Template"]
    files = {"All tasks": frame} | {f"Task {task}": TASKS[task].wording for task in run.study.tasks}
    shared = (row for part, file in files.items() for row in _rows(part, file, LANGUAGES))
    yield table("prompts-shared", header, shared)
    yield table("prompts-roles", header, _roles(run))
    for language in run.study.languages:
        own = {part: file[language] for part, file in files.items() if language in file}
        own["All tasks"] = _chosen(run, frame[language])
        yield Heading(name := LANGUAGE_NAMES[language])
        rows = (row for part, texts in own.items() for row in _rows(part, texts))
        yield table("prompts", header, rows, language, language=name)
