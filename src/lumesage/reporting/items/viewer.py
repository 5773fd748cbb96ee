"""Writes the viewer's two pages, and the folder of all that they load."""

import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import BaseLoader

from lumesage.core.content import content_path
from lumesage.core.files import write_text
from lumesage.core.fonts import web_fonts
from lumesage.core.paths import in_both_languages
from lumesage.core.tables import garbage_collection_paused
from lumesage.reporting.items.details import items_shard, questions_shard, replies_shards
from lumesage.reporting.items.index import Index
from lumesage.reporting.items.marks import Check, marks_of
from lumesage.reporting.items.shards import Pool, write_shard
from lumesage.reporting.items.subject import Subject
from lumesage.reporting.templates import escaping_templates
from lumesage.reporting.wording import REPORT_LANGUAGES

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


class About(NamedTuple):
    """`access` is the cohort's, or `examples`. `models` are the `systems` not built in."""

    cohort: str
    access: str
    systems: Sequence[str]
    models: Collection[str] = ()
    currency: str = ""
    has_simulated_graders: bool = False
    system_prompts: Mapping[str, str] | None = None


def _joined(names: Iterable[str]) -> str:
    return "\n".join(content_path(name).read_text(encoding="utf-8") for name in names)


def _write_data(folder: Path, subjects: Iterable[Subject], about: About) -> int:
    index, checks, count = Index(), Pool[Check](), 0
    for number, subject in enumerate(subjects):
        marks = marks_of(subject.grading, checks)
        index.add(subject.name, subject.items, marks)
        write_shard(folder, f"questions/{number}", questions_shard(subject))
        write_shard(folder, f"patients/{number}", items_shard(subject))
        for system, shard in enumerate(replies_shards(subject, marks, about.systems, about.models)):
            write_shard(folder, f"replies/{system}/{number}", shard)
        count += len(subject.items)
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
    page: Path, subjects: Iterable[Subject], about: About, words: Mapping[str, dict[str, Any]]
) -> int:
    """Its folder has the page's name. `words` are by language. Returns the number of items."""
    folder = page.with_suffix("")
    if folder.exists():
        shutil.rmtree(folder)
    with garbage_collection_paused():
        count = _write_data(folder, subjects, about)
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
