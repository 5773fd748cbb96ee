"""A run's jobs and their keys. Snakemake reruns a job when its key changes.

A key covers the step's code and settings, the raw files it reads, and the keys upstream.
"""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from lumesage.cohort.facts.unresolved_names import answered, answers_file
from lumesage.cohort.report_files import is_image, patient_folders, report_files
from lumesage.cohort.splits import may_be_evaluated
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.reader import workbook_files
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest, write_json
from lumesage.core.fingerprint import fingerprint
from lumesage.core.pseudonyms import load_or_create_key, pseudonym
from lumesage.core.records.labels import OF_ANSWERS, OF_FACTS
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.ocr import ENGINES
from lumesage.core.settings.study import Study, input_path, workspace
from lumesage.core.study_code import code_digest
from lumesage.pages.ocr.weights import MODEL_FILES, check_weights
from lumesage.pages.transcribe.visit_dates import read_answers
from lumesage.pipeline.graph import PER_ALIAS, PER_PATIENT, outputs, rules
from lumesage.pipeline.keys import RawFiles, step_key
from lumesage.pipeline.user_files import RUN_FOLDERS
from lumesage.protocol.locked_code import copy_path
from lumesage.protocol.locks import SOURCE, Lock, read_locks
from lumesage.review.database import ReviewDatabase
from lumesage.review.label_migration import migrate_fact_labels
from lumesage.tracks.text_files import text_files

# Both by setting, and then by the name of a file or an entry.
_Files = dict[str, dict[str, Path]]
_Digests = dict[str, dict[str, str]]


def _refuse_a_result(setting: str, path: Path) -> None:
    if any(path.resolve().is_relative_to(folder.resolve()) for folder in RUN_FOLDERS):
        raise UserError(
            f"{setting} is in {paths.RESULTS}/, where a run would delete it. Copy it to data/, "
            "and name the copy."
        )


def _cohort_files(cohort: FileCohort) -> _Files:
    files: _Files = {"cohort.workbook": {}}
    if cohort.workbook:
        _refuse_a_result("cohort.workbook", workbook := input_path(cohort.workbook))
        files["cohort.workbook"] = {path.name: path for path in workbook_files(workbook)}
    _refuse_a_result("cohort.visit_dates", input_path(cohort.visit_dates))
    if cohort.concept_answers:
        files["cohort.concept_answers"] = {"": input_path(cohort.concept_answers)}
    if cohort.reports:
        folder = input_path(cohort.reports)
        files["cohort.reports"] = {name: folder / name for name in report_files(folder)}
        if not files["cohort.reports"]:
            advice = (
                "To print pages from the workbook's values, set cohort.reports=null."
                if cohort.workbook
                else "Put each patient's reports in a folder of their own there."
            )
            raise UserError(f"{folder} holds no PDF or image. {advice}")
    return files


def _ocr_files(study: Study) -> _Files:
    files: _Files = {}
    if study.needs_ocr:
        first, second = study.built_in_ocr, study.second_ocr
        check_weights(first)
        check_weights(second)
        if first.folder:
            models = first.detection_model, first.recognition_model, second.recognition_model
            names = [f"{model}/{file}" for model in models for file in MODEL_FILES]
            files["ocr.folder"] = {name: input_path(first.folder) / name for name in names}
    if study.own_ocr and study.own_ocr.texts:
        _refuse_a_result("ocr.texts", texts := input_path(study.own_ocr.texts))
        files["ocr.texts"] = {p.relative_to(texts).as_posix(): p for p in text_files(texts)}
    return files


def _file_digests(study: Study, state: Path) -> _Digests:
    """The digests of the user's files that the settings name."""
    files = _cohort_files(study.cohort) if isinstance(study.cohort, FileCohort) else {}
    files |= _ocr_files(study)
    if annotations := study.experiment.annotations:
        files["study.annotations"] = {"": input_path(annotations)}
    if rubric_set := study.rubric_set.file:
        files["rubric_set.file"] = {"": input_path(rubric_set)}
    for name, system in study.system.items():
        for setting, named in system.input_files(name).items():
            files[f"system.{name}.{setting}"] = named
    for setting, named in files.items():
        for folder in {path.parent for path in named.values()}:
            _refuse_a_result(setting, folder)
    cache = RawFiles(state / "digests.json")
    digests = {
        setting: {name: cache.digest(path, setting) for name, path in named.items()}
        for setting, named in files.items()
    }
    cache.remember()
    return digests


def _code_digests(study: Study) -> _Digests:
    """The digests of systems and OCR engines, which steps load by name and do not import."""
    digests = {
        f"system.{name}.kind": {"code": system.code_key(name)}
        for name, system in study.system.items()
    }
    if study.needs_ocr:
        # They go in the key of `weights`, which every step that reads a page comes after.
        digests["ocr.engine"] = {
            name: fingerprint(engine.target.partition(":")[0]) for name, engine in ENGINES.items()
        }
    if study.own_ocr and study.own_ocr.engine:
        digests["own engine"] = {"": code_digest(study.own_ocr.engine, "ocr.engine")}
    return digests


def _lock_state(lock: Lock) -> str:
    """A lock's part of the rerun key: its seal, and whether its copy of the code is missing.

    So once a missing copy is restored, the run is checked against the lock again.
    """
    has_copy = lock.is_from_release or copy_path(workspace(), lock.record[SOURCE]).is_file()
    return lock.seal if has_copy else f"{lock.seal} without its code"


def _record_digests(study: Study) -> _Digests:
    """The digests of what people have recorded: labels, locks, withdrawals and answers."""
    database = ReviewDatabase(workspace())
    database.restore_pinned()
    migrate_fact_labels(database)
    digests = {
        step: {"": digest(sorted(label.label_id for label in database.labels(*kinds)))}
        for step, kinds in {"fact_labels": OF_FACTS, "answer_labels": OF_ANSWERS}.items()
    }
    digests["locks"] = {str(lock.number): _lock_state(lock) for lock in read_locks(workspace())}
    digests["withdrawals"] = {each.name: digest(each) for each in Withdrawn(study.cohort).records}
    if not study.generated and not study.reading.concept_answers:
        # Not the form's bytes, which change whenever a run adds a question.
        digests["cohort.concept_answers"] = {"": digest(str(answered(answers_file(None))))}
    return digests


class Plan:
    """The jobs that a study needs. Making it checks all the input that can be checked quickly."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._state = workspace() / paths.STATE
        self._keys: dict[tuple[str, str], str] = {}
        # All that steps read besides other steps' results. `_raw_inputs` says which reads what.
        self._raw = (
            _file_digests(study, self._state) | _code_digests(study) | _record_digests(study)
        )
        roster = self._roster()
        key = load_or_create_key(self._state) if study.pseudonyms else None
        if key:
            self._raw["pseudonyms"] = {"key": digest(key.hex())}
        # Both by job, which is named by the pseudonym, since Snakemake and Slurm print the name.
        self.patients = {paths.shard_name(pseudonym(key, each)): each for each in roster}
        self.scans = {shard: roster[patient_id] for shard, patient_id in self.patients.items()}
        self.shown = [
            shard
            for shard, patient_id in self.patients.items()
            if not study.reports_alone or may_be_evaluated(patient_id, study.split)
        ]
        if not self.shown:
            raise UserError(
                f"No patient is in split.evaluate ({', '.join(study.split.evaluate)}). For a "
                "handful of patients, use split=prototype."
            )
        if self.steps & {"transcribe", "collate"}:
            # Not the file's bytes, which change whenever a run adds a question.
            answers = read_answers(input_path(study.visit_dates))
            self._raw["cohort.visit_dates"] = {file: str(day) for file, day in answers.items()}

    def _roster(self) -> dict[str, list[str]]:
        """Each patient who gets jobs of their own, with their report files."""
        cohort, split, scans = (
            self.study.cohort,
            self.study.split,
            list(self._raw.get("cohort.reports", {})),
        )
        if isinstance(cohort, FileCohort) and not cohort.workbook:
            # Everyone is read, since only their pages can say who takes part.
            return patient_folders(scans, cohort, split)
        settings = cohort.model_dump(mode="json"), split.model_dump(mode="json")
        key = digest(
            fingerprint("lumesage.pipeline.roster"),
            settings,
            self._raw.get("cohort.workbook"),
            self._raw["withdrawals"],
            scans,
        )
        remembered = self._state / "rosters" / f"{key}.json"
        if not remembered.is_file():
            # Slow to import, and a run with nothing to do needs none of it.
            from lumesage.pipeline.roster import roster

            write_json(remembered, roster(cohort, split, scans))
        found: dict[str, list[str]] = json.loads(remembered.read_bytes())
        return found

    @cached_property
    def steps(self) -> frozenset[str]:
        """The steps that this study needs. One that is not listed here is always needed."""
        study = self.study
        needed = {
            "generate": study.generated is not None,
            **dict.fromkeys(("second_ocr", "transcribe"), study.reports_alone),
            "collate": any(map(is_image, self._raw.get("cohort.reports", ()))),
            "typeset": not study.scans,
            "print_reports": study.shows_pages and not study.scans,
            **dict.fromkeys(("render", "weights", "ocr", "rows"), study.needs_ocr),
            **dict.fromkeys(("redact", "edit", "contact_sheet"), study.shows_pages),
            "draw_scenarios": study.shows_pages and study.has_scenarios,
            **dict.fromkeys(("check_pages", "own_ocr"), study.own_ocr is not None),
            "judge": bool(study.judged),
            "arms": study.experiment.has_arms,
            "study": study.experiment.name != "none",
            "rubric_set": bool(study.rubric_set.file),
        }
        return frozenset(step for step in rules() if needed.get(step, True))

    def jobs(self, step: str) -> list[str]:
        """The step's wildcard values. A step that runs once has one, which is empty."""
        if step not in self.steps:
            return []
        if step in PER_PATIENT:
            return list(self.shown if step in PER_ALIAS else self.patients)
        return list(self.study.tested) if step == "ask" else [""]

    def upstream(self, step: str) -> list[str]:
        """The steps whose files it reads in this study."""
        rule = rules()[step]
        named = rule.reads + rule.reads_with_scans if self.study.scans else rule.reads
        return [name for name in named if name in self.steps]

    def _inputs_of_systems(self, *names: str | None) -> tuple[str, ...]:
        """The keys in `_raw` of these systems' code and files."""
        prefixes = tuple(f"system.{name}." for name in names if name)
        return tuple(sorted(setting for setting in self._raw if setting.startswith(prefixes)))

    def _raw_inputs(self, step: str, job: str) -> object:
        """The digests of what a job reads that is not another step's result."""
        if step == "render":
            return [(name, self._raw["cohort.reports"][name]) for name in self.scans[job]]
        settings = {
            "generate": ("withdrawals",),
            "intake": ("cohort.workbook", "cohort.reports", "withdrawals"),
            "transcribe": ("cohort.visit_dates", "withdrawals"),
            "collate": ("cohort.visit_dates",),
            "standardize": ("cohort.concept_answers",),
            "weights": ("ocr.folder", "ocr.engine"),
            "own_ocr": ("own engine", "ocr.texts"),
            "cases": ("pseudonyms",),
            "redact": ("pseudonyms",),
            "fact_labels": ("fact_labels",),
            "answer_labels": ("answer_labels",),
            "standing": ("locks",),
            "study": ("study.annotations",),
            "ask": self._inputs_of_systems(job, self.study.simulated_user.system),
            "judge": self._inputs_of_systems(self.study.judge.system),
            "rubric_set": ("rubric_set.file", *self._inputs_of_systems(*self.study.live_systems)),
        }
        return [self._raw.get(setting) for setting in settings.get(step, ())]

    def _jobs_read_by(self, job: str, steps: Iterable[str]) -> list[tuple[str, str]]:
        """All the jobs of `steps`, except that one patient's job reads only that patient's."""
        return [
            (step, other)
            for step in steps
            if step in self.steps
            for other in ([job] if job and step in PER_PATIENT else self.jobs(step))
        ]

    def key(self, step: str, job: str = "") -> str:
        if (step, job) not in self._keys:
            study = self.study
            if step == "ask":  # one system's settings are no reason to ask another again
                called = job, study.simulated_user.system
                own = {name: system for name, system in study.system.items() if name in called}
                study = study.model_copy(update={"system": own})
            upstream = [self.key(*other) for other in self._jobs_read_by(job, self.upstream(step))]
            self._keys[step, job] = digest(
                step_key(step, study), job, self._raw_inputs(step, job), upstream
            )
        return self._keys[step, job]

    def files_made_by(self, steps: Iterable[str], job: str) -> list[str]:
        """The files that `steps` write and `job` reads.

        Folders are left out. They have no checksum, so Snakemake would rerun after `dvc pull`.
        """
        made = (path for other in self._jobs_read_by(job, steps) for path in outputs(*other))
        return [str(path) for path in made if path.suffix]

    def results(self) -> list[Path]:
        return [
            path for step in self.steps for job in self.jobs(step) for path in outputs(step, job)
        ]
