"""Recognises different spellings of one id, and placeholders that mean "no id"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

_WHOLE_FLOAT = re.compile(r"(?<=^[0-9])([0-9]*)[.,]0{1,2}$")
_PADDING = re.compile(r"^(\D*)0+(?=\d)")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_PLACEHOLDER = re.compile(
    r"暂?(无|没有|未知|不详|不明|空白?|缺失?|缺省|遗失|丢失)(编号|号码?|档案号?|证件|信息|id)?"
    r"|[未待](定|补充?|查|填写?|登记|提供|录入|建档|分配|确认|核实)|暂缺|同上|其他|临时|散客|个人|匿名|无名氏?"
    r"|n[ai]|nan|nat|nil|null|none|noid|unk(nown)?|undefined|missing|blank|empty|tb[acd]|pending"
    r"|not(available|known|applicable|provided|recorded)|anon(ymous)?|temp|ditto|false|x{2,}|"
)


def typed_key(identifier: str) -> str:
    """Normalises an id's typing: character width, spaces, a leading quote and a final .0."""
    text = unicodedata.normalize("NFKC", identifier).translate(_DASHES)
    visible = (c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")
    return _WHOLE_FLOAT.sub(r"\1", "".join(visible).lstrip("'`"))


def id_key(identifier: str) -> str:
    """As `typed_key`, but also ignores case and leading zeros, which can distinguish real ids."""
    return _PADDING.sub(r"\1", typed_key(identifier).casefold())


def alike(identifiers: Iterable[str]) -> list[list[str]]:
    """The groups of two or more spellings of one id, each with its cleanest first."""
    groups = defaultdict(list)
    for identifier in sorted(identifiers, key=_untidiness):
        groups[id_key(identifier)].append(identifier)
    return [group for group in groups.values() if len(group) > 1]


def _untidiness(identifier: str) -> tuple[int, bool, str]:
    """A sort key that puts first the spelling with most leading zeros and no stray characters."""
    typed = typed_key(identifier)
    return -len(typed), identifier != typed, identifier


def is_placeholder(identifier: str) -> bool:
    """Whether the text stands for "no id", as 无, unknown and a dash do."""
    return bool(_PLACEHOLDER.fullmatch(re.sub(r"[\W_]", "", typed_key(identifier).casefold())))
