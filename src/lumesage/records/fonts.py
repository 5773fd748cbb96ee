"""Pinned, openly licensed Chinese fonts that need no system install."""

from importlib.metadata import distribution
from pathlib import Path


def _font_file(name: str) -> Path:
    # Located, not imported: importing mplfonts rewrites matplotlib's settings.
    return Path(str(distribution("mplfonts").locate_file(f"mplfonts/fonts/{name}")))


SANS = _font_file("NotoSansCJKsc-Regular.otf")
SERIF = _font_file("NotoSerifCJKsc-Regular.otf")
MONO = _font_file("NotoSansMonoCJKsc-Regular.otf")
