"""Checks a study's content file against its schema, and merges it over the built-in file.

`content_schemas.yaml` explains the schemas. The file is read as YAML nodes, so the schema and
not YAML decides what a value is: `no` is a word in a list of words, and `1.10` keeps its zero.
"""

import json
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from lumesage.records.content_lists import LIST_KINDS, ListKind
from lumesage.records.errors import UserError

_REMOVE, _REPLACE = "!remove", "!replace"
_PLACEHOLDER = re.compile(r"(?<!\{)\{([A-Za-z_]\w*)[^{}\"]*\}")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class _Place(NamedTuple):
    """One place in a file, and what the other versions of the file have there, or None."""

    file: Path
    keys: tuple[str, ...]
    built_in: Any
    # In the released file, if the study's is an edited copy of all of that.
    copied: Any
    # The built-in values of the same kind, such as the same question in each language.
    peers: list[Any]

    def error(self, node: Node, message: str) -> UserError:
        where = f", at {'.'.join(self.keys)}" if self.keys else ""
        return UserError(f"{self.file}, line {node.start_mark.line + 1}{where}: {message}")

    def below(self, key: object, built_in: Any, copied: Any, peers: list[Any]) -> "_Place":
        return _Place(self.file, (*self.keys, str(key)), built_in, copied, peers)


def merge(file: Path, document: Node | None, schema: Any, built_in: Any, released: Any) -> Any:
    """The content that a study's `document` gives, or None if it removes a whole record."""
    if document is None:
        return built_in
    is_record = schema.get("version") == "revision"
    if is_record and document.tag == _REMOVE:
        return None
    copied = released if _is_copy(_plain(document), released) else None
    peers = [] if is_record else [built_in]
    place = _Place(file, (), built_in, copied, peers)
    return _merge(document, {"version": "version"} | schema, place)


def suggestion(word: str, known: Iterable[object]) -> str:
    names = list(dict.fromkeys(map(str, known)))
    if close := get_close_matches(word, names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Known: {', '.join(names[:30])}{' and others' if names[30:] else ''}."


def _plain(node: Node) -> Any:
    """What YAML itself makes of the node. Anything tagged equals nothing else."""
    loader = yaml.SafeLoader("")
    loader.yaml_constructors = loader.yaml_constructors | {None: lambda *_: object()}
    try:
        return loader.construct_document(node)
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
    """Whether it has each top-level key of the released file, and most of its values."""
    if not (isinstance(own, dict) and released and released.keys() <= own.keys()):
        return False
    values = set(_leaves(released))
    return 2 * len(values.intersection(_leaves(own))) > len(values)


def _merge(node: Node, schema: Any, at: _Place) -> Any:
    if node.tag == _REPLACE:
        at = at._replace(built_in=None, copied=None)
    elif node.tag.startswith("!") and node.tag != _REMOVE:
        raise at.error(node, f"{node.tag} is neither !remove nor !replace. Put it in quotes.")
    elif None not in (at.copied, at.built_in) and repr(_plain(node)) == repr(at.copied):
        return at.built_in
    if _is_blank(node):
        raise at.error(node, "there is no value. Give one, or delete the line.")
    if isinstance(schema, dict):
        return _mapping(node, schema, at)
    if isinstance(schema, list):
        return _sequence(node, schema, at)
    kind, *options = schema.split()
    if kind in LIST_KINDS:
        return _entries(node, LIST_KINDS[kind], "guarded" in options, at)
    if kind in ("record", "whole"):
        return _for_a_model(node, at if kind == "record" else at._replace(built_in=None))
    if not isinstance(node, ScalarNode):
        raise at.error(node, "one value is wanted. Put quotes round text that has : [ or {.")
    try:
        return _scalar(node.value, kind, options, at)
    except ValueError as error:
        raise at.error(node, str(error)) from None


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def _scalar(text: str, kind: str, options: list[str], at: _Place) -> object:
    if kind == "text":
        _check_placeholders(text, options, at.peers)
        if not text.strip() and "" not in at.peers:
            raise ValueError("the text is empty. Give one, or delete the line.")
        return text
    if kind == "appended":
        return text if text.startswith(at.built_in or "") else at.built_in + text
    if kind == "choice":
        if text not in (known := options or at.peers):
            raise ValueError(f"'{text}' is not allowed. {suggestion(text, known)}")
        return text
    if kind == "flag":
        if text.lower() not in _TRUTHS:
            raise ValueError(f"'{text}' is neither true nor false.")
        return _TRUTHS[text.lower()]
    if re.fullmatch(r"\d+" if kind != "number" else r"[-+]?\d+", text):
        if kind != "version":
            return int(text)
        if int(text) > at.peers[0]:
            raise ValueError(
                f"version {text} is later than {at.peers[0]}, which this LumeSage reads. Upgrade "
                "LumeSage, or delete the line if you raised it only to mark an edit."
            )
        return at.peers[0]
    if kind == "number" and re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d\d?)?", text):
        return float(text)
    raise ValueError(f"'{text}' is not a {'number' if kind == 'number' else 'whole number'}.")


def _check_placeholders(text: str, also_filled: list[str], peers: list[Any]) -> None:
    """The code fills those that the built-in texts use, and those that the schema adds."""
    filled = {name for peer in peers for name in _PLACEHOLDER.findall(str(peer))}
    filled.update(also_filled)
    used = _PLACEHOLDER.findall(text)
    if filled and text not in peers:
        try:
            used = [name for _, name, _, _ in Formatter().parse(text) if name is not None]
        except ValueError:
            raise ValueError(
                "a brace has no partner. Write {{ or }} for the mark itself."
            ) from None
    for name in used:
        if name not in filled:
            known = ", ".join(f"{{{name}}}" for name in sorted(filled)) or "none"
            raise ValueError(f"nothing fills {{{name}}}. The placeholders here are: {known}.")


def _for_a_model(node: Node, at: _Place) -> Any:
    """Pydantic checks these later, and turns text into a number or a flag where it wants one."""
    if isinstance(node, MappingNode):
        return _mapping(node, {"+": "record"}, at._replace(peers=[]))
    if isinstance(node, SequenceNode):
        return _sequence(node, ["whole", "record"], at._replace(peers=[]))
    value = _plain(node)
    return value if value is None or str(value).lower() == node.value.lower() else node.value


def _schema_for(key: Any, schema: dict[str, Any], at: _Place) -> tuple[Any, list[Any]] | None:
    """The key's schema and its peers, if it is allowed."""
    for names, inner in schema.items():
        if key in (alike := names.split()):
            return inner, [peer[name] for peer in at.peers for name in alike if name in peer]
    if "*" in schema and (peers := [peer[key] for peer in at.peers if key in peer]):
        return schema["*"], peers
    if inner := schema.get("+") or schema.get("+first"):
        peers = [peer[key] for peer in at.peers if key in peer]
        return inner, peers + [value for peer in at.peers for value in peer.values()]
    return None


def _pairs(
    node: MappingNode, known: list[Any], holds_records: bool
) -> Iterator[tuple[Any, Node, Node]]:
    """Each key, its node and its value. `a.b: c` is short for `a: {b: c}`."""
    typed = {key if isinstance(key, str) else json.dumps(key): key for key in known}
    yaml.SafeLoader("").flatten_mapping(node)
    for text, (key, value) in {str(k.value): (k, v) for k, v in node.value}.items():
        head, _, rest = text.partition(".")
        is_head = head in typed or (holds_records and head.isidentifier())
        if text not in typed and is_head and re.fullmatch(r"\S+", rest):
            inner = ScalarNode(key.tag, rest, key.start_mark, key.end_mark)
            yield typed.get(head, head), key, MappingNode("", [(inner, value)], key.start_mark)
        elif text.isdecimal() and not key.style and all(isinstance(k, int) for k in known):
            yield int(text), key, value
        else:
            yield typed.get(text, text), key, value


def _mapping(node: Node, schema: dict[str, Any], at: _Place) -> dict[Any, Any]:
    built_in, copied = (v if isinstance(v, dict) else {} for v in (at.built_in, at.copied))
    is_open = "+" in schema or "+first" in schema
    named = [name for names in schema for name in names.split() if name[0] not in "*+"]
    known = [*built_in, *(key for peer in at.peers for key in peer), *named]
    if not isinstance(node, MappingNode):
        raise at.error(
            node,
            f"lines such as `{known[-1] if known else 'key'}: ...` are wanted, each with a "
            "half-width colon and a space after its key.",
        )
    needed = (
        [] if is_open else [key for key in known if at.peers and all(key in p for p in at.peers)]
    )
    merged, given = dict(built_in), []
    for key, key_node, value in _pairs(node, known, isinstance(schema.get("+"), dict)):
        given.append(key)
        if key in copied and key not in built_in and _plain(value) == copied[key]:
            continue
        if not (found := _schema_for(key, schema, at)):
            others = [name for name in known if name != key]
            hint = "It is no longer read." if key in copied else suggestion(str(key), others)
            raise at.error(key_node, f"unknown key '{key}'. {hint}")
        below = at.below(key, merged.get(key), copied.get(key), found[1])
        if value.tag != _REMOVE or (not _is_blank(value) and _holds_entries(found[0])):
            try:
                merged[key] = _merge(value, found[0], below)
            except _IncompleteError as error:
                close = get_close_matches(str(key), [str(k) for k in built_in if k != key], n=1)
                raise UserError(
                    f"{error} Or did you mean '{close[0]}'?" if close else error
                ) from None
        elif not _is_blank(value):
            raise below.error(value, "put !remove after the one key that it removes, alone.")
        elif key in needed:
            raise below.error(value, "LumeSage needs this key. Use !replace to give another value.")
        elif key not in merged:
            raise below.error(value, f"there is nothing to remove. {suggestion(str(key), merged)}")
        else:
            del merged[key]
    for key in copied.keys() - {*given, *needed}:
        merged.pop(key, None)
    if "version" in needed and not at.keys:
        merged.setdefault("version", at.peers[0]["version"])
    if missing := [str(key) for key in dict.fromkeys(needed) if key not in merged]:
        raise _IncompleteError(at.error(node, f"give {', '.join(missing)} too."))
    if copied.keys() >= built_in.keys():
        return {key: merged[key] for key in given if key in merged} | merged
    if "+first" in schema:
        return {key: value for key, value in merged.items() if key not in built_in} | merged
    return merged


class _IncompleteError(UserError):
    """A new record lacks keys, which is also how a misspelt name of a built-in one looks."""


def _holds_entries(schema: Any) -> bool:
    return isinstance(schema, list) or str(schema).split()[0] in LIST_KINDS


def _items(node: Node) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def _combined(
    built_in: list[Any], copied: list[Any], own: list[Any], removed: list[Any], guarded: bool
) -> list[Any]:
    """The built-in entries, then the study's. What a copy left out goes, unless it is guarded."""
    if not guarded:
        if copied == built_in and not removed:
            return own
        removed = [*removed, *(entry for entry in copied if entry not in own)]
    combined = [entry for entry in built_in if entry not in removed]
    for entry in own:
        if entry not in combined and entry not in copied:
            combined.append(entry)
    return combined


def _sequence(node: Node, schema: list[Any], at: _Place) -> list[Any]:
    *how, inner = schema
    items = _items(node)
    built_in, copied = (v if isinstance(v, list) else [] for v in (at.built_in, at.copied))
    peers = [entry for peer in at.peers for entry in peer]
    if how and isinstance(how[0], int):
        if len(items) != how[0]:
            raise at.error(node, f"a list of {how[0]} is wanted, in [ ] with half-width commas.")
        olds = zip(items, built_in or [None] * how[0], copied or [None] * how[0], strict=True)
        return [
            _merge(item, inner, at.below(n, *old, peers)) for n, (item, *old) in enumerate(olds, 1)
        ]
    if how == ["whole"]:
        if any(item.tag == _REMOVE for item in (node, *items)):
            raise at.error(node, "this list is replaced whole. Write it without the entry.")
        return [
            _merge(item, inner, at.below(n, None, None, peers)) for n, item in enumerate(items, 1)
        ]
    if how:
        return _keyed(node, how[0].removeprefix("by "), inner, at._replace(peers=peers))
    own: list[Any] = []
    removed: list[Any] = []
    for number, item in enumerate(items, 1):
        if (entry := _plain(item)) not in copied:
            entry = _merge(item, inner, at.below(number, None, None, peers))
        if _REMOVE in (node.tag, item.tag) and entry not in built_in:
            raise at.error(item, f"'{entry}' is not there. {suggestion(str(entry), built_in)}")
        (removed if _REMOVE in (node.tag, item.tag) else own).append(entry)
    return _combined(built_in, copied, own, removed, "guarded" in str(inner))


def _keyed(node: Node, field: str, inner: Any, at: _Place) -> list[Any]:
    """A list of records is merged as a mapping, by the field that names each."""
    pairs: dict[str, tuple[Node, Node]] = {}
    for item in _items(node):
        fields = item.value if isinstance(item, MappingNode) else []
        if not (name := next((value for key, value in fields if key.value == field), None)):
            raise at.error(item, f"each entry needs `{field}: ...`.")
        if str(name.value) in pairs:
            first = pairs[name.value][0].start_mark.line + 1
            raise at.error(name, f"'{name.value}' is on line {first} too. Keep one.")
        removal = ScalarNode(_REMOVE, "", item.start_mark)
        pairs[str(name.value)] = name, removal if _REMOVE in (node.tag, item.tag) else item
    built_in, copied = (
        {e[field]: e for e in entries or []} for entries in (at.built_in, at.copied)
    )
    by_name = at._replace(built_in=built_in, copied=copied, peers=[{e[field]: e} for e in at.peers])
    mapping = MappingNode("", list(pairs.values()), node.start_mark)
    return list(_mapping(mapping, {"+": inner}, by_name).values())


def _typed(node: Node, at: _Place) -> Iterator[tuple[ScalarNode, bool]]:
    """Each text in a list, and whether it is to be removed."""
    if node.tag.startswith("!") and node.tag not in (_REMOVE, _REPLACE):
        raise at.error(node, f"{node.tag} is neither !remove nor !replace. Put it in quotes.")
    if isinstance(node, ScalarNode):
        if _is_blank(node):
            raise at.error(node, "an entry is empty. Fill it in, or delete it.")
        yield node, node.tag == _REMOVE
        return
    items = node.value
    if isinstance(node, MappingNode):
        # To YAML, the label in `- 陪同人:` is a key with no value.
        if not all(_is_blank(value) for _, value in items):
            raise at.error(node, "a list is wanted, such as [one, two], and no `key: value`.")
        items = [key for key, _ in items]
    for item in items:
        yield from ((text, gone or node.tag == _REMOVE) for text, gone in _typed(item, at))


def _entries(node: Node, kind: ListKind, guarded: bool, at: _Place) -> object:
    """A list of words, of names or of characters, or the alternatives of a pattern."""

    def split(value: Any) -> list[str]:
        texts = [value] if isinstance(value, str) else value or []
        return [entry for text in texts for entry in kind.split(text)]

    built_in, copied = split(at.built_in), split(at.copied)
    known = {*copied, *(entry for peer in at.peers for entry in split(peer))}
    own: list[str] = []
    removed: list[str] = []
    for text, is_removed in _typed(node, at):
        for entry in kind.split(_unfolded(text, known, kind)):
            read = [entry] if entry in known or _is_literal(text, kind) else kind.read(entry)
            try:
                for word in read:
                    kind.check(word, built_in)
            except ValueError as error:
                raise at.error(text, str(error)) from None
            if is_removed and (absent := [word for word in read if word not in built_in]):
                raise at.error(
                    text, f"'{absent[0]}' is not there. {suggestion(absent[0], built_in)}"
                )
            (removed if is_removed else own).extend(read)
    entries = _combined(built_in, copied, own, removed, guarded)
    if entries == built_in and isinstance(at.built_in, str) and kind.join is not list:
        return at.built_in
    if not entries and kind.join is not list:
        raise at.error(node, "this would be left empty. Keep at least one entry.")
    return kind.join(entries)


def _is_literal(text: ScalarNode, kind: ListKind) -> bool:
    """Quotes keep the comma of an English phrase such as "cholesterol, total"."""
    is_quoted = kind.join is list and text.style in ("'", '"')
    return is_quoted and bool(re.fullmatch(r"[ -~]+(?<![:,; ])", text.value))


def _unfolded(text: ScalarNode, known: set[str], kind: ListKind) -> str:
    """YAML joins the lines of an unquoted value with spaces, but each line is a word."""
    value: str = text.value
    start, end = text.start_mark, text.end_mark
    if (
        kind.join is list
        and value not in known
        and not text.style
        and start.buffer
        and start.line < end.line
    ):
        return re.sub(r"^!\w+", "", start.buffer[start.pointer : end.pointer])
    return value
