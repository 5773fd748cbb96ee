"""The page number printed on the paper, which need not be the page's place in its file."""

import re

from lumesage.facts.spelling import squeeze
from lumesage.pages.geometry import Word

WORDED_PAGE = re.compile(
    r"(?<![见至到])第(\d{1,3})(?:/\d{1,3})?[页頁]|(?:page|[页頁][码碼数次]?:):?(\d{1,3})(?!\d)"
)
_BARE = re.compile(r"[-·一]?(\d{1,3})[-·一]?|(\d{1,3})(?:/|of)(\d{1,3})[页頁]?")
_MARGIN_LINES = 4


def printed_page(lines: list[list[Word]]) -> int | None:
    """Looks at the foot of the page and then at its head."""
    lines = [line for line in lines if not line[0].askew]
    for line in (*reversed(lines[-_MARGIN_LINES:]), *lines[:_MARGIN_LINES]):
        # The bar keeps a neighbouring box's digits out of the number.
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
