"""The interface of every OCR engine: an image goes in, and text boxes come out."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple, Protocol
from unicodedata import east_asian_width

from PIL import Image


class TextBox(NamedTuple):
    """A piece of text on a page. `PageText` describes `quad` and `edges`."""

    text: str
    quad: list[int]
    confidence: float
    edges: list[float]


class Engine(Protocol):
    def read(self, image: Image.Image) -> Iterable[TextBox]:
        """The text on an RGB image."""


def even_edges(text: str) -> list[float]:
    """Character edges for an engine that gives none. A Chinese character is twice as wide."""
    widths = [2 if east_asian_width(character) in "WF" else 1 for character in text]
    total = sum(widths) or 1
    return [round(edge / total, 4) for edge in accumulate(widths, initial=0)]
