"""Takes off the marks that a word processor shows at the end of every paragraph and cell."""

import re
from collections import Counter

from lumesage.facts.spelling import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.table.cells import kind_of
from lumesage.pages.table.contents import ARROWS, CHINESE, fit, is_known
from lumesage.pages.vocabulary import page_words

_MARKS = "↵↩¶⏎↲⮐↔←↙¤"
_MARK = re.compile(f"[{_MARKS}]")
# What else OCR makes of them. These count only where names and headings end in them.
_MISREADINGS = "eCcJ<‹«」』┘√+'’‘·。，、€↓"


def _is_term(text: str) -> bool:
    is_name = CHINESE.search(text) and is_known(text)
    return bool(is_name) or squeeze(text) in page_words().headers


def _misreadings(words: list[Word]) -> str:
    """The characters that this page's marks were read as."""
    ends = Counter(
        word.text[-1]
        for word in words
        if word.text[-1] in _MISREADINGS and word.confidence < 1 and _is_term(word.text[:-1])
        if not (word.text[-1].isalpha() and is_known(word.text))
    )
    return "".join(ends) if ends.total() >= thresholds.FEWEST_MARKS else ""


def _ends_in_a_mark(text: str, misreadings: str) -> bool:
    rest, last = text[:-1], text[-1]
    if last not in misreadings or not rest:
        return False
    # After a result, a plus or an arrow may be meant.
    if last in f"+{ARROWS}" and kind_of(rest) == "value":
        return False
    whole, cut = (fit(kind_of(each), each) for each in (text, rest))
    return cut > whole or (cut == whole and not (last.isalpha() and is_known(text)))


def _without_marks(word: Word, misreadings: str, has_marks: bool) -> Word | None:
    # In an empty cell the mark stands alone, and is read as nearly anything.
    is_lone = len(word.text) == 1 and not word.text.isdigit() and word.text not in f"+-±*{ARROWS}"
    if (
        has_marks
        and is_lone
        and (word.confidence < thresholds.SURE_CHARACTER or word.text in misreadings)
    ):
        return None
    text = _MARK.sub(" ", word.text).rstrip()
    if text and _ends_in_a_mark(text, misreadings):
        text = text[:-1].rstrip()
    if text == word.text:
        return word
    if not text:
        return None
    start = len(text) - len(text.lstrip())
    return word._replace(text=text[start:], edges=word.edges[start : len(text) + 1])


def without_paragraph_marks(lines: list[list[Word]]) -> list[list[Word]]:
    """Words that were nothing but a mark are left out, and so are lines of only such words."""
    words = [word for line in lines for word in line]
    misreadings = _misreadings(words)
    has_marks = bool(misreadings) or sum(bool(_MARK.search(word.text)) for word in words) > 1
    cleaned = (
        [kept for word in line if (kept := _without_marks(word, misreadings, has_marks))]
        for line in lines
    )
    return [line for line in cleaned if line]
