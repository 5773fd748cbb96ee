"""What each step reads and writes, as the rules in `workflow/rules/` declare it.

The rules' text is read here, without Snakemake. The rerun keys need the whole graph before
Snakemake has parsed its first rule, and `lumesage forget` and `lumesage compare` run without it.
"""

import ast
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lumesage.core import paths
from lumesage.core.settings.study import Study
from lumesage.pipeline.template import WORKFLOW

PER_PATIENT = ("print_reports", "render", "ocr", "second_ocr", "redact", "edit")
# These run only for patients who may be evaluated, even when everyone's pages are read.
PER_ALIAS = ("redact", "edit")


class Rule(NamedTuple):
    # The steps whose files it reads: always, and only if the cohort has scanned reports.
    reads: list[str]
    reads_with_scans: list[str]
    # Its outputs, with `{job}` for the wildcard.
    writes: list[str]


def _entries(body: str, section: str) -> list[ast.expr]:
    """The comma-separated expressions under a rule's `input:` or `output:`."""
    found = re.search(rf"(?m)^    {section}:(.*\n(?:(?: {{8}}.*)?\n)*)", body)
    entries = ast.parse(f"[{found[1] if found else ''}]", mode="eval").body
    assert isinstance(entries, ast.List)
    return entries.elts


def parse_rule(name: str, body: str) -> Rule:
    """Parses the indented text under `rule NAME:`. An unknown form of entry is refused."""
    rule = Rule([], [], [])
    for entry in _entries(body, "input"):
        match entry:
            case ast.Call(ast.Name("made_by"), steps, with_scans):
                rule.reads.extend(map(ast.literal_eval, steps))
                rule.reads_with_scans.extend(ast.literal_eval(each.value) for each in with_scans)
            case _:
                raise ValueError(f"Rule {name}: write {ast.unparse(entry)} as made_by(...).")
    for entry in _entries(body, "output"):
        match entry:
            case ast.Constant(str(path)) | ast.Call(
                ast.Name("directory" | "report"), [ast.Constant(str(path)), *_]
            ):
                rule.writes.append(path)
            case ast.Call(ast.Name("multiext"), [ast.Constant(str(stem)), *endings]):
                rule.writes.extend(stem + ast.literal_eval(ending) for ending in endings)
            case _:
                raise ValueError(f"Rule {name}: write {ast.unparse(entry)} as a literal path.")
    return rule


@cache
def rules() -> dict[str, Rule]:
    """Each step's rule, by name. A rule with no command, such as `data`, is not a step."""
    files = sorted(WORKFLOW.with_name("rules").glob("*.smk"))
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    found = re.findall(r"(?m)^rule (\w+):\n((?:(?: .*)?\n)+)", text)
    return {name: parse_rule(name, body) for name, body in found if "    shell:" in body}


def outputs(step: str, job: str = "") -> list[Path]:
    """The paths that a step writes for `job`, which is a patient's shard or a system's name.

    A path with no suffix is a folder.
    """
    return [Path(path.format(job=job)) for path in rules()[step].writes]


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
    """The systems whose `ask` job may call an endpoint: all, if a model plays the user."""
    return list(study.tested if study.simulated_user.system else study.tested_live_systems)


def calling_jobs(study: Study, jobs: Iterable[tuple[str, str]]) -> list[str]:
    """The names of those of `jobs` that may call an endpoint."""
    calling = {("judge", ""), ("rubric_set", ""), *(("ask", n) for n in calling_systems(study))}
    if study.ocr.has_own_engine and study.ocr.recipient:
        calling.add(("own_ocr", ""))
    return sorted(" ".join(job).strip() for job in calling.intersection(jobs))
