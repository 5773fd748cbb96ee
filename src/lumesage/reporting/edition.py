"""All that the report's templates are given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from lumesage.reporting.aggregates import Aggregates
from lumesage.reporting.audit_sections import Section, audit_sections
from lumesage.reporting.counting import Case
from lumesage.reporting.headline import Headline, headline
from lumesage.reporting.particulars import Particulars
from lumesage.reporting.publication import Publication, publication
from lumesage.reporting.run import Run


class Definitions(NamedTuple):
    """What is measured, as the content files and the tasks define it."""

    rubrics: dict[str, Any]
    severe_errors: dict[str, Any]


class Cast(NamedTuple):
    """Systems, by the names that the study gave them."""

    everyone: list[str]
    judge: str | None
    judged: list[str]
    has_baseline: bool
    # Controls whose figures the edition leaves out.
    withheld: list[str]


@dataclass(frozen=True)
class Edition(Aggregates):
    """Plain data, with no way back to the run."""

    cohort: str | None
    access: str
    notices: list[str]
    status: str
    reasons: list[str]
    warnings: Sequence[str]
    patients: int
    items: int
    scenarios: int
    cast: Cast
    cases: list[Case]
    control_cases: list[Case]
    controls_ahead: dict[Case, bool]
    baseline_cautions: Mapping[int, str]
    headlines: dict[Case, Headline]
    statuses: dict[Case, dict[str, int]]
    settings: dict[str, Any]
    has_scans: bool
    has_pseudonyms: bool
    has_arms: bool
    prompts_checked: int
    leaks_accepted: int
    standing: dict[str, Any]
    review: dict[str, Any]
    self_test: dict[str, Any]
    audit: list[Section]
    findings: dict[str, Any] | None
    rubric_set: dict[str, Any] | None
    weights: dict[str, Any] | None
    definitions: Definitions
    particulars: Particulars | None


def public_edition(run: Run, definitions: Definitions) -> Edition:
    return _edition(publication(run), definitions, None)


def private_edition(run: Run, definitions: Definitions, particulars: Particulars) -> Edition:
    return _edition(run, definitions, particulars)


def _edition(run: Run, definitions: Definitions, particulars: Particulars | None) -> Edition:
    study = run.study
    return Edition(
        **{field.name: getattr(run, field.name) for field in fields(Aggregates)},
        cohort=run.cohort_name,
        access=study.access,
        notices=run.notices,
        status=run.metrics["status"],
        reasons=run.metrics["reasons"],
        warnings=run.warnings,
        patients=run.metrics["patients"],
        items=run.metrics["items"],
        scenarios=run.metrics["scenarios"],
        cast=Cast(
            list(study.system),
            study.judge.system,
            study.judged,
            any(system.is_baseline for system in study.tested.values()),
            run.withheld_controls if isinstance(run, Publication) else [],
        ),
        cases=run.cases,
        control_cases=run.control_cases,
        controls_ahead=run.controls_ahead,
        baseline_cautions=run.baseline_cautions,
        headlines={case: headline(run, *case) for case in run.all_cases},
        statuses={case: run.statuses(*case) for case in run.all_cases},
        settings=run.settings,
        has_scans=bool(study.scans),
        has_pseudonyms=study.pseudonyms,
        has_arms=study.experiment.has_arms,
        prompts_checked=run.leakage_check["prompts"],
        leaks_accepted=len(run.leakage_check["accepted"]),
        standing=run.standing,
        review=run.review,
        self_test=run.self_test,
        audit=audit_sections(run.audit),
        findings=run.findings,
        rubric_set=run.rubric_set,
        weights=run.weights,
        definitions=definitions,
        particulars=particulars,
    )
