"""Lists all that a study holds, and finds one patient's stored calls and OCR readings."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lumesage.cohort.workbook.reader import workbook_files
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.labels import read_labels
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.study import Study, input_path, workspace
from lumesage.pipeline.forget.dvc_files import Cache, experiment_folders
from lumesage.pipeline.forget.owners import Owners, copies_in, rows_of
from lumesage.pipeline.forget.patient import Patient, PatientIndex
from lumesage.pipeline.forget.study_files import error_forms
from lumesage.review.database import ReviewDatabase
from lumesage.systems.call_store import address_called

_EXCHANGE_ID = re.compile(r"p[0-9a-f]{23}")


class Inventory:
    """A study's results, labels, exports and forms, and the patients that they are about.

    Making one changes no file. `cache_folder` is DVC's, if it is to be searched.
    """

    def __init__(self, study: Study, cache_folder: Path | None) -> None:
        self.study, self.database = study, ReviewDatabase(workspace())
        pinned = filter(Path.is_file, (paths.FACT_LABELS, paths.ANSWER_LABELS))
        given = [*self.database.labels(), *(x for path in pinned for x in read_labels(path))]
        self.labels = list({label.label_id: label for label in given}.values())
        self.replies = [path for system in study.system.values() for path in system.reply_files()]
        self.exports = sorted((workspace() / paths.EXPORTS).glob("*/prompts.jsonl"))
        texts = (path.read_text("utf-8", "replace") for path in (*self.replies, *self.exports))
        exchanges = {name for text in texts for name in _EXCHANGE_ID.findall(text.lower())}
        # The ids that labels, graders' packets or a closed product's replies may still refer to.
        self.awaited = {*exchanges, *(label.subject for label in self.labels), *self._sample()}
        self.forms = error_forms(study)
        self.owners = Owners(
            self.awaited.union(*self.forms.values()), study.system.values() if exchanges else ()
        )
        self.results = copies_in(paths.RESULTS)
        self.cache = Cache(cache_folder) if cache_folder else None
        self.owners.read(self.results)
        self.owners.read(self.cache.copies if self.cache else ())
        for folder in experiment_folders() if self.cache else ():
            self.owners.read(copies_in(folder / paths.RESULTS))
        self.patients = PatientIndex(study, self.owners)
        for row in self.patients.cohort.labs:
            if row.patient_id and row.field_id in self.awaited:
                self.owners.of_key[row.field_id].add(row.patient_id)

    @staticmethod
    def _sample() -> list[str]:
        path = paths.REVIEW_SAMPLE
        return [name for (name,) in rows_of(path, "answer_id")] if path.is_file() else []

    @property
    def workbooks(self) -> list[Path]:
        cohort = self.study.cohort
        with suppress(UserError):
            if isinstance(cohort, FileCohort) and cohort.workbook:
                return workbook_files(input_path(cohort.workbook))
        return []

    @property
    def raw_files(self) -> list[Path]:
        reports = input_path(self.study.scans).rglob("*") if self.study.scans else ()
        return [*self.workbooks, *reports]


# Only calls and readings are costly to redo. A hint holds a call's key. Other stores are caches.
_CALLS, _READINGS, _HINTS = "calls", "ocr", "latest"
# A line with a measurement or a date. A judge's prompt has its lines inside JSON.
_DISTINCTIVE_LINE = re.compile(r"\d\.\d|\d{4}-\d\d-\d\d")
_LINE_END = re.compile(r"\n|\\+n")
# The share of a prompt's distinctive lines that must be one patient's, for it to be theirs.
_SURE_SHARE = 0.75


@dataclass
class StoreEntries:
    calls: list[Path] = field(default_factory=list)
    readings: list[Path] = field(default_factory=list)
    # Entries whose patient is unknown: calls that a server answered, and all the rest.
    unattributed_calls: list[Path] = field(default_factory=list)
    unattributed_rest: list[Path] = field(default_factory=list)
    # The addresses that their calls went to.
    servers: set[str] = field(default_factory=set)


def _folder() -> Path:
    return workspace() / paths.STATE / "store"


def _files(store: str) -> list[Path]:
    return [path for path in (_folder() / store).rglob("*") if path.is_file()]


def _entry(path: Path) -> dict[str, Any]:
    with suppress(ValueError, TypeError):  # a kill can leave it empty or half written
        return dict(json.loads(path.read_bytes()))
    return {}


def _request(entry: dict[str, Any]) -> dict[str, Any]:
    value = entry.get("value")
    return value.get("request", {}) if isinstance(value, dict) else {}


def _features(messages: Iterable[dict[str, Any]]) -> tuple[set[int], set[int]]:
    """Hashes of a prompt's distinctive lines, and of its images."""
    parts = [part for message in messages for part in message["parts"]]
    lines = (line for part in parts for line in _LINE_END.split(part.get("text", "")))
    return (
        {hash(line.replace("\\", "")) for line in lines if _DISTINCTIVE_LINE.search(line)},
        {hash(part["sha256"]) for part in parts if "sha256" in part},
    )


class _PromptMatcher:
    """Tells whose a prompt is by the lines and images that it shares with known prompts."""

    def __init__(self, known: Iterable[tuple[str, list[dict[str, Any]]]]) -> None:
        self._owners: dict[int, set[str]] = defaultdict(set)
        for name, messages in known:
            for feature in set[int]().union(*_features(messages)):
                self._owners[feature].add(name)

    def owner(self, messages: list[dict[str, Any]]) -> str | None:
        lines, images = _features(messages)
        if not lines and not images:
            return paths.SCENARIOS  # it holds no one's results
        # Other settings redact a page differently, so an unknown image is no evidence.
        found = [
            self._owners.get(feature, set()) for feature in lines | (images & self._owners.keys())
        ]
        votes = Counter(next(iter(names), None) for names in found if len(names) < 2)
        name, count = max(votes.items(), key=lambda vote: vote[1], default=(None, 0))
        return name if count > _SURE_SHARE * votes.total() else None


def _known_prompts(owners: Owners, paid: dict[Path, str]) -> Iterator[tuple[str, Any]]:
    for name, messages in owners.rows("Prompt", "patient_id", "messages"):
        yield name, json.loads(messages)
    for path, name in paid.items():
        yield name, _request(_entry(path))["messages"]


def find_store_entries(owners: Owners, person: Patient, everyone: Collection[str]) -> StoreEntries:
    """The patient's entries in the stores, and those whose patient cannot be found out.

    An entry that is also another patient's, such as a blank page's, is left out. Any owner that is
    found is added to `owners`.
    """
    found, paid = StoreEntries(), dict[Path, str]()

    def is_theirs(path: Path, entry: dict[str, Any]) -> bool:
        names = owners.of_key[path.stem]
        is_shared = not names <= person.names
        return not names.isdisjoint(person.names) and (
            not is_shared or person.is_named_in(json.dumps(entry["value"], ensure_ascii=False))
        )

    def add_if_theirs(path: Path, entry: dict[str, Any], own: list[Path]) -> None:
        if is_theirs(path, entry):
            own.append(path)
            found.servers.update(filter(None, [address_called(_request(entry))]))

    for store, own in {_CALLS: found.calls, _READINGS: found.readings}.items():
        for path in _files(store):
            entry = _entry(path)
            stamp = entry.get("owner", "")
            if stamp in everyone or stamp in person.names or stamp.startswith("scenario"):
                owners.of_key[path.stem].add(stamp)
            if "value" in entry and (names := owners.of_key.get(path.stem)):
                add_if_theirs(path, entry, own)
                if _request(entry):
                    paid[path] = min(names)
            else:
                (found.unattributed_calls if _request(entry) else found.unattributed_rest).append(
                    path
                )
    if unattributed := found.unattributed_calls:
        matcher, found.unattributed_calls = _PromptMatcher(_known_prompts(owners, paid)), []
        for path in unattributed:
            if name := matcher.owner(_request(entry := _entry(path))["messages"]):
                owners.of_key[path.stem].add(name)
                add_if_theirs(path, entry, found.calls)
            else:
                found.unattributed_calls.append(path)
    return found


def caches() -> list[Path]:
    stores = {path.name for path in _folder().glob("*")} - {_CALLS, _READINGS, _HINTS}
    return [path for store in sorted(stores) for path in _files(store)]


def hints_to(calls: Iterable[Path]) -> list[Path]:
    keys = {path.stem for path in calls}
    return [path for path in _files(_HINTS) if str(_entry(path).get("value")) in keys]
