"""`lumesage language`: adds a language's row, writes the form to translate, and checks it."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import yaml

from lumesage.core.content import compose_yaml, language_codes, language_wording
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.language_files import UNTRANSLATED, Keys, leaves
from lumesage.core.languages import ROW_FIELDS, cldr_row, require_well_formed
from lumesage.core.task_definitions import task_definitions
from lumesage.pipeline.language_check import Entry, entries, missing_entries, require_complete

_INTRODUCTION = f"""\
# Replace each {UNTRANSLATED}. Only the sections that the study's tasks need have to be done.
# Keep each {{placeholder}}, "quoted_key", WORD IN CAPITALS and Chinese word as the English has it.
# A list of words is written [one, two], or [] if the language has none. Accents are ignored.
"""


def _key(key: str) -> str:
    is_plain = key[0].isalpha() and yaml.safe_load(key) == key
    return key if is_plain else json.dumps(key, ensure_ascii=False)


def _comment(label: str, text: object) -> Iterator[str]:
    for line in str(text).strip().split("\n") if text else ():
        yield f"# {label}: {line}"


def _needed_by(entry: Entry) -> str:
    if entry.tasks is None:
        return "for every task"
    return f"for task {', '.join(map(str, entry.tasks))}" if entry.tasks else "optional"


def _entry_lines(entry: Entry, section_need: str) -> Iterator[str]:
    """One entry's lines in the form. Texts are YAML block scalars, so they need no quoting."""
    key = _key(entry.keys[-1])
    if entry.english is None:
        need = _needed_by(entry)
        yield f"{key}: [{UNTRANSLATED}]" + ("" if need == section_need else f" # {need}")
    elif isinstance(entry.english, list):
        yield f"{key}:"
        chinese = iter(entry.chinese or ())
        for english in entry.english:
            comments = *_comment("en", english), *_comment("zh", next(chinese, None))
            yield from (f"  {line}" for line in (*comments, "- |-", f"  {UNTRANSLATED}"))
    else:
        yield from (*_comment("en", entry.english), *_comment("zh", entry.chinese))
        yield from (f"{key}: |-", f"  {UNTRANSLATED}")


def _section_lines(section: list[Entry]) -> Iterator[str]:
    need = _needed_by(section[0])
    yield f"\n# {need.capitalize()}."
    opened: Keys = ()
    about = ""
    for entry in section:
        parents = entry.keys[:-1]
        for depth, key in enumerate(entry.keys):
            if depth == 1 and entry.about not in ("", about):
                yield f"  # {(about := entry.about)}"
            if depth < len(parents) and parents[: depth + 1] != opened[: depth + 1]:
                yield f"{'  ' * depth}{_key(key)}:"
        opened = parents
        yield from ("  " * len(parents) + line for line in _entry_lines(entry, need))


def _append(path: Path, lines: list[str], introduction: str = "") -> None:
    """Appends lines to a YAML file, and leaves its existing text as it was typed."""
    before = path.read_text(encoding="utf-8-sig") if path.is_file() else introduction
    text = "\n".join([*before.splitlines(), *lines]) + "\n"
    try:
        yaml.compose(text)
    except yaml.YAMLError:
        raise UserError(f"{path} cannot be added to. Start each top-level key on a line.") from None
    write_text(path, text)


def _add_row(root: Path, code: str) -> None:
    require_well_formed(code, "lumesage language")
    row = cldr_row(code)
    if missing := [field for field in ROW_FIELDS if field not in row]:
        raise UserError(
            f"CLDR does not give '{code}' its {', '.join(missing)}. If the code is right, add a "
            f"row such as this to content/languages.yaml, and run this again:\n  {code}: "
            "{en: Its name, zh: 名称, comma: decimal, day_first: true, direction: ltr}"
        )
    fields = yaml.safe_dump(
        row, default_flow_style=True, allow_unicode=True, sort_keys=False, width=1000
    )
    _append(root / "content/languages.yaml", [line := f"{_key(code)}: {fields.strip()}"])
    print(f"Added to content/languages.yaml:\n  {line}")


def add_or_check_language(root: Path, code: str, tasks: list[int]) -> None:
    """Adds the missing sections to a language's wording file, and says which tasks are ready."""
    if unknown := [task for task in tasks if task not in task_definitions()]:
        raise UserError(f"There is no task {unknown[0]}.")
    if code not in language_codes():
        _add_row(root, code)
    path = root / (name := f"content/languages/{code}.yaml")
    is_new = not path.is_file()
    document = None if is_new else compose_yaml(path)
    present = {key.value for key, _ in document.value} if document else set()
    given = dict(leaves(language_wording(code)))
    wanted = (
        entry
        for entry in entries(code)
        if not (entry.is_built_in or entry.keys in given or entry.keys[0] in present)
    )
    sections = [list(own) for _, own in groupby(wanted, lambda entry: entry.keys[0])]
    if tasks:
        sections = [own for own in sections if any(entry.is_needed_by(tasks) for entry in own)]
    if sections:
        _append(path, [line for own in sections for line in _section_lines(own)], _INTRODUCTION)
        count = sum(map(len, sections))
        print(f"{name} has {count} new entries. Replace each {UNTRANSLATED} that is needed.")
    elif tasks:
        require_complete(code, tasks)
    built_in = [number for number, task in task_definitions().items() if task.is_built_in]
    missing = missing_entries(code, built_in)
    # An optional entry is missing only if its section is half done, which no task can run with.
    ready = [n for n in built_in if all(e.tasks and n not in e.tasks for e in missing)]
    if ready:
        print(f"'{code}' is ready for tasks={ready}.")
    elif not sections:
        require_complete(code, built_in[:1])
