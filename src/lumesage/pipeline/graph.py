"""What each step reads, writes and needs. The rules and their rerun keys both follow from this."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lumesage.core import paths
from lumesage.core.settings.study import Study

_SHOWING = ("redact", "edit", "draw_scenarios")
UPSTREAM = {
    "generate": (),
    "transcribe": ("render", "ocr", "second_ocr"),
    "intake": ("generate",),
    "fact_labels": (),
    "answer_labels": (),
    "standardize": ("intake", "fact_labels"),
    "split": ("intake",),
    "check_split": ("split", "intake"),
    "typeset": ("generate", "intake", "split", "check_split"),
    "print_reports": ("generate", "intake", "split", "check_split"),
    "render": ("print_reports",),
    "weights": (),
    "ocr": ("render", "weights"),
    "second_ocr": ("ocr", "weights"),
    "collate": ("intake", "split", "render", "ocr"),
    "rows": ("render", "ocr", "split", "collate"),
    "locate": ("intake", "standardize", "typeset", "rows"),
    "audit": ("intake", "standardize", "locate"),
    "cases": ("intake", "standardize", "split", "check_split", "typeset", "locate", "rows"),
    "draw": ("cases",),
    "redact": ("intake", "render", "ocr", "locate"),
    "edit": ("cases", "draw", "redact"),
    "draw_scenarios": ("weights", "draw"),
    "items": ("cases", "draw", *_SHOWING),
    "contact_sheet": ("split", *_SHOWING),
    "prompts": ("cases", "items", *_SHOWING),
    "check_prompts": (
        *("intake", "standardize", "split", "ocr"),
        *("cases", "items", *_SHOWING, "prompts"),
    ),
    "arms": ("items", "prompts", "check_prompts"),
    "ask": ("prompts", "check_prompts", "arms"),
    "judge": ("items", "prompts", "ask"),
    "rubric_set": (),
    "dry_run": ("items", "prompts", "check_prompts", "arms"),
    "export": ("prompts", "check_prompts", "arms"),
    "score": ("items", "prompts", "ask", "judge", "answer_labels"),
    "sample": ("items", "prompts", "answer_labels", "score"),
    "meta_evaluate": ("fact_labels", "answer_labels", "standardize", "locate", "score", "sample"),
    "self_test": ("items", "prompts"),
    "analyse": ("items", "ask", "judge", "score"),
    "standing": (
        "intake",
        "weights",
        "items",
        "prompts",
        "score",
        "meta_evaluate",
        "analyse",
        "study",
    ),
    "study": ("cases", "items", "prompts", "arms", "ask", "score", "meta_evaluate"),
    "item_pages": ("answer_labels", "cases", "items", *_SHOWING, "prompts", "score"),
    # Nothing upstream, so nothing of the cohort can reach the public edition through it.
    "examples": (),
    "appendix": ("report",),
    "report": (
        *(
            "split",
            "weights",
            "rows",
            "locate",
            "audit",
            "cases",
            "items",
            "redact",
            "contact_sheet",
        ),
        *("check_prompts", "rubric_set", "score", "self_test", "meta_evaluate", "analyse"),
        *("standing", "study", "item_pages", "examples"),
    ),
}
# With no workbook, the pages are read first. None is printed then, so there is no cycle.
UPSTREAM_WITHOUT_WORKBOOK = UPSTREAM | {"intake": ("transcribe",)}
PER_PATIENT = ("print_reports", "render", "ocr", "second_ocr", "redact", "edit")
# With no workbook everyone is read, but these run only for those who may be evaluated.
PER_ALIAS = ("redact", "edit")
_REPORT_PAGES = [
    path
    for page in (*paths.PRIVATE_PAGES, *paths.PUBLIC_PAGES)
    for path in paths.in_both_languages(page)
]


def _edited(shard: str) -> list[Path]:
    return [paths.edited_index(shard), paths.edited_texts(shard), paths.EDITED / shard]


def outputs(step: str, job: str = "") -> list[Path]:
    """`job` is a patient's shard or a system's name. A path with no suffix is a folder."""
    return {
        "generate": [paths.WORKBOOK, *paths.cohort_tables(paths.TRUTH)],
        "transcribe": [paths.TRANSCRIPT, paths.questions("transcribe")],
        "intake": [
            *paths.cohort_tables(paths.INTAKE),
            *(paths.DOCUMENTS, paths.MARKS, paths.INTAKE_NOTES),
        ],
        "fact_labels": [paths.FACT_LABELS],
        "answer_labels": [paths.ANSWER_LABELS],
        "sample": [paths.REVIEW_SAMPLE],
        "meta_evaluate": [paths.REVIEW_FINDINGS],
        "standardize": [
            paths.FACTS,
            paths.UNRESOLVED,
            paths.ORIGINAL_FACTS,
            paths.FACT_REVIEWS,
        ],
        "split": [paths.SPLIT],
        "check_split": [paths.SPLIT_CHECK],
        "typeset": [paths.PRINTED_FIELDS],
        "print_reports": [paths.printed_index(job), paths.PRINTED_REPORTS / job],
        "render": [paths.page_index(job), paths.text_layers(job), paths.PAGES / job],
        "weights": [paths.WEIGHTS],
        "ocr": [paths.page_texts(job)],
        "second_ocr": [paths.second_texts(job)],
        "collate": [paths.COLLATION, paths.questions("collate")],
        "rows": [paths.LINES, paths.UNREAD_PAGES],
        "locate": [
            paths.LOCATIONS,
            paths.EXAM_LOCATIONS,
            paths.VITAL_LOCATIONS,
            paths.PLACES,
            paths.REPORTS,
            paths.MATCHED_DOCUMENTS,
            paths.ORPHANS,
            paths.DISCREPANCIES,
            paths.REREADINGS,
        ],
        "audit": [paths.AUDIT],
        "cases": [*paths.CASE_TABLES.values(), paths.ALIASES],
        "draw": [paths.DRAWN_ITEMS],
        "items": [paths.ITEMS, paths.DROPPED_ITEMS],
        "redact": [
            paths.shown_index(job),
            paths.shown_texts(job),
            paths.tried_texts(job),
            paths.SHOWN / job,
        ],
        "edit": _edited(job),
        "draw_scenarios": _edited(paths.SCENARIOS),
        "contact_sheet": [paths.CONTACT_SHEET],
        "check_prompts": [paths.LEAKAGE_CHECK],
        "prompts": [paths.PROMPTS, paths.GROUNDS, paths.EVIDENCE],
        "ask": [paths.calls(job)],
        "judge": [paths.JUDGE_CALLS],
        "rubric_set": [paths.RUBRIC_SET_CALLS, paths.RUBRIC_SET_JUDGEMENTS, paths.RUBRIC_SET],
        "arms": [paths.ARMS, paths.ARM_PROMPTS],
        "study": [paths.STUDY, paths.TRACES, paths.LANGUAGE_ERRORS],
        "standing": [paths.METRICS, paths.STANDING],
        "dry_run": [],
        "export": [],
        "score": [
            *(paths.REPLIES, paths.SCORES, paths.OPEN_CRITERIA),
            *(paths.JUDGEMENTS, paths.VERDICTS, paths.RUBRIC_SCORES),
        ],
        "self_test": [paths.SELF_TEST],
        "analyse": [
            *(paths.ESTIMATES, paths.PATIENT_RESULTS, paths.LANGUAGE_ESTIMATES),
            *(paths.RUBRIC_ESTIMATES, paths.SEVERE_COUNTS, paths.HEADLINE, paths.PLOT_DATA),
            *(paths.USAGE, paths.USAGE_ESTIMATES),
            *(paths.DIFFERENCES, paths.CLUSTERING, paths.REPEATS),
        ],
        "item_pages": [*paths.in_both_languages(paths.ITEM_PAGE), paths.ITEM_DATA],
        "examples": [*paths.in_both_languages(paths.EXAMPLES_PAGE), paths.EXAMPLES_DATA],
        "appendix": [],
        "report": [*_REPORT_PAGES, paths.SUMMARY],
    }[step]


# The folders that dvc.yaml pins, apart from the provenance. A run owns all that is in them.
PINNED_FOLDERS = [
    paths.RESULTS / name
    for name in (
        "cohort",
        "truth",
        "intake",
        "facts",
        "split",
        "cases",
        "pages",
        "ocr",
        "shown",
        "calls",
        "scoring",
        "review",
        "study",
        "analysis",
        "plots",
        "report",
    )
]


def calling_systems(study: Study) -> list[str]:
    """Any system's `ask` job calls the model that plays the user, if there is one."""
    return list(study.tested if study.simulated_user.system else study.tested_endpoints)


def calling_jobs(study: Study, jobs: Iterable[tuple[str, str]]) -> list[str]:
    """Those of `jobs`, by name."""
    calling = {("judge", ""), ("rubric_set", ""), *(("ask", n) for n in calling_systems(study))}
    return sorted(" ".join(job).strip() for job in calling.intersection(jobs))


class Need(NamedTuple):
    """What a job takes in any cohort, and what each evaluated patient adds."""

    base: float
    per_patient: float

    def of(self, patients: int, attempt: int) -> int:
        """A job that is tried again most likely ran out, so each try gets twice the last."""
        return round((self.base + self.per_patient * patients) * 2.0 ** (attempt - 1))


_READS_PAGES = ("ocr", "second_ocr", "redact", "edit", "draw_scenarios")
_DRAWS_PAGES = ("print_reports", "render")


def megabytes(step: str) -> Need:
    if step in _READS_PAGES:
        return Need(2000, 1)
    return Need(1500, 1) if step in _DRAWS_PAGES else Need(1500, 6)


def minutes(step: str) -> Need:
    if step in _READS_PAGES:
        return Need(60, 0)
    return Need(20, 0) if step in _DRAWS_PAGES else Need(20, 0.2)
