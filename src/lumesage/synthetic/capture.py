"""Simulates scanning or photographing a sheet. Pixels and truth boxes get the same geometry."""

import random
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.settings.base import Section, validate
from lumesage.synthetic.typesetting import DPI, Box

Array = NDArray[Any]
Interval = tuple[float, float]
TURNS = (0, 90, 180, 270)


class Quality(Section):
    """The fields are explained in `qualities.yaml`."""

    dpi: tuple[int, int]
    grey: bool = False
    skew: float = 0
    perspective: float = 0
    curl: Interval = (0, 0)
    desk: Interval = (0, 0)
    turned: float = 0
    paper: Interval = (1, 1)
    tint: float = 0
    shadow: Interval = (0, 0)
    blur: Interval = (0, 0)
    grain: float = 0
    jpeg: tuple[int, int] | None = None


@cache
def qualities() -> dict[str, Quality]:
    given = load_content("synthetic/qualities.yaml")["qualities"]
    return {
        name: validate(Quality, each, f"content/synthetic/qualities.yaml, {name}")
        for name, each in given.items()
    }


class Capture:
    """One simulated scan or photograph.

    Its geometry is quick to make, and its `picture` is slow.
    """

    def __init__(
        self, quality: str, paper: tuple[int, int], document: str, page: int, turn: int | None
    ) -> None:
        if quality not in qualities():
            raise UserError(f"There is no quality '{quality}'. Use: {', '.join(qualities())}.")
        if turn not in (None, *TURNS):
            raise UserError(f"A page can be turned by 0, 90, 180 or 270 degrees, not {turn}.")
        self.quality, self.paper = qualities()[quality], paper
        device = random.Random(f"device/{document}")
        self.dpi = device.randint(*self.quality.dpi)
        self.jpeg = self.quality.jpeg and device.randint(*self.quality.jpeg)
        rng = random.Random(f"{document}/{page}")
        self._matrix, self._upright_size = self._placed(rng)
        depth = rng.choice((-1, 1)) * rng.uniform(*self.quality.curl)
        self._curl = depth, depth * rng.uniform(-0.4, 1)
        self._wave = rng.uniform(0.8, 1.5) * np.pi / paper[0], rng.uniform(-0.6, 0.6)
        sideways = rng.choice(TURNS[1:])
        random_turn = sideways if rng.random() < self.quality.turned else 0
        self.turn = random_turn if turn is None else turn
        self._seed = rng.getrandbits(64)

    def _placed(self, rng: random.Random) -> tuple[Array, tuple[int, int]]:
        """The perspective transform from the flat sheet to the picture, and the picture's size."""
        quality, size = self.quality, np.array(self.paper)
        corners = size * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        angle = np.radians(rng.uniform(-quality.skew, quality.skew))
        rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        moved = (corners - size / 2) @ rotation
        tilt = [rng.uniform(-quality.perspective, quality.perspective) for _ in size]
        moved = moved / (1 + moved / size @ tilt)[:, None] + size / 2
        if desk := rng.uniform(*quality.desk):
            moved += desk - moved.min(axis=0)
            size = moved.max(axis=0) + desk
        scale = self.dpi / DPI
        ends = corners.astype(np.float32), (scale * moved).astype(np.float32)
        return cv2.getPerspectiveTransform(*ends), (round(scale * size[0]), round(scale * size[1]))

    def _bend(self, x: Array) -> tuple[Array, Array]:
        """The paper's curl at `x`, as a shift and a stretch: `y` moves to `shift + stretch * y`."""
        (top, bottom), (rate, phase) = self._curl, self._wave
        wave = np.sin(rate * x + phase)
        return top * wave, 1 + (bottom - top) / self.paper[1] * wave

    def outlines(self, boxes: list[Box]) -> Array:
        """Ten points round each box, in fractions of the picture; 0, 4, 5 and 9 are its corners."""
        left, top, right, bottom = np.array(boxes, float).T[..., None]
        along = np.linspace(0, 1, 5)
        x = left + (right - left) * np.r_[along, along[::-1]]
        shift, stretch = self._bend(x)
        y = shift + stretch * np.where(np.arange(10) < 5, top, bottom)
        points = cv2.perspectiveTransform(np.dstack([x, y]), self._matrix) / self._upright_size
        for _ in range(self.turn // 90):
            points = np.dstack([1 - points[..., 1], points[..., 0]])
        return np.asarray(points)

    def _warped(self, sheet: Image.Image, noise: np.random.Generator) -> Array:
        scale, (width, height) = self.dpi / DPI, self._upright_size
        size = round(scale * self.paper[0]), round(scale * self.paper[1])
        flat = sheet.resize(size, Image.Resampling.HAMMING)
        centres = np.meshgrid(*(np.arange(n, dtype=np.float32) + 0.5 for n in (width, height)))
        x, y = cv2.split(cv2.perspectiveTransform(cv2.merge(centres), np.linalg.inv(self._matrix)))
        shift, stretch = self._bend(x)
        source = x * (size[0] / self.paper[0]), (y - shift) / stretch * (size[1] / self.paper[1])
        pixels = np.asarray(flat.convert("L") if self.quality.grey else flat)
        around = np.full((height, width, *pixels.shape[2:]), 255, np.uint8)
        if any(self.quality.desk):
            wood = noise.uniform(70, 170) * np.array([1, *np.sort(noise.uniform(0.55, 1, 2))[::-1]])
            streaks = (wood * noise.normal(1, 0.06, (height // 6, 5, 1))).clip(0, 255)
            around = cv2.resize(streaks.astype(np.uint8), (width, height))
            around = around[..., 0].copy() if self.quality.grey else around
        return cv2.remap(
            pixels,
            source[0] - 0.5,
            source[1] - 0.5,
            cv2.INTER_CUBIC,
            around,
            cv2.BORDER_TRANSPARENT,
        )

    def _lighting(self, noise: np.random.Generator) -> Array:
        """A coarse map of brightness: a slope, and the soft edge of a hand's or phone's shadow."""
        quality = self.quality
        y, x = np.mgrid[-1:1:96j, -1:1:96j]
        slope, edge = (x * np.cos(a) + y * np.sin(a) for a in noise.uniform(0, 2 * np.pi, 2))
        edge = edge + 0.08 * np.sin(4 * slope) - noise.uniform(0.1, 0.7)
        dark = 0.7 / (1 + np.exp(-noise.uniform(10, 35) * edge)) + 0.2 * (slope + 1)
        level = noise.uniform(*quality.paper) * (1 - noise.uniform(*quality.shadow) * dark)
        warmth = quality.tint * noise.uniform(-0.5, 1)
        colour = 1 - np.array([0, warmth / 3, warmth] if warmth > 0 else [-warmth, -warmth / 2, 0])
        return np.asarray(level if quality.grey else level[..., None] * colour, np.float32)

    def picture(self, sheet: Image.Image) -> Image.Image:
        """The captured image, not yet compressed. Save it with the JPEG quality `jpeg`."""
        noise = np.random.default_rng(self._seed)
        pixels = self._warped(sheet, noise)
        if blur := noise.uniform(*self.quality.blur):
            pixels = cv2.GaussianBlur(pixels, (0, 0), blur)
        lit: Array = pixels * cv2.resize(self._lighting(noise), self._upright_size)
        if self.quality.grain:
            grain = self.quality.grain * noise.standard_normal(lit.shape[:2], np.float32)
            lit += grain if self.quality.grey else grain[..., None]
        upright = (lit + 0.5).clip(0, 255).astype(np.uint8)
        return Image.fromarray(np.rot90(upright, -self.turn // 90))
