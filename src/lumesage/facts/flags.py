"""The source's own claim that a result is abnormal."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from lumesage.facts.spelling import squeeze
from lumesage.facts.vocabulary import vocabulary
from lumesage.records.facts import Flag

_ARROWS = re.compile("[↑↓▲▼⬆⬇]")


def parse_flag(text: str | None, codes: Mapping[str, Flag] = MappingProxyType({})) -> Flag | None:
    """`codes` wins. A number means nothing without it: some systems code "yes" as 0."""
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
