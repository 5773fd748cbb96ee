"""Finds the words outside a page's body: running headers and footers, pictures and signatures."""

import re
from collections.abc import Iterator
from itertools import takewhile, zip_longest

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.cues import (
    NAME_SHAPE,
    cue,
    header_in,
    is_administrative,
    is_person,
    is_staff,
    may_be_signer,
    part_labelled,
    suggests_lab_table,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.titles import WORDED_PAGE, printed_page
from lumesage.pages.table.cell_fit import CHINESE, fit, is_sentence

# A footer that is printed over other text is garbled, but its telephone number is still read.
_TELEPHONE = re.compile(r"\d{2,4}-\d{3,4}-\d{4}|0\d{2,3}-\d{7,8}")


def _has_page_or_telephone_number(word: Word) -> bool:
    text = squeeze(word.text)
    return bool(WORDED_PAGE.search(text) or _TELEPHONE.search(text))


def _is_running_word(word: Word) -> bool:
    """Whether the box reads like part of a running header or footer."""
    is_cued = any(map(str.isalpha, word.text)) and cue("running").search(squeeze(word.text))
    return bool(is_cued or _has_page_or_telephone_number(word)) and not is_sentence(word.text)


def _is_set_alike(word: Word, other: Word) -> bool:
    """Whether two words start or are centred at the same x, in type of the same size."""
    offset = min(abs(word.left - other.left), abs(word.middle - other.middle))
    is_same_size = abs(word.height - other.height) < thresholds.SAME_TYPE_SIZE * other.height
    return offset < thresholds.LINED_UP and is_same_size


def _continues_body(words: Words, nearest: Words, next_nearest: Words) -> bool:
    """Whether the words are spaced and aligned like one more line of the two body lines given."""
    texts = [word.text for word in (*words, *nearest)]
    if any(is_administrative(text) or cue("closing").match(squeeze(text)) for text in texts):
        return False
    # A long number in the margin is a specimen or record number, and not body text.
    if any(re.search(r"\d{6}", word.text) for word in words):
        return False
    step = abs(level_of(words) - level_of(nearest))
    pitch = min(thresholds.WIDEST_PITCH, abs(level_of(nearest) - level_of(next_nearest)))
    is_aligned = any(_is_set_alike(word, other) for word in words for other in nearest)
    return is_aligned and step < pitch + thresholds.SLACK


def _shared_line(lines: list[Words]) -> tuple[Words, Words, Words] | None:
    """Finds a line that mixes running and body text. Gives it, and those two parts, or None.

    `lines` are in order from an edge of the page.
    """
    candidates = lines[: thresholds.MARGIN_LINES]
    for line, nearest, next_nearest in zip(candidates, lines[1:], lines[2:], strict=False):
        running = list(filter(_is_running_word, line))
        if not running:
            break
        body = [word for word in line if word not in running]
        # A word such as 中心 is not proof of a footer: 中心性肥胖 is a conclusion.
        is_sure = any(map(_has_page_or_telephone_number, running))
        is_innermost = not any(map(_is_running_word, nearest))
        if body and is_sure and is_innermost and _continues_body(body, nearest, next_nearest):
            return line, running, body
    return None


def split_shared_lines(lines: list[Words]) -> list[Words]:
    """The lines, with a running header or footer parted from body text that is level with it.

    A body that overflows has its last line among the words of the footer. Left as one line, a
    conclusion or the end of a summary would be taken for part of the footer.
    """
    lines = list(lines)
    for step in (1, -1):
        if shared := _shared_line([line for line in lines[::step] if not line[0].askew]):
            line, running, body = shared
            at = lines.index(line)
            lines[at : at + 1] = [running, body][::step]
    return lines


def _letters(line: Words) -> str:
    """The line without digits and punctuation, which differ from page to page."""
    return re.sub(r"[\W\d]", "", text_of(line))


def margin_texts(lines: list[Words]) -> frozenset[str]:
    """The letters of the top and bottom lines, which the next page may repeat as running lines."""
    head = [
        line for line in lines[1 : thresholds.MARGIN_LINES] if line[0].box[3] < thresholds.HEAD_BAND
    ]
    return frozenset(filter(None, map(_letters, [*lines[:1], *head, *lines[-1:]])))


def _running_from_edge(lines: list[Words], seen: frozenset[str]) -> Iterator[Words]:
    """The running lines at the start of `lines`, which are in order from an edge of the page."""
    for line in lines[: thresholds.MARGIN_LINES]:
        text = squeeze(text_of(line, "|"))
        is_content = title_in(line[0].text) or part_labelled(line[0].text) or header_in(line)
        is_cued = cue("running").search(text) and not is_sentence(text)
        is_repeated = _letters(line) in seen and (line is lines[0] or not is_sentence(text))
        if is_content or not (is_cued or printed_page([line]) or is_repeated):
            return
        yield line


def _detached_footer(lines: list[Words]) -> list[Words]:
    """Short lines at the very bottom of the page, with blank paper above them."""
    own = list(takewhile(lambda line: line[0].box[1] > thresholds.FOOT_BAND, lines[::-1]))
    above = lines[: len(lines) - len(own)]
    is_apart = own and above and level_of(own[-1]) - level_of(above[-1]) > thresholds.CLOSING_GAP
    texts = (word.text for line in own for word in line)
    return own if is_apart and not any(is_sentence(t) or part_labelled(t) for t in texts) else []


def running_words(lines: list[Words], seen: frozenset[str]) -> set[int]:
    """The indices of the words in running headers and footers, and in notes such as 接上页.

    `seen` is the `margin_texts` of the page before.
    """
    running = [*_running_from_edge(lines, seen), *_running_from_edge(lines[::-1], seen)]
    running += [line for line in lines if cue("goes_on").fullmatch(squeeze(text_of(line)))]
    return {word.index for line in (*running, *_detached_footer(lines)) for word in line}


def _on_pictures(flat_page: FlatPage, lines: list[Words]) -> Iterator[int]:
    """The words printed on pictures. A table or prose on a dark background is not a picture."""
    for line in lines:
        own = [word for word in line if flat_page.is_on_picture(word)]
        is_row = any(fit("range", word.text) > 3 or not word.text.isascii() for word in own[1:])
        if header_in(own) or (is_row and suggests_lab_table(own[0].text)):
            return
        for word in own:
            is_named = not word.text.isascii() and (title_in(word.text) or part_labelled(word.text))
            is_short = len(CHINESE.findall(word.text)) < thresholds.LONGEST_CAPTION
            if cue("institution").fullmatch(squeeze(word.text)) or (is_short and not is_named):
                yield word.index


def _is_tracing(text: str) -> bool:
    """Whether the text is the waves of an ECG, which OCR reads as letters such as m and w."""
    waves = len(re.findall("[mwhnuv山]", text.lower()))
    return waves >= thresholds.FEWEST_WAVES and waves > len(text) / 2 and "/" not in text


def picture_words(flat_page: FlatPage, lines: list[Words]) -> set[int]:
    """The indices of the words that are printed on a picture, or are a misread tracing."""
    tracings = (word.index for line in lines for word in line if _is_tracing(word.text))
    return {*_on_pictures(flat_page, lines), *tracings}


def _in_signature_column(flat_page: FlatPage, lines: list[Words]) -> Iterator[int]:
    """The names in a form's last ruled column, if most of its cells are signatures."""
    lasts = [line[-1] for line in lines if line[-1].box[0] > thresholds.SIGNATURE_COLUMN]
    ruled_off = [
        word
        for word in lasts
        if flat_page.uprights_between(word.left - thresholds.SIGNATURE_INSET, word.left, word.level)
    ]
    for word in ruled_off:
        column = [other.text for other in ruled_off if abs(other.middle - word.middle) < 1]
        signatures = sum(is_person(text) or is_staff(text) for text in column)
        # Here even a name that is spelt like a clinical word is a name.
        is_name = NAME_SHAPE.fullmatch(word.text) and not is_staff(word.text)
        if is_name and signatures >= max(2, thresholds.MOSTLY_SIGNED * len(column)):
            yield word.index


def _under_signature_labels(lines: list[Words]) -> Iterator[int]:
    """The names that stand under a label such as 报告医生, which has no name beside it."""
    for number, line in enumerate(lines):
        for label, beside in zip_longest(line, line[1:]):
            is_label = cue("signature").fullmatch(squeeze(label.text).rstrip(":"))
            if is_label and not (beside and may_be_signer(beside.text)):
                yield from (
                    word.index
                    for below in lines[number + 1 : number + 3]
                    for word in below
                    if word.level - label.level < thresholds.WRAPPED_LINE + 0.5
                    and label.left - 1 < word.middle < label.right + 1
                    and may_be_signer(word.text)
                )


def signature_words(flat_page: FlatPage, lines: list[Words]) -> set[int]:
    """The indices of the names that are recognised as signatures by their position."""
    return {*_in_signature_column(flat_page, lines), *_under_signature_labels(lines)}
