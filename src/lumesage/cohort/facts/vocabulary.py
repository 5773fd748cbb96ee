"""The vocabulary of results, ranges and flags, and the normalisation of printed text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import NamedTuple, cast

from lumesage.core.content import load_content
from lumesage.core.records.cohort import Sex
from lumesage.core.records.facts import Comparator, Flag

# Longer text is prose. The limit also bounds the work of every pattern in this package.
LONGEST_CELL = 300

_SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_ENTITY = re.compile(r"&([lg][te]|nbsp|amp|plusmn|micro|mu|times|[ud]arr|#[0-9]{2,5});")
_CIRCLED = re.compile("[①-⑳]")
_ARROWS = re.compile("[↑↓▲▼⬆⬇]")
_VARIANTS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−─", "-")
    | dict.fromkeys("〜∼", "~")
    | dict.fromkeys("≤≦⩽", "<=")
    | dict.fromkeys("≥≧⩾", ">=")
    | dict.fromkeys("\u200b\u200c\u200d\ufeff\ufe0f", "")
    | {"μ": "u", "×": "x", "∶": ":", "【": "(", "】": ")", "∕": "/"}
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Normalises text to half-width characters and single spaces. Case is kept."""
    if "&" in text:
        # Systems with a web front end export <0.5 as &lt;0.5.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        # NFKC alone would turn 10⁹ into 109, and 5① into 51.
        text = _CIRCLED.sub(r"(\g<0>)", _SUPERSCRIPTS.sub(r"^\g<0>", text))
        text = unicodedata.normalize("NFKC", text).translate(_VARIANTS)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def squeeze(text: str) -> str:
    """The form in which vocabulary is looked up: no case and no spaces."""
    return fold(text).lower().replace(" ", "")


def by_spelling(spellings: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Maps each spelling to its term. A term also counts as a spelling of itself."""
    return {squeeze(text): term for term, texts in spellings.items() for text in (term, *texts)}


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, preferring the longest."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


class ResultVocabulary(NamedTuple):
    """The words of `content/results.yaml`, most of them indexed by spelling."""

    qualitative: dict[str, str]
    levels: dict[str, str]
    not_done: frozenset[str]
    empty: frozenset[str]
    remarks: re.Pattern[str]
    comparators: dict[str, Comparator]
    comparators_after: dict[str, Comparator]
    flags: dict[str, Flag]
    no_range: frozenset[str]
    normal_label: re.Pattern[str]
    sexes: dict[str, Sex]
    ages: dict[str, tuple[int, int]]
    conditions: re.Pattern[str]


@cache
def vocabulary() -> ResultVocabulary:
    words = load_content("results.yaml")
    ranges = words["ranges"]
    after = words["comparators_after"]
    return ResultVocabulary(
        qualitative=by_spelling(words["qualitative"]),
        levels={term: level for level, terms in words["levels"].items() for term in terms},
        not_done=frozenset(map(squeeze, words["not_done"])),
        empty=frozenset(map(squeeze, words["empty"])),
        remarks=re.compile(f"(?:{any_of(words['remarks'])})+"),
        comparators={
            text: sign for sign, texts in words["comparators"].items() for text in (sign, *texts)
        },
        comparators_after={text: sign for sign, texts in after.items() for text in texts},
        flags=cast(dict[str, Flag], by_spelling(words["flags"])),
        no_range=frozenset(ranges["none"]),
        normal_label=re.compile(f"(?:{any_of(ranges['normal_labels'])}) ?:? ?", re.IGNORECASE),
        sexes=cast(dict[str, Sex], by_spelling(ranges["sexes"])),
        ages={text: (age["from"], age["to"]) for age in ranges["ages"] for text in age["spelled"]},
        conditions=re.compile(any_of(ranges["conditions"]), re.IGNORECASE),
    )


def parse_flag(text: str | None, codes: Mapping[str, Flag] = MappingProxyType({})) -> Flag | None:
    """The flag that a cell's word or arrow gives.

    The study's own `codes` come first. A number means nothing without them: some systems code
    "yes" as 0.
    """
    if text is None:
        return None
    key = squeeze(text)
    for code, flag in codes.items():
        if squeeze(code) == key:
            return flag
    flags = vocabulary().flags
    words, arrow = split_arrow(key.strip("()[]"))
    if not words:
        return arrow
    worded = flags.get(words.strip())
    if arrow is None:
        return worded
    return arrow if worded in (arrow, "abnormal") else None


def split_arrow(text: str) -> tuple[str, Flag | None]:
    """The text without its arrows, and their flag if they agree."""
    arrows = _ARROWS.findall(text)
    if not arrows:
        return text, None
    flags = {vocabulary().flags[arrow] for arrow in arrows}
    # A space takes the arrow's place, so that the digits on either side never join.
    rest = " ".join(_ARROWS.sub(" ", text).replace("( )", " ").split())
    return rest, flags.pop() if len(flags) == 1 else None
