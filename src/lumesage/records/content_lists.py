"""The entries of a list as people type them: words, names, characters or alternatives."""

import re
from collections.abc import Callable
from typing import NamedTuple

_HAN = "[\u3400-\u9fff]"
# One space is part of 姓 名 or of "full name", but 陪同人 介绍人 are two words.
_BETWEEN_WORDS = rf"[，、；,;\n]|(?<={_HAN}{{2}})[:：\s]+(?={_HAN}{{2}})"
_WRAPPING = " \t\u3000\u200b\ufeff“”‘’［］"


class ListKind(NamedTuple):
    """How a built-in value is split and joined again, and how a study's text is read."""

    split: Callable[[str], list[str]]
    join: Callable[[list[str]], object]
    read: Callable[[str], list[str]]
    check: Callable[[str, list[str]], None] = lambda entry, built_in: None


def _words(text: str) -> list[str]:
    parts = (
        part.strip(_WRAPPING).rstrip(":：" + _WRAPPING) for part in re.split(_BETWEEN_WORDS, text)
    )
    # A mark such as 、 may be the word itself.
    return [part for part in parts if part] or text.split()


def _characters(text: str) -> list[str]:
    return list(re.sub(r"[\s，、；,;:：]", "", text))


def _split_pattern(pattern: str, separator: str = r"\|") -> list[str]:
    """At each separator that is outside all brackets."""
    parts, depth = [""], 0
    tokens = rf"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{{\d*,\d*\}}|(?P<separator>{separator})|."
    for token in re.finditer(tokens, pattern, re.DOTALL):
        depth += (token[0] == "(") - (token[0] == ")")
        if token["separator"] and depth == 0:
            parts.append("")
        else:
            parts[-1] += token[0]
    return [part.strip() for part in parts if part.strip()]


def _alternatives(text: str) -> list[str]:
    return [re.sub(r"(?<=\w)[:：]$", "", part) for part in _split_pattern(text, _BETWEEN_WORDS)]


def _check_alternative(part: str, built_in: list[str]) -> None:
    try:
        re.compile(part)
        # It is used inside a group, where a flag such as (?i) is an error.
        matches_nothing = re.match(f"(?:{part})", "")
    except re.error as error:
        raise ValueError(
            f"'{part}' is not a regular expression ({error.msg}). "
            "Put a backslash before a bracket or other symbol that stands for itself."
        ) from None
    if matches_nothing and not any(re.match(other, "") for other in built_in):
        raise ValueError(f"'{part}' is found in any text. Take out the ? or * that allows that.")


def _squeezed_alternatives(text: str) -> list[str]:
    """For a pattern that is matched on text in lower case and without spaces."""
    return [
        re.sub(r"(\\.|\(\?P)|[A-Z\s]", lambda m: m[1] or m[0].lower().strip(), part)
        for part in _alternatives(text)
    ]


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(";")]


LIST_KINDS = {
    "words": ListKind(lambda word: [word], list, _words),
    "names": ListKind(_names, "; ".join, _words),
    "characters": ListKind(lambda text: list("".join(text.split())), "".join, _characters),
    "pattern": ListKind(_split_pattern, "|".join, _alternatives, _check_alternative),
    "squeezed_pattern": ListKind(
        _split_pattern, "|".join, _squeezed_alternatives, _check_alternative
    ),
}
