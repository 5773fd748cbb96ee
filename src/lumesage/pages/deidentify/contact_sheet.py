"""A page of thumbnails, on which a person checks what was burnt and what was left."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined
from PIL import Image

from lumesage.core.content import content_path
from lumesage.pages.deidentify.regions import Region
from lumesage.pages.deidentify.vocabulary import Kind

_NO_IDENTIFIERS = ("date", "summary", "late_result")


def _card(label: str, image: Path, regions: Sequence[Region], folder: Path) -> dict[str, object]:
    with Image.open(image) as opened:
        width, height = opened.size
    return {
        "label": label,
        "link": "./" + quote(Path(os.path.relpath(image, folder)).as_posix()),
        "width": width,
        "height": height,
        "regions": regions,
        "counts": sorted(Counter(region.kind for region in regions).items()),
        "is_untouched": all(region.kind in _NO_IDENTIFIERS for region in regions),
    }


def contact_sheet(pages: Iterable[tuple[str, Path, Sequence[Region]]], folder: Path) -> str:
    """HTML to be saved in `folder`, from each page's label, burnt image and regions.

    Labels and image paths are shown as given, so they must hold no identifier.
    """
    listed = list(pages)
    totals = Counter(region.kind for _, _, regions in listed for region in regions)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    source = content_path("report/contact_sheet.html").read_text(encoding="utf-8")
    return environment.from_string(source).render(
        cards=[_card(*page, folder) for page in listed],
        totals=[(kind, totals[kind]) for kind in get_args(Kind) if totals[kind]],
    )
