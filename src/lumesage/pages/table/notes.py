"""Separates from a table the text that belongs to none of its columns.

Side notes are prose that runs down beside the rows. Row notes are ranges and methods printed under
a row's cells: each is tied to the word above it, which leaves one line for each row.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from lumesage.cohort.facts.concepts import read_name
from lumesage.cohort.facts.ranges import parse_range
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.table.cell_fit import (
    CHINESE,
    fit,
    has_bounds,
    is_clerical,
    is_known_test,
    is_method,
    is_sentence,
    is_unclosed,
    split_range_label,
)
from lumesage.pages.table.cells import is_overlay, kind_of, plain_cells
from lumesage.pages.table.headings import headings_in, is_header
from lumesage.pages.thresholds import GOOD_FIT


def _is_wordy(text: str) -> bool:
    long = (
        len(re.findall(r"\b[a-z]{2,}\b", text)) >= thresholds.NOTE_WORDS
        or len(CHINESE.findall(text)) >= thresholds.NOTE_CHARACTERS
    )
    return (long or is_sentence(text)) and not (is_known_test(text) or has_bounds(text))


def _is_row(words: list[Word]) -> bool:
    texts = [cell.text for word in words for cell in plain_cells(word)]
    return len(texts) > 1 and all(
        any(fit(role, text) >= GOOD_FIT for text in texts) for role in ("name", "value")
    )


def _note_blocks(words: list[Word]) -> list[list[Word]]:
    """Groups the words, from the top, into blocks of several lines that share a left margin."""
    blocks: list[list[Word]] = []
    for word in words:
        for block in blocks[-thresholds.MOST_NOTE_BLOCKS :]:
            is_next = word.level - block[-1].level < thresholds.NOTE_GAP
            if is_next and abs(word.left - block[0].left) < thresholds.NOTE_MARGIN:
                block.append(word)
                break
        else:
            blocks.append([word])
    return [block for block in blocks if len(block) >= thresholds.FEWEST_NOTE_LINES]


def _side_note_words(lines: list[list[Word]], block: list[Word], on_right: bool) -> set[Word]:
    """Every word in the block's column, if a table stands beside it and has no heading for it."""
    left, right = min(word.left for word in block), max(word.right for word in block)

    def is_within(word: Word) -> bool:
        return (
            word.left > left - thresholds.NOTE_SLACK
            if on_right
            else word.right < right + thresholds.NOTE_SLACK
        )

    top, bottom = (
        block[0].level - thresholds.NOTE_OVERHANG,
        block[-1].level + thresholds.NOTE_OVERHANG,
    )
    level = [line for line in lines if top < line[0].level < bottom]
    rows = [line for line in level if _is_row([word for word in line if not is_within(word)])]
    words = {word for line in level for word in line if is_within(word)}
    headers = [
        headings
        for line in lines
        if line[0].level < bottom and (headings := headings_in(line)) and is_header(headings)
    ]
    is_headed = headers and any(
        h.role != "unknown" and h.left < right and h.right > left for h in headers[-1]
    )
    has_results = any(fit("value", word.text) >= GOOD_FIT for word in words)
    # Text on the left is prose, and not long names, only if each row still has a name without it.
    named = on_right or all(fit("name", r[0].text) >= GOOD_FIT for r in _without(rows, words))
    return words if len(rows) > 1 and named and not (is_headed or has_results) else set()


def _without(lines: list[list[Word]], words: set[Word]) -> list[list[Word]]:
    return [kept for line in lines if (kept := [word for word in line if word not in words])]


def without_side_notes(lines: list[list[Word]]) -> list[list[Word]]:
    """The lines without blocks of prose to the right or left of a table."""
    for end in (-1, 0):
        wordy = [line[end] for line in lines if _is_wordy(line[end].text)]
        for block in _note_blocks(wordy)[: thresholds.MOST_NOTE_BLOCKS]:
            lines = _without(lines, _side_note_words(lines, block, on_right=end == -1))
    return lines


class RowNote(NamedTuple):
    """A word printed under a row. `anchor` is the word above it: the row's name or its value."""

    role: str
    word: Word
    anchor: Word


def _results(line: list[Word]) -> list[Word]:
    """The words that hold a result. A leading number before a name is a row number instead."""
    return [
        word
        for place, word in enumerate(line)
        for rank, cell in enumerate(plain_cells(word))
        if (place or rank or not _names(line[1:]))
        and fit("value", cell.text.rstrip(" *!") or cell.text) > thresholds.SURE_FIT
    ]


def _is_name(word: Word) -> bool:
    cells = plain_cells(word)
    if not cells or is_clerical(word.text) or is_sentence(word.text):
        return False
    text = cells[0].text
    is_likely = kind_of(text) in ("name", "code") and fit("name", text) >= GOOD_FIT
    return is_likely or is_known_test(word.text)


def _names(line: list[Word]) -> list[Word]:
    return list(filter(_is_name, line))


def _first_results(line: list[Word]) -> list[Word]:
    """Each name's first result. What follows it, such as <5.2 or 阴性, is its range."""
    results = _results(line)
    first, is_due = [], True
    for word in line:
        is_due |= _is_name(word) and fit("unit", word.text) < GOOD_FIT
        if is_due and word in results:
            first.append(word)
            is_due = False
    return first


def _has_range(line: list[Word], result: Word) -> bool:
    cells = [cell for word in line if word is not result for cell in plain_cells(word)]
    return any(
        fit("range", cell.text) > thresholds.CLEAR_FIT and has_bounds(cell.text) for cell in cells
    )


def _overlap(a: Word, b: Word) -> bool:
    return a.left < b.right and b.left < a.right


def _labelled_groups(line: list[Word]) -> Iterator[tuple[str, list[Word]]]:
    """Each label of a range or a unit, with the words after it."""
    for place, word in enumerate(line):
        role, text = split_range_label(word.text)
        pairs = takewhile(
            lambda pair: (
                pair[1].left - pair[0].right < thresholds.WIDEST_GAP
                and not split_range_label(pair[1].text)[0]
            ),
            pairwise(line[place:]),
        )
        words = [word, *(following for _, following in pairs)]
        if role and (text or (len(words) > 1 and re.search("[:：]", word.text))):
            yield role, words


def _is_lone_name(line: list[Word]) -> bool:
    return len(line) == 1 and _is_name(line[0]) and not _results(line)


def _awaits_result(above: list[list[Word]]) -> bool:
    """Whether the line above is a name whose result is still to come, as in patient portals."""
    if not (above and _is_lone_name(above[0])):
        return False
    earlier = above[1] if len(above) > 1 else []
    if not _results(earlier):
        return True
    return not _names(earlier) and above[0][0].level - earlier[0].level > thresholds.HALF_A_LINE


def _labelled_ranges(line: list[Word], above: list[list[Word]]) -> Iterator[RowNote]:
    """The line's labelled ranges and units, tied to a row in the lines `above`, nearest first."""
    groups = list(_labelled_groups(line))
    rest = [word for word in line if not any(word in words for _, words in groups)]
    if all(role != "range" for role, _ in groups) or (_names(rest) and _results(rest)):
        return
    if _awaits_result(above):
        yield from (RowNote(role, word, above[0][0]) for role, words in groups for word in words)
        return
    if _results(rest):
        return
    for upper in above:
        # If no result is recognised, the word after the name is taken to be the result.
        results = _results(upper) or (upper[1:2] if _names(upper[:1]) else [])
        if results and line[0].level - upper[0].level < thresholds.LABEL_BELOW:
            for role, words in groups:
                anchor = next((w for w in results if w.right > words[0].left), results[-1])
                if not _has_range(upper, anchor):
                    yield from (RowNote(role, word, anchor) for word in words)
            return


def _is_remark(text: str) -> bool:
    """Whether the text is a sentence that quotes bounds, and not a long range by sex or phase."""
    return is_sentence(text) and (text.endswith("。") or not CHINESE.search(text))


def _bare_ranges(line: list[Word], above: list[list[Word]]) -> Iterator[tuple[RowNote, bool]]:
    """Unlabelled ranges under a result, each with whether it is sure.

    An unsure one may be the next row's result.
    """
    ranges = [
        w
        for w in line
        if fit("range", w.text) >= thresholds.CLEAR_FIT
        and not (split_range_label(w.text)[0] or _is_remark(w.text))
    ]
    if any(word not in ranges for word in _results(line)):
        return
    for word in ranges:
        for upper in above:
            results, names = _first_results(upper), _names(upper)
            under = [result for result in results if _overlap(result, word)]
            if not under and len(line) == 1 and names and _overlap(names[0], word):
                under = results[:1] if has_bounds(word.text) or word.text[0] in "(（" else []
            if (
                not under
                or word.level - under[0].level > thresholds.NEXT_LINE
                or _has_range(upper, under[0])
            ):
                continue
            both_named = bool(names and _names(line))
            is_span = parse_range(word.text).range_type == "interval" and "." in word.text
            # Beside a name of its own, <0.5 or 0-2 is the next row's result.
            if is_span or not both_named:
                is_plain = has_bounds(word.text) and not has_bounds(under[0].text)
                yield RowNote("range", word, under[0]), is_plain and not both_named
                break


def _is_smaller(word: Word, name: Word) -> bool:
    if word.confidence == 1:
        return word.height < thresholds.SMALL_TYPE * name.height
    # OCR draws lower boxes round Latin letters than round Chinese ones of the same size.
    comparable = bool(CHINESE.search(word.text)) or not CHINESE.search(name.text)
    return (
        comparable
        and word.height < thresholds.SMALL_AS_READ * name.height
        and len(word.text) > thresholds.LONGEST_TAIL
    )


def _is_code_of(word: Word, name: Word) -> bool:
    first, second = read_name(name.text), read_name(word.text)
    agree = first and second and first.concepts.keys() & second.concepts.keys()
    return bool(agree and CHINESE.search(name.text)) and " " not in word.text


def _is_under_heading(word: Word, above: Word, line: list[Word]) -> bool:
    """Whether a word that looks like a method is really a test's name.

    It is if it stands level with a result, and the word `above` it names no known test.
    """
    is_level = abs(_results(line)[0].level - word.level) < thresholds.LEVEL_WITH_RESULT
    is_marked = word.text.lower().startswith(("(", "[", "method"))
    return is_level and not (is_marked or CHINESE.search(word.text) or is_known_test(above.text))


def _method_notes(line: list[Word], above: list[list[Word]]) -> Iterator[tuple[RowNote, bool]]:
    """Methods and codes under a name, each with whether it is sure.

    An unknown word in brackets may be the end of the name.
    """
    for word in line:
        pairs = ((upper, name) for upper in above for name in _names(upper))
        upper, name = next(
            (p for p in pairs if abs(p[1].left - word.left) < thresholds.SAME_INDENT), ([], None)
        )
        if not name or word.level - name.level > thresholds.NEXT_LINE or is_unclosed(name.text):
            continue
        is_chinese, is_bracketed = CHINESE.search(word.text), word.text[0] in "(（[【"
        # In Chinese a method in brackets is written as part of the name, and wraps with it.
        method = is_method(word.text) and not (is_chinese and is_bracketed)
        if _results(line):
            # The result stands half-way between the name and its method.
            if method and not (_results(upper) or _is_under_heading(word, name, line)):
                yield RowNote("other", word, name), True
        elif not any(
            _results(o) for o in above if abs(o[0].level - name.level) < thresholds.HALF_A_LINE
        ):
            continue
        elif method or _is_smaller(word, name):
            is_code = _is_code_of(word, name) and not re.search("[a-z]{5}", word.text)
            yield RowNote("code" if is_code else "other", word, name), True
        elif is_bracketed and not is_chinese and not CHINESE.search(name.text):
            yield RowNote("other", word, name), False


def _believed(found: list[tuple[RowNote, bool]], alike: int) -> list[RowNote]:
    """The notes to keep: the sure ones, or all if two are sure or there are at least `alike`."""
    is_usual = sum(sure for _, sure in found) >= 2 or len(found) >= alike
    return [note for note, sure in found if sure or is_usual]


def _further_line(line: list[Word], above: list[RowNote]) -> RowNote | None:
    """The next line of a range that was found under a row, if this line is one."""
    word = line[0]
    if len(line) > 1 or fit("range", word.text) < 2 or not has_bounds(word.text):
        return None
    for role, start, anchor in above:
        if (
            role == "range"
            and _overlap(start, word)
            and word.level - start.level < thresholds.NEXT_LINE
        ):
            return RowNote(role, word, anchor)
    return None


def _join_half_lines(lines: list[list[Word]], anchors: set[Word]) -> list[list[Word]]:
    """Joins the lines of a row whose other cells are centred on a cell of two lines."""
    joined: list[list[Word]] = []
    for line in lines:
        last = joined[-1] if joined else []
        is_awaited = last and last[0] in anchors and _is_lone_name(last) and not _names(line)
        reach = thresholds.RESULT_BELOW if is_awaited and _results(line) else thresholds.HALF_A_LINE
        if (
            last
            and not anchors.isdisjoint(last + line)
            and line[0].level - min(word.level for word in last) < reach
            and not any(
                _overlap(a, b) or is_overlay(a) or is_overlay(b) for a in last for b in line
            )
        ):
            joined[-1] = sorted(last + line, key=lambda word: word.left)
        else:
            joined.append(line)
    return joined


def separate_row_notes(lines: list[list[Word]]) -> tuple[list[list[Word]], list[RowNote]]:
    """The lines without the ranges and methods under their rows, and those as notes."""
    usable = [
        line
        for line in lines
        if len(line) <= thresholds.MOST_STACKED_WORDS and not is_overlay(line[0])
    ]
    labelled: list[RowNote] = []
    bare: list[tuple[RowNote, bool]] = []
    notes: list[tuple[RowNote, bool]] = []
    for place, line in enumerate(usable):
        above = usable[max(0, place - 2) : place][::-1]
        labelled += _labelled_ranges(line, above)
        bare += _bare_ranges(line, above)
        notes += _method_notes(line, above)
    rows = sum(bool(_results(line)) for line in usable)
    found = [
        *_believed(notes, len(lines)),
        *_believed(bare, max(thresholds.FEWEST_ROWS, rows // thresholds.ROWS_PER_RANGE)),
        *labelled,
    ]
    by_word: dict[Word, RowNote] = {}
    for each in sorted(found, key=lambda each: each.word.level):
        # The next row's result can stand under this row's range.
        if each.anchor not in by_word:
            by_word[each.word] = each
    for upper, line in pairwise(usable):
        if further := _further_line(line, [by_word[word] for word in upper if word in by_word]):
            by_word[further.word] = further
    row_notes = list(by_word.values())
    left = ([word for word in line if word not in by_word] for line in lines)
    anchors = {note.anchor for note in row_notes}
    return _join_half_lines([line for line in left if line], anchors), row_notes
