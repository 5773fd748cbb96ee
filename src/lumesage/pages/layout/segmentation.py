"""Whether a line opens a part of the page: as its title, its table's header or its first label."""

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
    _edges,
    _foot,
    _is_tracing,
    _margin,
    _pictured,
    _shape,
    _signed,
    _under_labels,
)
from lumesage.pages.layout.phrases import with_phrases_joined
from lumesage.pages.layout.side_titles import split_at_side_titles, text_beside
from lumesage.pages.layout.titles import may_be_title, section_pattern
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import is_sentence

_ORNAMENTED = re.compile(r"[【\[〖■◆●▶▌]|[一二三四五六七八九十]{1,2}、")


def _roles(line: Words) -> set[str]:
    return {heading.role for heading in header_in(line)}


def _named(line: Words) -> tuple[str, str] | None:
    """What a line gives as an exam's `name_labels` or `site_labels`, and which."""
    for word, following in zip(line, [*line[1:], None], strict=False):
        label, end = split_label(word.text)
        rest = word.text[end:].strip() or (following.text if following else "")
        for key in ("name_labels", "site_labels"):
            if rest and squeeze(label) in page_words().exams[key] and not header_in(line):
                return key, re.split(r"\s+\S{1,6}[:：]", rest)[0]
    return None


def _is_structure(sheet: FlatPage, following: list[Words]) -> bool:
    """Whether what comes next is a table, a picture or a finding, and not prose or a title."""
    for line in following:
        if line[0].index in sheet.pictured:
            return True
        if header_in(line):
            return True
        if not (own := body_words(sheet, line)):
            continue
        if label := part_labelled(own[0].text):
            return label == "finding"
        cells = sheet.cells(own)
        is_pair = is_test(split_label(own[0].text)[0])
        if (len(cells) > 1 and not is_sentence(own[0].text)) or is_pair:
            return True
        # A label that is centred beside its text comes after that text's first lines.
        return any(
            part_labelled(later[0].text) == "finding" and later[0].right < own[0].left
            for later in takewhile(lambda later: not title_in(later[0].text), following)
        )
    return False


def _is_set_off(sheet: FlatPage, line: Words, own: Words) -> bool:
    is_large = min(word.height for word in own) > thresholds.TITLE_HEIGHT
    is_signed = len(own) < len(line) and is_staff(line[len(own)].text)
    marked = sheet.is_filled(own[0]) or _ORNAMENTED.match(own[0].text)
    return bool(is_large or is_signed or marked)


def _title_of(sheet: FlatPage, own: Words) -> PartTitle | None:
    cells = sheet.cells(own)
    texts = [text_of(cell) for cell in cells]
    if len(cells) == 1:
        return title_in(text_of(own))
    # A department may be named beside its report, and a title beside its English or its date.
    titles = [title_in(text) for text in texts]
    if len(cells) == 2 and all(titles) and titles[1] and titles[1].kind == "labs":
        return PartTitle("labs", "")
    is_gloss = all(re.fullmatch(r"[A-Za-z &/-]{5,}|20\d\d\D\d\d?\D\d\d?日?", t) for t in texts[1:])
    return titles[0] if is_gloss and not texts[0].isascii() else None


def _is_unfinished(sheet: FlatPage, part: Part, line: Words) -> bool:
    """Whether an exam's text is still to come, or runs on from the line before."""
    before = next(filter(None, map(partial(body_words, sheet), reversed(part.lines))), None)
    if part.title.kind not in EXAM_KINDS or not before:
        return False
    text = text_of(before)
    if part_labelled(text) and not text[split_label(text)[1] :].strip():
        return True
    close = level_of(line) - level_of(before) < thresholds.WRAPPED_LINE
    return close and (text[-1] in "，,、" or (len(text) > 20 and text[-1] not in "。；;)）"))


def _is_next_exam(sheet: FlatPage, part: Part, own: Words, following: list[Words]) -> bool:
    """Whether it is the title of an exam that no list of names has, such as 纯音听阈测试."""
    name, title = squeeze(bare_title(text_of(own))), title_in(text_of(own))
    is_name = cue("procedure").fullmatch(name) and not cue("statement").search(name)
    if not is_name or ":" in name or len(name) > thresholds.LONGEST_ITEM:
        return False
    texts = [word.text for line in following[:3] for word in line]
    is_alone = len(sheet.cells(own)) == 1 and (not title or title.kind == "labs")
    is_awaited = _is_unfinished(sheet, part, own)
    return bool(is_alone and texts and not is_awaited and not any(map(suggests_lab_table, texts)))


def _starts_finding(sheet: FlatPage, following: list[Words]) -> bool:
    first = next(filter(None, map(partial(body_words, sheet), following)), None)
    return bool(first and part_labelled(first[0].text) == "finding")


def _exam_from(part: Part, line: Words) -> Part:
    """A finding shows that its part is an exam, or that one with no title starts here."""
    has_results = any(_roles(earlier) & {"unit", "range"} for earlier in part.lines)
    if part.heading and part.title.kind in ("other", "labs") and not has_results:
        lines, heading = [*part.lines, line], list(part.heading)
        part.lines.clear()
        part.heading.clear()
        return Part(PartTitle("exam", part.title.name), heading, lines)
    return Part(PartTitle("exam", ""), [], [line])


def _opened_by_header(
    sheet: FlatPage, part: Part, line: Words, following: list[Words]
) -> Part | None:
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
    # Rows are given up as a summary's only on good evidence: to list one twice does less harm.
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
            is_concluded or (part.goes_on and not any(body_words(sheet, own) for own in part.lines))
        ),
        "department": of_results and is_concluded,
        "exams": of_results and not {"finding", "conclusion"} & set(roles),
    }
    return Part(UNTITLED, [], [line]) if is_over.get(kind) else None


def _opened_by_name(part: Part, line: Words, key: str, name: str) -> Part | None:
    if key == "site_labels" and part.title.kind == "exam":
        names = name, part.title.name
        is_whole = names_an_exam(name) or name in part.title.name
        name = max(names, key=len) if is_whole else " ".join(reversed(names))
    elif not (names_an_exam(name) or (part.title.kind == "exam" and not title_in(name))):
        return None
    return Part(PartTitle("exam", name), line, [])


def _opened_by_label(part: Part, line: Words, own: Words) -> Part | None:
    """A label shows that what it stands in is an exam, though no title has said so."""
    if part_labelled(own[0].text) == "finding":
        return None if part.title.kind in EXAM_KINDS else _exam_from(part, line)
    cells = [word.text for earlier in part.lines for word in earlier]
    is_unknown = part.title.kind in ("other", "labs") and part.heading and part.title.name
    is_exam = is_unknown and cells and not any(map(suggests_lab_table, cells))
    return _exam_from(part, line) if is_exam else None


def _title_opened(
    sheet: FlatPage, part: Part, line: Words, following: list[Words]
) -> PartTitle | None:
    own, kind = body_words(sheet, line), part.title.kind
    text, title = text_of(own), _title_of(sheet, own)
    set_off, has_table = _is_set_off(sheet, line, own), _is_structure(sheet, following)
    if _is_unfinished(sheet, part, own) and not (set_off and title) and not has_table:
        return None
    if kind in EXAM_KINDS and _is_next_exam(sheet, part, own, following):
        return PartTitle("exam", bare_title(text))
    if title is None:
        is_short = len(sheet.cells(own)) == 1 and may_be_title(text)
        is_name = is_short and not cue("statement").search(squeeze(text)) and not is_test(text)
        heads = any(map(header_in, following[:1])) or _starts_finding(sheet, following)
        return (
            PartTitle("other", bare_title(text))
            if is_name and has_table and (set_off or heads)
            else None
        )
    if title.kind in ("summary", "comparison"):
        return title
    if kind == "summary":
        # Its own sub-headings name exams and panels too, but advice follows them.
        is_chapter = title.kind in ("exams", "vitals") or not title.name or "报告" in text
        is_advised = any(is_sentence(word.text) for later in following[:1] for word in later)
        is_signed = any(is_staff(word.text) for word in line)
        return title if has_table or is_signed or (is_chapter and not is_advised) else None
    # The name of a panel is known by its ending, which a finding's last line may share.
    is_sure = title.kind != "labs" or not title.name or kind not in EXAM_KINDS or set_off
    return title if is_sure or has_table else None


def _part_started_by(
    sheet: FlatPage, part: Part, line: Words, following: list[Words], flow: list[Words]
) -> Part | None:
    """The part that the line opens after `part`, if any. `flow` is its column's content."""
    own, kind = body_words(sheet, line), part.title.kind
    if (named := _named(sheet.body(line))) and (exam := _opened_by_name(part, line, *named)):
        return exam
    if header_in(line):
        return _opened_by_header(sheet, part, line, following)
    if not own:
        is_signed = kind == "summary" and part.lines and is_staff(line[0].text)
        return Part(UNTITLED, [], [line]) if is_signed else None
    if sheet.is_in_later_cell(own[0], flow):
        return None
    label, end = split_label(text_of(own))
    # 医生建议 heads a summary and 检查结果 a chapter, but inside an exam they are its labels.
    inline, is_alone = title_in(label), not text_of(own)[end:].strip()
    is_heading = inline and inline.kind == "summary" and is_alone and _is_set_off(sheet, line, own)
    is_title = is_heading or (inline and kind not in ("exam", "department"))
    if part_labelled(own[0].text) and not is_title:
        return _opened_by_label(part, line, own)
    if inline and inline.kind == "summary" and not is_alone:
        return Part(inline, [], [line])
    # It heads a row. Such titles are found afterwards.
    neighbours = [n for n in part.lines[-1:] + following[:1] if n[0].left > own[-1].right]
    if text_beside(sheet, own, neighbours):
        return None
    title = _title_opened(sheet, part, line, following)
    return Part(title, line, []) if title else None


_LOOKED_AHEAD = 8


class PageSegmenter:
    """Takes one file's pages in order. A shallow copy stays where it was."""

    def __init__(self) -> None:
        self._last = Part(UNTITLED, [], [])
        self._margins: frozenset[str] = frozenset()

    def divide(self, sheet: FlatPage) -> list[Part]:
        """In reading order. It also marks the sheet's running lines and its pictures' words."""
        joined = with_phrases_joined(sheet)
        upright = [line for line in joined if not line[0].askew]
        margins = [*_margin(upright, self._margins), *_margin(upright[::-1], self._margins)]
        margins += [line for line in upright if cue("goes_on").fullmatch(squeeze(text_of(line)))]
        margins += _foot(upright)
        self._margins = frozenset(filter(None, map(_shape, _edges(upright))))
        sheet.running |= {word.index for line in margins for word in line}
        sheet.pictured = set(_pictured(sheet, upright))
        sheet.pictured |= {w.index for line in upright for w in line if _is_tracing(w.text)}
        sheet.pictured |= {*_signed(sheet, upright), *_under_labels(upright)}
        lines = [
            own
            for line in joined
            for wanted in (True, False)
            if (own := [word for word in line if (word.index in sheet.pictured) == wanted])
        ]
        parts = [
            part
            for flow in reading_order_blocks(sheet, lines)
            if flow
            for part in self._cut(sheet, flow)
        ]
        return [part for part in parts if part.heading or part.lines]

    def _cut(self, sheet: FlatPage, flow: list[Words]) -> list[Part]:
        parts = [Part(self._last.title, [], [], goes_on=True, is_row=self._last.is_row)]
        contents = [own for line in flow if (own := body_words(sheet, line))]
        for number, line in enumerate(flow, 1):
            following = flow[number : number + _LOOKED_AHEAD]
            if new := _part_started_by(sheet, parts[-1], line, following, contents):
                parts.append(new)
            else:
                parts[-1].lines.append(line)
        parts = [row for part in parts for row in split_at_side_titles(sheet, part)]
        self._last = parts[-1]
        return parts
