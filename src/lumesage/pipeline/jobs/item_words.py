"""Gathers the item viewer's wording, with the same names as the report and the review app."""

from collections.abc import Mapping, Sequence
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.scores import SEVERE
from lumesage.reporting.translation import REPORT_LANGUAGES, catalogue
from lumesage.review.terms import APP_LANGUAGES, terms
from lumesage.scoring.criteria import all_criteria, severe_errors
from lumesage.scoring.grades import in_chinese, wording
from lumesage.tasks.answers import FREE_TEXT


def _in_one_language(entries: Mapping[str, Sequence[str]], at: int) -> dict[str, str]:
    return {name: texts[at] for name, texts in entries.items()}


def _words(language: str) -> dict[str, Any]:
    def own(group: str) -> dict[str, str]:
        return _in_one_language(listed[group], APP_LANGUAGES.index(language))

    def named(group: str) -> dict[str, str]:
        return _in_one_language(catalogue().names[group], REPORT_LANGUAGES.index(language))

    listed, shared = load_content("report/items/words.yaml"), terms(language)
    spoken = in_chinese if language == "zh" else str
    severe = {SEVERE + name: spoken(error.title) for name, error in severe_errors().items()}
    return {
        "say": own("say"),
        "tasks": named("tasks"),
        "kinds": own("kinds") | named("perturbations"),
        "metrics": named("metrics") | own("metrics") | severe,
        "faults": named("faults"),
        "statuses": named("statuses"),
        "behaviours": {
            name: wording(criterion)[1][language]["behaviour"]
            for name, criterion in all_criteria().items()
        },
        "keys": shared.keys | own("keys"),
        "truths": shared.truths,
        "codes": {f"{key} {code}": text for (key, code), text in shared.codes.items()},
        "freeText": sorted(FREE_TEXT),
    }


def viewer_words() -> dict[str, dict[str, Any]]:
    return {language: _words(language) for language in REPORT_LANGUAGES}
