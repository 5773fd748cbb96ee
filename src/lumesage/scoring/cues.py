"""The words around a number that tell what it is, in any of the eight languages."""

import re
from functools import cache
from typing import NamedTuple

from lumesage.facts.spelling import any_of
from lumesage.records.content import load_content
from lumesage.tasks.digits import phrases
from lumesage.tasks.phrasing import Glossary, unaccented

_LATEX = {r"\times": "x", r"\mu ": "u", r"\mu": "u", r"\approx": "≈", r"\le": "<", r"\ge": ">"}
_LATEX_SIGN = re.compile(any_of(_LATEX))
# A star between digits is a product or a power.
_MARKUP = re.compile(r"\\(?:text|mathrm)|\\[,; ()\[\]]|[\\{}$`]|\*\*|(?<!\d)\*|\*(?!\d)")


class Cues(NamedTuple):
    """Each is explained in `content/claims.yaml`."""

    conditions: re.Pattern[str]
    general: re.Pattern[str]
    bounds: re.Pattern[str]
    bounds_after: re.Pattern[str]
    roughly: re.Pattern[str]
    equals: re.Pattern[str]
    links: re.Pattern[str]
    joins: re.Pattern[str]
    counts: re.Pattern[str]


@cache
def _units() -> Glossary:
    return Glossary(phrases()["units"], load_content("claims.yaml")["units"])


def plain(text: str) -> str:
    """Without markup or accents, and with units in their symbols. A line ends a sentence."""
    text = _MARKUP.sub("", _LATEX_SIGN.sub(lambda sign: _LATEX[sign[0]], text))
    return _units().translate(unaccented(re.sub(r"[\r\n]+", " 。", text).replace("|", " ")))


def _words(listed: list[str]) -> str:
    """A Latin word must stand alone, unless a final star makes it a stem."""

    def pattern(word: str) -> str:
        stem = unaccented(word.removesuffix("*")).lower()
        start = "(?<![a-z])" if re.match("[a-z]", stem) else ""
        end = "(?![a-z])" if re.search("[a-z]$", stem) and not word.endswith("*") else ""
        return start + re.escape(stem) + end

    return f"(?:{'|'.join(map(pattern, sorted(listed, key=len, reverse=True)))})"


@cache
def cues() -> Cues:
    content = load_content("claims.yaml")
    words = {name: _words(content[name]) for name in Cues._fields}
    words |= {
        "equals": rf" ?{words['equals']} ?(?:{words['roughly']} ?)?",
        "links": rf"(?:[ 」”\"]|{words['links']}){{0,8}}",
        "joins": rf"(?: ?{words['joins']} ?){{1,2}}",
        "counts": rf"(?: ?[-~至到] ?[\d.]+)?[ -]?{words['counts']}",
    }
    return Cues(**{name: re.compile(pattern) for name, pattern in words.items()})
