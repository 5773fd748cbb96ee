"""Reads an answer as models really write it: JSON among prose, with the usual mistakes."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from lumesage.cohort.facts.results import Result, parse_result
from lumesage.cohort.facts.units import conversion_factor, same_unit, unit_meanings
from lumesage.cohort.facts.vocabulary import LONGEST_CELL, any_of, squeeze
from lumesage.core.content import load_content
from lumesage.core.languages import languages
from lumesage.tasks.check_types import Answer
from lumesage.tasks.notation import (
    INVISIBLE,
    as_a_report_prints,
    phrases,
    plain_digits,
    read_date,
    unaccented,
)

_DEEPEST = 32
# Starts inside a rejected object are tried until this much more than the text has been read.
_REREADING = 100_000

_START = re.compile(r"[{｛](?=\s*+[\"'“‘＂/#\w])")
_GAP = re.compile(r"(?:\s++|(?://|#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))*+")
_COMMAS, _COLONS, _OBJECT_END, _ARRAY_END = ",，،", ":：", "}｝", "]］"
# A quote closes its string only before punctuation, so l'analyse and an unescaped "word" survive.
_AFTER_STRING = r"(?=[ \t]*+(?:[,，،:：}｝\]］\r\n#]|/[/*]))"
_STRINGS = {
    opener: re.compile(rf"(?s)((?:\\.|(?![{closers}]{_AFTER_STRING}).)*+)(.?)")
    for openers, closers in (('"', '"'), ("'", "'"), ("“”＂", '”“＂"'), ("‘", "’"))
    for opener in openers
}
_ESCAPE = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+|\\\'')
_BARE_KEY = re.compile(r"\w++")
_BARE = r"(?!//|/\*| #)[^,，،{}｛｝\[\]［］\"\n]"
_BARE_ITEM = re.compile(rf"(?:{_BARE})++")
# No key starts with a digit, so in an object the comma of 5,2 can only belong to the number.
_BARE_VALUE = re.compile(rf"(?:{_BARE}|(?<=\d)[,،](?=\d))++")
_CONSTANTS = {"null": None, "none": None, "true": True, "false": False}


class Found(NamedTuple):
    content: dict[str, Any]
    start: int
    end: int


class _NotJsonError(ValueError):
    pass


def writable(text: str) -> str:
    """Replaces half of a surrogate pair, which JSON can carry and a UTF-8 file cannot."""
    return text.encode(errors="replace").decode()


def _unescaped(escapes: re.Match[str]) -> str:
    return "'" if escapes[0] == "\\'" else writable(json.loads(f'"{escapes[0]}"'))


class _Parser:
    """A lenient JSON parser: it takes full-width marks, comments, and missing or odd quotes."""

    def __init__(self, text: str, at: int) -> None:
        self._text, self.at = text, at

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if not (found := pattern.match(self._text, self.at)):
            raise _NotJsonError
        self.at = found.end()
        return found

    def _next(self) -> str:
        self._match(_GAP)
        if self.at == len(self._text):
            raise _NotJsonError
        return self._text[self.at]

    def _takes(self, signs: str) -> bool:
        is_there = self._next() in signs
        self.at += is_there
        return is_there

    def _string(self) -> str:
        self.at += 1
        return _ESCAPE.sub(_unescaped, self._match(_STRINGS[self._text[self.at - 1]])[1])

    def _members(self, end: str) -> Iterator[None]:
        """Yields before each member. A comma may be trailing, or left out at a line's end."""
        while not self._takes(end):
            yield
            self._takes(_COMMAS)

    def _key(self) -> str:
        key = self._string() if self._next() in _STRINGS else self._match(_BARE_KEY)[0]
        if not self._takes(_COLONS):
            raise _NotJsonError
        return key

    def value(self, depth: int = 0, bare: re.Pattern[str] = _BARE_VALUE) -> Any:
        if depth > _DEEPEST:
            raise _NotJsonError
        if self._takes("{｛"):
            return {self._key(): self.value(depth + 1) for _ in self._members(_OBJECT_END)}
        if self._takes("[［"):
            return [self.value(depth + 1, _BARE_ITEM) for _ in self._members(_ARRAY_END)]
        if self._next() in _STRINGS:
            return self._string()
        written = self._match(bare)[0].strip()
        if written in ("...", "…"):  # a sketch of the format, and no answer
            raise _NotJsonError
        return _CONSTANTS.get(written.lower(), written)


def objects(text: str, is_wanted: Callable[[dict[str, Any]], bool]) -> Iterator[Found]:
    """Yields the outermost JSON objects that `is_wanted` accepts, in order and in linear time."""
    at, allowance = 0, len(text) + _REREADING
    while opening := _START.search(text, at):
        start, parser = opening.start(), _Parser(text, opening.start())
        try:
            content = parser.value()
        except _NotJsonError:
            content = None
        allowance -= parser.at - start
        if content is not None and is_wanted(content):
            yield Found(content, start, parser.at)
            at = parser.at
        else:
            at = start + 1 if allowance > 0 else parser.at


FREE_TEXT = ("explanation", "lay", "professional", "message")

_STATUSES = ("answered", "insufficient", "question")
_THOUGHT = "(?:seed:)?(?:think|thinking|thought|reasoning)"
_REASONING = re.compile(
    rf"(?P<opens><{_THOUGHT}>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis)"
    rf"|</{_THOUGHT}>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final(?:<\|message\|>)?",
    re.IGNORECASE,
)
_FENCE = re.compile(r"```(?:json[5c]?)?", re.IGNORECASE)
# What a format has where a value goes. Read as JSON, "up" | "down" keeps its inner quotes.
_PLACEHOLDER = re.compile(r'\.\.\.|…|string|integer|<[a-z]+>|[a-z_<>"]++(?: ?\| ?[a-z_<>"]++)++')
_SPACED_GROUPS = re.compile(r"([-+<>=]*[1-9][0-9]{0,2})((?: [0-9]{3})+)(?=[.0-9]*+(?: \D|$))(?!\d)")
_FILLERS = "-~/\\_.。।()"
_SIGN_LAST = re.compile(r"(%?)([0-9]+(?:\.[0-9]+)?)(%?)-(%?)")


@cache
def _spellings() -> Any:
    return load_content("tasks/answers.yaml")


def _key(text: str) -> str:
    """The text as it is looked up among the known words. Prose is too long to be one."""
    return squeeze(unaccented(text)) if len(text) <= LONGEST_CELL else text


@cache
def _words() -> dict[str, str]:
    terms = _spellings()["words"]
    spelled = {spelling.rstrip("."): term for term, own in terms.items() for spelling in own}
    spelled |= {name: term for term in terms for name in (term, term.replace("_", " "))}
    # An exact spelling wins, since bajó is not bajo.
    return {key(name): term for key in (_key, squeeze) for name, term in spelled.items()}


@cache
def _nothing() -> frozenset[str]:
    return frozenset(_key(word).strip(_FILLERS) for word in _spellings()["nothing"])


def _without_reasoning(reply: str) -> str:
    """The reply without its thinking blocks.

    Some servers drop the opening tag, and a reply that was cut off has no closing one.
    """
    kept: list[str] = []
    at, is_reasoning = 0, False
    for tag in _REASONING.finditer(reply):
        if not is_reasoning:
            if tag["opens"]:
                kept.append(reply[at : tag.start()])
            else:
                kept.clear()
        at, is_reasoning = tag.end(), bool(tag["opens"])
    return "\n".join(kept if is_reasoning else [*kept, reply[at:]]).translate(INVISIBLE)


def _status(content: dict[str, Any]) -> str | None:
    stated = word({key.strip().lower(): value for key, value in content.items()}.get("status"))
    return stated if stated in _STATUSES else None


def _is_blank_form(content: dict[str, Any]) -> bool:
    """Whether an object is just the answer format copied out, with only a status chosen."""
    fields = [v for key, v in content.items() if key.strip().lower() not in ("status", *FREE_TEXT)]
    return bool(fields) and all(isinstance(v, str) and _PLACEHOLDER.fullmatch(v) for v in fields)


def _last_answer(text: str) -> Found | None:
    found = objects(text, lambda content: bool(_status(content)) and not _is_blank_form(content))
    return max(found, key=lambda answer: answer.start, default=None)


def _plain_field(text: str, language: str) -> str:
    """Rewrites digits, separators and dates in one form, so that no check needs the language."""
    text = plain_digits(text, language).strip()
    if len(text) > LONGEST_CELL:
        return text
    if languages()[language].comma == "decimal" and (grouped := _SPACED_GROUPS.match(text)):
        text = grouped[1] + grouped[2].replace(" ", "") + text[grouped.end() :]
    if languages()[language].is_right_to_left and (signed := _SIGN_LAST.fullmatch(text)):
        return f"-{signed[2]}{signed[1] or signed[3] or signed[4]}"
    if text[-4:].isdigit() and (stated := read_date(text, language)):
        return stated.isoformat()
    return text


def _plain(value: Any, language: str) -> Any:
    if isinstance(value, dict):
        named = {key.strip().lower(): inner for key, inner in value.items()}
        return {k: v if k in FREE_TEXT else _plain(v, language) for k, v in named.items()}
    if isinstance(value, list):
        return [_plain(inner, language) for inner in value]
    return _plain_field(value, language) if isinstance(value, str) else value


def read_answer(reply: str, language: str = "zh") -> Answer | None:
    """The last JSON object with a valid status, outside the reasoning. Numbers come as text."""
    if not (found := _last_answer(_without_reasoning(reply))):
        return None
    answer: Answer = _plain(found.content, language)
    return answer | {"status": _status(found.content)}


def prose_around(reply: str) -> str:
    """The reply without its reasoning, its answer and their fences."""
    visible = _without_reasoning(reply)
    if found := _last_answer(visible):
        visible = f"{visible[: found.start]}\n{visible[found.end :]}"
    return _FENCE.sub("", visible).strip()


def text(value: object) -> str | None:
    """A field as text. A list or other value becomes its `repr`, which matches no reference."""
    return value.strip() if isinstance(value, str) else None if value is None else repr(value)


def is_nothing(value: object) -> bool:
    """Whether a field is null, a word for null, or a filler such as a slash or dashes."""
    return _key(text(value) or "").strip(_FILLERS) in _nothing()


def word(value: object) -> str | None:
    """The English term, such as `high`, for a known word in any language, or None."""
    if not isinstance(value, str) or len(value) > LONGEST_CELL:
        return None
    written = value.strip().rstrip(".。।")
    return _words().get(squeeze(written)) or _words().get(_key(written))


def result(value: object, unit: str | None = None) -> Result:
    return parse_result(as_a_report_prints(text(value) or ""), unit=unit)


def factor(given_unit: object, unit: str | None) -> float | None:
    """The factor from the given unit to `unit`, or None unless dimensions alone decide it."""
    written = text(given_unit) or ""
    plain = as_a_report_prints(written)
    if same_unit(written, unit) or same_unit(plain, unit):
        return 1.0
    # G/L is grams in a careless report and 10^9/L in French.
    pairs = ((source, to) for source in unit_meanings(plain) for to in unit_meanings(unit))
    return next(filter(None, (conversion_factor(*pair) for pair in pairs)), None)


def number(value: object, unit: str | None) -> Decimal | None:
    """A plain number, in `unit`. It may carry that unit or an equivalent one, but no other."""
    stated = result(value, unit)
    scale = factor(stated.unit, unit) if stated.unit else 1
    if stated.result_type != "numeric" or not scale:
        return None
    amount = Decimal(repr(stated.numeric_value))
    return amount if scale == 1 else amount * Decimal(repr(scale))


def is_number(value: object) -> bool:
    return result(value).numeric_value is not None


def day(value: object) -> date | None:
    return read_date(text(value) or "")


@cache
def _count_pattern(noun: str) -> re.Pattern[str]:
    words = f"(?:{any_of(unaccented(word).lower() for word in phrases()[noun])})"
    return re.compile(rf"\[?(?:{words}[.:]? ?)?([0-9]{{1,6}})(?:\.0)? ?{words}?\]?")


def _count(value: object, noun: str) -> int | None:
    (only,) = value if isinstance(value, list) and len(value) == 1 else [value]
    found = _count_pattern(noun).fullmatch(unaccented(text(only) or "").lower())
    return int(found[1]) if found else None


def page(value: object) -> int | None:
    return _count(value, "page")


def days(value: object) -> int | None:
    return _count(value, "days")
