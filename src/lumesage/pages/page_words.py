"""The words that a page's parts are recognised by, read from `content/page_words.yaml`."""

from functools import cache
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.content import load_content

Words = tuple[str, ...]


class PageWords(NamedTuple):
    """The lists of the content file, each word without spaces and in lower case.

    `headers` maps a column heading to its role, such as name or unit.
    """

    headers: dict[str, str]
    panel_endings: Words
    title_endings: Words
    panel_labels: Words
    continued: Words
    signed_labels: Words
    clerical: Words
    date_labels: Words
    date_events: Words
    methods: Words
    summaries: Words
    exams: dict[str, Words]


@cache
def page_words() -> PageWords:
    content = load_content("page_words.yaml")

    def squeezed(words: list[str]) -> Words:
        return tuple(map(squeeze, words))

    roles = {"start": content["header_starts"], **content["headers"]}
    return PageWords(
        headers={word: role for role, words in roles.items() for word in squeezed(words)},
        exams={part: squeezed(words) for part, words in content["exams"].items()},
        **{name: squeezed(content[name]) for name in PageWords._fields[1:-1]},
    )
