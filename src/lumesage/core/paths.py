"""The paths of a study's files, relative to its folder.

The rules in `workflow/rules/` say which step writes each result. A `shard` is the name of one
patient's files: see `shard_name`.
"""

import re
from pathlib import Path

from lumesage.core.files import digest

RESULTS = Path("results")

WORKBOOK = RESULTS / "cohort/synthetic-workbook.xlsx"
TRANSCRIPT = RESULTS / "cohort/read-from-pages.xlsx"
PRINTED_REPORTS = RESULTS / "cohort/reports"
TRUTH = RESULTS / "truth"
PRINTED_FIELDS = TRUTH / "fields.parquet"
INTAKE = RESULTS / "intake"
INTAKE_NOTES = INTAKE / "notes.json"
DOCUMENTS = INTAKE / "documents.parquet"
MARKS = INTAKE / "marks.parquet"
COLLATION = INTAKE / "collation.parquet"
AUDIT = RESULTS / "audit.json"
FACTS = RESULTS / "facts/facts.parquet"
ORPHANS = RESULTS / "facts/orphans.txt"
UNRESOLVED = RESULTS / "facts/unresolved.yaml"
LOCATIONS = RESULTS / "facts/locations.parquet"
EXAM_LOCATIONS = RESULTS / "facts/exams.parquet"
VITAL_LOCATIONS = RESULTS / "facts/vitals.parquet"
PLACES = RESULTS / "facts/places.parquet"
REPORTS = RESULTS / "facts/reports.parquet"
MATCHED_DOCUMENTS = RESULTS / "facts/documents.parquet"
DISCREPANCIES = RESULTS / "facts/discrepancies.parquet"
ORIGINAL_FACTS = RESULTS / "facts/originals.parquet"
FACT_REVIEWS = RESULTS / "facts/reviews.parquet"
PSEUDONYM_KEY = INTAKE / "pseudonym.key"
ALIASES = RESULTS / "split/aliases.parquet"
SPLIT = RESULTS / "split/split.parquet"
SPLIT_CHECK = RESULTS / "split/check.json"
CASES = RESULTS / "cases"
CASE_TABLES = {
    name: CASES / f"{name.replace('_', '-')}.parquet"
    for name in (
        *("visits", "results", "exams", "locations"),
        *("exam_locations", "vital_locations", "places", "mentions"),
    )
}
DRAWN_ITEMS = CASES / "drawn-items.parquet"
DROPPED_ITEMS = CASES / "dropped-items.parquet"
PAGES = RESULTS / "pages"
OCR = RESULTS / "ocr"
WEIGHTS = OCR / "weights.json"
LINES = OCR / "lines.parquet"
UNREAD_PAGES = OCR / "unread.parquet"
REREADINGS = OCR / "reread/cells.parquet"
# What the study's own OCR gave for track C: an engine's readings, or the texts of files.
OWN_READINGS = OCR / "own/readings.parquet"
GIVEN_TEXTS = OCR / "given-texts.parquet"
OWN_OCR = OCR / "own.json"
SHOWN = RESULTS / "shown"
EDITED = SHOWN / "edited"
# The shard for the pages of all scenarios. `shard_name` never gives a patient this name.
SCENARIOS = "scenarios"
CONTACT_SHEET = SHOWN / "contact-sheet.html"
LEAKAGE_CHECK = SHOWN / "leakage-check.json"
PAGE_CHECK = SHOWN / "page-check.json"
ITEMS = RESULTS / "items.parquet"
PROMPTS = RESULTS / "prompts.parquet"
CALLS = RESULTS / "calls"
# No system's name starts with an underscore.
JUDGE_CALLS = CALLS / "_judge.parquet"
RUBRIC_SET_CALLS = CALLS / "_rubric-set.parquet"
REPLIES = RESULTS / "replies.parquet"
SCORES = RESULTS / "scores.parquet"
GROUNDS = RESULTS / "scoring/grounds.parquet"
EVIDENCE = RESULTS / "scoring/evidence.parquet"
JUDGEMENTS = RESULTS / "scoring/judgements.parquet"
RUBRIC_SET = RESULTS / "scoring/rubric-set.json"
RUBRIC_SET_JUDGEMENTS = RESULTS / "scoring/rubric-set-judgements.parquet"
OPEN_CRITERIA = RESULTS / "scoring/open-criteria.parquet"
VERDICTS = RESULTS / "scoring/verdicts.parquet"
RUBRIC_SCORES = RESULTS / "scoring/rubric-scores.parquet"
SELF_TEST = RESULTS / "scoring/self-test.json"
FACT_LABELS = RESULTS / "review/fact-labels.json"
ANSWER_LABELS = RESULTS / "review/answer-labels.json"
REVIEW_SAMPLE = RESULTS / "review/sample.parquet"
REVIEW_FINDINGS = RESULTS / "review/findings.json"
ARMS = RESULTS / "study/arms.parquet"
ARM_PROMPTS = RESULTS / "study/prompts.parquet"
STUDY = RESULTS / "study/findings.json"
TRACES = RESULTS / "study/traces.parquet"
LANGUAGE_ERRORS = RESULTS / "study/language-errors.xlsx"
STANDING = RESULTS / "analysis/standing.json"
RUBRIC_ESTIMATES = RESULTS / "analysis/rubrics.parquet"
SEVERE_COUNTS = RESULTS / "analysis/severe.parquet"
LANGUAGE_ESTIMATES = RESULTS / "analysis/languages.parquet"
ESTIMATES = RESULTS / "analysis/estimates.parquet"
PATIENT_RESULTS = RESULTS / "analysis/patients.parquet"
DIFFERENCES = RESULTS / "analysis/differences.parquet"
CLUSTERING = RESULTS / "analysis/clustering.parquet"
REPEATS = RESULTS / "analysis/repeats.parquet"
USAGE_ESTIMATES = RESULTS / "analysis/usage-estimates.parquet"
HEADLINE = RESULTS / "analysis/headline.json"
USAGE = RESULTS / "analysis/usage.parquet"
METRICS = RESULTS / "metrics.json"
PLOT_DATA = RESULTS / "plots/correct.json"
REPORT = RESULTS / "report/index.html"
ALIGNMENT_PAGE = RESULTS / "report/alignment.html"
STUDY_PAGE = RESULTS / "report/study.html"
ITEM_PAGE = RESULTS / "report/items.html"
ITEM_DATA = RESULTS / "report/items"
PUBLIC_REPORT = RESULTS / "report/public"
EXAMPLES_PAGE = PUBLIC_REPORT / "examples.html"
EXAMPLES_DATA = PUBLIC_REPORT / "examples"
_IN_BOTH_EDITIONS = (
    *("index", "tasks", "statistics", "calls", "study"),
    *("protocol", "evaluator", "review", "audit"),
)
PUBLIC_PAGES = [PUBLIC_REPORT / f"{name}.html" for name in _IN_BOTH_EDITIONS]
PRIVATE_PAGES = [
    REPORT.with_stem(name) for name in (*_IN_BOTH_EDITIONS, "patients", ALIGNMENT_PAGE.stem)
]
SUMMARY = RESULTS / "report/summary.txt"
# Not pinned: it is made on request from the pinned results.
APPENDIX = RESULTS / "appendix"
PROVENANCE = RESULTS / "provenance"
LOGS = RESULTS / "logs"
DRY_RUN = LOGS / "dry-run.json"
LEAKS = LOGS / "leaks.txt"
# Only in a scratch copy of the study, where a lock's code is run again.
REPLAY_OUTCOMES = RESULTS / "replay.json"
# Kept by git.
PROTOCOL = Path("protocol")
HIDDEN_USES = PROTOCOL / "hidden-test-uses"
WITHDRAWALS = PROTOCOL / "withdrawals"
EXPORTS = Path("exports")
EXPORTED_PAGES = EXPORTS / "pages"
# The user's own: forms that a run asks them to fill in, and their files moved out of results/.
FORMS = Path("data/forms")
CONCEPT_ANSWERS = FORMS / "concept-answers.yaml"
SET_ASIDE = Path("set-aside")

# Held by any command that changes the results.
RUN_LOCK = Path(".snakemake/run.lock")
SCRATCH_RUNS = Path(".snakemake/scratch")

# Not pinned: shared by all experiments, and refilled from pinned results.
STATE = Path(".lumesage")
# For a private cohort: the patient behind each pseudonym, and the full text of concealed messages.
PSEUDONYMS = STATE / "pseudonyms.csv"
MESSAGES = STATE / "messages"
# The patient of each store entry and label, for when the tables of results are gone.
OWNERS = STATE / "owners.parquet"
# Not pinned either, so that no checkout can take a label back. Each run pins a copy of its labels.
REVIEW_DATABASE = Path("review/labels.sqlite")


def shard_name(identifier: str) -> str:
    """A file name for any id, distinct even where the file system ignores case."""
    if re.fullmatch(r"[A-Z0-9][A-Z0-9_-]{0,39}", identifier):
        return identifier
    readable = re.sub(r"[^A-Za-z0-9]", "", identifier)[:24]
    return f"{readable}_x{digest(identifier)[:10]}"


def in_both_languages(page: Path) -> list[Path]:
    """A page of the report in English, and in Chinese."""
    return [page, page.with_suffix(".zh.html")]


def cohort_tables(folder: Path) -> tuple[Path, Path, Path]:
    return folder / "visits.parquet", folder / "labs.parquet", folder / "exams.parquet"


def printed_index(shard: str) -> Path:
    return RESULTS / "cohort/printed" / f"{shard}.json"


def printed_report(shard: str, document_id: str) -> Path:
    return PRINTED_REPORTS / shard / Path(document_id).name


def page_index(shard: str) -> Path:
    return PAGES / f"{shard}.parquet"


def page_texts(shard: str) -> Path:
    return OCR / "patients" / f"{shard}.parquet"


def second_texts(shard: str) -> Path:
    return OCR / "second" / f"{shard}.parquet"


def questions(step: str) -> Path:
    return INTAKE / f"{step}-questions.parquet"


def text_layers(shard: str) -> Path:
    return PAGES / "text" / f"{shard}.parquet"


def shown_index(shard: str) -> Path:
    return SHOWN / f"{shard}.parquet"


def shown_texts(shard: str) -> Path:
    return OCR / "shown" / f"{shard}.parquet"


def tried_texts(shard: str) -> Path:
    """The path of the OCR of redactions that were redone, pinned so a clone need not repeat it."""
    return OCR / "tried" / f"{shard}.parquet"


def edited_index(shard: str) -> Path:
    return EDITED / f"{shard}.parquet"


def edited_texts(shard: str) -> Path:
    return OCR / "edited" / f"{shard}.parquet"


def calls(system: str) -> Path:
    return CALLS / f"{system}.parquet"
