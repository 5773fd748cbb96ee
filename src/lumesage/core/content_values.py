"""Parses the text that a person typed in a content file: one value, or the entries of a list."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from string import Formatter
from typing import Any, NamedTuple

_HAN = "[\u3400-\u9fff]"
# The comma of 1,25-二羟维生素D separates nothing, nor does one in brackets.
_SEPARATOR = r"(?:[，、；;\n]|(?<!\d),|,(?!\d))(?![^(（\n]*[)）])"
# A space is part of 姓 名 and of "full name", but 陪同人 介绍人 are two words.
_GAP = rf"(?<={_HAN}{{2}})[:：\s]+(?={_HAN}{{2}})"
_WRAPPING = " \t\u3000\u200b\ufeff“”‘’［］"
_PLACEHOLDER = re.compile(r"(?<!\{)\{([^\W\d]\w*(?:[:!.\[][^\s{}\"]*)?)\}")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def suggestion(word: str, known: Iterable[object]) -> str:
    names = list(dict.fromkeys(map(str, known)))
    if close := get_close_matches(word, names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Known: {', '.join(names[:30])}{' and others' if names[30:] else ''}."


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def read_value(text: str, kind: str, options: list[str], peers: list[Any]) -> object:
    """`text` as a value of the schema's `kind`, or a ValueError that says what is wrong.

    `peers` are the built-in values in like places, which give the choices and the placeholders.
    """
    if kind == "text":
        if not text.strip() and "" not in peers:
            raise ValueError("the text is empty. Give one, or delete the line.")
        if "any" not in options:
            used = [name for peer in peers for name in placeholders(str(peer))]
            check_placeholders(text, {*used, *(name.split(":")[0] for name in used), *options})
        return text
    if kind == "choice":
        if text not in (known := options or peers):
            raise ValueError(f"'{text}' is not allowed. {suggestion(text, known)}")
        return text
    if kind == "flag":
        if text.lower() not in _TRUTHS:
            raise ValueError(f"'{text}' is neither true nor false.")
        return _TRUTHS[text.lower()]
    if kind == "number":
        if not re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d\d?)?", text):
            raise ValueError(f"'{text}' is not a number.")
        return int(text) if text.lstrip("+-").isdecimal() else float(text)
    if not text.isdecimal():
        raise ValueError(f"'{text}' is not a whole number.")
    if kind == "version" and int(text) > peers[0]:
        raise ValueError(
            f"version {text} is later than {peers[0]}, which this LumeSage reads. Upgrade "
            "LumeSage, or delete the line if you raised it only to mark an edit."
        )
    return peers[0] if kind == "version" else int(text)


def check_placeholders(text: str, filled: set[str]) -> None:
    """Raises ValueError if `text` has a {placeholder} that is not among `filled`.

    If `filled` is empty the text is never formatted, so it may hold other braces, such as JSON's.
    """
    used = placeholders(text)
    if filled:
        try:
            used += [name for _, name, _, _ in Formatter().parse(text) if name is not None]
        except ValueError:
            raise ValueError("a brace has no partner. For the mark, write {{ or }}.") from None
    for name in used:
        if name not in filled:
            known = ", ".join(f"{{{name}}}" for name in sorted(filled)) or "none"
            raise ValueError(f"nothing fills {{{name}}}. The placeholders here are: {known}.")


class ListKind(NamedTuple):
    """How a built-in value is split and joined again, and how a study's entry is read."""

    split: Callable[[str], list[str]]
    join: Callable[[list[str]], object]
    read: Callable[[str], list[str]]
    # Given an entry and the built-in ones, raises ValueError.
    check: Callable[[str, list[str]], None] = lambda entry, built_in: None


def _names(text: str, separator: str = _SEPARATOR) -> list[str]:
    parts = (p.lstrip(_WRAPPING).rstrip(":：。" + _WRAPPING) for p in re.split(separator, text))
    # A mark such as 、 may be the word itself.
    return [part for part in parts if part] or text.split()


def _words(text: str) -> list[str]:
    return _names(text, f"{_SEPARATOR}|{_GAP}|[|｜]")


def _split_pattern(pattern: str, separator: str = r"\|") -> list[str]:
    """Splits a regular expression at each separator that is outside all brackets."""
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
    parts = _split_pattern(text, rf"[，、；,;｜\n](?![?*+{{])|{_GAP}")
    return [re.sub(r"(?<=\w)[:：]$", "", part) for part in parts]


def _squeezed(match: re.Match[str]) -> str:
    """A pattern's character in lower case and half width, escaped. An escape stays as it is."""
    return match[1] or re.escape(unicodedata.normalize("NFKC", match[0]).lower().strip())


def _squeezed_alternatives(text: str) -> list[str]:
    changed = r"(\\.|\(\?P)|[A-Z\s\uff01-\uff5e]"
    return [re.sub(changed, _squeezed, part) for part in _alternatives(text)]


def _check_alternative(part: str, built_in: list[str]) -> None:
    try:
        re.compile(part)
        # It is used inside a group, where a flag such as (?i) is an error.
        needs_no_text = re.match(f"(?:{part})", "")
    except re.error as error:
        raise ValueError(
            f"'{part}' is not a regular expression ({error.msg}). "
            "Put a backslash before a bracket or other symbol that stands for itself."
        ) from None
    if needs_no_text and not any(re.match(other, "") for other in built_in):
        raise ValueError(f"'{part}' is found in any text. Take out the ? or * that allows that.")


LIST_KINDS = {
    "words": ListKind(lambda word: [word], list, _words),
    "lower_words": ListKind(lambda word: [word], list, lambda text: _words(text.lower())),
    "names": ListKind(lambda text: re.split(r"\s*;\s*", text.strip()), "; ".join, _names),
    "characters": ListKind(
        lambda text: list("".join(text.split())),
        "".join,
        lambda character: [] if character in "，、；,;:：" else [character],
    ),
    "pattern": ListKind(_split_pattern, "|".join, _alternatives, _check_alternative),
    "squeezed_pattern": ListKind(
        _split_pattern, "|".join, _squeezed_alternatives, _check_alternative
    ),
}
