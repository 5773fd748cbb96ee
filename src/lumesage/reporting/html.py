"""The report's pages: static, offline, and with every user's or model's word escaped."""

import json
from typing import Any

import yaml
from jinja2 import DictLoader
from markupsafe import Markup

from lumesage.records.content import content_path
from lumesage.records.scores import HEADLINES
from lumesage.reporting import agreement
from lumesage.reporting.audit_sections import audit_sections
from lumesage.reporting.grading import LANGUAGE_NAMES
from lumesage.reporting.inference import statistics_context
from lumesage.reporting.plot import correct_by_task
from lumesage.reporting.run import BASES, HEADLINE_TITLES, TASKS, TRACKS, Run
from lumesage.reporting.study_chart import study_chart
from lumesage.reporting.templates import escaping_templates
from lumesage.reporting.text import money, percent, span
from lumesage.stats.bounds import ENOUGH_PATIENTS

_TEMPLATES = (
    "report/page.html",
    "report/results.html",
    "report/grading.html",
    "report/calls.html",
    "report/cases.html",
    "report/evaluator.html",
    "report/review.html",
    "report/protocol.html",
    "report/statistics.html",
    "report/study.html",
    "report/audit.html",
    "report/alignment.html",
)
_MISSES_SHOWN = 5
_DISCREPANCIES_SHOWN = 500
_DISCREPANCIES = {
    "differs": "Rows that differ",
    "workbook_only": "Rows only in the workbook",
    "page_only": "Rows only on a page",
    "repeated": "Rows whose name stands too often to match",
}


def _render(template: str, **context: object) -> str:
    sources = {name: content_path(name).read_text(encoding="utf-8") for name in _TEMPLATES}
    pages = escaping_templates(DictLoader(sources))
    pages.filters |= {"percent": percent, "from_json": json.loads, "span": span, "money": money}
    return pages.get_template(template).render(context)


def results_page(run: Run) -> str:
    # `split.fixed` lists patients by their real ids.
    unlisted: Any = {"config_digest": True, "format": True, "split": {"fixed"}}
    settings = run.study.model_dump(mode="json", exclude=unlisted, exclude_none=True)
    return _render(
        "report/results.html",
        run=run,
        # Safe as markup: it holds only fixed words and system names, which are validated.
        plot=Markup(correct_by_task(run)),
        headlines={title: HEADLINES[name] for name, title in HEADLINE_TITLES.items()},
        tasks=TASKS,
        tracks=TRACKS,
        languages=LANGUAGE_NAMES,
        few_patients=run.metrics["patients"] < ENOUGH_PATIENTS,
        misses=run.misses(_MISSES_SHOWN),
        misses_shown=_MISSES_SHOWN,
        settings=yaml.safe_dump(settings, allow_unicode=True, sort_keys=False),
    )


def evaluator_page(run: Run) -> str:
    return _render("report/evaluator.html", run=run)


def review_page(run: Run) -> str:
    return _render("report/review.html", run=run, agreement=agreement)


def statistics_page(run: Run) -> str:
    return _render("report/statistics.html", run=run, **statistics_context())


def protocol_page(run: Run) -> str:
    return _render("report/protocol.html", run=run)


def study_page(run: Run, found: dict[str, Any] | None) -> str:
    # Safe as markup: it holds only fixed words and system names, which are validated.
    chart = found and Markup(study_chart(found["chart"]))
    return _render("report/study.html", run=run, found=found, chart=chart)


def audit_page(run: Run) -> str:
    return _render("report/audit.html", run=run, sections=audit_sections(run.audit))


def alignment_page(run: Run) -> str:
    return _render(
        "report/alignment.html",
        run=run,
        bases=BASES,
        kinds=_DISCREPANCIES,
        rows_shown=_DISCREPANCIES_SHOWN,
    )
