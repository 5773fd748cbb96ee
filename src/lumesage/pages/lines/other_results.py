"""Reads results outside ordinary lab tables.

These are `name：value` pairs in a line of text, transposed tables with the tests' names across the
top, and comparisons with a column for each year.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import any_of, fold, parse_flag, split_arrow, squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import enclosing
from lumesage.pages.layout.cues import (
    before_administrative,
    header_in,
    is_administrative,
    is_test,
    part_labelled,
    without_english,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.lines.vitals import measurement_kind, measurement_names
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import ARROWS, CHINESE, fit, is_clerical, is_sentence
from lumesage.pages.table.codes import name_and_code
from lumesage.pages.table.headings import Heading
from lumesage.pages.table.ocr_corrections import correct_lookalikes
from lumesage.pages.thresholds import GOOD_FIT

_SEPARATORS = " \t，,；;。、|_"
_LONGEST_NAME, _LONGEST_LINE = 30, 400
_BRACKETED_END = re.compile(r"(.+?)\s*[(（\[]([^()（）\[\]]+)[)）\]]")
_TRAILING_FLAG = re.compile(r"(.*(?:\d|\s))(偏?[高低]|HH?|LL?|\*)")

_RESULT_ROLES = ("dated", "previous", "value")


class InlineResult(NamedTuple):
    """One result. `cells` has whichever of name, value, unit, range and flag are printed."""

    words: Words
    cells: dict[str, str]


def _is_result_name(text: str) -> bool:
    name = name_and_code(text)[0]
    bracketed = _BRACKETED_END.fullmatch(text)
    names = (text, name, *(bracketed.groups()[:1] if bracketed else ()))
    return bool(measurement_kind(text)) or any(map(is_test, names))


@cache
def _range_label() -> re.Pattern[str]:
    words = any_of(word for word, role in page_words().headers.items() if role == "range")
    return re.compile(rf"[(（\[]?\s*(?:{words})\s*[:：]?\s*", re.IGNORECASE)


def _name_cells(text: str) -> dict[str, str]:
    """The name's cell, and the unit's if the name ends with one in brackets, as 身高(cm) does."""
    bracketed = _BRACKETED_END.fullmatch(text.strip())
    unit = bracketed[2] if bracketed else ""
    is_unit = (
        unit != "%" and normalize_unit(correct_lookalikes("unit", unit)) and not unit.isupper()
    )
    if bracketed and (
        is_unit or (measurement_kind(bracketed[1]) and unit.lower() in ("cm", "kg", "mmhg"))
    ):
        return {"name": bracketed[1], "unit": unit}
    return {"name": without_english(text.strip()) if measurement_kind(text) else text.strip()}


def _result_cells(text: str) -> dict[str, str] | None:
    """Splits a result such as `6.9↑ mmol/L（参考值：3.9-6.1）` into cells. None for other text."""
    cells = {"flag": "".join(dict.fromkeys(mark for mark in text if mark in ARROWS))}
    text = re.sub(f"[{ARROWS}]", " ", text).strip(_SEPARATORS)
    bracketed = _BRACKETED_END.fullmatch(text)
    if (label := _range_label().search(text)) and label.start():
        closed = label[0][0] in "(（[" and text[-1] in ")）]"
        text, cells["range"] = text[: label.start()], text[label.end() : -1 if closed else None]
    elif bracketed and re.search(r"\d", bracketed[2]) and fit("range", bracketed[2]) > 2:
        text, cells["range"] = bracketed.groups()
    text = text.strip(_SEPARATORS)
    if not cells["flag"] and (flagged := _TRAILING_FLAG.fullmatch(text)):
        text, cells["flag"] = flagged[1].strip(), flagged[2]
    numbered = re.fullmatch(
        r"([<>≤≥＜＞]?\s*[\d.]+(?:\s*[-~/]\s*[\d.]+)?)\s*([^\d\s+].*|10\D.*)", text
    )
    if numbered and fit("unit", numbered[2]) >= GOOD_FIT:
        text, cells["unit"] = numbered.groups()
    result = parse_result(correct_lookalikes("value", text))
    is_word = result.result_type == "text" and len(text) <= 6 and not re.search(r"[\d:：]", text)
    return cells | {"value": text} if is_word or fit("value", text) >= 2 else None


def _name_spans(text: str) -> Iterator[tuple[int, int, int]]:
    """For each name in the text: where it starts, where it ends and where its result starts."""
    done = 0
    gloss = r"(?: ?[a-z]{3,}){0,3}\s*(?:[(（][^()（）]{1,8}[)）])?"
    bare = rf"(?<![一-鿿a-z])(?:{measurement_names()}){gloss}(?=\s*\d)"
    test = r"(?<![一-鿿\d])[一-鿿]{2,14}(?=[ _]*(?:[<>]?\d|[-+±]+(?:\s|$)))"
    for found in re.finditer(rf"(?P<bare>{bare})|(?P<test>{test})|[:：]", text, re.IGNORECASE):
        end = found.start()
        if found["test"]:
            if is_test(found["test"]) and not re.search("[:：，。；]", text):
                yield end, found.end(), found.end()
            continue
        if found["bare"]:
            yield end, found.end(), found.end()
        elif not _range_label().fullmatch(re.split(r"[\s(（\[\d]", text[:end].strip())[-1]):
            options = range(max(done + bool(done), end - _LONGEST_NAME), end)
            at_seams = [
                n
                for n in options
                if text[n] not in _SEPARATORS
                and (
                    n == 0
                    or text[n - 1] in _SEPARATORS
                    or (CHINESE.match(text[n]) and text[n - 1].isascii())
                )
            ]
            apart = [n for n in at_seams if n == 0 or text[n - 1] in _SEPARATORS]
            after = [n for n in at_seams if text[done:n].strip(_SEPARATORS) or not done]
            known = [n for n in after if _is_result_name(text[n:end].strip())]
            if choices := known or [n for n in apart if n in after][-1:]:
                yield choices[0], end, found.end()
            else:
                continue
        else:
            continue
        done = found.end()


def inline_results(flat_page: FlatPage, line: Words) -> tuple[list[InlineResult], Words]:
    """The line's `name：value` results and its other words. One name must be a known test's."""
    own = [word for word in before_administrative(line) if not word.askew]
    owners = [(word, place) for word in own for place in range(len(word.text) + 1)]
    text = "".join(f"{word.text} " for word in own)
    if len(text) > _LONGEST_LINE or (own and part_labelled(own[0].text)):
        return [], line

    def words(start: int, end: int) -> Words:
        spans: dict[int, list[int]] = {}
        for word, place in owners[start:end]:
            if word.text[place : place + 1].strip():
                spans.setdefault(own.index(word), []).append(place)
        return [flat_page.piece(own[n], at[0], at[-1] + 1) for n, at in spans.items()]

    starts = list(_name_spans(text))
    has_known_test = any(_is_result_name(text[start:end].strip()) for start, end, _ in starts)
    if not has_known_test:
        return [], line
    pairs, left = [], words(0, starts[0][0])
    for (start, end, after), stop in zip(
        starts, [s[0] for s in starts[1:]] + [len(text)], strict=True
    ):
        name, result = text[start:end].strip(), _result_cells(text[after:stop])
        # A cell further on, such as the examiner's name, is no part of a measurement.
        ends = (n for n in range(after + 1, stop) if owners[n][1] == len(owners[n][0].text))
        end_of_cell = next(ends, stop)
        cell_stop = stop
        if not result and measurement_kind(name):
            result, cell_stop = _result_cells(text[after:end_of_cell]), end_of_cell
        if result and not is_administrative(f"{name}:") and not is_clerical(name):
            pairs.append(InlineResult(words(start, cell_stop), result | _name_cells(name)))
            left += words(cell_stop, stop)
        else:
            left += words(start, stop)
    return (pairs, left + [word for word in line if word not in own]) if pairs else ([], line)


def _spaced_cells(flat_page: FlatPage, line: Words) -> list[Words]:
    """The line's cells, also cut at spaces, since OCR reads narrow columns as one box."""
    words = [
        flat_page.piece(word, *piece.span())
        for word in line
        for piece in re.finditer(r"\S+", word.text)
    ]
    cells: list[Words] = []
    for word in words:
        hangs_on = word.text[0] in f"(（{ARROWS}" or (cells and cells[-1][-1].text[-1] in "(（")
        # 身高 Height is one name, but 体重 BMI are two.
        is_gloss = (
            cells and cells[-1][0].index == word.index and re.fullmatch("[A-Za-z]+", word.text)
        )
        if cells and (
            hangs_on
            or (
                is_gloss
                and measurement_kind(word.text) in (None, measurement_kind(cells[-1][0].text))
            )
        ):
            cells[-1].append(word)
        else:
            cells.append([word])
    return cells


def _suits(role: str, text: str) -> bool:
    cell = (_result_cells(text) or {}).get(role, "") if role == "value" else text
    return bool(cell) and fit(role, cell) >= GOOD_FIT


def _role_of_line(caption: str, texts: list[str], taken: set[str]) -> str | None:
    """Which field a line of a transposed table holds, by its caption or else by its texts."""
    if role := page_words().headers.get(squeeze(caption).rstrip(":")):
        return role
    free = [role for role in ("value", "unit", "range", "flag") if role not in taken]
    fitting = (r for r in free if sum(_suits(r, t) for t in texts) > 0.6 * len(texts))
    return None if caption else next(fitting, None)


def transposed_table(
    flat_page: FlatPage, lines: list[Words]
) -> tuple[list[InlineResult], Words, int]:
    """Reads a table that has the tests' names across its first line.

    Gives its results, the words of its captions and its number of lines, which is 0 if there is no
    such table.
    """
    cells = _spaced_cells(flat_page, lines[0])
    texts = [text_of(cell) for cell in cells]
    first = int(bool(cells) and squeeze(texts[0]) in page_words().headers)
    names = cells[first:]
    known = sum(_is_result_name(text) for text in texts[first:])
    is_wordy = all(fit("name", text) >= 1 or _is_result_name(text) for text in texts[first:])
    if known < max(2, 0.6 * len(names)) or not is_wordy or any(":" in fold(t) for t in texts):
        return [], [], 0
    pairs = [InlineResult(list(name), _name_cells(text_of(name))) for name in names]
    captions, roles, length = cells[0] if first else [], set[str](), 1
    for before, line in pairwise(lines):
        columns: dict[int, Words] = {}
        for cell in _spaced_cells(flat_page, line):
            nearest = max(
                range(-first, len(names)),
                key=lambda n: (
                    min(cells[n + first][-1].right, cell[-1].right)
                    - max(cells[n + first][0].left, cell[0].left)
                ),
            )
            columns.setdefault(nearest, []).extend(cell)
        caption = columns.pop(-1, [])
        read = {place: text_of(words, " ") for place, words in columns.items()}
        role = _role_of_line(text_of(caption), list(read.values()), roles)
        is_far = level_of(line) - level_of(before) > thresholds.CLOSING_GAP
        if is_far or role in (None, "name", *roles) or (len(read) < 2 and not caption):
            break
        assert role
        for place, text in read.items():
            found = (_result_cells(text) or {"value": text}) if role == "value" else {role: text}
            pairs[place].cells.update({key: cell for key, cell in found.items() if cell})
            pairs[place].words.extend(columns[place])
        captions, length = captions + caption, length + 1
        roles.add(role)
    return (pairs, captions, length) if "value" in roles else ([], [], 0)


def doubt_of(pair: InlineResult, fields: dict[str, str]) -> str | None:
    """The reasons to check an inline result against the page, or None."""
    value, unit, reference = (fields.get(role, "") for role in ("value", "unit", "range"))
    standing = check_range(parse_result(value, unit=unit), parse_range(reference, unit=unit))
    flag = parse_flag(fields.get("flag") or None)
    reasons = {
        "no value was read": not value,
        "it is hard to read": any(word.confidence < thresholds.SURE_PAIR for word in pair.words),
        "the value is not a well-formed result": value and fit("value", value) < 2.5,
        "the name is not known": not _is_result_name(fields["name"]),
        "the range is not well formed": reference and fit("range", reference) < GOOD_FIT,
        "the flag disagrees with the value and range": flag in ("high", "low")
        and standing in {"high", "low", "normal"} - {flag},
    }
    return "; ".join(reason for reason, holds in reasons.items() if holds) or None


class ComparedResult(NamedTuple):
    """A result in a comparison of years. `when` is the heading of its column, as printed."""

    name: str
    when: str
    value: str
    unit: str | None
    flag: str | None
    box: list[float]


def compared_results(flat_page: FlatPage, lines: list[Words]) -> Iterator[ComparedResult]:
    headings: list[Heading] = []
    for line in lines:
        if header := header_in(line):
            headings = header
            continue
        if not headings or any(is_sentence(word.text) for word in line):
            continue
        cells: dict[Heading, Words] = {}
        for word in before_administrative(line):
            for piece in (
                flat_page.piece(word, *at.span()) for at in re.finditer(r"\S+", word.text)
            ):
                under = max(
                    headings, key=lambda h: min(h.right, piece.right) - max(h.left, piece.left)
                )
                cells.setdefault(under, []).append(piece)
        name, unit = (
            text_of([w for heading, cell in cells.items() if heading.role == role for w in cell])
            for role in ("name", "unit")
        )
        for heading, cell in cells.items():
            value, flag = split_arrow(text_of(cell, " "))
            if name and value and heading.role in _RESULT_ROLES:
                box = enclosing(word.box for word in cell)
                yield ComparedResult(name, heading.text, value, unit or None, flag, box)
