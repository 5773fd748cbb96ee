"""Decodes an image to what a person sees: upright, in 8-bit RGB, on white paper."""

import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps

from lumesage.records.errors import UserError
from lumesage.records.limits import MAX_PIXELS

_LIMIT = f"the limit is {MAX_PIXELS // 1_000_000} million pixels. Scale it down first."


def visible_pixels(image: Image.Image, name: str = "The image") -> Image.Image:
    if image.width * image.height > MAX_PIXELS:
        raise UserError(f"{name} is {image.width} x {image.height} pixels, and {_LIMIT}")
    image.load()
    # Without a turn to make, Pillow would still copy the pixels.
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit samples, which leaves a white page.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGB")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def open_image(path: Path) -> Image.Image:
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path) as image,
        ):
            return visible_pixels(image, str(path))
    except Image.DecompressionBombError:
        raise UserError(f"{path} is too large: {_LIMIT}") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise UserError(f"{path} cannot be read as an image ({error}). Save it again.") from None
