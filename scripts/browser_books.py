"""Prints the HTML books under tests/books with Chromium, and scans or photographs the prints.

Nothing here comes from LumeSage's own printer, so that the reader is tried on strangers' pages.
"""

import io
import os
import shutil
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

QUALITIES = ("text", "scanned", "photographed")


def print_to_pdf(html: Path, pdf: Path) -> None:
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        raise SystemExit("Printing the books needs Chromium on PATH, and the Noto CJK fonts.")
    with tempfile.TemporaryDirectory() as profile:
        options = ["--headless", "--disable-gpu", "--disable-background-networking"]
        options += ["--no-pdf-header-footer", f"--user-data-dir={profile}", f"--print-to-pdf={pdf}"]
        if os.geteuid() == 0:
            options.append("--no-sandbox")
        subprocess.run(
            [browser, *options, html.resolve().as_uri()], check=True, capture_output=True
        )


def _grainy(image: Image.Image, light: np.ndarray, chance: np.random.Generator) -> Image.Image:
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.6))) * light
    pixels += chance.normal(0, 4, (*pixels.shape[:2], 1))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(jpeg := io.BytesIO(), "JPEG")
    return Image.open(jpeg).convert("RGB")


def scan(page: Image.Image, chance: np.random.Generator) -> Image.Image:
    skewed = page.rotate(chance.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor="white")
    return _grainy(skewed, np.array(0.97), chance)


def photograph(page: Image.Image, chance: np.random.Generator) -> Image.Image:
    """On a desk, in perspective, and darker toward one side."""
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    seen = (corners + (2 * corners - 1) * chance.uniform(0.02, 0.09, (4, 2))) * page.size
    quad, smooth = seen.ravel().tolist(), Image.Resampling.BICUBIC
    framed = page.transform(page.size, Image.Transform.QUAD, quad, smooth, fillcolor=(110, 85, 60))
    start, end = chance.permutation([0.95, 0.65])
    light = np.linspace(start, end, page.width)[:, None] * [1, 0.98, 0.92]
    return _grainy(framed, light, chance)


def captured(pdf: Path, quality: str) -> Iterator[Image.Image]:
    """Scans are at 150 dpi, and photographs at about 180."""
    chance = np.random.default_rng(zlib.crc32(pdf.stem.encode()))
    capture, dpi = (scan, 150) if quality == "scanned" else (photograph, 200)
    for page in pypdfium2.PdfDocument(pdf):
        yield capture(page.render(scale=dpi / 72).to_pil().convert("RGB"), chance)
