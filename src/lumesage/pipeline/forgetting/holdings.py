"""All that a study holds, read once and sorted by whose it is."""

import re
from contextlib import suppress
from pathlib import Path

from lumesage.intake.workbook import workbook_files
from lumesage.pipeline.forgetting.dvc_files import Cache, experiment_folders
from lumesage.pipeline.forgetting.forms import error_forms
from lumesage.pipeline.forgetting.owners import Owners, copies_in, rows_of
from lumesage.pipeline.forgetting.person import Register
from lumesage.records import layout
from lumesage.records.errors import UserError
from lumesage.records.labels import read_labels
from lumesage.records.review_database import ReviewDatabase
from lumesage.settings.cohort import FileCohort
from lumesage.settings.study import Study, input_path, workspace
from lumesage.settings.systems import Imported
from lumesage.systems.imported import reply_files

_EXCHANGE_ID = re.compile(r"p[0-9a-f]{23}")


class Holdings:
    """Reading changes nothing. `cache_folder` is DVC's, if it is to be searched."""

    def __init__(self, study: Study, cache_folder: Path | None) -> None:
        self.study, self.database = study, ReviewDatabase(workspace())
        pinned = filter(Path.is_file, (layout.FACT_LABELS, layout.ANSWER_LABELS))
        given = [*self.database.labels(), *(x for path in pinned for x in read_labels(path))]
        self.labels = list({label.label_id: label for label in given}.values())
        products = [each for each in study.system.values() if isinstance(each, Imported)]
        self.replies = [path for each in products for path in reply_files(input_path(each.replies))]
        self.exports = sorted((workspace() / layout.EXPORTS).glob("*/prompts.jsonl"))
        texts = (path.read_text("utf-8", "replace") for path in (*self.replies, *self.exports))
        exchanges = {name for text in texts for name in _EXCHANGE_ID.findall(text.lower())}
        # What may still come back from outside: a label, a grader's packet, a product's reply.
        self.awaited = {*exchanges, *(label.subject for label in self.labels), *self._sample()}
        repeats = max((each.repeats for each in products), default=1) if exchanges else 0
        self.forms = error_forms(study)
        self.owners = Owners(self.awaited.union(*self.forms.values()), repeats)
        self.results = copies_in(layout.RESULTS)
        self.cache = Cache(cache_folder) if cache_folder else None
        self.owners.read(self.results)
        self.owners.read(self.cache.copies if self.cache else ())
        for folder in experiment_folders() if self.cache else ():
            self.owners.read(copies_in(folder / layout.RESULTS))
        self.register = Register(study, self.owners)
        for row in self.register.cohort.labs:
            if row.patient_id and row.field_id in self.awaited:
                self.owners.of_key[row.field_id].add(row.patient_id)

    @staticmethod
    def _sample() -> list[str]:
        path = layout.REVIEW_SAMPLE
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
