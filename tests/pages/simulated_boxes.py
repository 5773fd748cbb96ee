"""Pages as OCR would give them, made without pixels. Lengths are in Chinese characters."""

import cmath
import math
import random
import re
from itertools import accumulate
from textwrap import dedent
from unicodedata import east_asian_width

from lumesage.core.records.pages import PageText

PIXELS = 20
SIDE = 2000


def widths(text):
    return [1.0 if east_asian_width(character) in "WFA" else 0.5 for character in text]


def width(text):
    return sum(widths(text))


def typed(text, pitch=1.5):
    """The cells, as (x, y, text), of a page typed in columns. Two spaces end a cell."""
    return [
        (width(line[: cell.start()]), number * pitch, cell[0])
        for number, line in enumerate(dedent(text).strip("\n").split("\n"))
        for cell in re.finditer(r"\S+(?: \S+)*", line)
    ]


def _boxes(cells, glue):
    """Each box's level, text and character edges. Cells nearer than `glue` share a box."""
    boxes = []
    for x, y, text in sorted(cells, key=lambda cell: (cell[1], cell[0])):
        edges = list(accumulate(widths(text), initial=x))
        if boxes and boxes[-1][0] == y and x - boxes[-1][2][-1] < glue:
            _, before, earlier = boxes.pop()
            text, edges = before + text, [*earlier[:-1], (earlier[-1] + x) / 2, *edges[1:]]
        boxes.append((y, text, edges))
    return boxes


def page(cells, *, turn=0.0, tilt=0j, curl=0.0, noise=0.0, glue=0.4, number=1, seed=0, sure=0.99):
    """`turn` is in degrees clockwise, `tilt` is perspective, and `curl` is how far rows bow."""
    chance = random.Random(seed)
    boxes = _boxes(cells, glue)
    middle = complex(max(box[2][-1] for box in boxes), max(box[0] for box in boxes)) / 2

    def seen(x, y):
        z = (
            complex(x, y + curl * middle.real / 20 * math.sin(x * 1.9 / middle.real + y / 60))
            - middle
        )
        z /= 1 + (z.real * tilt.real + z.imag * tilt.imag) / abs(middle)
        z += complex(chance.gauss(0, noise), chance.gauss(0, noise))
        z = z * cmath.rect(PIXELS, math.radians(turn)) + complex(SIDE, SIDE) / 2
        return round(z.real), round(z.imag)

    chance.shuffle(boxes)
    quads, fractions = [], []
    for y, _, edges in boxes:
        left, right = edges[0] - 0.15, edges[-1] + 0.15
        corners = ((left, y - 0.65), (right, y - 0.65), (right, y + 0.65), (left, y + 0.65))
        quads.append([value for corner in corners for value in seen(*corner)])
        inner = [(edge + chance.gauss(0, noise) - left) / (right - left) for edge in edges[1:-1]]
        fractions.append([0.0, *sorted(inner), 1.0])
    texts = [box[1] for box in boxes]
    return PageText(
        "P", "P/a.pdf", number, "", SIDE, SIDE, texts, quads, [sure] * len(texts), fractions
    )
