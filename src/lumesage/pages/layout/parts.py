"""Cuts a page at its titles. A part goes on until the next one, over page breaks too."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from lumesage.facts.spelling import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.columns import flows
from lumesage.pages.layout.cues import (
    Title,
    bare,
    before_particulars,
    cue,
    header_in,
    is_particular,
    is_staff,
    is_test,
    names_an_exam,
    part_labelled,
    split_label,
    title_in,
)
from lumesage.pages.layout.heads import by_heads, is_boxed, stacked
from lumesage.pages.layout.phrases import with_phrases_joined
from lumesage.pages.layout.sheet import Sheet, Words, level_of, text_of
from lumesage.pages.numbering import printed_page
from lumesage.pages.table.codes import name_and_code
from lumesage.pages.table.contents import CHINESE, fit, is_sentence
from lumesage.pages.titles import may_be_title
from lumesage.pages.vocabulary import page_words

UNTITLED = Title("other", "")
OF_EXAMS = ("exam", "department", "exams")
_ORNAMENTED = re.compile(r"[【\[〖■◆●▶▌]|[一二三四五六七八九十]{1,2}、")
_LOOKED_AHEAD = 8


class Part(NamedTuple):
    """`heading` is the line that opens it, and is empty where a part goes on from before."""

    title: Title
    heading: Words
    lines: list[Words]
    goes_on: bool = False
    # Where its title stands in a table's first column, the table's header.
    header: Words = []  # noqa: RUF012
    is_row: bool = False


class Divided(NamedTuple):
    """`running` and `pictured` are the words of running heads and feet, and of pictures."""

    parts: list[Part]
    running: set[int]
    pictured: set[int]


def _roles(line: Words) -> set[str]:
    return {heading.role for heading in header_in(line)}


def _is_of_labs(text: str) -> bool:
    is_range = fit("range", text) > 3 or page_words().headers.get(squeeze(text)) in (
        "unit",
        "range",
    )
    return is_range or is_test(name_and_code(split_label(text)[0])[0])


def _shape(line: Words) -> str:
    return re.sub(r"[\W\d]", "", text_of(line))


def _margin(lines: list[Words], seen: frozenset[str]) -> Iterator[Words]:
    """The running lines among these, which start at an edge of the page."""
    for line in lines[: thresholds.MARGIN_LINES]:
        text = squeeze(text_of(line, "|"))
        is_content = title_in(line[0].text) or part_labelled(line[0].text) or header_in(line)
        is_cued = cue("running").search(text) and not is_sentence(text)
        if is_content or not (is_cued or printed_page([line]) or _shape(line) in seen):
            return
        yield line


def _pictured(sheet: Sheet, lines: list[Words]) -> Iterator[int]:
    """The words inside pictures. A table or prose on a dark ground is no picture."""
    for line in lines:
        own = [word for word in line if sheet.is_pictured(word)]
        is_row = any(fit("range", word.text) > 3 or not word.text.isascii() for word in own[1:])
        if header_in(own) or (is_row and _is_of_labs(own[0].text)):
            return
        for word in own:
            is_named = not word.text.isascii() and (title_in(word.text) or part_labelled(word.text))
            if not is_named and len(CHINESE.findall(word.text)) < thresholds.LONGEST_CAPTION:
                yield word.index


def _named(line: Words) -> tuple[str, str] | None:
    """What a line gives as an exam's `name_labels` or `site_labels`, and which."""
    for word, following in zip(line, [*line[1:], None], strict=False):
        label, end = split_label(word.text)
        rest = word.text[end:].strip() or (following.text if following else "")
        for key in ("name_labels", "site_labels"):
            if rest and squeeze(label) in page_words().exams[key] and not header_in(line):
                return key, re.split(r"\s+\S{1,6}[:：]", rest)[0]
    return None


class Divider:
    """Takes one file's pages in order."""

    def __init__(self) -> None:
        self._title = UNTITLED
        # Whether the title stood beside its text, as one row among others.
        self._beside = False
        self._margins: frozenset[str] = frozenset()

    def divide(self, sheet: Sheet) -> Divided:
        joined = with_phrases_joined(sheet)
        upright = [line for line in joined if not line[0].askew]
        margins = [*_margin(upright, self._margins), *_margin(upright[::-1], self._margins)]
        self._margins = frozenset(filter(None, map(_shape, upright[:1] + upright[-1:])))
        margins += [line for line in upright if cue("goes_on").fullmatch(squeeze(text_of(line)))]
        running = {word.index for line in margins for word in line}
        pictured = set(_pictured(sheet, upright))
        self._sheet, self._aside = sheet, running | pictured
        lines = [
            own
            for line in joined
            for wanted in (True, False)
            if (own := [word for word in line if (word.index in pictured) == wanted])
        ]
        parts = [part for flow in flows(sheet, lines) if flow for part in self._cut(flow)]
        return Divided(parts, running, pictured)

    def _content(self, line: Words) -> Words:
        own = [word for word in line if not word.askew and word.index not in self._aside]
        # The number or ornament of a title may be a box of its own.
        is_mark = len(own) > 1 and (not bare(own[0].text) or re.fullmatch(r"\d\d?", own[0].text))
        return before_particulars(own[1:] if is_mark else own)

    def _cut(self, flow: list[Words]) -> Iterator[Part]:
        part = Part(self._title, [], [], goes_on=True)
        self._flow = list(filter(None, map(self._content, flow)))
        for number, line in enumerate(flow, 1):
            following = flow[number : number + _LOOKED_AHEAD]
            if opened := self._opened(part, line, following):
                yield from self._rows_apart(part)
                part, self._title, self._beside = opened, opened.title, False
            else:
                part.lines.append(line)
        yield from self._rows_apart(part)

    def _is_structure(self, following: list[Words]) -> bool:
        """Whether what comes next is a table, a picture or a finding, and not prose or a title."""
        for line in following:
            if self._sheet.is_pictured(line[0]) and line[0].index in self._aside:
                return True
            if header_in(line):
                return True
            if not (own := self._content(line)):
                continue
            if label := part_labelled(own[0].text):
                return label == "finding"
            cells = self._sheet.cells(own)
            is_pair = is_test(split_label(own[0].text)[0])
            if (len(cells) > 1 and not is_sentence(own[0].text)) or is_pair:
                return True
            # A label that is centred beside its text comes after that text's first lines.
            return any(
                part_labelled(later[0].text) == "finding" and later[0].right < own[0].left
                for later in takewhile(lambda later: not title_in(later[0].text), following)
            )
        return False

    def _is_set_off(self, line: Words, own: Words) -> bool:
        is_large = min(word.height for word in own) > thresholds.TITLE_HEIGHT
        is_signed = len(own) < len(line) and is_staff(line[len(own)].text)
        marked = self._sheet.is_filled(own[0]) or _ORNAMENTED.match(own[0].text)
        return bool(is_large or is_signed or marked)

    def _title_of(self, own: Words) -> Title | None:
        cells = self._sheet.cells(own)
        texts = [text_of(cell) for cell in cells]
        if len(cells) == 1:
            return title_in(text_of(own))
        # A department may be named beside its report, and a title beside its English or its date.
        titles = [title_in(text) for text in texts]
        if len(cells) == 2 and all(titles) and titles[1] and titles[1].kind == "labs":
            return Title("labs", "")
        is_gloss = all(
            re.fullmatch(r"[A-Za-z &/-]{5,}|20\d\d\D\d\d?\D\d\d?日?", t) for t in texts[1:]
        )
        return titles[0] if is_gloss and not texts[0].isascii() else None

    def _is_unfinished(self, part: Part, line: Words) -> bool:
        """Whether an exam's text is still to come, or runs on from the line before."""
        before = next(filter(None, map(self._content, reversed(part.lines))), None)
        if part.title.kind not in OF_EXAMS or not before:
            return False
        text = text_of(before)
        if part_labelled(text) and not text[split_label(text)[1] :].strip():
            return True
        close = level_of(line) - level_of(before) < thresholds.WRAPPED_LINE
        return close and (text[-1] in "，,、" or (len(text) > 20 and text[-1] not in "。；;)）"))

    def _opened(self, part: Part, line: Words, following: list[Words]) -> Part | None:
        """The part that the line opens, if any."""
        own, kind = self._content(line), part.title.kind
        if named := _named([word for word in line if word.index not in self._aside]):
            key, name = named
            if key == "site_labels" and kind == "exam":
                is_whole = names_an_exam(name) or name in part.title.name
                name = (
                    max(name, part.title.name, key=len) if is_whole else f"{part.title.name} {name}"
                )
                return Part(Title("exam", name), line, [])
            if names_an_exam(name) or (kind == "exam" and not title_in(name)):
                return Part(Title("exam", name), line, [])
        if header_in(line):
            return self._opened_by_header(part, line, following)
        if not own:
            is_signed = kind == "summary" and part.lines and is_staff(line[0].text)
            return Part(UNTITLED, [], [line]) if is_signed else None
        text, label = text_of(own), part_labelled(own[0].text)
        # It heads a row, or stands in a later cell of one. Such titles are found afterwards.
        neighbours = [n for n in part.lines[-1:] + following[:1] if n[0].left > own[-1].right]
        is_inner = self._sheet.is_in_later_cell(own[0], self._flow)
        if is_inner or (not label and self._beside_it(own, neighbours)):
            return None
        if label == "finding" and kind not in OF_EXAMS and not title_in(own[0].text):
            return self._exam_from(part, line)
        if label and kind in ("exam", "department"):
            return None
        if label and kind in ("other", "labs") and part.heading and part.title.name:
            cells = [word.text for earlier in part.lines for word in earlier]
            if cells and not any(map(_is_of_labs, cells)):
                return self._exam_from(part, line)
        inline = title_in(split_label(text)[0])
        if inline and inline.kind == "summary" and re.search(r"[:：]\s*\S", text):
            return Part(inline, [], [line])
        title, set_off = self._title_of(own), self._is_set_off(line, own)
        has_table = self._is_structure(following)
        if self._is_unfinished(part, own) and not (set_off and title) and not has_table:
            return None
        if kind in OF_EXAMS and self._is_next_exam(part, own, following):
            return Part(Title("exam", bare(text)), line, [])
        if title is None:
            is_short = len(self._sheet.cells(own)) == 1 and may_be_title(text) and not label
            is_name = is_short and not cue("statement").search(squeeze(text)) and not is_test(text)
            heads = any(map(header_in, following[:1])) or self._starts_finding(following)
            is_title = is_name and has_table and (set_off or heads)
            return Part(Title("other", bare(text)), line, []) if is_title else None
        if title.kind in ("summary", "comparison"):
            return Part(title, line, [])
        if kind == "summary":
            # Its own sub-headings name exams and panels too, but advice follows them.
            is_chapter = title.kind in ("exams", "vitals") or not title.name or "报告" in text
            is_advised = any(is_sentence(word.text) for later in following[:1] for word in later)
            return Part(title, line, []) if has_table or (is_chapter and not is_advised) else None
        is_sure = title.kind != "labs" or not title.name or kind not in OF_EXAMS or set_off
        return Part(title, line, []) if is_sure or has_table else None

    def _is_next_exam(self, part: Part, own: Words, following: list[Words]) -> bool:
        """Whether it is the title of an exam that no list of names has, such as 纯音听阈测试."""
        name, title = squeeze(bare(text_of(own))), title_in(text_of(own))
        is_name = cue("procedure").fullmatch(name) and not cue("statement").search(name)
        if not is_name or ":" in name or len(name) > thresholds.LONGEST_ITEM:
            return False
        texts = [word.text for line in following[:3] for word in line]
        is_alone = len(self._sheet.cells(own)) == 1 and (not title or title.kind == "labs")
        is_awaited = self._is_unfinished(part, own)
        return bool(is_alone and texts and not is_awaited and not any(map(_is_of_labs, texts)))

    def _starts_finding(self, following: list[Words]) -> bool:
        first = next(filter(None, map(self._content, following)), None)
        return bool(first and part_labelled(first[0].text) == "finding")

    def _is_walled(self, head: Words) -> bool:
        """Whether an upright rule closes its cell, near enough for that to be a first column."""
        right, reach = max(word.right for word in head), thresholds.NARROWEST_COLUMN
        return bool(self._sheet.uprights_between(right - 0.3, right + reach, level_of(head)))

    def _beside_it(self, head: Words, lines: list[Words]) -> str:
        """The text to its right, on its line or, as it may be centred, on those around it."""
        right, level = max(word.right for word in head), level_of(head)
        reach = thresholds.WIDEST_ROW_GAP if self._is_walled(head) else 1
        return "".join(
            word.text
            for line in lines
            if abs(level_of(line) - level) < reach + 1
            for word in self._content(line)
            if abs(word.level - level) < reach and word.left > right - 0.3 and word not in head
        )

    def _exam_from(self, part: Part, line: Words) -> Part:
        """A finding shows that its part is an exam, or that one with no title starts here."""
        has_results = any(_roles(earlier) & {"unit", "range"} for earlier in part.lines)
        if part.heading and part.title.kind in ("other", "labs") and not has_results:
            lines, heading = [*part.lines, line], list(part.heading)
            part.lines.clear()
            part.heading.clear()
            return Part(Title("exam", part.title.name), heading, lines)
        return Part(Title("exam", ""), [], [line])

    def _opened_by_header(self, part: Part, line: Words, following: list[Words]) -> Part | None:
        roles, kind = [heading.role for heading in header_in(line)], part.title.kind
        of_results = bool({"unit", "range"} & set(roles))
        if roles.count("dated") > 1 and "value" not in roles:
            return None if kind == "comparison" else Part(Title("comparison", ""), [], [line])
        if kind in ("other", "labs") and not of_results and {"finding", "conclusion"} & set(roles):
            return self._exam_from(part, line)
        is_concluded = any(part_labelled(earlier[0].text) == "conclusion" for earlier in part.lines)
        is_advised = any(is_sentence(word.text) for later in following for word in later)
        is_repeated = cue("repeats").search(part.title.name) and not part.goes_on
        is_over = {
            "summary": not (is_repeated or is_advised),
            "comparison": not {"dated", "previous"} & set(roles) and not part.heading,
            "exam": of_results and (is_concluded or (part.goes_on and not self._has_text(part))),
            "department": of_results and is_concluded,
            "exams": of_results and not {"finding", "conclusion"} & set(roles),
        }
        return Part(UNTITLED, [], [line]) if is_over.get(kind) else None

    def _has_text(self, part: Part) -> bool:
        return any(map(self._content, part.lines))

    def _side_title(self, part: Part, head: Words, beside: str) -> Title | None:
        text, kind = text_of(head), part.title.kind
        title, is_walled = title_in(text), self._is_walled(head)
        if kind in ("summary", "comparison") or part_labelled(text) or is_particular(text):
            return None
        if title and title.kind in ("vitals", "department"):
            return title if kind != "department" or self._beside else None
        is_upright = is_walled and len(text) > 1 and head[-1].right - head[0].left < 1.2
        if is_upright or (title and is_walled and title.kind == "exams"):
            return title or Title("other", text)
        is_worded = len(CHINESE.findall(beside)) >= 4
        if kind == "exams" and not title and is_walled and not _is_of_labs(text):
            return Title("exam", bare(text)) if CHINESE.search(text) else None
        if not title or title.kind not in ("exam", "summary") or not (is_worded or kind == "exams"):
            return None
        is_free = kind not in ("exam", "department") or self._beside
        is_whole = kind == "exam" and cue("whole_exam").fullmatch(squeeze(title.name))
        return title if is_free or is_whole or title.kind == "summary" else None

    def _rows_apart(self, part: Part, depth: int = 0) -> Iterator[Part]:
        """Titles may also stand in a table's first column, or before a colon."""
        sheet, lines, firsts = self._sheet, list(part.lines), []
        headers = [[heading.role for heading in header_in(line)] for line in lines]
        for number, line in enumerate(lines):
            label, end = split_label(line[0].text)
            if headers[number] or not self._content(line):
                continue
            if end and not re.match(r"\W?\d", label) and title_in(label):
                line = lines[number] = [*sheet.cut(line[0], end), *line[1:]]
                firsts.append(line[:1])
            elif len(text_of(first := sheet.cells(line)[0])) <= thresholds.LONGEST_ITEM:
                firsts.append(first)
        edge = min((first[-1].right for first in firsts), default=0)
        # Under a header that starts with names, the exam reader takes the rows apart.
        is_listed = any(
            roles[:1] == ["name"] and (part.title.kind == "exams" or "conclusion" in roles)
            for roles in headers
        )

        def is_one(upper: Words, lower: Words) -> bool:
            return bool(title_in(text_of(upper + lower))) and is_boxed(sheet, upper, lower)

        titles: dict[tuple[Word, ...], Title] = {}
        for head in stacked(sheet, [first for first in firsts if first[0].left < edge], is_one):
            if is_listed or not (beside := self._beside_it(head, lines)):
                continue
            # What stands under a department in a ruled first column is another one.
            last, text = next(reversed(titles.values()), UNTITLED), text_of(head)
            is_next = last.kind == "department" and self._is_walled(head) and may_be_title(text)
            is_next &= not (part_labelled(text) or is_particular(text) or _is_of_labs(beside))
            if title := self._side_title(part, head, beside) or (is_next and Title("exam", text)):
                titles[tuple(head)] = title
        if not titles:
            yield part
            return
        first_row, *rows = by_heads(sheet, lines, list(map(list, titles)))
        yield part._replace(lines=first_row.lines)
        header = next(filter(header_in, reversed(first_row.lines)), [])
        for head, own in rows:
            self._title, self._beside = titles[tuple(head)], True
            row = Part(self._title, head, own, header=header, is_row=True)
            is_chapter = self._title.kind in ("exams", "other") and depth < 2
            yield from self._rows_apart(row, depth + 1) if is_chapter else [row]
