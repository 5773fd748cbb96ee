"""The report's pages: static, offline, and with every user's or model's word escaped."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, urlencode

import yaml
from jinja2 import DictLoader, Environment
from markupsafe import Markup, escape

from lumesage.core import paths
from lumesage.core.content import content_path
from lumesage.core.records.scores import HEADLINES
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting import agreement, charts, figures
from lumesage.reporting.html.edition import Edition
from lumesage.reporting.html.templates import escaping_templates
from lumesage.reporting.run import TRACKS
from lumesage.reporting.tables import Absent
from lumesage.reporting.translation import REPORT_LANGUAGES, Translator
from lumesage.stats.bounds import ALPHA, ENOUGH_PATIENTS, smallest_p_value

TEMPLATES = (
    *("report/page.html", "report/parts.html", "report/charts.html", "report/headline.html"),
    *("report/errors.html", "report/index.html", "report/tasks.html", "report/patients.html"),
    *("report/statistics.html", "report/calls.html", "report/study.html", "report/protocol.html"),
    *("report/evaluator.html", "report/review.html", "report/audit.html", "report/alignment.html"),
)


@cache
def _templates() -> Environment:
    def read(name: str) -> str:
        return content_path(name).read_text(encoding="utf-8")

    pages = escaping_templates(DictLoader({name: read(name) for name in TEMPLATES}))
    pages.filters |= {
        "percent": figures.percent,
        "count": "{:,}".format,
        "score": partial(figures.points, "rubric_score"),
        "amount": figures.amount,
        "through": lambda text, written: written(text),
        "yaml": partial(yaml.safe_dump, allow_unicode=True, sort_keys=False),
    }
    pages.filters["kind"] = lambda cell: type(cell).__name__
    pages.tests["absent"] = lambda figure: isinstance(figure, Absent)
    style = read("report/style.css")
    pages.globals |= {
        # Inline, so that a page copied alone keeps its look.
        "style": Markup(style),
        "style_hash": b64encode(sha256(style.encode()).digest()).decode(),
        **{"agreement": agreement, "charts": charts, "figures": figures},
        **{"TRACKS": TRACKS},
        **{"HEADLINES": HEADLINES, "SCENARIO_TASKS": scenario_tasks(), "ALPHA": ALPHA},
        **{"ENOUGH_PATIENTS": ENOUGH_PATIENTS, "smallest_p_value": smallest_p_value},
    }
    return pages


def _address(language: str, page: str) -> str:
    in_each = paths.in_both_languages(Path(f"{page}.html"))
    return in_each[REPORT_LANGUAGES.index(language)].as_posix()


def _down(items_page: str | None, text: object, **filters: object) -> Markup:
    """Links a figure to its items in the viewer. In the public edition, gives just the text."""
    if not items_page:
        return escape(text)
    chosen = urlencode({key: x for key, x in filters.items() if x is not None}, quote_via=quote)
    return Markup('<a class="down" href="{}#{}">{}</a>').format(items_page, chosen, text)


def pages(edition: Edition) -> Iterator[tuple[Path, str]]:
    """Each page of the edition in each language, with its path."""
    is_private = edition.particulars is not None
    for page in paths.PRIVATE_PAGES if is_private else paths.PUBLIC_PAGES:
        for language, path in zip(REPORT_LANGUAGES, paths.in_both_languages(page), strict=True):
            translator, to = Translator(language), partial(_address, language)
            html = (
                _templates()
                .get_template(f"report/{page.name}")
                .render(
                    report=edition,
                    language=language,
                    here=page.stem,
                    twins={other: _address(other, page.stem) for other in REPORT_LANGUAGES},
                    to=to,
                    down=partial(_down, to(paths.ITEM_PAGE.stem) if is_private else None),
                    gettext=translator.gettext,
                    ngettext=translator.ngettext,
                    stored=translator.stored,
                    named=translator.named,
                )
            )
            yield path, html
