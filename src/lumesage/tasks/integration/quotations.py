"""Whether an answer's words are an exam's own. A quotation may be cut, but not changed."""

import re
from itertools import pairwise

from lumesage.facts.spelling import fold
from lumesage.tasks.integration.exam_text import letters, organ_words

_BREAK = re.compile(r"[\n,，。;；:：…()（）、]|\.(?!\d)|(?<=[一-鿿])\s+(?=[一-鿿])")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|.")
_NEGATION = re.compile("[未无不]")
_LABEL = re.compile(r"^(?:检查|超声|影像)?(?:所见|结论|提示)$|^\d{1,2}$")


def _parts(text: str) -> list[str]:
    parts = (letters(fold(part)) for part in _BREAK.split(text))
    return [part for part in parts if part and not _LABEL.match(part)]


def _is_cut_from(part: str, source: str) -> bool:
    # The organ may be named more fully, or picked out of a list.
    tokens = iter(_TOKEN.findall(organ_words().sub("", source)))
    return all(token in tokens for token in _TOKEN.findall(organ_words().sub("", part)))


def _sources(text: str) -> list[str]:
    """Each part, and each with the next, for a quotation that drops a comma or a colon."""
    parts = _parts(text)
    return [*parts, *(a + b for a, b in pairwise(parts))]


def quotation_fault(given: str, source: str) -> str | None:
    """`negation` if a part is the source's but for a 未, 无 or 不; else `misquotation`."""
    sources, whole = _sources(source), letters(source)
    for part in _parts(given):
        if not organ_words().sub("", part):
            continue
        bare = _NEGATION.sub("", part)
        alike = [each for each in sources if _is_cut_from(bare, _NEGATION.sub("", each))]
        if any(_NEGATION.findall(part) == _NEGATION.findall(each) for each in alike):
            continue
        is_a_long_run = part in whole and any(each in part for each in sources)
        if not is_a_long_run:
            return "negation" if alike else "misquotation"
    return None


def quotes_some_of(given: str, source: str) -> bool:
    """More than the organ's name."""
    said = [part for part in _parts(given) if len(organ_words().sub("", part)) > 1]
    return any(quotation_fault(part, source) is None for part in said)
