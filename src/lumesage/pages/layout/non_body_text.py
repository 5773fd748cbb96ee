"""Finds the words outside a page's body: running headers, text in pictures, and signatures."""

import re
from collections.abc import Iterator
from itertools import takewhile, zip_longest

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages import thresholds
from lumesage.pages.layout.cues import (
    cue,
    header_in,
    is_person,
    is_staff,
    is_test,
    part_labelled,
    suggests_lab_table,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.titles import printed_page
from lumesage.pages.lines.vitals import measurement_kind
from lumesage.pages.table.cell_fit import CHINESE, fit, is_sentence


def _shape(line: Words) -> str:
    return re.sub(r"[\W\d]", "", text_of(line))


def _margin(lines: list[Words], seen: frozenset[str]) -> Iterator[Words]:
    """The running lines among these, which start at an edge of the page."""
    for line in lines[: thresholds.MARGIN_LINES]:
        text = squeeze(text_of(line, "|"))
        is_content = title_in(line[0].text) or part_labelled(line[0].text) or header_in(line)
        is_cued = cue("running").search(text) and not is_sentence(text)
        is_repeated = _shape(line) in seen and (line is lines[0] or not is_sentence(text))
        if is_content or not (is_cued or printed_page([line]) or is_repeated):
            return
        yield line


def _foot(lines: list[Words]) -> list[Words]:
    """Short lines at the very bottom of the page, with blank paper above them."""
    own = list(takewhile(lambda line: line[0].box[1] > thresholds.FOOT_BAND, lines[::-1]))
    above = lines[: len(lines) - len(own)]
    is_apart = own and above and level_of(own[-1]) - level_of(above[-1]) > thresholds.CLOSING_GAP
    texts = (word.text for line in own for word in line)
    return own if is_apart and not any(is_sentence(t) or part_labelled(t) for t in texts) else []


def _edges(lines: list[Words]) -> list[Words]:
    """The lines that the next page may repeat as its running ones."""
    head = [
        line for line in lines[1 : thresholds.MARGIN_LINES] if line[0].box[3] < thresholds.HEAD_BAND
    ]
    return [*lines[:1], *head, *lines[-1:]]


def _pictured(sheet: FlatPage, lines: list[Words]) -> Iterator[int]:
    """The words inside pictures. A table or prose on a dark ground is no picture."""
    for line in lines:
        own = [word for word in line if sheet.is_on_picture(word)]
        is_row = any(fit("range", word.text) > 3 or not word.text.isascii() for word in own[1:])
        if header_in(own) or (is_row and suggests_lab_table(own[0].text)):
            return
        for word in own:
            is_named = not word.text.isascii() and (title_in(word.text) or part_labelled(word.text))
            is_short = len(CHINESE.findall(word.text)) < thresholds.LONGEST_CAPTION
            if cue("institution").fullmatch(squeeze(word.text)) or (is_short and not is_named):
                yield word.index


def _is_tracing(text: str) -> bool:
    """OCR reads the waves of an ECG as a run of letters such as m and w."""
    waves = len(re.findall("[mwhnuv山]", text.lower()))
    return waves >= thresholds.FEWEST_WAVES and waves > len(text) / 2 and "/" not in text


def _signed(sheet: FlatPage, lines: list[Words]) -> Iterator[int]:
    """The names in a form's last ruled column, where that is kept for signatures and seals."""
    lasts = [line[-1] for line in lines if line[-1].box[0] > thresholds.SIGNATURE_COLUMN]
    walled = [
        word
        for word in lasts
        if sheet.uprights_between(word.left - thresholds.SIGNATURE_INSET, word.left, word.level)
    ]
    for word in walled:
        column = [other.text for other in walled if abs(other.middle - word.middle) < 1]
        signatures = sum(is_person(text) or is_staff(text) for text in column)
        is_name = re.fullmatch("[一-鿿]{2,4}", word.text) and not is_staff(word.text)
        if is_name and signatures >= max(2, thresholds.MOSTLY_SIGNED * len(column)):
            yield word.index


def _under_labels(lines: list[Words]) -> Iterator[int]:
    """A name that stands under its label of staff, since the label has none beside it."""
    for number, line in enumerate(lines):
        for label, beside in zip_longest(line, line[1:]):
            is_bare = cue("signature").fullmatch(squeeze(label.text).rstrip(":"))
            if is_bare and not (beside and _may_be_name(beside.text)):
                yield from (
                    word.index
                    for below in lines[number + 1 : number + 3]
                    for word in below
                    if word.level - label.level < thresholds.WRAPPED_LINE + 0.5
                    and label.left - 1 < word.middle < label.right + 1
                    and _may_be_name(word.text)
                )


def _may_be_name(text: str) -> bool:
    is_worded = (
        cue("statement").search(text) or cue("disease").search(text[1:]) or measurement_kind(text)
    )
    is_known = title_in(text) or part_labelled(text) or is_staff(text) or is_test(text)
    return bool(re.fullmatch("[一-鿿]{2,4}", text) and not (is_worded or is_known))
