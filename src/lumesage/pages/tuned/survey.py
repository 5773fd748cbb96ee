"""A glance at the page before detection: how large its print is, and which parts are blank."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.pages.tuned.shapes import morph, resized

_PIXELS = 1_200_000
_FEWEST_MARKS = 30


class Survey(NamedTuple):
    """`rows` and `columns` say, at a smaller size, which of them have ink or are near it."""

    rows: np.ndarray
    columns: np.ndarray
    # A rough figure, in the page's pixels. None if there are too few marks to tell.
    text_height: float | None


def survey(grey: np.ndarray) -> Survey:
    step = math.ceil((grey.size / _PIXELS) ** 0.5)
    small = resized(grey, grey.shape[1] / step, grey.shape[0] / step)
    dark = morph(small, cv2.MORPH_BLACKHAT, 11, 11)
    threshold, marks = cv2.threshold(dark, 0, 1, cv2.THRESH_OTSU)
    sides = cv2.connectedComponentsWithStats(marks)[2][1:, 2:4]
    # Whichever way the page is turned, the longer side of a character is about its height.
    longer = sides.max(axis=1)[sides.min(axis=1) >= 3]
    height = float(np.quantile(longer, 0.7)) if len(longer) >= _FEWEST_MARKS else None
    margin = 1.2 * (height or 30)
    ink = dark > max(15, 0.5 * threshold)
    rows = morph(ink.max(axis=1, keepdims=True), cv2.MORPH_DILATE, 1, margin)
    columns = morph(ink.max(axis=0, keepdims=True), cv2.MORPH_DILATE, 2 * margin, 1)
    return Survey(rows.ravel(), columns.ravel(), height and height * step)
