"""A flattened page: its lines of words, and the ruled lines, fills and pictures among them."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple, cast

import numpy as np

from lumesage.core.records.pages import PageText
from lumesage.pages import thresholds
from lumesage.pages.geometry import Box, Word, enclosing, inside_quads, part_box, text_direction
from lumesage.pages.table.cells import without_paragraph_marks

Words = list[Word]


class Rule(NamedTuple):
    """A ruled line.

    `at` is its level if it is horizontal, or else its x. It runs from `start` to `end`.
    """

    at: float
    start: float
    end: float


def level_of(words: Iterable[Word]) -> float:
    """The mean vertical position of the words."""
    return fmean(word.level for word in words)


def x_of(word: Word, character: int) -> float:
    """The x at which a character of the word begins."""
    return word.left + word.edges[character] * (word.right - word.left)


def text_of(words: Sequence[Word], between: str = "") -> str:
    """The words' text, with `between` between different boxes and nothing between pieces of one."""
    gaps = ("" if a.index == b.index else between for a, b in pairwise(words))
    return "".join(gap + word.text for gap, word in zip(("", *gaps), words, strict=False)).strip()


class FlatPage:
    """Answers questions about where words stand, in the coordinates of `geometry.Word`."""

    def __init__(self, page: PageText, lines: list[Words]) -> None:
        self.page, self.lines = page, lines
        # The indices of the words outside the body, which `PageSegmenter` fills in.
        self.running: set[int] = set()
        self.in_pictures: set[int] = set()
        self.signatures: set[int] = set()
        self._joined: dict[int, Words] = {}
        self._line_of = {word.index: n for n, line in enumerate(lines) for word in line}
        self._horizontal: list[Rule] = []
        self._vertical: list[Rule] = []
        words = [word for line in lines for word in line if not word.askew]
        quads = np.array([page.quads[word.index] for word in words], float).reshape(-1, 4, 2)
        middles, indices = quads.mean(axis=1) @ [1, 1j], np.array([word.index for word in words])
        self._filled = set(indices[inside_quads(page.fills, middles)].tolist())
        self._on_pictures = set(indices[inside_quads(page.pictures, middles)].tolist())
        if words and page.rules:
            self._place_rules(words, quads)

    def _place_rules(self, words: Words, quads: np.ndarray) -> None:
        """Moves the rules into flattened coordinates.

        Each is placed relative to the nearest word, so that it keeps its place among the text on a
        curled page.
        """
        corners = quads @ [1, 1j]
        seen = np.concatenate([corners[:, 0] + corners[:, 3], corners[:, 1] + corners[:, 2]]) / 2
        flat = np.array([complex(getattr(w, x), w.level) for x in ("left", "right") for w in words])
        height = np.median(abs(corners[:, 3] - corners[:, 0]) / [w.height or 1 for w in words])
        unit = max(1.0, height) * np.exp(1j * text_direction(quads)[0])
        for x0, y0, x1, y1 in self.page.rules:
            points = np.linspace(complex(x0, y0), complex(x1, y1), 24)
            offsets = (points[:, None] - seen) / unit
            nearest = abs(offsets).argmin(axis=1)
            offsets = offsets[np.arange(len(points)), nearest]
            placed = flat[nearest] + offsets
            surest, run = placed[abs(offsets).argmin()], (points[-1] - points[0]) / unit
            if abs(run.real) > abs(run.imag):
                self._horizontal.append(Rule(surest.imag, *sorted(placed.real[[0, -1]])))
            else:
                self._vertical.append(Rule(surest.real, *sorted(placed.imag[[0, -1]])))

    def is_graphic(self, word: Word) -> bool:
        """Whether the word is part of a picture or a signature, and so is not read as text."""
        return word.index in self.in_pictures or word.index in self.signatures

    def is_level_with_running_text(self, line: Words) -> bool:
        level, words = level_of(line), (word for own in self.lines for word in own)
        running = (word for word in words if word.index in self.running and len(word.text) > 1)
        return any(abs(word.level - level) < thresholds.LEVEL_WITH for word in running)

    def body(self, line: Words) -> Words:
        """The line's words without stamps, running headers, signatures and text in pictures."""
        return [w for w in line if not (w.askew or w.index in self.running or self.is_graphic(w))]

    def is_filled(self, word: Word) -> bool:
        """Whether the word stands on a shaded bar or cell."""
        return word.index in self._filled

    def is_on_picture(self, word: Word) -> bool:
        return word.index in self._on_pictures

    def rules_between(self, top: float, bottom: float, x: float) -> list[float]:
        """The levels, from the top, of the horizontal rules that pass over `x`."""
        return sorted(r.at for r in self._horizontal if top < r.at < bottom and r.start < x < r.end)

    def uprights_between(self, left: float, right: float, level: float) -> list[float]:
        """The x of each vertical rule that passes through `level`, from the left."""
        return sorted(
            r.at for r in self._vertical if left < r.at < right and r.start < level < r.end
        )

    def is_in_later_cell(self, word: Word, lines: list[Words]) -> bool:
        """Whether a vertical rule on the word's left parts it from the start of other `lines`."""
        borders = [r for r in self._vertical if r.at < word.left and r.start < word.level < r.end]
        return any(
            line[0].right < border.at + thresholds.SLACK
            and border.start < line[0].level < border.end
            for border in borders
            for line in lines
            if len(line[0].text) > 1
        )

    def are_apart(self, first: Word, second: Word) -> bool:
        """Whether neighbours on a line are in different cells."""
        ruled = self.uprights_between(
            first.right - thresholds.SLACK, second.left + thresholds.SLACK, first.level
        )
        return bool(ruled) or second.left - first.right > thresholds.CELL_GAP

    def cells(self, line: Words) -> list[Words]:
        cells = [line[:1]] if line else []
        for before, word in pairwise(line):
            if self.are_apart(before, word):
                cells.append([])
            cells[-1].append(word)
        return cells

    def join(self, words: Words) -> Word:
        """One word in place of several, without letter-spacing. It has the first one's index."""
        left, right = min(word.left for word in words), max(word.right for word in words)
        text = "".join(word.text for word in words)
        spaces = {found.start() for found in re.finditer("(?<=[一-鿿]) (?=[一-鿿])", text)}
        xs = [x_of(word, n) for word in words for n in range(len(word.text))]
        xs = [x for n, x in enumerate(xs) if n not in spaces]
        whole = words[0]._replace(
            text="".join(letter for n, letter in enumerate(text) if n not in spaces),
            left=left,
            right=right,
            box=cast(Box, tuple(enclosing(word.box for word in words))),
            confidence=min(word.confidence for word in words),
            level=level_of(words),
            edges=(*sorted((x - left) / (right - left or 1) for x in xs), 1.0),
        )
        self._joined[whole.index] = self.boxes(words)
        return whole

    def without_marks(self) -> list[Words]:
        """The lines without Word's paragraph marks. A mark in its own box is added to `running`."""
        tidy = {word.index: word for line in without_paragraph_marks(self.lines) for word in line}
        words = [word for line in self.lines for word in line]
        self.running |= {word.index for word in words} - tidy.keys()
        self._joined |= {w.index: [w] for w in words if tidy.get(w.index, w) != w}
        return [[tidy.get(word.index, word) for word in line] for line in self.lines]

    def boxes(self, words: Words) -> Words:
        """The original text boxes of the words, which undoes `join`."""
        return [box for word in words for box in self._joined.get(word.index, [word])]

    def as_printed(self, lines: Iterable[Words]) -> list[Words]:
        """The original text boxes of the lines, grouped into the page's original lines."""
        words = dict.fromkeys(word for line in lines for word in self.boxes(line))
        ordered = sorted(words, key=lambda word: (self._line_of[word.index], word.left))
        return [list(line) for _, line in groupby(ordered, lambda word: self._line_of[word.index])]

    def piece(self, word: Word, start: int, end: int) -> Word:
        """Some of a word's characters, as a word."""
        first, last = word.edges[start], word.edges[end]
        whole = part_box(self.page, word.index)
        # A piece of a piece keeps the larger box, since its edges are no longer the page's.
        box = part_box(self.page, word.index, first, last) if word.box == whole else word.box
        return word._replace(
            text=word.text[start:end],
            left=x_of(word, start),
            right=x_of(word, end),
            box=box,
            edges=tuple((x - first) / (last - first or 1) for x in word.edges[start : end + 1]),
        )

    def cut(self, word: Word, at: int) -> Words:
        """The word split before character `at`, or whole if one side would be blank."""
        if not (word.text[:at].strip() and word.text[at:].strip()):
            return [word]
        return [self.piece(word, 0, at), self.piece(word, at, len(word.text))]
