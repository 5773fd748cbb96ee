"""Adds a language's one wording file, `content/languages/CODE.yaml`, to the other content files.

The file has a section for each content file, under that file's name. A text goes beside its
English, under the language's code. A list of words is added to the list that all languages share.
`pipeline/language_check.py` finds the mistakes in such a file, so none is reported here.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from lumesage.core.content_values import LIST_KINDS

# What the template has in place of each translation.
UNTRANSLATED = "TODO"
Keys = tuple[str, ...]


def translations(node: yaml.Node | None) -> Any:
    """The nodes as plain texts, so that `no` is a word. What is still untranslated is None."""
    if isinstance(node, yaml.MappingNode):
        found = {str(key.value): translations(value) for key, value in node.value}
        return {key: value for key, value in found.items() if value is not None} or None
    if isinstance(node, yaml.SequenceNode):
        given = list(map(translations, node.value))
        return None if None in given else given
    text = node.value.rstrip() if node else ""
    return None if text.strip() in ("", UNTRANSLATED) else text


def leaves(value: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Each text or list in nested mappings, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*keys, str(key)))
    else:
        yield keys, value


def overlay(base: Any, changes: Any) -> Any:
    """Mappings are merged key by key, and anything else is replaced."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return base if changes is None else changes
    return base | {key: overlay(base.get(key), value) for key, value in changes.items()}


def is_by_language(content: Any) -> bool:
    """Whether `content` holds one wording for each language, under the language's code."""
    return isinstance(content, dict) and ("en" in content or "zh" in content)


def source_wording(by_language: dict[str, Any]) -> Any:
    """The wording that a translation must match: the English, or the Chinese if there is none."""
    return by_language["en" if "en" in by_language else "zh"]


def split_words(typed: list[Any]) -> list[str]:
    """Splits a translator's list entries into words, also at a language's own comma."""
    texts = (entry.replace("،", ",") if len(entry) > 1 else entry for entry in map(str, typed))
    return [word for text in texts for word in LIST_KINDS["words"].read(text)]


def _shaped_like(source: Any, own: Any) -> Any:
    """The translation in the source's order, or None if any of it is missing."""
    if isinstance(source, dict):
        given = own if isinstance(own, dict) else {}
        parts = {key: _shaped_like(inner, given.get(key)) for key, inner in source.items()}
        return None if None in parts.values() else parts
    if source == "":
        return own or ""
    # Such a text is appended to another, and YAML drops a space that is typed before it.
    if isinstance(source, str) and source.startswith(" ") and isinstance(own, str):
        return f" {own.lstrip()}"
    return own or None


def add_language(content: Any, code: str, own: Any) -> None:
    """Adds one section to its content file, in place. A half-translated wording is left out."""
    if is_by_language(content):
        if code in content:
            content[code] = overlay(content[code], own)
        elif whole := _shaped_like(source_wording(content), own):
            content[code] = whole
    elif isinstance(content, dict) and isinstance(own, dict):
        if "by_language" in content:
            lists = {key: split_words(words) for key, words in own.items()}
            content["by_language"][code] = overlay(content["by_language"].get(code), lists)
            return
        for key in own.keys() & content.keys():
            add_language(content[key], code, own[key])
    elif isinstance(content, list) and isinstance(own, dict):
        # The months: each list is known by its first word.
        for names in content:
            add_language(names, code, own.get(names[0]))
    elif isinstance(content, list) and isinstance(own, list):
        content += [word for word in split_words(own) if word not in content]
