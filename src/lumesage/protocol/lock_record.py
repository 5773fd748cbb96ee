"""All that a lock fixes, as one flat table, and how a run departs from it."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from lumesage.core import paths
from lumesage.core.files import digest
from lumesage.core.fingerprint import fingerprint, own_fingerprint
from lumesage.core.records.cohort_tables import (
    stream_exams,
    stream_labs,
    stream_visits,
    withdrawn_counts,
)
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.pages import Document
from lumesage.core.settings.study import Study
from lumesage.core.settings.systems import SystemSettings
from lumesage.core.tables import stream_table
from lumesage.protocol.locks import HIDDEN, hidden_side
from lumesage.scoring.criteria import all_criteria
from lumesage.systems.messages import without_image_paths

AGGREGATION = "mean of patients' rates; S by task, then patient; an unanswered item counts against"
_METHOD = {
    *("cutoff", "visibility", "tracks", "tasks", "languages", "items", "printing", "rendering"),
    *("scoring", "statistics", "protocol", "judge", "simulated_user", "privacy"),
}
# The steps from the workbook and the reports to the prompts.
_MAKERS = (
    *("split", "typeset", "print_reports", "render", "ocr", "collate", "rows", "locate"),
    *("items", "redact", "edit", "draw_scenarios", "prompts"),
)
# Where things lie and what they are called, which decides no reading.
_OCR_PLACES = {"folder", "texts", "host", "name"}


class Deviation(NamedTuple):
    """`system` is set if no other system's findings are affected."""

    what: str
    locked: Any
    now: Any
    system: str | None


def _flat(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _flat(part, f"{path}.{key}" if path else str(key))
    elif value is not None:
        yield path, value


def _code(*modules: str) -> str:
    return digest(*(fingerprint(f"lumesage.{module}") for module in modules))[:16]


def _own_code(*modules: str) -> str:
    """Without what they import, which is locked under another name or decides no finding."""
    return digest(*(own_fingerprint(f"lumesage.{module}") for module in modules))[:16]


def _rows(rows: Iterable[object]) -> str:
    total = sha256()
    for row in rows:
        total.update(json.dumps(row, default=str).encode())
    return total.hexdigest()[:16]


def _questions() -> dict[str, Any]:
    counts, sums = Counter[str](), defaultdict[str, Any](sha256)
    for item in stream_table(paths.ITEMS, Item):
        counts[name := f"items of task {item.task}"] += 1
        sums[name].update(digest(json.dumps(item, default=str)).encode())
    for prompt in stream_table(paths.PROMPTS, Prompt):
        counts[name := f"prompts on track {prompt.track}"] += 1
        sums[name].update(digest(prompt.item_id, without_image_paths(prompt.decoded())).encode())
    return {name: f"{counts[name]}, digest {sums[name].hexdigest()[:16]}" for name in sorted(sums)}


def _system(name: str, system: SystemSettings, served: list[str]) -> dict[str, Any]:
    described = system.locked(name)
    if not system.is_built_in:
        return described | {"served_as": served or None}
    return described | {"code": _code("systems.baseline.controls")}


def _own_ocr(study: Study) -> dict[str, Any]:
    """The files stand among the questions, since the hidden split has other pages."""
    if not study.own_ocr:
        return {}
    own = json.loads(paths.OWN_OCR.read_bytes())
    key = "ocr.own.code" if own["source"] == "engine" else "questions.text files of track C"
    return {"ocr.own.source": own["source"], key: own["sha256"][:16]}


def current_record(study: Study, served: Mapping[str, list[str]]) -> dict[str, Any]:
    """Needs the items and prompts. `served` are the versions that each model has answered as."""
    split = study.split.model_dump(mode="json")
    sheets = stream_visits, stream_labs, stream_exams
    # `fixed` lists patients by their real ids.
    split["fixed"] = digest(split["fixed"])[:16]
    weights = json.loads(paths.WEIGHTS.read_bytes())["sha256"] if study.needs_ocr else None
    criteria = {
        name: criterion.model_dump(mode="json") for name, criterion in all_criteria().items()
    }
    record = {
        "cohort": study.cohort.name,
        "withdrawals": withdrawn_counts()[0] or None,
        "split": split,
        **study.model_dump(mode="json", include=_METHOD),
        # Errors can be given their causes only after the run.
        "study": study.experiment.model_dump(mode="json", exclude={"annotations"}),
        "review": study.review.model_dump(mode="json", include={"thresholds", "until"}),
        "ocr": weights and study.ocr.model_dump(exclude=_OCR_PLACES) | {"sha256": weights},
        **_own_ocr(study),
        "questions": _questions(),
        "made_by": {
            "workbook": _rows(row for stream in sheets for row in stream(paths.INTAKE)),
            "facts": _rows(stream_table(paths.FACTS, Fact)),
            "reports": _rows(stream_table(paths.DOCUMENTS, Document)),
            "verified_facts": _rows(sorted(study.verified_facts)),
            "hidden_side": hidden_side(study.split),
            "code": _code(*(f"steps.{step}" for step in _MAKERS)),
        },
        "rubrics": {
            name: {
                "version": own["version"],
                "weight": own.pop("weight", None),
                "text": digest(own)[:16],
            }
            for name, own in criteria.items()
        },
        "system": {
            name: _system(name, own, served.get(name, [])) for name, own in study.system.items()
        },
        "aggregation": AGGREGATION,
        "code": {
            "scoring and the judge's prompt": _code("scoring.marks", "scoring.grades"),
            "statistics": _code(
                *("stats.analysis", "stats.differences", "stats.rubrics", "stats.severe"),
                *("stats.headline", "stats.meta_evaluation"),
            ),
            "steps from replies to ranks": _own_code(
                *("steps.judging", "steps.score", "steps.analyse", "steps.standing"),
                *("review.findings", "protocol.ranking"),
            ),
            "study": None
            if study.experiment.name == "none"
            else _code("steps.study", "steps.arms"),
        },
    }
    return dict(_flat(record))


def deviations(locked: Mapping[str, Any], now: Mapping[str, Any]) -> list[Deviation]:
    """Going on to the hidden split is none: its items are then held to what makes them."""
    goes_on = now["split.evaluate"] == [HIDDEN] and HIDDEN not in locked["split.evaluate"]
    skipped = ("questions.", "split.evaluate") if goes_on else ("made_by.",)
    names = [
        {key.split(".")[1] for key in side if key.startswith("system.")} for side in (locked, now)
    ]
    roles = now.get("judge.system"), now.get("simulated_user.system")
    found = [
        Deviation(f"system.{name}", "selected", None, None) for name in sorted(names[0] - names[1])
    ]
    found += [Deviation(f"system.{n}", None, "selected", n) for n in sorted(names[1] - names[0])]
    for key in sorted({*locked, *now}):
        name = key.split(".")[1] if key.startswith("system.") else None
        if key.startswith(skipped) or (name and name not in names[0] & names[1]):
            continue
        before, after = locked.get(key), now.get(key)
        # A version is known only once a model has answered.
        if before != after and (not key.endswith(".served_as") or (before and after)):
            found.append(Deviation(key, before, after, None if name in roles else name))
    return found
