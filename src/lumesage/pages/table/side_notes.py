"""Finds prose that runs down beside a table, level with its header and rows."""

import re

from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.table.cells import plain_cells
from lumesage.pages.table.contents import CHINESE, fit, has_bounds, is_known, is_sentence
from lumesage.pages.table.headings import headings_in, is_header
from lumesage.pages.thresholds import GOOD


def _is_wordy(text: str) -> bool:
    long = (
        len(re.findall(r"\b[a-z]{2,}\b", text)) >= thresholds.NOTE_WORDS
        or len(CHINESE.findall(text)) >= thresholds.NOTE_CHARACTERS
    )
    return (long or is_sentence(text)) and not (is_known(text) or has_bounds(text))


def _is_row(words: list[Word]) -> bool:
    texts = [cell.text for word in words for cell in plain_cells(word)]
    return len(texts) > 1 and all(
        any(fit(role, text) >= GOOD for text in texts) for role in ("name", "value")
    )


def _blocks(words: list[Word]) -> list[list[Word]]:
    """Runs of words, from the top, that share a left margin."""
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


def _beside(lines: list[list[Word]], block: list[Word], on_right: bool) -> set[Word]:
    """Every word of the block's column, if a table stands beside it and has no heading for it."""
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
    has_results = any(fit("value", word.text) >= GOOD for word in words)
    # With no heading, long names on the left are told from prose by what is left without them.
    named = on_right or all(fit("name", r[0].text) >= GOOD for r in _without(rows, words))
    return words if len(rows) > 1 and named and not (is_headed or has_results) else set()


def _without(lines: list[list[Word]], words: set[Word]) -> list[list[Word]]:
    return [kept for line in lines if (kept := [word for word in line if word not in words])]


def without_side_notes(lines: list[list[Word]]) -> list[list[Word]]:
    for end in (-1, 0):
        wordy = [line[end] for line in lines if _is_wordy(line[end].text)]
        for block in _blocks(wordy)[: thresholds.MOST_NOTE_BLOCKS]:
            lines = _without(lines, _beside(lines, block, on_right=end == -1))
    return lines
