"""The app's pages, with every user's or model's word escaped."""

from functools import cache
from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader

from lumesage.cohort.facts.corrections import CELLS, FLAG_MARKS
from lumesage.core.content import BUILT_IN, load_content
from lumesage.core.records.labels import GRADES, Person, WhyEmpty
from lumesage.reporting.html.templates import escaping_templates
from lumesage.review.forms import LONGEST_NOTE
from lumesage.review.terms import concept_titles, direction, passages, said, terms

FOLDER = BUILT_IN / "review/"


@cache
def words(language: str) -> dict[str, str]:
    return {
        key: texts[language] for key, texts in load_content("review/words.yaml")["words"].items()
    }


@cache
def _templates() -> Environment:
    templates = escaping_templates(FileSystemLoader(FOLDER))
    templates.filters |= {"direction": direction, "passages": passages, "said": said}
    templates.globals |= {
        "grades": GRADES,
        "cells": CELLS,
        "flags": list(FLAG_MARKS),
        "reasons": get_args(WhyEmpty),
        "longest_note": LONGEST_NOTE,
    }
    return templates


def render(template: str, person: Person, **context: Any) -> str:
    page = _templates().get_template(f"{template}.html")
    own = person.language
    spoken = {"say": words(own), "terms": terms(own), "concepts": concept_titles(own)}
    return page.render(context | spoken, person=person)
