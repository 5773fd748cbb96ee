"""Writes the item viewer: its two pages, its scripts, and the index that its filters read."""

import shutil
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import BaseLoader

from lumesage.core.content import content_path
from lumesage.core.files import write_text
from lumesage.core.fonts import web_fonts
from lumesage.core.paths import in_both_languages
from lumesage.core.records.items import Item, question_of
from lumesage.core.tables import garbage_collection_paused
from lumesage.reporting.html.items.records import PatientRecords
from lumesage.reporting.html.items.shards import (
    Check,
    Pool,
    ReplyChecks,
    ReplyKey,
    checks_by_reply,
    items_shard,
    questions_shard,
    replies_shards,
    write_shard,
)
from lumesage.reporting.html.templates import escaping_templates
from lumesage.reporting.translation import REPORT_LANGUAGES

_IDS_A_SHARD = 2000
_SCRIPTS = (
    "report/items/text.js",
    "report/items/data.js",
    "report/items/selection.js",
    "report/items/list.js",
    "report/items/answer.js",
    "report/items/verdicts.js",
    "report/items/pages.js",
    "report/items/prompt.js",
    "report/items/item.js",
    "report/items/main.js",
)
_STYLES = ("report/style.css", "report/items/items.css")


def _id_shard(item_id: str, shards: int) -> int:
    """Which shard lists the item. data.js computes the same hash."""
    number = 0
    for character in item_id:
        number = (number * 31 + ord(character)) % 1_000_003
    return number % shards


class _CaseChecks:
    """The checks of one system on one track.

    `repeats` holds, for each repeat and item, the reply's number in the pool `marks`, or 0 if there
    is no reply.
    """

    def __init__(self) -> None:
        self.marks: Pool[ReplyChecks | None] = Pool()
        self.marks.number(None)
        self.repeats: dict[int, array[int]] = defaultdict(lambda: array("I"))

    def set(self, repeat: int, item: int, mark: ReplyChecks) -> None:
        column = self.repeats[repeat]
        column.extend([0] * (item + 1 - len(column)))
        column[item] = self.marks.number(mark)


class Index:
    """The index that the viewer's filters read. Items are numbered in the order added."""

    def __init__(self) -> None:
        self._ids: list[str] = []
        self._patients: list[tuple[str, int]] = []
        # Task, kind, language, how many languages the question is in, and whether it is a scenario.
        self._sorts: Pool[tuple[int, str, str, int, bool]] = Pool()
        self._sort_of_item = array("I")
        self._cases: dict[tuple[str, str], _CaseChecks] = defaultdict(_CaseChecks)

    def add(
        self, patient: str, items: Sequence[Item], marks: Mapping[ReplyKey, ReplyChecks]
    ) -> None:
        numbers = {item.item_id: number for number, item in enumerate(items, len(self._ids))}
        self._ids += numbers
        self._patients.append((patient, len(items)))
        versions = {(question_of(item.item_id), item.language) for item in items}
        languages = Counter(question for question, _ in versions)
        self._sort_of_item.extend(
            self._sorts.number(
                (i.task, i.kind, i.language, languages[question_of(i.item_id)], i.is_scenario)
            )
            for i in items
        )
        for (system, track, item_id, repeat), mark in marks.items():
            self._cases[system, track].set(repeat, numbers[item_id], mark)

    def write(self, folder: Path, systems: Sequence[str]) -> dict[str, Any]:
        """Writes the index's shards, and returns its entries for the table of contents."""
        cases = sorted(self._cases, key=lambda case: (systems.index(case[0]), case[1]))
        for number, case in enumerate(map(self._cases.__getitem__, cases)):
            repeats = [(repeat, case.repeats[repeat].tolist()) for repeat in sorted(case.repeats)]
            write_shard(folder, f"marks/{number}", {"marks": case.marks.values, "repeats": repeats})
        write_shard(folder, "sorts", self._sort_of_item.tolist())
        shards = [array("I") for _ in range(len(self._ids) // _IDS_A_SHARD + 1)]
        for number, item_id in enumerate(self._ids):
            shards[_id_shard(item_id, len(shards))].append(number)
        for number, own in enumerate(shards):
            write_shard(folder, f"ids/{number}", [(self._ids[item], item) for item in own])
        return {
            "cases": cases,
            "patients": self._patients,
            "sorts": self._sorts.values,
            "idShards": len(shards),
        }


class About(NamedTuple):
    """What the viewer says about the run.

    `access` is the cohort's, or `examples`. `models` are the `systems` that are not built in.
    """

    cohort: str
    access: str
    systems: Sequence[str]
    models: Collection[str] = ()
    currency: str = ""
    has_simulated_graders: bool = False
    system_prompts: Mapping[str, str] | None = None


def _joined(names: Iterable[str]) -> str:
    return "\n".join(content_path(name).read_text(encoding="utf-8") for name in names)


def _write_data(folder: Path, patients: Iterable[PatientRecords], about: About) -> int:
    index, checks, count = Index(), Pool[Check](), 0
    for number, records in enumerate(patients):
        marks = checks_by_reply(records.grading, checks)
        index.add(records.name, records.items, marks)
        write_shard(folder, f"questions/{number}", questions_shard(records))
        write_shard(folder, f"patients/{number}", items_shard(records))
        for system, shard in enumerate(replies_shards(records, marks, about.systems, about.models)):
            write_shard(folder, f"replies/{system}/{number}", shard)
        count += len(records.items)
    contents = index.write(folder, about.systems) | {
        "checks": checks.values,
        "systems": about.systems,
        "systemPrompts": list((about.system_prompts or {}).items()),
        "currency": about.currency,
        "hasSimulatedGraders": about.has_simulated_graders,
    }
    write_shard(folder, "contents", contents)
    return count


def write_viewer(
    page: Path,
    patients: Iterable[PatientRecords],
    about: About,
    words: Mapping[str, dict[str, Any]],
) -> int:
    """Writes the viewer's page in both languages, and returns the number of items.

    Data and scripts go in a folder named after the page. `words` are by language.
    """
    folder = page.with_suffix("")
    if folder.exists():
        shutil.rmtree(folder)
    with garbage_collection_paused():
        count = _write_data(folder, patients, about)
    write_text(folder / "viewer.js", f'"use strict";\n{_joined(_SCRIPTS)}')
    write_text(folder / "viewer.css", _joined(_STYLES))
    (folder / "fonts").mkdir()
    for script, font in web_fonts().items():
        shutil.copyfile(font.file, folder / f"fonts/{script}.ttf")
        shutil.copyfile(font.licence, folder / f"fonts/{script}-OFL.txt")
    template = escaping_templates(BaseLoader()).from_string(_joined(["report/items/page.html"]))
    pages = dict(zip(REPORT_LANGUAGES, in_both_languages(page), strict=True))
    for language, path in pages.items():
        write_shard(folder, f"words/{language}", words[language])
        other = next(each.name for each in pages.values() if each != path)
        context = {"language": language, "folder": folder.name, "other": other, "about": about}
        write_text(path, template.render(context, say=words[language]["say"]) + "\n")
    return count
