"""The sections that let a reader check the run: its lock, deviations, digests and versions."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from lumesage.core import paths
from lumesage.core.files import file_digest
from lumesage.core.fingerprint import fingerprint
from lumesage.core.tables import count_rows
from lumesage.reporting import tables
from lumesage.reporting.appendix import cells
from lumesage.reporting.appendix.authors import Statements, statement
from lumesage.reporting.appendix.cells import NOT_APPLICABLE, print_table
from lumesage.reporting.appendix.document import Block, Bullets, Cell, Row, say, spaced, table
from lumesage.reporting.publication import Publication
from lumesage.reporting.table import Table

# Python's own version is left out: it is not pinned, and a clone must get the same bytes.
_PACKAGES = (
    *("lumesage", "snakemake", "dvc", "numpy", "scipy", "statsmodels", "pandas", "pyarrow"),
    *("pint", "httpx2", "matplotlib", "typst"),
)
_STEPS = ("standardize", "items", "prompts", "score", "analyse", "standing")


def _time(moment: str) -> str:
    return moment[:16].replace("T", " ")


def _standings(run: Publication) -> Table:
    shared = tables.standing(run).select("system", "track", "status", "rank", "reasons")
    return shared.changed(
        rank=lambda row: row["rank"] or cells.NONE,
        reasons=lambda row: " ".join(row["reasons"]) or "none",
    )


def protocol(statements: Statements, run: Publication) -> Iterator[Block]:
    standing, chosen = run.standing, run.study.protocol
    primary, secondary = (", ".join(map(spaced, e)) for e in (chosen.primary, chosen.secondary))
    yield say("protocol.endpoints", primary=primary, secondary=secondary or "none")
    if standing["reasons"]:
        yield say("protocol.unranked")
        yield Bullets(standing["reasons"])
    yield print_table(run, "standing", _standings(run), endpoint=spaced(chosen.primary[0]))
    locks = ([str(x["number"]), _time(x["locked_at"]), x["seal"]] for x in standing["locks"])
    yield table("locks", ["Lock", "Locked at, UTC", "Seal"], locks)
    if not standing["locks"]:
        return
    yield print_table(run, "deviations", tables.deviations(run))
    if standing["deviations"] or len(standing["locks"]) > 1:
        said: list[Cell | str] = ["Deviations and amendments", statement(statements, "deviations")]
        yield table("deviation-reasons", ["Subject", "The authors' statement"], [said])
    uses = (
        [_time(use["at"]), str(use["lock"]), ", ".join(use["steps"]), ", ".join(use["systems"])]
        for use in standing["hidden_uses"]
    )
    yield table("hidden-uses", ["At, UTC", "Lock", "Steps", "Systems"], uses)


def _pinned(run: Publication) -> dict[str, Path]:
    study, (visits, labs, exams) = run.study, paths.cohort_tables(paths.INTAKE)
    optional = {
        "The judge's calls": (paths.JUDGE_CALLS, study.judged),
        "The study's findings": (paths.STUDY, run.findings),
        "The rubric set's scores": (paths.RUBRIC_SET, run.rubric_set),
    }
    return {
        "Visits, as read": visits,
        "Lab rows, as read": labs,
        "Exam rows, as read": exams,
        **({"List and digests of the reports": paths.DOCUMENTS} if study.scans else {}),
        # Left out for a private cohort: its withheld counts could be guessed from the digest.
        **({} if run.is_private else {"Audit": paths.AUDIT}),
        "Facts": paths.FACTS,
        "Split": paths.SPLIT,
        "Items": paths.ITEMS,
        "Prompts": paths.PROMPTS,
        **{f"Calls to {name}": paths.calls(name) for name in study.tested},
        "Replies": paths.REPLIES,
        "Labels on facts": paths.FACT_LABELS,
        "Labels on answers": paths.ANSWER_LABELS,
        "Scores": paths.SCORES,
        "Rubric verdicts": paths.VERDICTS,
        "Estimates": paths.ESTIMATES,
        "Estimates of S": paths.RUBRIC_ESTIMATES,
        "Severe errors": paths.SEVERE_COUNTS,
        "Paired differences": paths.DIFFERENCES,
        "Review findings": paths.REVIEW_FINDINGS,
        **{title: path for title, (path, is_made) in optional.items() if is_made},
        "Standing": paths.STANDING,
        "Metrics": paths.METRICS,
    }


def _on_record(run: Publication) -> Iterator[Row]:
    if weights := run.weights:
        yield from ([name, weights[name]] for name in ("paddleocr", "onnxruntime"))
        for name, sha256 in weights["sha256"].items():
            yield [f"OCR weights: {name}", sha256]
    if own := run.own_ocr:
        what = "code of the engine" if own["source"] == "engine" else "text files"
        yield [f"The study's own OCR: {what}", own["sha256"]]
    for lock in run.standing["locks"][-1:]:
        code = {
            key: own
            for key, own in lock["record"].items()
            if key.startswith(("code.", "source.digest"))
        }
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
        *(
            [f"Code of the step {s}", fingerprint(f"lumesage.pipeline.steps.{s}")[:16]]
            for s in _STEPS
        ),
    ]
    yield table("building-versions", ["Component", "Version or digest"], building)
