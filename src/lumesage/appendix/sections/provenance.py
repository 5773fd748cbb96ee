"""Digests of what the appendix was made from, and versions of what made it."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from lumesage.appendix.cells import NOT_APPLICABLE
from lumesage.appendix.document import Block, Row
from lumesage.appendix.prose import table
from lumesage.records import layout
from lumesage.records.files import file_digest
from lumesage.records.fingerprint import fingerprint
from lumesage.records.tables import count_rows
from lumesage.reporting.publication import Publication

# Python's own version is left out: it is not pinned, and a clone must get the same bytes.
_PACKAGES = (
    *("lumesage", "snakemake", "dvc", "numpy", "scipy", "statsmodels", "pandas", "pyarrow"),
    *("pint", "httpx2", "matplotlib", "typst"),
)
_STEPS = ("standardize", "items", "prompts", "score", "analyse", "standing")


def _pinned(run: Publication) -> dict[str, Path]:
    study, (visits, labs, exams) = run.study, layout.cohort_tables(layout.INTAKE)
    optional = {
        "The judge's calls": (layout.JUDGE_CALLS, study.judged),
        "The study's findings": (layout.STUDY, run.findings),
        "The rubric set's scores": (layout.RUBRIC_SET, run.rubric_set),
    }
    return {
        "Visits, as read": visits,
        "Lab rows, as read": labs,
        "Exam rows, as read": exams,
        **({"List and digests of the reports": layout.DOCUMENTS} if study.scans else {}),
        # Its few counts that are withheld could be guessed until the digest fits.
        **({} if run.is_private else {"Audit": layout.AUDIT}),
        "Facts": layout.FACTS,
        "Split": layout.SPLIT,
        "Items": layout.ITEMS,
        "Prompts": layout.PROMPTS,
        **{f"Calls to {name}": layout.calls(name) for name in study.tested},
        "Replies": layout.REPLIES,
        "Labels on facts": layout.FACT_LABELS,
        "Labels on answers": layout.ANSWER_LABELS,
        "Scores": layout.SCORES,
        "Rubric verdicts": layout.VERDICTS,
        "Estimates": layout.ESTIMATES,
        "Estimates of S": layout.RUBRIC_ESTIMATES,
        "Severe errors": layout.SEVERE_COUNTS,
        "Paired differences": layout.DIFFERENCES,
        "Review findings": layout.REVIEW_FINDINGS,
        **{title: path for title, (path, is_made) in optional.items() if is_made},
        "Standing": layout.STANDING,
        "Metrics": layout.METRICS,
    }


def _on_record(run: Publication) -> Iterator[Row]:
    if weights := run.weights:
        yield from ([name, weights[name]] for name in ("paddleocr", "onnxruntime"))
        for name, sha256 in weights["sha256"].items():
            yield [f"OCR weights: {name}", sha256]
    for lock in run.standing["locks"][-1:]:
        code = {key: own for key, own in lock["record"].items() if key.startswith("code.")}
        yield from ([f"Code at the lock: {key.partition('.')[2]}", code[key]] for key in code)


def provenance(run: Publication) -> Iterator[Block]:
    digests = (
        [
            title,
            count_rows(path) if path.suffix == ".parquet" else NOT_APPLICABLE,
            file_digest(path),
        ]
        for title, path in _pinned(run).items()
    )
    yield table("hashes", ["Pinned result", "Rows", "SHA-256"], digests)
    yield table("recorded-versions", ["Component", "Version or digest"], _on_record(run))
    building = [
        *([name, version(name)] for name in _PACKAGES),
        *([f"Code of the step {s}", fingerprint(f"lumesage.steps.{s}")[:16]] for s in _STEPS),
    ]
    yield table("building-versions", ["Component", "Version or digest"], building)
