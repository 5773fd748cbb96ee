"""Recognises the lines that name a lab panel, start a recap or give the page's number.

A recap repeats results that the report gives elsewhere: the summary, a panel's 小结, or a
comparison with earlier years.
"""

import re
from functools import cache
from typing import Literal

from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.content import load_content
from lumesage.pages.geometry import Word
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import CHINESE, is_clerical, is_sentence

Recap = Literal["summary", "panel_summary", "comparison"]

_BRACKETED = re.compile(r"[【\[〖](.+?)[】\]〗]")
_ORNAMENT = re.compile(
    r"^(?:[一二三四五六七八九十]{1,2}[、.]|\d{1,2}[、.]|[-—=*■◆●▶>· ]+)|[-—=*■◆● ]+$"
)
INSTITUTION = re.compile(
    r".*(?:医院|中心|卫生院|门诊部|诊所|检验科|检验所|hospital)\s*", re.IGNORECASE
)
_NUMBERING = re.compile(r"^(?:第?[一二三四五六七八九十\d]{1,2}(?:部分|[、.)])|[^\w(])*")
_LONGEST = 24

WORDED_PAGE = re.compile(
    r"(?<![见至到])第(\d{1,3})(?:/\d{1,3})?[页頁]|(?:page|[页頁][码碼数次]?:):?(\d{1,3})(?!\d)"
)
_BARE = re.compile(r"[-·一]?(\d{1,3})[-·一]?|(\d{1,3})(?:/|of)(\d{1,3})[页頁]?")
_MARGIN_LINES = 4


def _without_ending(text: str, endings: tuple[str, ...]) -> str:
    for ending in endings:
        for length in range(len(ending), len(ending) + 3):
            if squeeze(text[-length:]) == ending:
                return text[:-length].strip()
    return text


def plain_title(text: str) -> str:
    """The title without brackets, numbering, ornaments or a note that it is continued."""
    if bracketed := _BRACKETED.match(text):
        text = bracketed[1]
    return _without_ending(_ORNAMENT.sub("", text.rstrip(":：")), page_words().continued)


def panel_title(text: str) -> str | None:
    """The name of the lab panel, if the text is a panel's title by its wording alone."""
    words = page_words()
    label, colon, rest = text.replace("：", ":").partition(":")
    if colon and rest.strip():
        return plain_title(rest.strip()) if squeeze(label) in words.panel_labels else None
    title = plain_title(text)
    if _BRACKETED.match(text):
        return title
    title = _without_ending(INSTITUTION.sub("", title), words.title_endings)
    bare = re.sub(r"\([^()]*\)$", "", squeeze(title))
    if is_sentence(text) or not 1 < len(bare) <= _LONGEST or bare in words.headers:
        return None
    # Alone, II is a lead of an ECG.
    is_named = bare.endswith(words.panel_endings) and not re.fullmatch("[ivx]+", bare)
    return title if is_named and not is_clerical(bare) else None


def may_be_title(text: str) -> bool:
    """Whether the text could be a title.

    Use it only where the position already suggests one, as just above a header.
    """
    title = fold(plain_title(text))
    wordy = len(CHINESE.findall(title)) > 1 or re.search("[A-Za-z]{4}", title)
    heads_the_page = INSTITUTION.match(title) or squeeze(title).endswith(page_words().title_endings)
    other = is_clerical(title) or is_sentence(text) or heads_the_page or ":" in title
    return bool(wordy) and len(title) <= _LONGEST and not other


@cache
def section_pattern(name: str) -> re.Pattern[str]:
    """The pattern of this name in `sections.yaml`."""
    return re.compile("".join(load_content("sections.yaml")[name].split()))


def heading_of(text: str) -> str:
    """The text's heading: what stands before a colon or in leading brackets, or else all of it."""
    bare = _NUMBERING.sub("", squeeze(text)).removesuffix("(续)")
    return re.split(r"[:)\]]", bare.lstrip("(["), maxsplit=1)[0][: 2 * _LONGEST]


def recap_opened(text: str) -> Recap | None:
    """The kind of recap that the text is the heading or label of, if any."""
    kinds: tuple[Recap, ...] = ("summary", "comparison", "panel_summary")
    heading = heading_of(text)
    # A heading may be followed by its English translation.
    forms = {heading, re.sub(r"(?<=[一-鿿])[a-z&/]{5,}$", "", heading)}
    return next((kind for kind in kinds if any(map(section_pattern(kind).fullmatch, forms))), None)


def opens_summary(words: list[Word]) -> bool:
    """Whether the line is the heading or label of a summary. 左肺小结节 and 建议复查 are not."""
    spaced = all(len(word.text) == 1 for word in words[:2])
    label = heading_of("".join(word.text for word in words) if spaced else words[0].text)
    is_named = len(label) <= 16 and label.endswith(page_words().summaries)
    return is_named or bool(recap_opened(label))


def printed_page(lines: list[list[Word]]) -> int | None:
    """The page number that is printed at the foot of the page, or else at its head."""
    lines = [line for line in lines if not line[0].askew]
    for line in (*reversed(lines[-_MARGIN_LINES:]), *lines[:_MARGIN_LINES]):
        # Joining with | keeps a neighbouring box's digits out of the number.
        texts = [squeeze(word.text) for word in line]
        if worded := WORDED_PAGE.search("|".join(texts)) or WORDED_PAGE.search("".join(texts)):
            return int(worded[1] or worded[2])
    for line in (*lines[-1:], *lines[:1]):
        for word in (line[-1], line[0], line[len(line) // 2]):
            bare = _BARE.fullmatch(squeeze(word.text))
            # Beside other text, a plain number is more likely a result or a row number.
            if bare and bare[1] and (len(line) == 1 or word.text[0] == word.text[-1] == "-"):
                return int(bare[1])
            if bare and bare[2] and 0 < int(bare[2]) <= int(bare[3]):
                return int(bare[2])
    return None
