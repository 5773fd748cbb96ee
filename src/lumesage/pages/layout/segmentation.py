"""Divides a page into its parts.

A title, a table's header or an exam's first label starts a part. The part goes on until the next
one starts, over page breaks too.
"""

import re
from functools import partial
from itertools import takewhile

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages import thresholds
from lumesage.pages.layout.columns import reading_order_blocks
from lumesage.pages.layout.cues import (
    EXAM_KINDS,
    UNTITLED,
    Part,
    PartTitle,
    bare_title,
    body_words,
    cue,
    header_in,
    is_staff,
    is_test,
    names_an_exam,
    part_labelled,
    split_label,
    suggests_lab_table,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.non_body_text import (
    margin_texts,
    picture_words,
    running_words,
    signature_words,
)
from lumesage.pages.layout.phrases import with_phrases_joined
from lumesage.pages.layout.side_titles import split_at_side_titles, text_beside
from lumesage.pages.layout.titles import may_be_title, section_pattern
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import is_sentence

_ORNAMENTED = re.compile(r"[【\[〖■◆●▶▌]|[一二三四五六七八九十]{1,2}、")

_LOOKED_AHEAD = 8


def _roles(line: Words) -> set[str]:
    return {heading.role for heading in header_in(line)}


def _labelled_exam_name(line: Words) -> tuple[str, str] | None:
    """Reads a line such as 检查部位：腹部.

    Gives the label's list, `name_labels` or `site_labels`, and the label's value.
    """
    for word, following in zip(line, [*line[1:], None], strict=False):
        label, end = split_label(word.text)
        rest = word.text[end:].strip() or (following.text if following else "")
        for key in ("name_labels", "site_labels"):
            if rest and squeeze(label) in page_words().exams[key] and not header_in(line):
                return key, re.split(r"\s+\S{1,6}[:：]", rest)[0]
    return None


def _starts_details(flat_page: FlatPage, following: list[Words]) -> bool:
    """Whether the next lines start a table, a picture or a finding, and not prose or a title."""
    for line in following:
        if flat_page.is_graphic(line[0]):
            return True
        if header_in(line):
            return True
        if not (own := body_words(flat_page, line)):
            continue
        if label := part_labelled(own[0].text):
            return label == "finding"
        cells = flat_page.cells(own)
        is_pair = is_test(split_label(own[0].text)[0])
        if (len(cells) > 1 and not is_sentence(own[0].text)) or is_pair:
            return True
        # A label that is centred beside its text comes after that text's first lines.
        return any(
            part_labelled(later[0].text) == "finding" and later[0].right < own[0].left
            for later in takewhile(lambda later: not title_in(later[0].text), following)
        )
    return False


def _looks_like_title(flat_page: FlatPage, line: Words, own: Words) -> bool:
    """Whether the text is large, shaded or ornamented, or has a doctor's name beside it."""
    is_large = min(word.height for word in own) > thresholds.TITLE_HEIGHT
    is_signed = len(own) < len(line) and is_staff(line[len(own)].text)
    marked = flat_page.is_filled(own[0]) or _ORNAMENTED.match(own[0].text)
    return bool(is_large or is_signed or marked)


def _title_of(flat_page: FlatPage, own: Words) -> PartTitle | None:
    cells = flat_page.cells(own)
    texts = [text_of(cell) for cell in cells]
    if len(cells) == 1:
        return title_in(text_of(own))
    # A department may be named beside its report, and a title beside its English or its date.
    titles = [title_in(text) for text in texts]
    if len(cells) == 2 and all(titles) and titles[1] and titles[1].kind == "labs":
        return PartTitle("labs", "")
    is_translation = all(
        re.fullmatch(r"[A-Za-z &/-]{5,}|20\d\d\D\d\d?\D\d\d?日?", t) for t in texts[1:]
    )
    return titles[0] if is_translation and not texts[0].isascii() else None


def _is_unfinished(flat_page: FlatPage, part: Part, line: Words) -> bool:
    """Whether an exam's text must go on, since the line before is a bare label or wraps."""
    before = next(filter(None, map(partial(body_words, flat_page), reversed(part.lines))), None)
    if part.title.kind not in EXAM_KINDS or not before:
        return False
    text = text_of(before)
    if part_labelled(text) and not text[split_label(text)[1] :].strip():
        return True
    close = level_of(line) - level_of(before) < thresholds.WRAPPED_LINE
    return close and (text[-1] in "，,、" or (len(text) > 20 and text[-1] not in "。；;)）"))


def _is_unlisted_exam_title(
    flat_page: FlatPage, part: Part, own: Words, following: list[Words]
) -> bool:
    """Whether the words name an exam not in the content files, such as 纯音听阈测试."""
    name, title = squeeze(bare_title(text_of(own))), title_in(text_of(own))
    is_name = cue("procedure").fullmatch(name) and not cue("statement").search(name)
    if not is_name or ":" in name or len(name) > thresholds.LONGEST_ITEM:
        return False
    texts = [word.text for line in following[:3] for word in line]
    is_alone = len(flat_page.cells(own)) == 1 and (not title or title.kind == "labs")
    is_awaited = _is_unfinished(flat_page, part, own)
    return bool(is_alone and texts and not is_awaited and not any(map(suggests_lab_table, texts)))


def _starts_finding(flat_page: FlatPage, following: list[Words]) -> bool:
    first = next(filter(None, map(partial(body_words, flat_page), following)), None)
    return bool(first and part_labelled(first[0].text) == "finding")


def _exam_from(part: Part, line: Words) -> Part:
    """The exam that a finding on `line` belongs to.

    If `part` has a title of unknown kind, its lines are moved into that exam. Otherwise an untitled
    exam starts at `line`.
    """
    has_results = any(_roles(earlier) & {"unit", "range"} for earlier in part.lines)
    if part.heading and part.title.kind in ("other", "labs") and not has_results:
        lines, heading = [*part.lines, line], list(part.heading)
        part.lines.clear()
        part.heading.clear()
        return Part(PartTitle("exam", part.title.name), heading, lines)
    return Part(PartTitle("exam", ""), [], [line])


def _started_by_header(
    flat_page: FlatPage, part: Part, line: Words, following: list[Words]
) -> Part | None:
    """The part that a table's header starts, or None if the table belongs to `part`."""
    roles, kind = [heading.role for heading in header_in(line)], part.title.kind
    of_results = bool({"unit", "range"} & set(roles))
    # The second line of a header may give the dates of this result and the last.
    if any(map(header_in, part.lines[-1:])):
        return None
    if roles.count("dated") > 1 and "value" not in roles:
        return None if kind == "comparison" else Part(PartTitle("comparison", ""), [], [line])
    if kind in ("other", "labs") and not of_results and {"finding", "conclusion"} & set(roles):
        return _exam_from(part, line)
    # 体格检查 may head the departments as well as the vitals.
    if kind == "vitals" and not of_results and {"name", "finding", "conclusion"} <= set(roles):
        return Part(PartTitle("exams", ""), [], [line])
    is_concluded = any(part_labelled(earlier[0].text) == "conclusion" for earlier in part.lines)
    # Rows stay in a summary only on good evidence: to list a result twice is better than to lose
    # it.
    texts = (word.text for later in following for word in later if is_sentence(word.text))
    is_repeated = cue("repeats").search(part.title.name) or any(
        map(section_pattern("advice").search, texts)
    )
    is_compared = {"dated", "previous"} & set(roles) and not {"value", "range"} <= set(roles)
    is_over = {
        "summary": part.goes_on or not is_repeated,
        "comparison": not (is_compared or (part.heading and not part.lines)),
        "exam": of_results
        and (
            is_concluded
            or (part.goes_on and not any(body_words(flat_page, own) for own in part.lines))
        ),
        "department": of_results and is_concluded,
        "exams": of_results and not {"finding", "conclusion"} & set(roles),
    }
    return Part(UNTITLED, [], [line]) if is_over.get(kind) else None


def _started_by_exam_name(part: Part, line: Words, key: str, name: str) -> Part | None:
    if key == "site_labels" and part.title.kind == "exam":
        names = name, part.title.name
        is_whole = names_an_exam(name) or name in part.title.name
        name = max(names, key=len) if is_whole else " ".join(reversed(names))
    elif not (names_an_exam(name) or (part.title.kind == "exam" and not title_in(name))):
        return None
    return Part(PartTitle("exam", name), line, [])


def _started_by_label(part: Part, line: Words, own: Words) -> Part | None:
    """The exam that a label of a finding or conclusion starts, where no title has started one."""
    if part_labelled(own[0].text) == "finding":
        return None if part.title.kind in EXAM_KINDS else _exam_from(part, line)
    cells = [word.text for earlier in part.lines for word in earlier]
    is_unknown = part.title.kind in ("other", "labs") and part.heading and part.title.name
    is_exam = is_unknown and cells and not any(map(suggests_lab_table, cells))
    return _exam_from(part, line) if is_exam else None


def _title_on_line(
    flat_page: FlatPage, part: Part, line: Words, following: list[Words]
) -> PartTitle | None:
    """The line's title, if its words and its surroundings show that it is one."""
    own, kind = body_words(flat_page, line), part.title.kind
    text, title = text_of(own), _title_of(flat_page, own)
    set_off, has_table = (
        _looks_like_title(flat_page, line, own),
        _starts_details(flat_page, following),
    )
    if _is_unfinished(flat_page, part, own) and not (set_off and title) and not has_table:
        return None
    if kind in EXAM_KINDS and _is_unlisted_exam_title(flat_page, part, own, following):
        return PartTitle("exam", bare_title(text))
    if title is None:
        is_short = len(flat_page.cells(own)) == 1 and may_be_title(text)
        is_name = is_short and not cue("statement").search(squeeze(text)) and not is_test(text)
        heads = any(map(header_in, following[:1])) or _starts_finding(flat_page, following)
        return (
            PartTitle("other", bare_title(text))
            if is_name and has_table and (set_off or heads)
            else None
        )
    if title.kind in ("summary", "comparison"):
        return title
    if kind == "summary":
        # A summary's own sub-headings name exams and panels too, but advice follows them.
        is_chapter = title.kind in ("exams", "vitals") or not title.name or "报告" in text
        is_advised = any(is_sentence(word.text) for later in following[:1] for word in later)
        is_signed = any(is_staff(word.text) for word in line)
        return title if has_table or is_signed or (is_chapter and not is_advised) else None
    # The name of a panel is known by its ending, which a finding's last line may share.
    is_sure = title.kind != "labs" or not title.name or kind not in EXAM_KINDS or set_off
    return title if is_sure or has_table else None


def _part_started_by(
    flat_page: FlatPage, part: Part, line: Words, following: list[Words], flow: list[Words]
) -> Part | None:
    """The part that `line` starts, or None if it belongs to the current `part`.

    `flow` is the body text of the line's block.
    """
    own, kind = body_words(flat_page, line), part.title.kind
    if (named := _labelled_exam_name(flat_page.body(line))) and (
        exam := _started_by_exam_name(part, line, *named)
    ):
        return exam
    if header_in(line):
        return _started_by_header(flat_page, part, line, following)
    if not own:
        is_signed = kind == "summary" and part.lines and is_staff(line[0].text)
        return Part(UNTITLED, [], [line]) if is_signed else None
    if flat_page.is_in_later_cell(own[0], flow):
        return None
    label, end = split_label(text_of(own))
    # 医生建议 heads a summary and 检查结果 a chapter, but inside an exam they are its labels.
    inline, is_alone = title_in(label), not text_of(own)[end:].strip()
    is_heading = (
        inline and inline.kind == "summary" and is_alone and _looks_like_title(flat_page, line, own)
    )
    is_title = is_heading or (inline and kind not in ("exam", "department"))
    if part_labelled(own[0].text) and not is_title:
        return _started_by_label(part, line, own)
    if inline and inline.kind == "summary" and not is_alone:
        return Part(inline, [], [line])
    # A title with text beside it heads a row, which `split_at_side_titles` finds later.
    neighbours = [n for n in part.lines[-1:] + following[:1] if n[0].left > own[-1].right]
    if text_beside(flat_page, own, neighbours):
        return None
    title = _title_on_line(flat_page, part, line, following)
    return Part(title, line, []) if title else None


class PageSegmenter:
    """Divides one file's pages, in order, into parts. A shallow copy remembers its place."""

    def __init__(self) -> None:
        self._last = Part(UNTITLED, [], [])
        self._margins: frozenset[str] = frozenset()

    def divide(self, flat_page: FlatPage) -> list[Part]:
        """The page's parts in reading order. Also marks the words that are outside its body."""
        joined = with_phrases_joined(flat_page)
        upright = [line for line in joined if not line[0].askew]
        flat_page.running |= running_words(upright, self._margins)
        flat_page.in_pictures = picture_words(flat_page, upright)
        flat_page.signatures = signature_words(flat_page, upright)
        self._margins = margin_texts(upright)
        lines = [
            own
            for line in joined
            for wanted in (True, False)
            if (own := [word for word in line if flat_page.is_graphic(word) == wanted])
        ]
        parts = [
            part
            for flow in reading_order_blocks(flat_page, lines)
            if flow
            for part in self._cut(flat_page, flow)
        ]
        return [part for part in parts if part.heading or part.lines]

    def _cut(self, flat_page: FlatPage, flow: list[Words]) -> list[Part]:
        parts = [Part(self._last.title, [], [], goes_on=True, is_row=self._last.is_row)]
        contents = [own for line in flow if (own := body_words(flat_page, line))]
        for number, line in enumerate(flow, 1):
            following = flow[number : number + _LOOKED_AHEAD]
            if new := _part_started_by(flat_page, parts[-1], line, following, contents):
                parts.append(new)
            else:
                parts[-1].lines.append(line)
        parts = [row for part in parts for row in split_at_side_titles(flat_page, part)]
        self._last = parts[-1]
        return parts
