"""Lines that name a panel, and lines that open a summary."""

import re

from lumesage.facts.spelling import fold, squeeze
from lumesage.pages.geometry import Word
from lumesage.pages.table.contents import CHINESE, is_clerical, is_sentence
from lumesage.pages.vocabulary import page_words

_BRACKETED = re.compile(r"[【\[〖](.+?)[】\]〗]")
_ORNAMENT = re.compile(
    r"^(?:[一二三四五六七八九十]{1,2}[、.]|\d{1,2}[、.]|[-—=*■◆●▶>· ]+)|[-—=*■◆● ]+$"
)
_PLACE = re.compile(r".*(?:医院|中心|卫生院|门诊部|诊所|检验科|检验所|hospital)\s*", re.IGNORECASE)
_LONGEST = 24


def _without(text: str, endings: tuple[str, ...]) -> str:
    for ending in endings:
        for length in range(len(ending), len(ending) + 3):
            if squeeze(text[-length:]) == ending:
                return text[:-length].strip()
    return text


def plain_title(text: str) -> str:
    if bracketed := _BRACKETED.match(text):
        text = bracketed[1]
    return _without(_ORNAMENT.sub("", text.rstrip(":：")), page_words().continued)


def panel_title(text: str) -> str | None:
    """The panel, if the text names one by its form alone."""
    words = page_words()
    label, colon, rest = text.replace("：", ":").partition(":")
    if colon and rest.strip():
        return plain_title(rest.strip()) if squeeze(label) in words.panel_labels else None
    title = plain_title(text)
    if _BRACKETED.match(text):
        return title
    title = _without(_PLACE.sub("", title), words.title_endings)
    bare = re.sub(r"\([^()]*\)$", "", squeeze(title))
    if is_sentence(text) or not 1 < len(bare) <= _LONGEST or bare in words.headers:
        return None
    return title if bare.endswith(words.panel_endings) and not is_clerical(bare) else None


def may_be_title(text: str) -> bool:
    """For text whose place already suggests it: just above a header, or alone between rows."""
    title = fold(plain_title(text))
    wordy = len(CHINESE.findall(title)) > 1 or re.search("[A-Za-z]{4}", title)
    heads_the_page = _PLACE.match(title) or squeeze(title).endswith(page_words().title_endings)
    other = is_clerical(title) or is_sentence(text) or heads_the_page or ":" in title
    return bool(wordy) and len(title) <= _LONGEST and not other


def opens_summary(words: list[Word]) -> bool:
    label = squeeze("".join(word.text for word in words)).partition(":")[0]
    return len(label) <= 16 and any(word in label for word in page_words().summaries)
