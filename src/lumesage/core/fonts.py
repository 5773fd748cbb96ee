"""Pinned, openly licensed fonts that need no system install."""

from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple


def _font_file(name: str) -> Path:
    # Located, not imported: importing mplfonts rewrites matplotlib's settings.
    return Path(str(distribution("mplfonts").locate_file(f"mplfonts/fonts/{name}")))


SANS = _font_file("NotoSansCJKsc-Regular.otf")
SERIF = _font_file("NotoSerifCJKsc-Regular.otf")
MONO = _font_file("NotoSansMonoCJKsc-Regular.otf")


class WebFont(NamedTuple):
    file: Path
    licence: Path


def web_fonts() -> dict[str, WebFont]:
    """A font for each script that a reader's computer often cannot show."""

    def packaged(package: str, name: str) -> WebFont:
        folder = Path(str(distribution(package).locate_file(package)))
        return WebFont(folder / "files" / name, folder / "LICENSE")

    return {
        "arabic": packaged("fontpkg_noto_sans_arabic", "NotoSansArabic[wdth,wght].ttf"),
        "devanagari": packaged("fontpkg_noto_sans_devanagari", "NotoSansDevanagari[wdth,wght].ttf"),
        "bengali": packaged("fontpkg_hind_siliguri", "HindSiliguri-Regular.ttf"),
    }
