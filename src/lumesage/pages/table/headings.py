"""Reads a table's header line, whose headings may be letter-spaced, glued or wrapped."""

import re
from collections.abc import Iterator
from operator import ne
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.dates import YEAR
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import fit, is_known_test
from lumesage.pages.table.cells import Piece
from lumesage.pages.thresholds import GOOD_FIT

# The only two-character headings that are matched with one character misread, as one says little.
_COMMONEST = ("项目", "结果", "单位")
_DATE = re.compile(rf"{YEAR}(?:[-/.年]\d\d?(?:[-/.月]\d\d?日?|月)?|年度?)?")
# When two headings are merged into one, it takes the role that comes first in this list.
_PRECEDENCE = ("previous", "finding", "conclusion", "range", "code", "other", "value", "name")


class Heading(NamedTuple):
    """A column's heading. `role` is a key of `headers` in page_words.yaml, `dated` or `unknown`."""

    role: str
    left: float
    right: float
    text: str = ""


def _longest_at(text: str, start: int) -> tuple[str, int] | None:
    """The role and end of the longest known heading that starts at `start`."""
    if date := _DATE.match(text, start):
        return "dated", date.end()
    for end in range(min(len(text), start + thresholds.LONGEST_HEADING), start, -1):
        if role := page_words().headers.get(text[start:end]):
            return role, end
    return None


def _role_if_misread(text: str) -> str | None:
    """The role of the headings that differ from the text by one character, if they agree."""
    if is_known_test(text) or fit("value", text) >= GOOD_FIT:
        return None
    # 参考值单位 is two correctly read headings, and not one misread one.
    first = _longest_at(text, 0)
    if first and text[first[1] :] in page_words().headers:
        return None
    headers = page_words().headers
    roles = {
        headers[word]
        for word in (headers if len(text) > 2 else _COMMONEST)
        if word in headers and len(word) == len(text) and sum(map(ne, word, text)) == 1
    }
    return roles.pop() if len(roles) == 1 else None


def _scan(words: list[Word], forgiving: bool) -> Iterator[tuple[Heading, int]]:
    """Each heading in the words, with its length.

    With `forgiving`, one character may be misread.
    """
    letters = [
        (letter, Piece(word, place, place + 1, 0))
        for word in words
        for place, character in enumerate(word.text)
        for letter in squeeze(character)
    ]
    text, start = "".join(letter for letter, _ in letters), 0

    def word_ends(end: int) -> bool:
        if end in (0, len(text)):
            return True
        before, after = letters[end - 1][1], letters[end][1]
        apart = before.word is not after.word or before.end < after.start
        return apart or bool(re.match("[a-z][A-Z]", after.word.text[before.start :]))

    while start < len(text):
        found = None
        # 项目 and 代码 in boxes of their own are two headings; 项 and 目 are one.
        box = letters[start][1].word
        box_end = start + sum(
            piece.word is box for _, piece in letters[start : start + thresholds.LONGEST_HEADING]
        )
        if box_end - start > 1 and not text[start].isascii():
            found = _longest_at(text[:box_end], start)
            if forgiving and not (found and found[1] == box_end):
                misread = _role_if_misread(text[start:box_end]) if word_ends(start) else None
                found = (misread, box_end) if misread else found
        found = found or _longest_at(text, start)
        if found and text[start].isascii() and text[start].isalpha():
            inside = any(
                text[end - 1 : end + 1].isascii()
                and text[end - 1 : end + 1].isalpha()
                and not word_ends(end)
                for end in (start, found[1])
            )
            found = None if inside else found
        role, end = found or ("unknown", start + 1)
        first, last = letters[start][1], letters[end - 1][1]
        yield (
            Heading(role, first.left, last.right, text[start:end]),
            (end - start) * text[start].isalnum(),
        )
        start = end


def _merged(first: Heading, second: Heading) -> Heading:
    roles = (first.role, second.role)
    known = [role for role in (*_PRECEDENCE, *roles) if role in roles and role != "unknown"]
    role = next((role for role in known if role != "start"), "unknown")
    return Heading(
        role, min(first.left, second.left), max(first.right, second.right), first.text + second.text
    )


def _belong_together(first: Heading, second: Heading) -> bool:
    if second.left - first.right > thresholds.SAME_HEADING_GAP:
        return False
    if second.role == "dated":
        return first.role == "previous" or first.text.endswith("(")
    if second.role == "value" and first.role in ("previous", "dated"):
        # 去年 and 结果 are one heading; 上次结果 and 本次结果 are two.
        return not re.search("结果|值|result", first.text) and second.text[0] not in "本今当c"
    unsure = first.role in ("start", "unknown") or second.role == "unknown"
    return unsure or (first.role == second.role != "previous" and first.text != second.text)


def headings_in(words: list[Word]) -> list[Heading] | None:
    """The line's headings, if it is mostly made of them."""
    if len(words) > thresholds.MOST_LINE_WORDS or any(
        re.search("[:：。]", word.text) or len(word.text) > thresholds.LONGEST_CELL
        for word in words
    ):
        return None
    scanned = list(_scan(words, forgiving=False))
    # On a line with a known heading and no decimal number, a heading may have one misread
    # character.
    numberless = len(words) > 2 and not any(re.search(r"\d\.\d", word.text) for word in words)
    if numberless and any(heading.role not in ("unknown", "start") for heading, _ in scanned):
        scanned = list(_scan(words, forgiving=True))
    known = sum(length for heading, length in scanned if heading.role != "unknown")
    if not known or known < thresholds.HEADING_SHARE * sum(length for _, length in scanned):
        return None
    headings: list[Heading] = []
    for heading, _ in scanned:
        if headings and _belong_together(headings[-1], heading):
            both = _merged(headings[-1], heading)
            # 2023年结果 is one of several years' columns, but 本次(2024) is the result.
            dated = headings[-1].role == "dated" and heading.role == "value"
            headings[-1] = both._replace(role="dated") if dated else both
        else:
            headings.append(heading)
    return list(_with_result_split(_normal_resolved(headings)))


def _normal_resolved(headings: list[Heading]) -> list[Heading]:
    """Gives the headings Normal and Abnormal a role.

    As a pair with no other result heading, both head results. Otherwise Normal heads the ranges and
    Abnormal the flags.
    """
    roles = {heading.role for heading in headings}
    both = {"normal", "abnormal"} <= roles and "value" not in roles
    meanings = {"normal": "value" if both else "range", "abnormal": "value" if both else "flag"}
    if "name" not in roles and len(roles) < thresholds.FEWEST_ROLES:
        meanings = dict.fromkeys(meanings, "unknown")
    return [h._replace(role=meanings.get(h.role, h.role)) for h in headings]


def _with_result_split(headings: list[Heading]) -> Iterator[Heading]:
    """Splits 结果单位 or 结果提示 into two headings, if the table has no other for the result."""
    has_result = False
    for heading in headings:
        role, left, right, text = heading
        if role in ("unit", "flag") and text.startswith("结果") and not has_result:
            yield Heading("value", left, (left + right) / 2, text[:2])
            heading, role = Heading(role, (left + right) / 2, right, text[2:]), "value"
        has_result = role == "value" or (has_result and role != "name")
        yield heading


def merge_header_lines(upper: list[Heading], lower: list[Heading]) -> list[Heading]:
    """The headings of two lines as one header."""
    headings: list[Heading] = []
    for heading in sorted(upper + lower, key=lambda heading: heading.left):
        if headings and heading.left < headings[-1].right - thresholds.HEADING_OVERLAP:
            both = _merged(headings[-1], heading)
            roles = {(each.role, each in upper) for each in (heading, headings[-1])}
            # 结果 over 参考范围 heads results that have their ranges under them.
            is_result = roles == {("value", True), ("range", False)}
            headings[-1] = both._replace(role="value") if is_result else both
        else:
            headings.append(heading)
    return headings


def is_header(headings: list[Heading]) -> bool:
    """Whether the headings are enough, and far enough apart, to be a table's header."""
    roles = {heading.role for heading in headings} - {"unknown", "start", "other"}
    results = roles & {"value", "previous", "dated", "finding"}
    named = bool(roles & {"name", "code"} and results) or {"value", "range"} <= roles
    spread = headings[-1].right - headings[0].left > thresholds.NARROWEST_HEADER
    return spread and (named or len(roles - {"dated"}) >= thresholds.FEWEST_ROLES)
