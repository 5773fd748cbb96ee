"""What a lock records, as one flat table, and which entries differ between two such records.

    probes.*       digests of what the code does with fixed inputs (see probes.py)
    questions.*    digests of the items and prompts
    made_by.*      what those are made from. It takes their place on going on to the hidden split
    source.*       which code and libraries were running. A change in these is no deviation itself

Every other key is a setting, a rubric, or a digest of the study's own content or code.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from lumesage.core import paths
from lumesage.core.content import compose_yaml
from lumesage.core.files import digest
from lumesage.core.fingerprint import library_versions
from lumesage.core.records.cohort import ExamRow, LabRow, Visit
from lumesage.core.records.cohort_tables import (
    stream_exams,
    stream_labs,
    stream_visits,
    withdrawn_counts,
)
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.pages import Document
from lumesage.core.settings.study import Study
from lumesage.core.settings.systems import SystemSettings
from lumesage.core.tables import stream_table
from lumesage.core.task_definitions import scenario_tasks
from lumesage.protocol.locked_code import running_source, source_digest
from lumesage.protocol.locks import HIDDEN, SOURCE, Deviation, hidden_side
from lumesage.scoring.criteria import all_criteria, rubrics, rubrics_in_use
from lumesage.systems.messages import without_image_paths
from lumesage.tasks.digests import locked_digest
from lumesage.tasks.registry import TASKS

Record = Mapping[str, Any]

LIBRARIES = "source.libraries"
AGGREGATION = "mean of patients' rates; S by task, then patient; an unanswered item counts against"
_METHOD_SETTINGS = {
    *("cutoff", "visibility", "tracks", "tasks", "languages", "items", "printing", "rendering"),
    *("scoring", "statistics", "protocol", "judge", "simulated_user", "privacy"),
}
# OCR settings that only give a path or a name, and do not affect what is read.
_OCR_PLACES = {"folder", "texts", "host", "name"}
_DIGESTED_TABLES = Visit, LabRow, ExamRow, Fact, Document, Item
# Content that is only display text, and rubrics, which have entries of their own.
_CONTENT_LEFT_OUT = re.compile(r"(report|appendix|rubrics)/.*|review/(terms|words)|severe_errors")
# Content that bears on results only through the items and prompts.
_CONTENT_OF_MAKERS = re.compile(
    r"headers|identifiers|clinical_words|page_parts|page_words|exam_alignment|visit_clues|"
    r"export_standards|synthetic/.*"
)


def _flat(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _flat(part, f"{path}.{key}" if path else str(key))
    else:
        yield path, value


def _as_text(row: Any, locked: Record) -> str:
    """A row as JSON, with only the columns that it had at the lock. An upgrade may add others."""
    return json.dumps(row[: locked.get(f"source.columns.{type(row).__name__}")], default=str)


def _digest_rows(rows: Iterable[Any], locked: Record) -> str:
    total = sha256()
    for row in rows:
        total.update(_as_text(row, locked).encode())
    return total.hexdigest()[:16]


def _items_as_drawn() -> Iterator[Item]:
    """The items in the order that locks digest them: scenarios' items last, by language."""
    of_scenarios, by_language = scenario_tasks(), defaultdict(list)
    for item in stream_table(paths.ITEMS, Item):
        if item.task in of_scenarios:
            by_language[item.language].append(item)
        else:
            yield item
    for items in by_language.values():
        yield from items


def question_digests(locked: Record) -> dict[str, str]:
    """The number and digest of each task's items and of each track's prompts."""
    counts, sums = Counter[str](), defaultdict[str, Any](sha256)
    for item in _items_as_drawn():
        counts[name := f"questions.items of task {item.task}"] += 1
        sums[name].update(digest(_as_text(item, locked)).encode())
    for prompt in stream_table(paths.PROMPTS, Prompt):
        counts[name := f"questions.prompts on track {prompt.track}"] += 1
        sums[name].update(digest(prompt.item_id, without_image_paths(prompt.decoded())).encode())
    return {name: f"{counts[name]}, digest {sums[name].hexdigest()[:16]}" for name in sorted(sums)}


def _without_layout(node: yaml.Node | None) -> object:
    """What a YAML file says, with its tags such as `!remove`, but not its comments or layout."""
    if isinstance(node, yaml.MappingNode):
        return node.tag, [list(map(_without_layout, pair)) for pair in node.value]
    if isinstance(node, yaml.SequenceNode):
        return node.tag, list(map(_without_layout, node.value))
    return node and (node.tag, node.value)


def own_content() -> dict[str, str]:
    """A digest of each of the study's files under `content/` that could bear on a result."""
    found = {}
    for path in sorted(Path("content").rglob("[!.]*.yaml")):
        name = path.relative_to("content").with_suffix("").as_posix()
        if not _CONTENT_LEFT_OUT.fullmatch(name):
            group = "made_by.content" if _CONTENT_OF_MAKERS.fullmatch(name) else "content"
            found[f"{group}.{name}"] = digest(_without_layout(compose_yaml(path)))[:16]
    return found


def _system_of(key: str) -> str | None:
    return key.split(".")[1] if key.startswith("system.") else None


def _is_probe(key: str) -> bool:
    return bool(re.fullmatch(r"probes\..+|system\.[^.]+\.probes", key))


def code_record(study: Study, locked: Record) -> dict[str, Any]:
    """The entries about LumeSage's code and the study's content. They need no results."""
    running = {SOURCE: source_digest(running_source()), LIBRARIES: digest(library_versions())[:16]}
    if running.items() <= locked.items():
        # The same code does the same. A change of content or settings has an entry of its own.
        selected = None, *study.system
        probes = {k: own for k, own in locked.items() if _is_probe(k) and _system_of(k) in selected}
    else:
        from lumesage.protocol.probes import probe_digests  # slow to import

        probes = probe_digests(study)
    return probes | own_content() | running


def _own_tasks(study: Study) -> dict[str, str]:
    own = [TASKS[number] for number in study.tasks if not TASKS[number].definition.is_built_in]
    return {f"task {task.number}": locked_digest(task.definition)[:16] for task in own}


def _rubrics(study: Study) -> dict[str, dict[str, Any]]:
    # A task of the study's own that is not chosen may be a draft, and is no deviation.
    unused = rubrics().keys() - rubrics_in_use(study.tasks).keys()
    criteria = {name: own for name, own in all_criteria().items() if name not in unused}
    described = {name: own.model_dump(mode="json") for name, own in criteria.items()}
    weights = {name: own.pop("weight", None) for name, own in described.items()}
    return {
        name: {"version": own["version"], "weight": weights[name], "text": digest(own)[:16]}
        for name, own in described.items()
    }


def _system(name: str, system: SystemSettings, served: list[str]) -> dict[str, Any]:
    return system.locked(name) | {"served_as": served or None}


def _own_ocr(study: Study) -> dict[str, Any]:
    """The entries about the study's own OCR: its source, and a digest of its code or files.

    Text files go under `questions.`, since the hidden split has other pages.
    """
    if not study.own_ocr:
        return {}
    own = json.loads(paths.OWN_OCR.read_bytes())
    key = "ocr.own.code" if own["source"] == "engine" else "questions.text files of track C"
    return {"ocr.own.source": own["source"], key: own["sha256"][:16]}


def _made_by(study: Study, locked: Record) -> dict[str, str | None]:
    sheets = stream_visits, stream_labs, stream_exams
    return {
        "workbook": _digest_rows((row for read in sheets for row in read(paths.INTAKE)), locked),
        "facts": _digest_rows(stream_table(paths.FACTS, Fact), locked),
        "reports": _digest_rows(stream_table(paths.DOCUMENTS, Document), locked),
        "verified_facts": _digest_rows(sorted(study.verified_facts), locked),
        "hidden_side": hidden_side(study.split),
    }


def current_record(study: Study, served: Mapping[str, list[str]], locked: Record) -> dict[str, Any]:
    """The record that a lock made now would hold. The items and prompts must have been made.

    `served` are the versions that each model has answered as. `locked` is the record that this
    one is to be compared with, or empty for a new lock.
    """
    split = study.split.model_dump(mode="json")
    # `fixed` lists patients by their real ids.
    split["fixed"] = digest(split["fixed"])[:16]
    weights = json.loads(paths.WEIGHTS.read_bytes())["sha256"] if study.needs_ocr else None
    record = {
        "cohort": study.cohort.name,
        "withdrawals": withdrawn_counts()[0] or None,
        "split": split,
        **study.model_dump(mode="json", include=_METHOD_SETTINGS),
        # Errors can be given their causes only after the run.
        "study": study.experiment.model_dump(mode="json", exclude={"annotations"}),
        "review": study.review.model_dump(mode="json", include={"thresholds", "until"}),
        "ocr": weights and study.ocr.model_dump(exclude=_OCR_PLACES) | {"sha256": weights},
        **_own_ocr(study),
        **question_digests(locked),
        "made_by": _made_by(study, locked),
        "rubrics": _rubrics(study),
        "system": {
            name: _system(name, own, served.get(name, [])) for name, own in study.system.items()
        },
        "aggregation": AGGREGATION,
        "code": _own_tasks(study),
        **code_record(study, locked),
        "source.columns": {table.__name__: len(table._fields) for table in _DIGESTED_TABLES},
    }
    return dict(_flat(record))


def settings_at_default(study: Study) -> set[str]:
    """The keys, as a record spells them, of the settings that have their default values."""
    every, chosen = (
        dict(_flat(study.model_dump(mode="json", exclude_defaults=only_chosen)))
        for only_chosen in (False, True)
    )
    return every.keys() - chosen.keys()


def goes_on_to_hidden(locked: Record, now: Record) -> bool:
    return now["split.evaluate"] == [HIDDEN] and HIDDEN not in locked["split.evaluate"]


def deviations(locked: Record, now: Record, at_default: Container[str] = ()) -> list[Deviation]:
    """The entries that differ. Going on to the hidden split is no deviation.

    Nor is a probe that is newer than the lock, or a newer setting that is `at_default`.
    """
    if goes_on_to_hidden(locked, now):
        skipped: tuple[str, ...] = ("source.", "questions.", "split.evaluate")
    else:
        skipped = ("source.", "made_by.")
    then, selected = ({name for key in side if (name := _system_of(key))} for side in (locked, now))
    found = [Deviation(f"system.{n}", "selected", None, None) for n in sorted(then - selected)]
    found += [Deviation(f"system.{n}", None, "selected", n) for n in sorted(selected - then)]
    # A change to the judge or the simulated user bears on every system.
    roles = now.get("judge.system"), now.get("simulated_user.system")
    for key in sorted({*locked, *now}):
        system, before, after = _system_of(key), locked.get(key), now.get(key)
        is_newer = key not in locked and (key in at_default or _is_probe(key))
        # A version is known only once a model has answered.
        is_unknown = key.endswith(".served_as") and not (before and after)
        if key.startswith(skipped) or is_newer or is_unknown or system in then ^ selected:
            continue
        if before != after:
            found.append(Deviation(key, before, after, None if system in roles else system))
    return found
