"""What each step reads and writes. The rules and their rerun keys both follow from this."""

from pathlib import Path

from lumesage.records import layout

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
    for page in (*layout.PRIVATE_PAGES, *layout.PUBLIC_PAGES)
    for path in layout.in_both_languages(page)
]


def _edited(shard: str) -> list[Path]:
    return [layout.edited_index(shard), layout.edited_texts(shard), layout.EDITED / shard]


def outputs(step: str, job: str = "") -> list[Path]:
    """`job` is a patient's shard or a system's name. A path with no suffix is a folder."""
    return {
        "generate": [layout.WORKBOOK, *layout.cohort_tables(layout.TRUTH)],
        "transcribe": [layout.TRANSCRIPT, layout.questions("transcribe")],
        "intake": [
            *layout.cohort_tables(layout.INTAKE),
            *(layout.DOCUMENTS, layout.MARKS, layout.INTAKE_NOTES),
        ],
        "fact_labels": [layout.FACT_LABELS],
        "answer_labels": [layout.ANSWER_LABELS],
        "sample": [layout.REVIEW_SAMPLE],
        "meta_evaluate": [layout.REVIEW_FINDINGS],
        "standardize": [
            layout.FACTS,
            layout.UNRESOLVED,
            layout.ORIGINAL_FACTS,
            layout.FACT_REVIEWS,
        ],
        "split": [layout.SPLIT],
        "check_split": [layout.SPLIT_CHECK],
        "typeset": [layout.PRINTED_FIELDS],
        "print_reports": [layout.printed_index(job), layout.PRINTED_REPORTS / job],
        "render": [layout.page_index(job), layout.text_layers(job), layout.PAGES / job],
        "weights": [layout.WEIGHTS],
        "ocr": [layout.page_texts(job)],
        "second_ocr": [layout.second_texts(job)],
        "collate": [layout.COLLATION, layout.questions("collate")],
        "rows": [layout.LINES, layout.UNREAD_PAGES],
        "locate": [
            layout.LOCATIONS,
            layout.EXAM_LOCATIONS,
            layout.VITAL_LOCATIONS,
            layout.PLACES,
            layout.REPORTS,
            layout.MATCHED_DOCUMENTS,
            layout.ORPHANS,
            layout.DISCREPANCIES,
            layout.REREADINGS,
        ],
        "audit": [layout.AUDIT],
        "cases": [*layout.CASE_TABLES.values(), layout.ALIASES],
        "draw": [layout.DRAWN_ITEMS],
        "items": [layout.ITEMS, layout.DROPPED_ITEMS],
        "redact": [
            layout.shown_index(job),
            layout.shown_texts(job),
            layout.tried_texts(job),
            layout.SHOWN / job,
        ],
        "edit": _edited(job),
        "draw_scenarios": _edited(layout.SCENARIOS),
        "contact_sheet": [layout.CONTACT_SHEET],
        "check_prompts": [layout.LEAKAGE_CHECK],
        "prompts": [layout.PROMPTS, layout.GROUNDS, layout.EVIDENCE],
        "ask": [layout.calls(job)],
        "judge": [layout.JUDGE_CALLS],
        "rubric_set": [layout.RUBRIC_SET_CALLS, layout.RUBRIC_SET_JUDGEMENTS, layout.RUBRIC_SET],
        "arms": [layout.ARMS, layout.ARM_PROMPTS],
        "study": [layout.STUDY, layout.TRACES, layout.LANGUAGE_ERRORS],
        "standing": [layout.METRICS, layout.STANDING],
        "dry_run": [],
        "export": [],
        "score": [
            *(layout.REPLIES, layout.SCORES, layout.OPEN_CRITERIA),
            *(layout.JUDGEMENTS, layout.VERDICTS, layout.RUBRIC_SCORES),
        ],
        "self_test": [layout.SELF_TEST],
        "analyse": [
            *(layout.ESTIMATES, layout.PATIENT_RESULTS, layout.LANGUAGE_ESTIMATES),
            *(layout.RUBRIC_ESTIMATES, layout.SEVERE_COUNTS, layout.HEADLINE, layout.PLOT_DATA),
            *(layout.USAGE, layout.USAGE_ESTIMATES),
            *(layout.DIFFERENCES, layout.CLUSTERING, layout.REPEATS),
        ],
        "item_pages": [*layout.in_both_languages(layout.ITEM_PAGE), layout.ITEM_DATA],
        "examples": [*layout.in_both_languages(layout.EXAMPLES_PAGE), layout.EXAMPLES_DATA],
        "appendix": [],
        "report": [*_REPORT_PAGES, layout.SUMMARY],
    }[step]


# The folders that dvc.yaml pins, apart from the provenance. A run owns all that is in them.
PINNED_FOLDERS = [
    layout.RESULTS / name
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
