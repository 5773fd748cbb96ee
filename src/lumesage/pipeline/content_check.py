"""Finds a mistake in a study's `content/` before any work is done."""

import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from pkgutil import resolve_name

from lumesage.core.content import (
    BUILT_IN,
    built_in_files,
    content_path,
    file_and_line,
    language_files,
    load_content,
    original_content,
    study_root,
    study_task_folders,
)
from lumesage.core.content_values import check_placeholders, suggestion
from lumesage.core.errors import UserError

# Notes, and what editors and file managers leave behind.
_PASSED_OVER = re.compile(r"(.*/)?(\..*|readme.*|thumbs\.db|desktop\.ini)|.*(~|\.md|\.bak)", re.I)
_OF_RECORDS = re.compile(r"(rubrics|scenarios|languages)/[^/]+\.yaml")

# By file, the checks that a schema cannot make: pydantic models, and references to other files.
# They are given by name, so that only the checks for the study's own files are imported.
CHECKS = {
    "identifiers.yaml": [f"{__name__}:_check_identifiers"],
    "languages.yaml": ["lumesage.core.languages:read_languages"],
    "units.yaml": [
        "lumesage.cohort.facts.units:check_definitions",
        "lumesage.cohort.facts.dictionary:dictionary",
    ],
    "concepts_*": ["lumesage.cohort.facts.dictionary:dictionary"],
    "usual_limits.yaml": [f"{__name__}:_check_concept_ids"],
    "comparability.yaml": [f"{__name__}:_check_concept_ids"],
    "tasks/organs.yaml": [f"{__name__}:_check_concept_ids"],
    "tasks/dialogue.yaml": ["lumesage.tasks.dialogue.items:scenarios"],
    "scenarios/*": ["lumesage.tasks.dialogue.items:scenarios"],
    "rubrics/*": [f"{__name__}:_check_criteria"],
    "severe_errors.yaml": [f"{__name__}:_check_criteria"],
    "synthetic/*analytes.yaml": ["lumesage.synthetic.physiology:full_catalogue"],
    "synthetic/*layouts.yaml": [f"{__name__}:_check_layouts"],
    "synthetic/identifiers.yaml": [f"{__name__}:_check_invented_identifiers"],
    "synthetic/qualities.yaml": ["lumesage.synthetic.capture:qualities"],
    "synthetic/twin.yaml": ["lumesage.synthetic.twin:targets"],
    "report/chinese.yaml": ["lumesage.reporting.translation:catalogue"],
    "report/zh.po": ["lumesage.reporting.translation:catalogue"],
}
# Loading one of these checks the names that the study's own tasks add to it.
_FILES_OF_NAMES = ("report/names.yaml", "report/items/words.yaml", "review/criteria.yaml")


def check_content() -> None:
    if (root := study_root()) is None:
        return
    names = list(_own_files(root / "content"))
    if language_files():
        from lumesage.pipeline.language_check import check_language_files

        check_language_files()
    for name in names:
        if name.endswith(".yaml") and not name.startswith("languages/"):
            load_content(name)
    for pattern, checks in CHECKS.items():
        for check in checks if any(fnmatch(name, pattern) for name in names) else ():
            resolve_name(check)()
    if folders := study_task_folders():
        for folder in folders:
            _refuse_unread_rubrics(folder)
        for name in _FILES_OF_NAMES:
            load_content(name)
        _check_criteria()


def _names_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _own_files(folder: Path) -> Iterator[str]:
    # The review app's pages are not a study's to change.
    known = [n for n in built_in_files() if n.endswith(".yaml") or not n.startswith("review/")]
    for name in _names_in(folder):
        if _PASSED_OVER.fullmatch(name):
            continue
        if name not in known and not _OF_RECORDS.fullmatch(name):
            as_yaml = re.sub(r"\.[^/]*$", ".yaml", name)
            hint = suggestion(name, [as_yaml] if _OF_RECORDS.fullmatch(as_yaml) else known)
            hint = (
                hint
                if hint.startswith("Did")
                else f"The built-in files are in {BUILT_IN} and ../tasks."
            )
            raise UserError(f"content/{name} would not be read. Rename it or move it out. {hint}")
        if not (folder / name).exists():
            raise UserError(f"content/{name} is a link to a file that is not there.")
        yield name


def _refuse_unread_rubrics(task: Path) -> None:
    """Refuses a misnamed or misplaced rubric file, which scoring would silently ignore."""
    for name in _names_in(task):
        is_meant = re.fullmatch(r"rubrics?(/.*|\.ya?ml)", name, re.I)
        if is_meant and not _OF_RECORDS.fullmatch(name) and not _PASSED_OVER.fullmatch(name):
            raise UserError(
                f"tasks/{task.name}/{name} would not be read. Each rubric is a file "
                f"tasks/{task.name}/rubrics/NAME.yaml. Rename it or move it out."
            )


def _refuse_unknown(place: str, given: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in given:
        if name not in known:
            raise UserError(f"content/{place}: there is no '{name}'. {suggestion(name, known)}")


def _check_filled(place: str, texts: Iterable[str], filled: set[str]) -> None:
    for text in texts:
        try:
            check_placeholders(text, filled)
        except ValueError as error:
            raise UserError(f"content/{place}: {error}") from None


def _check_identifiers() -> None:
    from lumesage.pages.deidentify.vocabulary import Vocabulary, label_key

    words, built_in = load_content("identifiers.yaml"), original_content("identifiers.yaml")
    file = "content/identifiers.yaml"
    if len(words["variants"]["from"]) != len(words["variants"]["to"]):
        raise UserError(f"{file}, at variants: give as many characters in `to` as in `from`.")
    # An empty list would make a pattern that matches everywhere.
    for key in (key for key, listed in words.items() if listed == []):
        raise UserError(f"{file}, at {key}: this would be left empty. Keep at least one entry.")
    meanings = Vocabulary().meanings

    def is_label(word: str) -> bool:
        return bool((meaning := meanings.get(label_key(word))) and meaning.kind)

    # Identifiers are not looked for where the placeholder stands, so reports must not have it.
    if re.fullmatch(r"\w|\d+", mark := words["placeholder"]) or is_label(mark):
        raise UserError(f"{file}, at placeholder: '{mark}' occurs in reports. Put it in brackets.")
    for group, kept in words["kept"].items():
        for word in filter(is_label, kept):
            if word not in built_in["kept"][group] and not group.endswith("stems"):
                raise UserError(
                    f"{file}, at kept.{group}: '{word}' is the label of an identifier. To keep "
                    "what follows it, first take it out of `labels` with !remove."
                )


def _check_concept_ids() -> None:
    from lumesage.cohort.facts.dictionary import dictionary

    ids, pairs = dictionary().concepts, load_content("comparability.yaml")
    _refuse_unknown("usual_limits.yaml", load_content("usual_limits.yaml")["upper_limits"], ids)
    for group in pairs["look_alikes"]:
        _refuse_unknown("comparability.yaml, at look_alikes", group, ids)
    for method in pairs["methods"]:
        _refuse_unknown("comparability.yaml, at methods", method["tests"], ids)
    for name, organ in load_content("tasks/organs.yaml")["organs"].items():
        _refuse_unknown(f"tasks/organs.yaml, at {name}", organ["core"] + organ["related"], ids)


def _check_criteria() -> None:
    """Refuses a rubric or severe error that names an unknown kind of item, metric or fault.

    Such a criterion would silently apply to no answer, or never be met.
    """
    from lumesage.scoring.criteria import ByFault, ByMetric, rubrics, severe_errors, task_of_rubric

    names = load_content("report/names.yaml")
    kinds = [*load_content("report/items/words.yaml")["kinds"], *names["perturbations"]]

    def refuse_unknown(file: str, keys: list[str], given: str, known: Collection[str]) -> None:
        if given not in known:
            place = f"{file_and_line(content_path(file), *keys)}, at {'.'.join(keys)}"
            raise UserError(f"{place}: there is no '{given}'. {suggestion(given, known)}")

    for task, file, keys, criterion in (
        *((task_of_rubric(n), f"rubrics/{n}.yaml", [], own) for n, own in rubrics().items()),
        *((None, "severe_errors.yaml", ["errors", n], own) for n, own in severe_errors().items()),
    ):
        own = task if task and not task.is_built_in else None
        for kind in criterion.condition.kinds:
            refuse_unknown(file, [*keys, "condition", "kinds"], kind, own.kinds if own else kinds)
        match criterion.decided_by:
            case ByMetric(metric=metric):
                metrics = ["correct", *own.metrics] if own else names["metrics"]
                refuse_unknown(file, [*keys, "decided_by"], metric, metrics)
            case ByFault(fault=fault):
                refuse_unknown(file, [*keys, "decided_by"], fault, names["faults"])


def _check_layouts() -> None:
    """Refuses an unknown placeholder in a layout, since its entry would not be printed."""
    from lumesage.synthetic.forms import PLACEHOLDERS
    from lumesage.synthetic.layouts import Form, held_out_layouts, open_layouts

    for file, layouts in (("layouts", open_layouts()), ("held_out_layouts", held_out_layouts())):
        for name, layout in layouts.items():
            for part, form in layout:
                if isinstance(form, Form):
                    texts = [each.text for each in form.entries] + [f.text for f in form.figures]
                    _check_filled(f"synthetic/{file}.yaml, at {name}.{part}", texts, PLACEHOLDERS)


def _check_invented_identifiers() -> None:
    parts = load_content("synthetic/identifiers.yaml")
    for kind, patterns in parts["patterns"].items():
        _check_filled(f"synthetic/identifiers.yaml, at {kind}", patterns, set(parts["words"]))
