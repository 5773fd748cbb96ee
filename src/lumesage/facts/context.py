"""What a panel, a specimen cell or a method says about the test beside it."""

import re
from functools import cache
from typing import NamedTuple

from lumesage.facts.spelling import any_of, by_spelling, squeeze
from lumesage.records.content import load_content

_AND = re.compile(r"[+、,;/&及和与]|and")


class ContextWords(NamedTuple):
    specimens: dict[str, str]
    implied: dict[str, str]
    any_specimen: re.Pattern[str]
    settings: dict[str, re.Pattern[str]]
    homes: dict[str, re.Pattern[str]]
    panel_prefix: re.Pattern[str]
    neutral: frozenset[str]
    method_endings: tuple[str, ...]
    methods: frozenset[str]


@cache
def context_words() -> ContextWords:
    words = load_content("concepts_context.yaml")
    specimens = by_spelling(words["specimens"])
    del specimens["other"]
    implied = specimens | by_spelling(words["panels"])

    def patterns(lists: dict[str, list[str]]) -> dict[str, re.Pattern[str]]:
        return {name: re.compile(any_of(map(squeeze, texts))) for name, texts in lists.items()}

    return ContextWords(
        specimens=specimens,
        implied=implied,
        any_specimen=re.compile(any_of([*implied, *map(squeeze, words["misleading"])])),
        settings=patterns(words["settings"]),
        homes=patterns(words["homes"]),
        panel_prefix=re.compile(rf"(.{{0,10}}?(?:{any_of(words['panel_endings'])})) ?[-_:.] ?(.+)"),
        neutral=frozenset(words["neutral"]),
        method_endings=tuple(words["method_endings"]),
        methods=frozenset(words["methods"]),
    )


def specimens_in(text: str | None) -> set[str]:
    """肾功能+尿常规 holds tests of both blood and urine."""
    return set().union(*map(_specimens_in_part, _AND.split(squeeze(text or ""))))


def _specimens_in_part(text: str) -> set[str]:
    words = context_words()
    found = words.any_specimen.findall(text)
    named = {words.specimens[word] for word in found if word in words.specimens}
    # 尿生化 is urine: a named specimen outweighs the one that 生化 implies.
    return named or {words.implied[word] for word in found if word in words.implied}


def settings_in(*texts: str | None) -> set[str]:
    text = "|".join(squeeze(text) for text in texts if text)
    found = {name for name, pattern in context_words().settings.items() if pattern.search(text)}
    # Trace-element panels are set apart only because most of them use whole blood.
    return found - {"trace_elements"} if "serum" in found else found


def is_home(panel: str, group: str) -> bool:
    """Whether a report's panel is one that holds the tests of this group of the dictionary."""
    home = context_words().homes.get(group)
    return home is None or bool(home.search(squeeze(panel)))
