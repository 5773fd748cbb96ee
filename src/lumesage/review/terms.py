"""The keys and codes of answers and content files, in a reviewer's language."""

from functools import cache
from typing import NamedTuple

from lumesage.facts.concepts import concepts
from lumesage.records.content import load_content

APP_LANGUAGES = ("zh", "en")


class Terms(NamedTuple):
    """Whatever is not listed stays as it is."""

    keys: dict[str, str]
    truths: dict[str, str]
    codes: dict[tuple[str, str], str]

    def key(self, key: str) -> str:
        return self.keys.get(key, key)

    def code(self, key: str, code: str) -> str:
        return self.codes.get((key, code), code)


@cache
def terms(language: str) -> Terms:
    listed, own = load_content("review/terms.yaml"), APP_LANGUAGES.index(language)
    return Terms(
        {key: texts[own] for key, texts in listed["keys"].items()},
        {truth: texts[own] for truth, texts in listed["truths"].items()},
        {
            (key, code): texts[own]
            for group in listed["codes"]
            for key in group["keys"]
            for code, texts in group["means"].items()
        },
    )


@cache
def concept_titles(language: str) -> dict[str, str]:
    """By id, each with all that tells it from the others."""
    specimen = terms(language).code
    return {
        name: " · ".join(
            filter(None, (own.zh, own.en, specimen("specimen", own.specimen), own.unit, name))
        )
        for name, own in concepts().items()
    }
