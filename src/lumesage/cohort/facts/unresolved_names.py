"""Lists the test names that the dictionary could not resolve, and reads the user's answers."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import yaml

from lumesage.cohort.facts.concepts import concepts, resolve
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import fold
from lumesage.core import paths
from lumesage.core.content import read_yaml
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.records.facts import ConceptStatus, Fact
from lumesage.core.settings.base import Section, validate
from lumesage.core.settings.study import input_path

OWN = "own"
_CONTEXT = ("panel", "specimen", "unit", "method")
_HEADER = """\
# Test names that were not resolved. Fill in `concept`. A study reads
# data/forms/concept-answers.yaml, or the file that cohort.concept_answers names.
#   concept: glucose     an id from the dictionary; `candidates` lists the likely ones
#   concept: own         a test of its own, the same wherever this entry applies
#   concept: own:NAME    a test of your own that several entries share
#   concept: null        not answered
# Delete a panel, specimen, unit or method line to answer for all of its values.
"""
_LIST_HEADER = """\
# Test names that are still unresolved. Each run replaces this list, so answer them in
# data/forms/concept-answers.yaml, or in the file that cohort.concept_answers names.
"""


class UnresolvedName(NamedTuple):
    name: str
    panel: str | None
    specimen: str | None
    unit: str | None
    method: str | None
    rows: int
    status: ConceptStatus
    candidates: tuple[str, ...]


class _Entry(Section):
    name: str
    panel: str | None = None
    specimen: str | None = None
    unit: str | None = None
    method: str | None = None
    rows: int | None = None
    status: str | None = None
    candidates: tuple[str, ...] = ()
    concept: str | None


class _Answer(NamedTuple):
    label: str
    context: dict[str, str]
    concept_id: str


def unresolved(facts: Iterable[Fact]) -> list[UnresolvedName]:
    """Each unresolved name in each of its contexts, the one with most rows first."""
    rows: Counter[tuple[str, str | None, str | None, str | None, str | None]] = Counter(
        (f.raw_name, f.panel, f.specimen, f.unit_in_result or f.unit_raw, f.method)
        for f in facts
        if f.concept_id is None and f.raw_name
    )
    names = []
    for key, count in rows.most_common():
        found = resolve(*key)
        candidates = found.candidates + found.rivals
        status: ConceptStatus = "ambiguous" if candidates else "unknown"
        names.append(UnresolvedName(*key, count, status, candidates))
    return names


def _as_yaml(unresolved: Iterable[UnresolvedName]) -> str:
    entries = [
        name._asdict() | {"candidates": list(name.candidates), "concept": None}
        for name in unresolved
    ]
    return yaml.safe_dump(entries, allow_unicode=True, sort_keys=False)


def write_questions(path: Path, unresolved: Iterable[UnresolvedName]) -> None:
    write_text(path, _HEADER + _as_yaml(unresolved))


def write_list(path: Path, unresolved: Iterable[UnresolvedName]) -> None:
    write_text(path, _LIST_HEADER + _as_yaml(unresolved))


def add_questions(path: Path, unresolved: Iterable[UnresolvedName]) -> bool:
    """Appends the names that the form lacks. Returns False if that cannot be done safely."""
    entries = _entries(path) if path.is_file() else []
    fields = "name", *_CONTEXT
    asked = {str([each.get(f) for f in fields]) for each in entries if isinstance(each, dict)}
    if not (new := [name for name in unresolved if str(list(name[:5])) not in asked]):
        return True
    with suppress(OSError, UnicodeError, yaml.YAMLError):
        text = path.read_text(encoding="utf-8") if path.is_file() else _HEADER
        text = f"{text.rstrip()}\n{_as_yaml(new)}"
        if len(yaml.safe_load(text)) == len(entries) + len(new):
            write_text(path, text)
            return True
    return False


def answers_file(setting: str | None, root: Path = Path()) -> Path | None:
    """The file that `cohort.concept_answers` names, or else the study's form if there is one."""
    path = input_path(setting or str(paths.CONCEPT_ANSWERS), root)
    return path if setting or path.is_file() else None


def answered(path: Path | None) -> list[object]:
    """The file's entries that have been answered. A malformed entry counts as answered."""
    entries = _entries(path) if path else []
    return [e for e in entries if not isinstance(e, dict) or e.get("concept", OWN) is not None]


class ConceptAnswers:
    """The concepts that a user gave to names. The most specific entry that fits a row wins."""

    def __init__(self, path: Path | None, reviewed: Iterable[object] = ()) -> None:
        self._by_name: dict[str, list[_Answer]] = {}
        entries = enumerate(_entries(path) if path else [], start=1)
        listed = [(f"{path}, entry {number}", given) for number, given in entries]
        for label, given in [*listed, *(("A verifier's answer", each) for each in reviewed)]:
            if isinstance(given, dict) and "name" in given:
                label += f" ({given['name']})"
            entry = validate(_Entry, given, label)
            if entry.concept is not None:
                fields = [field for field in _CONTEXT if field in entry.model_fields_set]
                context = {field: _comparable(field, getattr(entry, field)) for field in fields}
                concept_id = _concept_id(entry.concept, fold(entry.name), context, label)
                answer = _Answer(label, context, concept_id)
                self._by_name.setdefault(fold(entry.name), []).append(answer)

    def concept_for(self, name: str | None, *context: str | None) -> str | None:
        """The answer for a row, if any. `context` is its panel, specimen, unit and method."""
        answers = self._by_name.get(fold(name or ""))
        if not answers:
            return None
        row = {f: _comparable(f, text) for f, text in zip(_CONTEXT, context, strict=True)}
        fitting = [answer for answer in answers if answer.context.items() <= row.items()]
        if not fitting:
            return None
        best = max(fitting, key=lambda answer: len(answer.context))
        for other in fitting:
            if len(other.context) == len(best.context) and other.concept_id != best.concept_id:
                raise UserError(f"{best.label} and {other.label} give one row two concepts")
        return best.concept_id


def _entries(path: Path) -> list[object]:
    if not path.is_file():
        raise UserError(f"cohort.concept_answers names {path}, which is not a file")
    entries = read_yaml(path)
    if not isinstance(entries, list | None):
        raise UserError(f"{path} must be a list of entries, each with a name and a concept")
    return entries or []


def _comparable(field: str, text: str | None) -> str:
    return (normalize_unit(text) if field == "unit" else None) or fold(text or "")


def _concept_id(answer: str, name: str, context: dict[str, str], label: str) -> str:
    if answer == OWN:
        # The context is part of the id, or one name in two panels would become one test.
        return f"{OWN}:" + "|".join([name, *filter(None, context.values())])
    if answer in concepts() or (answer.startswith(f"{OWN}:") and answer != f"{OWN}:"):
        return answer
    close = get_close_matches(answer.lower(), concepts(), n=3)
    hint = f"Did you mean {' or '.join(close)}? " if close else ""
    raise UserError(f"{label}: unknown concept '{answer}'. {hint}Use '{OWN}' for a new test.")
