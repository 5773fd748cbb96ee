"""Draws what is not type: barcodes, QR codes, stamps, watermarks and histograms."""

import math
import random
from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from lumesage.core import fonts
from lumesage.synthetic.typesetting import font

Size = tuple[int, int]
Colour = tuple[int, int, int]

# Code 39: five bars and the four spaces between them, 1 for wide.
_CODE_39 = {
    **{"0": "000110100", "1": "100100001", "2": "001100001", "3": "101100000"},
    **{"4": "000110001", "5": "100110000", "6": "001110000", "7": "000100101"},
    **{"8": "100100100", "9": "001100100", "*": "010010100"},
}


def _barcode(digits: str, size: Size) -> Image.Image:
    wide = "0".join(_CODE_39[character] for character in f"*{digits}*")
    modules = np.repeat(np.arange(len(wide)) % 2 == 0, [1 + 2 * int(each) for each in wide])
    return Image.fromarray(255 * modules[None].astype(np.uint8)).resize(size, Image.Resampling.BOX)


def _qr(text: str, size: Size) -> Image.Image:
    modules = ImageOps.invert(Image.fromarray(cv2.QRCodeEncoder.create().encode(text)))
    return modules.crop(modules.getbbox()).resize(size, Image.Resampling.NEAREST)


def _stamp(text: str, size: Size) -> Image.Image:
    """The first word runs round the rim, and the second stands under a star."""
    side, (rim, _, centre) = size[0], text.partition(" ")
    mask, type_ = Image.new("L", (side, side)), font(fonts.SERIF, side // 8)
    for character in rim:
        ImageDraw.Draw(mask).text(
            (side / 2, side * 0.14), character, 255, type_, "mm", stroke_width=1
        )
        mask = mask.rotate(220 / len(rim), Image.Resampling.BILINEAR)
    mask = mask.rotate(-110 - 110 / len(rim), Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(mask)
    pen.ellipse((2, 2, side - 3, side - 3), outline=255, width=side // 40)
    pen.text((side / 2, side * 0.47), "★", 255, font(fonts.SANS, side // 4), "mm")
    pen.text((side / 2, side * 0.73), centre, 255, type_, "mm", stroke_width=1)
    return mask.rotate(14, Image.Resampling.BILINEAR).resize(size)


def _watermark(text: str, size: Size) -> Image.Image:
    mask, (width, height) = Image.new("L", size), size
    type_ = font(fonts.SANS, int(0.95 * width / max(len(text), 4)))
    ImageDraw.Draw(mask).text((width / 2, height / 2), text, 255, type_, "mm")
    return mask.rotate(0.7 * math.degrees(math.atan2(height, width)), Image.Resampling.BILINEAR)


def _histogram(text: str, size: Size) -> Image.Image:
    mask, (width, height) = Image.new("L", size), size
    pen, peak = ImageDraw.Draw(mask), random.Random(text).uniform(0.25, 0.5)
    base, type_ = 0.8 * height, font(fonts.SANS, height // 7)
    curve = [
        (width * x, base * (1 - 0.85 * math.exp(-(math.log(x / peak) ** 2) / 0.15)))
        for x in np.linspace(0.02, 0.98, 80)
    ]
    pen.line(curve, 255, 3)
    pen.line([(2, 0), (2, base), (width, base)], 255, 2)
    pen.text((width - 2, 0), text, 255, type_, "ra")
    for step in range(4):
        pen.text((2 + step * width / 4, base + 4), str(50 * step), 255, type_, "lt")
    return mask


# By role: what draws its ink as a mask, and the ink's colour.
FIGURES: dict[str, tuple[Callable[[str, Size], Image.Image], Colour]] = {
    "id_barcode": (_barcode, (20, 20, 20)),
    "id_qr": (_qr, (20, 20, 20)),
    "stamp": (_stamp, (235, 105, 110)),
    "watermark": (_watermark, (222, 224, 228)),
    "histogram": (_histogram, (50, 50, 50)),
}
