"""The one list of what may be published. The public edition and the appendix are made from it.

It is an allow-list, so a new setting, finding or study table stays out until it is listed.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from lumesage.core.messages import Code, Message
from lumesage.core.settings.ocr import ENGINES
from lumesage.core.settings.study import Study
from lumesage.reporting.run import Aggregates, Case, Run
from lumesage.reporting.translation import catalogue

_OF_A_SYSTEM = (
    "kind|behaviour|images|temperature|max_tokens|max_tokens_field|response_format|stream|repeats|"
    "max_images|max_image_mib|context_tokens|over_limit|price.*|timeout_seconds|attempts|code|probes|"
    "max_tokens_ceiling|max_request_mib|on_failure|store|"
    "system_prompt_digest|code_digest|files_digest|settings_digest|"
    r"concurrency|extra_body\.(reasoning_effort|reasoning\.effort|thinking\.type|verbosity|store|"
    r"top_[pk]|min_p|seed|(presence|frequency|repetition)_penalty|(.+\.)?enable_thinking|"
    r"thinking(_budget|\.budget_tokens))"
)
# Settings whose values are digests, names of systems, numbers, or come from a closed list.
_OPEN = re.compile(
    r"cutoff|visibility|tracks|tasks|languages|aggregation|currency|"
    r"(items|printing|rendering|scoring|statistics|protocol|judge|simulated_user|review|"
    r"questions|rubrics|code|probes|results|source)\..+|made_by\.(workbook|facts|reports|code)|"
    r"split\.(by|shares\..+|evaluate)|"
    r"ocr\.(weights|detection_height|box_threshold|int8|provider|name|own\.(source|code))|"
    r"study\.(name|hypothesis|tasks|track|noise|rates|seed)|"
    rf"system\.[^.]+(\.({_OF_A_SYSTEM}))?"
)
_ELLIPSIS = "…"
_SWITCH = re.compile(r"privacy\.\w+")
# Any other model's id may be a path, or name the hospital that tuned it.
_PADDLE_MODEL = re.compile(r"PP-OCRv\d_[a-z]+_(det|rec)(/inference\.\w+)?")
_BY_SYSTEM = (
    *("estimates", "language_estimates", "rubric_estimates", "severe_counts"),
    *("clustering", "repeats"),
)


@dataclass(frozen=True)
class Publication(Run):
    """A run with only what may be published, apart from `study`: show `settings` in its place."""

    cautions: list[str]
    ahead_of_baseline: dict[Case, bool]
    withheld_controls: list[str]

    @property
    def warnings(self) -> list[str]:
        return self.cautions

    @property
    def controls_ahead(self) -> dict[Case, bool]:
        return self.ahead_of_baseline

    def _cases(self, controls: bool) -> list[Case]:
        return [case for case in super()._cases(controls) if case[0] not in self.withheld_controls]

    @property
    def is_private(self) -> bool:
        return self.study.access == "private"

    @property
    def cohort_name(self) -> str | None:
        """The cohort's name, or None if it is private: it may tell where patients were seen."""
        return None if self.is_private else super().cohort_name

    @property
    def notices(self) -> list[str]:
        if not self.is_private:
            return super().notices
        small = Message("A count about health that rests on fewer than five people is withheld.")
        return [Message("Real, private data."), small, *self.remarks]

    @cached_property
    def settings(self) -> dict[str, Any]:
        settings = self.study.model_dump(mode="json", exclude_none=True)
        # A system's own instructions, code and options may be confidential. Their digests are not.
        for name, system in self.study.system.items():
            locked = system.locked(name).items()
            settings["system"][name] |= {k: own for k, own in locked if own and "_digest" in k}
        return _open_part(settings)


def _is_open(key: str, value: object) -> bool:
    """Whether a setting may be published. `key` is as in a lock: `system.mine.temperature`."""
    if _SWITCH.fullmatch(key):
        return isinstance(value, bool | None)
    # The module of a study's own engine may be named for a hospital or a vendor.
    if key == "ocr.engine":
        return value in ENGINES
    if re.fullmatch(r"ocr\.\w+_model", key):
        return bool(_PADDLE_MODEL.fullmatch(str(value)))
    # A study's own kind of system is named by its module, and its settings may be free text.
    if (
        key.startswith("system.")
        and isinstance(value, str)
        and not re.fullmatch("[a-z0-9_]+", value)
    ):
        return False
    return bool(_OPEN.fullmatch(key))


def _open_part(settings: Mapping[str, Any], under: str = "") -> dict[str, Any]:
    kept = {}
    for name, value in settings.items():
        if isinstance(value, Mapping):
            if part := _open_part(value, f"{under}{name}."):
                kept[name] = part
        elif _is_open(f"{under}{name}", value):
            kept[name] = value
    return kept


def _only(found: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: found[key] for key in keys}


def _numbers(found: Any) -> Any:
    """JSON data with every string taken out."""
    if isinstance(found, dict):
        return {key: _numbers(part) for key, part in found.items()}
    if isinstance(found, list):
        return [_numbers(part) for part in found if not isinstance(part, str)]
    return None if isinstance(found, str) else found


def publishable(value: Any, systems: Collection[str]) -> Any:
    """`value` with an ellipsis in place of each free text, and of each message that is not ours.

    Numbers, codes and the names of `systems` stay. A message is ours if its id is in the catalogue.
    """
    if isinstance(value, Message) and value.id in catalogue().ids:
        return value.with_arguments(lambda argument: publishable(argument, systems))
    if isinstance(value, list | tuple):
        return [publishable(part, systems) for part in value]
    if isinstance(value, str) and not isinstance(value, Code):
        return value if not value or value in systems else _ELLIPSIS
    return value if isinstance(value, Code | int | float | None) else _ELLIPSIS


def _vetted(sentences: Iterable[str], study: Study) -> list[str]:
    """Removes free text, such as a model's path, from reasons and warnings to be published."""
    withheld = Message("A further reason is given in the private edition.")
    kept = publishable(list(sentences), study.system)
    return list(dict.fromkeys(withheld if text == _ELLIPSIS else text for text in kept))


def _deviation(row: Mapping[str, Any], study: Study) -> dict[str, Any]:
    """A deviation as it may be published.

    An unlisted setting loses its values and all but its key's first part, since the rest may be a
    user's word.
    """
    system = {"system": row["system"] if row["system"] in study.system else None}
    if all(_is_open(row["what"], row[side]) for side in ("locked", "now")):
        return _only(row, "what", "locked", "now") | system
    return {"what": row["what"].partition(".")[0]} | system


def _standing(run: Run) -> dict[str, Any]:
    standing, study = run.standing, run.study
    return {
        "reasons": _vetted(standing["reasons"], study),
        "systems": [
            _only(row, "system", "track", "status", "rank", "post_hoc")
            | {"reasons": _vetted(row["reasons"], study)}
            for row in standing["systems"]
        ],
        "locks": [
            _only(lock, "number", "locked_at", "seal")
            | {"record": {k: v for k, v in lock["record"].items() if _is_open(k, v)}, "note": None}
            for lock in standing["locks"]
        ],
        "deviations": [_deviation(row, study) for row in standing["deviations"]],
        "hidden_uses": [
            _only(use, "at", "lock", "steps", "systems") for use in standing["hidden_uses"]
        ],
    }


def _review(run: Run) -> dict[str, Any]:
    review: dict[str, Any] = _numbers(
        _only(run.review, "simulated", "facts", "grading", "due", "hours")
    )
    shortfalls = run.review["grading"]["judge_shortfalls"]
    review["grading"]["judge_shortfalls"] = _vetted(shortfalls, run.study)
    signoffs = run.review["signoffs"]
    return review | {
        "signoffs": [_only(s, "group", "name", "version", "standing") for s in signoffs]
    }


def _audit(whole: dict[str, Any], is_private: bool) -> dict[str, Any]:
    """The audit without years, tests' names and notes. A count that is withheld is None."""
    audit: dict[str, Any] = _numbers(whole) | _only(whole, "date_meaning")
    labs, exams = audit["labs"], audit["exams"]
    audit |= {"visits_by_year": None, "notes_withheld": len(whole["notes"])}
    labs["unit_implausible"] = sum(row["rows"] for row in labs["unit_implausible"])
    if not is_private:
        return audit
    small = set(whole["too_few_people"])
    for counts in (labs["flags"], audit["summary_leakage"]):
        counts |= dict.fromkeys(small & counts.keys())
    # The name of a rare kind is left out too, since it reveals that someone had it.
    for name, table, key in (
        ("result_types", labs, "result_types"),
        ("exam_types", exams, "types"),
    ):
        kept = {kind: n for kind, n in table[key].items() if f"{name}.{kind}" not in small}
        table[key] = kept | ({"the rest": None} if kept != table[key] else {})
    exams["duplicates_by_type"] = {}
    return audit


def _self_test(found: Mapping[str, Any], is_private: bool) -> dict[str, Any]:
    """The self-test's counts as they may be published.

    A private cohort gets only the total of planted faults, since the kinds that could be planted
    reveal its findings.
    """
    test: dict[str, Any] = _numbers(_only(found, "items", "planted", "equivalent", "failed"))
    if is_private:
        kinds = test["planted"].values()
        test["planted"] = {"all": {n: sum(own[n] for own in kinds) for n in ("passed", "tried")}}
    return test


def public_findings(found: Mapping[str, Any], systems: Collection[str]) -> dict[str, Any]:
    """A study's findings as they may be published: aggregate tables only, and no free text.

    The hypothesis is kept, since it is written for publication.
    """

    def vetted(part: Mapping[str, Any]) -> dict[str, Any]:
        return {key: publishable(value, systems) for key, value in part.items()}

    def by_label(part: Mapping[str, Any]) -> dict[str, Any]:
        return {publishable(label, systems): value for label, value in part.items()}

    panels = {title: by_label(vetted(own)) for title, own in found["chart"]["panels"].items()}
    return _only(found, "name", "hypothesis", "further_replies", "not_ok") | {
        "contrasts": list(map(vetted, found["contrasts"])),
        "tables": [vetted(table) for table in found["tables"] if table.get("is_aggregate")],
        "chart": vetted(found["chart"]) | {"panels": by_label(panels)},
        "notes": [note for note in publishable(found["notes"], systems) if note != _ELLIPSIS],
    }


def _rubric_set(found: Mapping[str, Any], study: Study) -> dict[str, Any]:
    kept = ["low", "high", "examples", "failed_replies", "replies", "ungraded", "criteria"]
    if study.rubric_set.access != "private":
        kept.append("by_tag")
    systems = {name: _only(own, *kept) for name, own in found["systems"].items()}
    return {"notice": found["notice"], "systems": systems}


def _weights(found: Mapping[str, Any]) -> dict[str, Any]:
    digests = {
        name if _PADDLE_MODEL.fullmatch(name) else f"file-{number}": sha256
        for number, (name, sha256) in enumerate(found["sha256"].items(), 1)
    }
    return _only(found, "paddleocr", "onnxruntime") | {"sha256": digests}


def _aggregates(run: Run, withheld: list[str]) -> Iterator[tuple[str, Any]]:
    def of_others(counts: Mapping[Case, Any]) -> dict[Case, Any]:
        return {case: count for case, count in counts.items() if case[0] not in withheld}

    yield from ((field.name, getattr(run, field.name)) for field in fields(Aggregates))
    for name in _BY_SYSTEM:
        yield name, [row for row in getattr(run, name) if row.system not in withheld]
    yield "graders", of_others(run.graders)
    yield "faults", {fault: Counter(of_others(own)) for fault, own in run.faults.items()}
    yield "perturbations", {kind: of_others(own) for kind, own in run.perturbations.items()}
    # The served model's name is free text, and a local server gives the path of its weights.
    yield "usage", [row._replace(served_models=[]) for row in run.usage]


def publication(run: Run) -> Publication:
    study, is_private = run.study, run.study.access == "private"
    withheld = [
        name for name, system in study.tested.items() if is_private and system.reveals_health
    ]
    replies = {
        system: {track: _only(own, "replies") for track, own in tracks.items()}
        for system, tracks in run.metrics["systems"].items()
    }
    check = run.leakage_check
    return Publication(
        **dict(_aggregates(run, withheld)),
        study=study,
        metrics=_only(run.metrics, "status", "patients", "items", "scenarios")
        | {"reasons": _vetted(run.metrics["reasons"], study), "systems": replies},
        standing=_standing(run),
        audit=_audit(run.audit, is_private),
        review=_review(run),
        self_test=_self_test(run.self_test, is_private),
        leakage_check=_numbers(check) | {"accepted": [None] * len(check["accepted"])},
        weights=run.weights and _weights(run.weights),
        own_ocr=run.own_ocr and _only(run.own_ocr, "source", "sha256", "pages", "empty_pages"),
        rubric_set=run.rubric_set and _rubric_set(run.rubric_set, study),
        findings=run.findings and public_findings(run.findings, study.system),
        cautions=_vetted(run.warnings, study),
        ahead_of_baseline=run.controls_ahead,
        withheld_controls=withheld,
    )
