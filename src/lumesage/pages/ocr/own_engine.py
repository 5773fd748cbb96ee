"""Runs a study's own OCR engine, and checks each box that it returns."""

import inspect
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from lumesage.core.errors import UserError
from lumesage.core.study_code import (
    bypassing_proxies,
    contained,
    load_target,
    running,
    source_files,
    wrong_arguments,
)
from lumesage.pages.ocr.text_boxes import TextBox, even_edges

MAX_BOXES, MAX_CHARACTERS = 10_000, 5_000
# An engine may pad its boxes beyond the image's edge, by this share of the image.
_OVERHANG = 0.1


def _quad(box: Any, size: tuple[int, int]) -> list[int]:
    try:
        numbers = np.array(box, float)
    except (TypeError, ValueError):
        numbers = np.array([])
    if numbers.shape not in ((4,), (8,), (4, 2)) or not np.isfinite(numbers).all():
        raise ValueError("its box is neither [left, top, right, bottom] nor four [x, y] corners")
    if numbers.shape == (4,):
        numbers = numbers[[0, 1, 2, 1, 2, 3, 0, 3]]
        if numbers[2] <= numbers[0] or numbers[5] <= numbers[1]:
            raise ValueError("its box is not [left, top, right, bottom], from the image's top left")
    corners = numbers.reshape(4, 2)
    if np.ptp(corners, axis=0).max() <= 1:
        raise ValueError(
            "its box is no larger than a pixel. Give pixels, not fractions of the page"
        )
    if (abs(corners / size - 0.5) > 0.5 + _OVERHANG).any():
        raise ValueError(f"its box lies outside the image, which is {size[0]} x {size[1]} pixels")
    x, y = corners.T
    if x @ np.roll(y, -1) < y @ np.roll(x, -1):
        raise ValueError("its corners do not go clockwise from the text's top left")
    return [round(value) for value in corners.ravel()]


def _number(given: Any) -> float:
    try:
        return float(given)
    except (TypeError, ValueError):
        return math.nan


def _text_box(given: Any, size: tuple[int, int]) -> TextBox | None:
    """Checks one entry from a study's engine, and gives it as a text box. None if it is blank."""
    if isinstance(given, list | tuple) and 2 <= len(given) <= 4:
        given = dict(zip(("text", "box", "confidence", "edges"), given, strict=False))
    if not (isinstance(given, Mapping) and isinstance(given.get("text"), str) and "box" in given):
        raise ValueError(
            "it is not (text, box), (text, box, confidence), or a dict with those keys"
        )
    # Unpaired surrogates are replaced, since they cannot be written to a file.
    text = re.sub(r"[\r\n]", " ", given["text"]).encode(errors="replace").decode()
    if not text.strip():
        return None
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"its text has over {MAX_CHARACTERS:,} characters. Give a line or a cell")
    confidence = 1.0 if given.get("confidence") is None else _number(given["confidence"])
    if not 0 <= confidence <= 1:
        raise ValueError("its confidence is not a number from 0 to 1")
    edges = even_edges(text)
    if (own := given.get("edges")) is not None:
        edges = list(map(_number, own)) if isinstance(own, Iterable) else []
        if len(edges) != len(text) + 1 or edges != sorted(e for e in edges if 0 <= e <= 1):
            raise ValueError("its edges are not rising numbers from 0 to 1, one more than its text")
    return TextBox(text, _quad(given["box"], size), round(confidence, 4), edges)


def _contained(target: str) -> AbstractContextManager[None]:
    return contained(partial(source_files, target, "ocr.engine"), target)


def checked_target(target: str, options: Mapping[str, Any]) -> Any:
    """The study's function or class, once it is known to take an image and these options."""
    with _contained(target):
        found = load_target(target, "ocr.engine")
    is_class: bool = inspect.isclass(found)
    if not callable(getattr(found, "read", None) if is_class else found):
        raise UserError(
            f"ocr.engine names {target}, which is neither a function of an image nor a class "
            "with a method read(image)."
        )
    if problem := wrong_arguments(found, *([] if is_class else ["image"]), **options):
        takes = "ocr.options" if is_class else "an image, and ocr.options"
        raise UserError(f"{target} must take {takes} as keyword arguments: {problem}.")
    return found


class OwnEngine:
    """A study's `function(image, **options)`, or its `Class(**options)` with `read(image)`."""

    def __init__(self, target: str, options: Mapping[str, Any]) -> None:
        self._target = target
        os.environ.update(bypassing_proxies())
        found = checked_target(target, options)
        is_class: bool = inspect.isclass(found)
        self._read: Callable[[Image.Image], Any]
        with _contained(target), running(f"{target} could not start."):
            self._read = found(**options).read if is_class else partial(found, **options)

    def _entries(self, image: Image.Image) -> Sequence[Any]:
        with _contained(self._target), running(f"{self._target} failed."):
            # A copy, since the engine may resize the image or draw on it.
            entries = self._read(image.copy())
            entries = list(entries) if isinstance(entries, Iterator) else entries
        if not isinstance(entries, list | tuple):
            raise UserError(
                f"{self._target} returned {type(entries).__name__}, where a list of (text, box) is "
                "needed: an empty one for a page without text. Text or Markdown with no boxes is "
                "given in files, by ocr.texts."
            )
        if len(entries) > MAX_BOXES:
            raise UserError(f"{self._target} returned over {MAX_BOXES:,} boxes for one page.")
        return entries

    def read(self, image: Image.Image) -> Iterator[TextBox]:
        for number, entry in enumerate(self._entries(image), 1):
            try:
                box = _text_box(entry, image.size)
            except ValueError as error:
                # The entry itself is not quoted, since it may be a patient's name.
                raise UserError(f"Entry {number} from {self._target}: {error}.") from None
            if box:
                yield box
