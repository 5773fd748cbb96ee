"""Checks a study's content file against its schema, and merges it over the built-in file.

`content_schemas.yaml` explains the schemas. The file is read as YAML nodes, so the schema and
not YAML decides what a value is: `no` is a word in a list of words, and `1.10` keeps its zero.

A study's file usually holds only its changes. Under release 0.1.0 it had to be an edited copy of
the whole file. Such a copy is recognised, and only what differs from the released file counts as
a change, so that the study still gets later corrections to the built-in file.
"""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from lumesage.core.content_values import LIST_KINDS, ListKind, read_value, suggestion
from lumesage.core.errors import UserError

_REMOVE, _REPLACE = "!remove", "!replace"
# Marks the mapping that `a.b: c` stands for.
_DOTTED = "dotted"
_MISSPELLING_SIMILARITY = 0.85


class _Place(NamedTuple):
    """One place in a file, and what the other versions of the file have there, or None."""

    file: Path
    keys: tuple[str, ...]
    built_in: Any
    # The released file's value here, if the study's file is an edited copy of that file.
    copied: Any
    # The built-in values that are like this one, such as the same question in each language.
    peers: list[Any]

    def error(self, node: Node, message: str) -> UserError:
        where = f", at {'.'.join(self.keys)}" if self.keys else ""
        return UserError(f"{self.file}, line {node.start_mark.line + 1}{where}: {message}")

    def below(self, key: object, peers: list[Any], built_in: Any, copied: Any) -> "_Place":
        return _Place(self.file, (*self.keys, str(key)), built_in, copied, peers)


def merge(file: Path, document: Node | None, schema: Any, built_in: Any, released: Any) -> Any:
    """The content that a study's `document` gives, or None if it removes a whole record."""
    if document is None:
        return built_in
    is_record = schema.get("version") == "revision"
    copied = released if _is_copy(_plain(document), released) else None
    at = _Place(file, (), built_in, copied, [] if is_record else [built_in])
    if document.tag == _REMOVE:
        if not (is_record and built_in):
            raise at.error(document, "only a built-in rubric or scenario can be removed whole.")
        return None
    return _merge(document, {"version": "version"} | schema, at)


class _OpaqueTagLoader(yaml.SafeLoader):
    """Loads a node with a tag such as !remove as an object that equals nothing else."""


_OpaqueTagLoader.add_multi_constructor("!", lambda *_: object())


def _plain(node: Node) -> Any:
    """The node's value by YAML's own rules, without the schema."""
    try:
        return _OpaqueTagLoader("").construct_document(node)
    except (yaml.YAMLError, ValueError):
        return object()


def _leaves(value: Any, keys: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*keys, key))
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, keys)
    else:
        yield (*keys, repr(value))


def _is_copy(own: Any, released: Any) -> bool:
    """Whether the study's file is an edited copy of the released one.

    It is if it has most of that file's values, and either a `version` or all the other keys.
    """
    if not (isinstance(own, dict) and released):
        return False
    values = set(_leaves(released))
    has_most = 2 * len(values.intersection(_leaves(own))) > len(values)
    return has_most and ("version" in own or released.keys() - own.keys() == {"version"})


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def _check_tag(node: Node, at: _Place) -> None:
    if node.tag.startswith("!") and node.tag not in (_REMOVE, _REPLACE):
        raise at.error(node, f"{node.tag} is neither !remove nor !replace. Put it in quotes.")


def _merge(node: Node, schema: Any, at: _Place) -> Any:
    """The value at one place: the study's `node`, checked and merged over `at.built_in`."""
    _check_tag(node, at)
    if node.tag == _REPLACE:
        at = at._replace(built_in=None, copied=None)
    elif node.tag == _DOTTED:
        at = at._replace(copied=None)
    # Compared as text, since the order of a mapping can matter.
    elif None not in (at.copied, at.built_in) and repr(_plain(node)) == repr(at.copied):
        return at.built_in
    if _is_blank(node):
        raise at.error(node, "there is no value. Give one, or delete the line.")
    if isinstance(schema, dict):
        return _merge_mapping(node, schema, at)
    if isinstance(schema, list):
        return _merge_sequence(node, schema, at)
    kind, *options = schema.split()
    if kind in LIST_KINDS:
        return _merge_entries(node, LIST_KINDS[kind], "guarded" in options, at)
    if kind in ("record", "whole"):
        return _merge_for_pydantic(
            node, at if kind == "record" else at._replace(built_in=None, copied=None)
        )
    if not isinstance(node, ScalarNode):
        raise at.error(node, "one value is wanted. Put quotes round text that has : [ or {.")
    if kind == "appended":
        built_in: str = at.built_in or ""
        if at.copied:
            return node.value + built_in.removeprefix(at.copied)
        return built_in + node.value.removeprefix(built_in)
    try:
        return read_value(node.value, kind, options, at.peers)
    except ValueError as error:
        raise at.error(node, str(error)) from None


def _merge_for_pydantic(node: Node, at: _Place) -> Any:
    """Merges a value without a schema. Pydantic checks it later, and converts its types."""
    if isinstance(node, MappingNode):
        return _merge_mapping(node, {"+": "record"}, at._replace(peers=[]))
    if isinstance(node, SequenceNode):
        return _merge_sequence(node, ["whole", "record"], at._replace(peers=[]))
    value = _plain(node)
    return value if value is None or str(value).lower() == node.value.lower() else node.value


# Mappings.


def _schema_for(key: Any, schema: dict[str, Any], at: _Place) -> tuple[Any, list[Any]]:
    """The key's schema, or None if the key is not allowed, and its peers."""
    for names, inner in schema.items():
        if key in (alike := names.split()):
            return inner, [peer[name] for peer in at.peers for name in alike if name in peer]
    peers = [peer[key] for peer in at.peers if key in peer]
    if peers and "*" in schema:
        return schema["*"], peers
    others = [value for peer in at.peers for value in peer.values()]
    return schema.get("+") or schema.get("+first"), peers + others


def _pairs(node: MappingNode, known: list[Any], nests: bool) -> Iterator[tuple[Any, Node, Node]]:
    """Yields each key, its node and its value, and expands `a.b: c` to `a: {b: c}`.

    A dotted key is expanded if `a` is known or, with `nests`, if it is any identifier.
    """
    typed = {key if isinstance(key, str) else json.dumps(key): key for key in known}
    yaml.SafeLoader("").flatten_mapping(node)
    for text, (key, value) in {str(k.value): (k, v) for k, v in node.value}.items():
        head, _, rest = text.partition(".")
        if text not in typed and rest and (head in typed or (nests and head.isidentifier())):
            inner = ScalarNode(key.tag, rest, key.start_mark, key.end_mark)
            yield typed.get(head, head), key, MappingNode(_DOTTED, [(inner, value)], key.start_mark)
        elif text.isdecimal() and not key.style and all(isinstance(k, int) for k in known):
            yield int(text), key, value
        else:
            yield typed.get(text, text), key, value


def _merge_mapping(node: Node, schema: dict[str, Any], at: _Place) -> dict[Any, Any]:
    built_in, copied = (v if isinstance(v, dict) else {} for v in (at.built_in, at.copied))
    named = [name for names in schema for name in names.split() if name[0] not in "*+"]
    known = list(dict.fromkeys([*built_in, *(key for peer in at.peers for key in peer), *named]))
    if not isinstance(node, MappingNode):
        example = next((key for key in known if key != "version"), "key")
        raise at.error(
            node,
            f"lines such as `{example}: ...` are wanted, each with a half-width colon and a "
            "space after its key.",
        )
    is_open = "+" in schema or "+first" in schema
    needed = [] if is_open else [k for k in known if at.peers and all(k in p for p in at.peers)]
    merged, given = dict(built_in), []
    for key, key_node, value in _pairs(node, known, isinstance(schema.get("+"), dict)):
        given.append(key)
        if key in copied and key not in built_in and _plain(value) == copied[key]:
            continue
        inner, peers = _schema_for(key, schema, at)
        if inner is None:
            hint = suggestion(str(key), (name for name in known if name != key))
            hint = "It is no longer read, so delete it." if key in copied else hint
            raise at.error(key_node, f"unknown key '{key}'. {hint}")
        below = at.below(key, peers, merged.get(key), copied.get(key))
        if value.tag == _REMOVE and (_is_blank(value) or not _is_list(inner)):
            _check_removal(value, key in needed, list(merged), below)
            del merged[key]
            continue
        if key not in known and not copied and value.tag != _REPLACE:
            _refuse_near_miss(key_node, str(key), known, at)
        merged[key] = _merge(value, inner, below)
        if "exclusive" in _options(inner):
            _move_words(merged, key, built_in.get(key, ()))
    for key in copied.keys() - {*given, *needed} if at.keys else ():
        merged.pop(key, None)
    if missing := [str(key) for key in needed if key not in merged and key != "version"]:
        raise at.error(node, f"this is new, or replaced whole, so it needs {', '.join(missing)}.")
    if "version" in needed:
        merged.setdefault("version", at.peers[0]["version"])
    if copied.keys() >= built_in.keys():
        return {key: merged[key] for key in given if key in merged} | merged
    if "+first" in schema:
        return {key: value for key, value in merged.items() if key not in built_in} | merged
    return merged


def _options(schema: Any) -> list[str]:
    return schema.split() if isinstance(schema, str) else []


def _is_list(schema: Any) -> bool:
    return isinstance(schema, list) or not LIST_KINDS.keys().isdisjoint(_options(schema))


def _check_removal(value: Node, is_needed: bool, keys: list[Any], at: _Place) -> None:
    if not _is_blank(value):
        raise at.error(value, "put !remove after the one key that it removes, with nothing else.")
    if is_needed:
        raise at.error(value, "LumeSage needs this key. Use !replace to give it another value.")
    if at.keys[-1] not in map(str, keys):
        raise at.error(value, f"there is nothing to remove. {suggestion(at.keys[-1], keys)}")


def _refuse_near_miss(node: Node, key: str, known: list[Any], at: _Place) -> None:
    """Refuses a new key that looks like a misspelt known one, since nothing would read it."""
    close = get_close_matches(key, list(map(str, known)), n=1, cutoff=_MISSPELLING_SIMILARITY)
    if close and re.fullmatch("[a-z_]+", key):
        raise at.error(
            node, f"unknown key '{key}'. Did you mean '{close[0]}'? To add it: `{key}: !replace`."
        )


def _move_words(lists: dict[Any, list[str]], key: Any, built_in: list[str]) -> None:
    """Removes from the other lists the words that the study added under `key`."""
    moved = set(lists[key]) - set(built_in)
    for other in lists.keys() - {key}:
        lists[other] = [word for word in lists[other] if word not in moved]


# Lists.


def _items(node: Node) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def _combined(
    built_in: list[Any], copied: list[Any], own: list[Any], removed: list[Any], is_guarded: bool
) -> list[Any]:
    """The built-in entries, then the study's own.

    An entry that was deleted from a copy of the released file is left out, unless the list is
    guarded. Only !remove shortens a guarded list.
    """
    if not is_guarded:
        if copied == built_in and not removed:
            return own
        removed = [*removed, *(entry for entry in copied if entry not in own)]
    combined = [entry for entry in built_in if entry not in removed]
    for entry in own:
        if entry not in combined and entry not in copied:
            combined.append(entry)
    return combined


def _check_present(node: Node, entries: list[Any], built_in: list[Any], at: _Place) -> None:
    for entry in entries:
        if entry not in built_in:
            raise at.error(node, f"'{entry}' is not there. {suggestion(str(entry), built_in)}")


def _merge_sequence(node: Node, schema: list[Any], at: _Place) -> list[Any]:
    how, inner = schema if len(schema) == 2 else (None, *schema)
    items = _items(node)
    built_in, copied = (v if isinstance(v, list) else [] for v in (at.built_in, at.copied))
    peers = [entry for peer in at.peers for entry in peer]
    if isinstance(how, int):
        if len(items) != how:
            raise at.error(node, f"a list of {how} is wanted, in [ ] with half-width commas.")
        rows = zip(items, built_in or [None] * how, copied or [None] * how, strict=True)
        return [_merge(r[0], inner, at.below(n, peers, *r[1:])) for n, r in enumerate(rows, 1)]
    if how not in (None, "whole"):
        return _merge_keyed(node, how.removeprefix("by "), inner, at._replace(peers=peers))
    own: list[Any] = []
    removed: list[Any] = []
    for number, item in enumerate(items, 1):
        below = at.below(number, peers, None, None)
        if _REMOVE not in (node.tag, item.tag):
            own.append(_plain(item) if _plain(item) in copied else _merge(item, inner, below))
        elif how == "whole":
            raise at.error(item, "this list is replaced whole. Write it without the entry.")
        else:
            untagged = type(item)("", item.value, item.start_mark, item.end_mark)
            removed.append(_merge(untagged, inner, below))
            _check_present(item, removed, built_in, at)
    entries = (
        own if how else _combined(built_in, copied, own, removed, "guarded" in _options(inner))
    )
    if not entries and at.peers and all(at.peers):
        raise at.error(node, "this would be left empty. Keep at least one entry.")
    return entries


def _merge_keyed(node: Node, field: str, inner: Any, at: _Place) -> list[Any]:
    """Merges a list of records as a mapping, keyed by each record's `field`."""
    pairs: dict[str, tuple[Node, Node]] = {}
    for item in _items(node):
        fields = item.value if isinstance(item, MappingNode) else []
        if not (name := next((value for key, value in fields if key.value == field), None)):
            raise at.error(item, f"each entry needs `{field}: ...`.")
        if (text := str(name.value)) in pairs:
            first = pairs[text][0].start_mark.line + 1
            raise at.error(name, f"'{text}' is on line {first} too. Keep one.")
        is_removed = _REMOVE in (node.tag, item.tag)
        pairs[text] = name, ScalarNode(_REMOVE, "", item.start_mark) if is_removed else item
    built_in, copied = ({e[field]: e for e in v or []} for v in (at.built_in, at.copied))
    by_name = at._replace(built_in=built_in, copied=copied, peers=[{e[field]: e} for e in at.peers])
    mapping = MappingNode("", list(pairs.values()), node.start_mark)
    return list(_merge_mapping(mapping, {"+": inner}, by_name).values())


def _texts(node: Node, at: _Place) -> Iterator[tuple[ScalarNode, bool]]:
    """Each text in a list, and whether it is to be removed."""
    _check_tag(node, at)
    if _is_blank(node):
        raise at.error(node, "an entry is empty. Fill it in, or delete it.")
    if isinstance(node, ScalarNode):
        yield node, node.tag == _REMOVE
        return
    items = node.value
    if isinstance(node, MappingNode):
        # To YAML, the label in `- 陪同人:` is a key with no value.
        if node.tag == _DOTTED or not all(_is_blank(value) for _, value in items):
            raise at.error(node, "a list is wanted, such as [one, two], and no `key: value`.")
        items = [key for key, _ in items]
    for item in items:
        yield from ((text, gone or node.tag == _REMOVE) for text, gone in _texts(item, at))


def _with_line_breaks(text: ScalarNode) -> str:
    """The value as it was typed. YAML itself joins the lines of an unquoted value with spaces."""
    start, end = text.start_mark, text.end_mark
    if text.style in (None, ">") and start.line < end.line and (source := start.buffer):
        return re.sub(r"^(!\w+)?\s*(>.*)?", "", source[start.pointer : end.pointer]).strip()
    return str(text.value)


def _keeps_its_commas(entry: str, text: ScalarNode) -> bool:
    """Whether an entry is one phrase like "cholesterol, total", quoted or between semicolons."""
    is_delimited = text.style in ("'", '"') or ";" in text.value
    return is_delimited and bool(re.fullmatch(r"[ \w()-]+(, [ \w()-]+)+", entry, re.ASCII))


def _merge_entries(node: Node, kind: ListKind, is_guarded: bool, at: _Place) -> object:
    """Merges a list of words, names or characters, or the alternatives of a pattern."""

    def split(value: Any) -> list[str]:
        texts = [value] if isinstance(value, str) else value or []
        return [entry for text in texts for entry in kind.split(text)]

    built_in, copied = split(at.built_in), split(at.copied)
    known = {*copied, *(entry for peer in at.peers for entry in split(peer))}
    own: list[str] = []
    removed: list[str] = []
    for text, is_removed in _texts(node, at):
        typed = kind.split(text.value)
        if len(typed) == 1 and typed[0] not in known and not at.copied:
            typed = [_with_line_breaks(text)]
        for entry in typed:
            is_whole = entry in known or (not is_guarded and _keeps_its_commas(entry, text))
            read = [entry] if is_whole else kind.read(entry)
            try:
                for word in read:
                    kind.check(word, built_in)
            except ValueError as error:
                raise at.error(text, str(error)) from None
            _check_present(text, read if is_removed else [], built_in, at)
            (removed if is_removed else own).extend(read)
    entries = _combined(built_in, copied, own, removed, is_guarded)
    if kind.join is list:
        return entries
    if not entries:
        raise at.error(node, "this would be left empty. Keep at least one entry.")
    is_unchanged = entries == built_in and isinstance(at.built_in, str)
    return at.built_in if is_unchanged else kind.join(entries)
