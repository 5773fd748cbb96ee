"""The report's words in one language, from the catalogue in `content/report/`."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.settings.base import Section, validate

REPORT_LANGUAGES = ("en", "zh")
_BLANK = re.compile(r"\{(\w+)(?::(word|text|phrase))?\}")
_MATCHES = {None: r"[-+]?\d(?:[\d,.]*\d)?%?", "word": r"\S+", "text": ".+?", "phrase": ".*?"}
_COUNTED = re.compile(r"\{(\w+)\} (patient|item|visit|scenario|call|case|answer|test|prompt)s\b")


class _Chinese(Section):
    version: int
    phrases: dict[str, str]
    stored: dict[str, str]


class _Names(Section):
    groups: dict[str, dict[str, tuple[str, str]]]


class _Pattern(NamedTuple):
    english: str
    chinese: str
    regex: re.Pattern[str]
    # Each blank's kind. None is a number.
    kinds: dict[str, str | None]


def _pattern(english: str, chinese: str) -> _Pattern:
    parts = _BLANK.split(english)
    kinds = dict(zip(parts[1::3], parts[2::3], strict=True))
    blanks = (f"(?P<{name}>{_MATCHES[kind]})" for name, kind in kinds.items())
    pieces = zip(map(re.escape, parts[::3]), [*blanks, ""], strict=True)
    return _Pattern(english, chinese, re.compile("".join(map("".join, pieces)), re.DOTALL), kinds)


def _blanks(text: str) -> set[str]:
    return {name for name, _ in _BLANK.findall(text)}


class Catalogue:
    def __init__(self) -> None:
        chinese = validate(_Chinese, load_content("report/chinese.yaml"), "report/chinese.yaml")
        groups = {k: own for k, own in load_content("report/names.yaml").items() if k != "version"}
        self.names = validate(_Names, {"groups": groups}, "report/names.yaml").groups
        self.phrases, stored = chinese.phrases, chinese.stored
        for english, translated in (*self.phrases.items(), *stored.items()):
            # A translation that loses a blank would lose a number.
            if _blanks(english) != _blanks(translated):
                raise UserError(f"report/chinese.yaml: the blanks differ in '{english}'.")
        whole = load_content("review/criteria.yaml")["zh"] | self.phrases | stored
        self._whole = {text.lower(): own for text, own in whole.items() if not _blanks(text)}
        self._patterns = [_pattern(*entry) for entry in stored.items() if _blanks(entry[0])]
        # A list is matched part by part, and each part twice: uncached, each doubles the time.
        self.chinese = cache(self._chinese)

    def _matches(self, text: str) -> Iterator[tuple[_Pattern, dict[str, str]]]:
        for pattern in self._patterns:
            if found := pattern.regex.fullmatch(text):
                blanks = found.groupdict()
                inner = (blanks[name] for name, kind in pattern.kinds.items() if kind == "phrase")
                if all(self.chinese(phrase) is not None for phrase in inner):
                    yield pattern, blanks

    def _chinese(self, text: str) -> Markup | None:
        """Of a text that a step has stored. None if any part of it is not in the catalogue."""
        if text.lower() in self._whole:
            return _marked_up(self._whole[text.lower()], {})
        if not re.search("[a-z]", text):
            return escape(text)
        for pattern, blanks in self._matches(text):
            filled = {
                name: self.chinese(blank) if pattern.kinds[name] == "phrase" else _isolated(blank)
                for name, blank in blanks.items()
            }
            return _marked_up(pattern.chinese, filled)
        return None

    def vetted(self, text: str, names: Collection[str]) -> str | None:
        """With nothing left but the catalogue's own words, numbers and `names`."""
        if text.lower() in self._whole or re.fullmatch(_MATCHES[None], text) or text in names:
            return text
        for pattern, blanks in self._matches(text):
            kept = {name: self.vetted(blank, names) or "…" for name, blank in blanks.items()}
            return _BLANK.sub(lambda blank: kept[blank[1]], pattern.english)  # noqa: B023
        return None


catalogue = cache(Catalogue)


def _isolated(text: str) -> Markup:
    return Markup("<bdi>{}</bdi>").format(text)


def _marked_up(phrase: str, blanks: dict[str, Any], href: str | None = None) -> Markup:
    """Marks are read before the blanks are filled, so what fills one stays text."""
    html = re.sub("`(.+?)`", r"<code>\1</code>", str(escape(phrase)))
    if href:
        html = re.sub(r"\[(.+?)\]", lambda words: f'<a href="{escape(href)}">{words[1]}</a>', html)
    written = {name: f"{x:,}" if type(x) is int else x for name, x in blanks.items()}
    return Markup(_BLANK.sub(lambda blank: escape(written.get(blank[1], blank[0])), html))


class Words:
    """What has no translation stays English, and is marked so."""

    def __init__(self, language: str) -> None:
        self.language = language

    def _in_english(self, text: Markup) -> Markup:
        if self.language == "en":
            return text
        return Markup('<span class="untranslated" lang="en">{}</span>').format(text)

    def say(self, phrase: str, href: str | None = None, **blanks: Any) -> Markup:
        """`[words]` link to `href`, and backticks mark code."""
        if self.language == "zh" and (chinese := catalogue().phrases.get(phrase)):
            return _marked_up(chinese, blanks, href)
        counted = _COUNTED.sub(lambda m: m[0][:-1] if blanks.get(m[1]) == 1 else m[0], phrase)
        return self._in_english(_marked_up(counted, blanks, href))

    def stored(self, text: str) -> Markup:
        """A sentence or a title that a step has stored in English."""
        chinese = catalogue().chinese(text) if self.language == "zh" else None
        return self._in_english(_marked_up(text, {})) if chinese is None else chinese

    def named(self, group: str, code: str) -> Markup:
        if texts := catalogue().names[group].get(code):
            return escape(texts[REPORT_LANGUAGES.index(self.language)])
        return self._in_english(escape(code.replace("_", " ")))
