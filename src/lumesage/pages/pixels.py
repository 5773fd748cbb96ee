"""Decodes an image to what a person sees: upright, in 8-bit RGB, on white paper."""

import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps
from pillow_heif import register_heif_opener

from lumesage.core.errors import UserError
from lumesage.core.records.pages import MAX_PIXELS

_LIMIT = f"the limit is {MAX_PIXELS // 1_000_000} million pixels. Scale it down first."


register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _stretch(image: Image.Image) -> tuple[float, float]:
    """The horizontal and vertical scale that make the pixels square.

    A fax has half as many pixels an inch down as across.
    """
    across, down = map(float, image.info.get("dpi", (1, 1))) if image.format == "TIFF" else (1, 1)
    # A ratio outside these bounds is more likely a wrong resolution tag.
    if not (down and 0.2 < across / down < 5):
        return 1, 1
    stretch = max(1, down / across), max(1, across / down)
    return stretch[::-1] if image.getexif().get(ExifTags.Base.Orientation, 1) > 4 else stretch


def visible_pixels(image: Image.Image, name: str = "The image") -> Image.Image:
    """The image as a viewer shows it. `name` is what the error calls an image that is too large."""
    across, down = _stretch(image)
    if image.width * across * image.height * down > MAX_PIXELS:
        raise UserError(f"{name} is {image.width} x {image.height} pixels, and {_LIMIT}")
    image = _in_rgb(image)
    size = round(image.width * across), round(image.height * down)
    return image if size == image.size else image.resize(size, Image.Resampling.BICUBIC)


def _in_rgb(image: Image.Image) -> Image.Image:
    image.load()
    # Checked first, because Pillow would copy the pixels even if no rotation is needed.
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
