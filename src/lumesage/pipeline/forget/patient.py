"""Finds the patient with a given id or pseudonym, and their other names, visits and files."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lumesage.cohort.report_files import patient_folders, report_files
from lumesage.cohort.report_matching import ReportMatcher
from lumesage.cohort.splits import assign
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.id_spellings import alike, id_key
from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core import paths
from lumesage.core.dates import is_only_a_date
from lumesage.core.errors import UserError
from lumesage.core.pseudonyms import pseudonym
from lumesage.core.records.cohort import Cohort
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.study import Study, input_path, workspace
from lumesage.pipeline.forget.owners import Owners
from lumesage.synthetic.cohorts import generate

_PSEUDONYM = re.compile(r"P[0-9A-F]{12}")
# A shorter id or number could occur in any text by chance.
_SHORTEST_DISTINCTIVE = 5
_CHINESE = re.compile("[一-鿿]{2}")


class Patient(NamedTuple):
    # Their id in each spelling that is stored, their pseudonyms, and their files' names.
    names: set[str]
    visit_ids: set[str]
    # The ids, names and numbers that are theirs alone, and long enough to be sought in a text.
    distinctive: set[str]
    files: list[str]

    def is_named_in(self, text: str) -> bool:
        return any(
            re.search(rf"(?<![0-9A-Za-z]){re.escape(word)}(?![0-9A-Za-z])", text)
            if word.isascii()
            else True
            for word in self.distinctive
            if word in text
        )


def _raw_cohort(study: Study) -> Cohort:
    source = study.cohort
    if not isinstance(source, FileCohort):
        return generate(source)
    with suppress(UserError):  # the results then say who is who
        if source.workbook:
            return read_cohort(input_path(source.workbook), source)
    return Cohort([], [], [])


def _raw_files(study: Study) -> list[str]:
    with suppress(UserError):
        return report_files(input_path(study.scans)) if study.scans else []
    return []


class PatientIndex:
    """All the patients named in the user's files or any stored result, with their pseudonyms."""

    def __init__(self, study: Study, owners: Owners) -> None:
        self._study, self._owners = study, owners
        self.cohort, self._files = _raw_cohort(study), _raw_files(study)
        folders = {file.partition("/")[0] for file in self._files if "/" in file}
        listed = {visit.patient_id for visit in self.cohort.visits}
        self.present = folders if study.reports_alone else listed
        named = set[str]().union(*owners.names_in.values(), *owners.of_key.values())
        self.ids = self.present | {
            name
            for name in named
            if not (_PSEUDONYM.fullmatch(name) or name.startswith("scenario"))
        }
        self._id_of: dict[str, str] = dict(owners.rows("Alias", "patient_alias", "patient_id"))
        for path in (paths.PSEUDONYM_KEY, workspace() / paths.STATE / paths.PSEUDONYM_KEY.name):
            if path.is_file():
                key = path.read_text(encoding="utf-8").strip().encode()
                self._id_of |= {pseudonym(key, each): each for each in self.ids}
        self._id_of |= {paths.shard_name(each): each for each in self.ids}
        self.names = {*named, *self.ids, *self._id_of, paths.SCENARIOS}

    def meant_by(self, typed: str) -> str | None:
        if typed in self.present:
            return typed
        if found := self._id_of.get(typed) or self._id_of.get(typed.upper()):
            return found
        fitting = sorted(each for each in self.ids if id_key(each) == id_key(typed))
        if typed not in fitting and any(map(self.has_look_alike, fitting)):
            raise UserError(f"'{typed}' may be {' or '.join(fitting)}. Give the exact id.")
        return typed if typed in fitting else next(iter(fitting), None)

    def has_look_alike(self, name: str) -> bool:
        """Whether one cohort had another patient, whose id differs by case or zeros alone."""
        stored = (self._owners.names_in[path] for path, _ in self._owners.tables["Visit"])
        return any(name in own for ids in (self.present, *stored) for own in alike(ids))

    def took_part(self, patient_id: str) -> bool:
        study, withdrawn = self._study, Withdrawn(self._study.cohort)
        if not isinstance(study.cohort, FileCohort) or withdrawn.places is None:
            return False
        unfixed = study.split.model_copy(update={"fixed": {}})
        with suppress(UserError):
            if study.reports_alone:
                return patient_id in patient_folders(self._files, study.cohort, unfixed)
            if self.cohort.visits:
                rows = assign(withdrawn.without(self.cohort), withdrawn.source, unfixed)
                return any(row.partition for row in rows if row.patient_id == patient_id)
        sides = self._owners.rows("Assignment", "patient_id", "partition")
        return any(side for each, side in sides if each == patient_id)

    def person(self, is_meant: Callable[[str], bool], *also: str) -> Patient:
        """The patient for whose id or pseudonym `is_meant` is true. `also` are further names."""
        ids = {self._id_of.get(name, name) for name in self.names if is_meant(name)}
        names = {*also, *ids, *(name for name, own in self._id_of.items() if own in ids)}
        visits = {
            *((v.patient_id, v.visit_id, v.identifiers) for v in self.cohort.visits),
            *self._owners.rows("Visit", "patient_id", "visit_id", "identifiers"),
        }
        words: dict[bool, set[str]] = defaultdict(set)
        for patient_id, visit_id, identifiers in visits:
            words[patient_id in ids].update([visit_id, *(identifiers or "").splitlines()])
        distinctive = {
            word
            for word in names | (words[True] - words[False])
            if (len(word) >= _SHORTEST_DISTINCTIVE or _CHINESE.search(word))
            and not is_only_a_date(word)
        }
        matcher = ReportMatcher(self.cohort.visits)
        filed = self._owners.rows("Document", "document_id", "patient_id")
        once_theirs = {file for file, owner in filed if owner in ids}
        files = [
            file
            for file in self._files
            if (
                owner in ids
                if (owner := matcher.patient_of(file))
                else file in once_theirs or Path(file).parts[0] in ids
            )
        ]
        return Patient(
            names, {visit for each, visit, _ in visits if each in ids}, distinctive, files
        )
