"""A PDF page's own text, in the form that OCR gives, where it can be trusted to be the page."""

import re
from collections.abc import Iterator

import pypdfium2
from pdfplumber.page import Page
from PIL import Image

from lumesage.pages.glyphs import Glyph, shown_glyphs, shown_size
from lumesage.pages.visibility import Area, blanked_areas
from lumesage.records.pages import PageText

KEY = "text layer"
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")


def _is_garbage(glyphs: list[Glyph]) -> bool:
    """A font with no map to Unicode yields placeholders, or letters of unrelated scripts."""
    text = "".join(glyph.text for glyph in glyphs if not glyph.text.isspace())
    # GB2312 holds everyday Chinese, with the Greek letters and signs that reports use.
    unusual = sum(c.isalpha() and not c.encode("gb2312", "ignore") for c in text)
    traditional = all(c.encode("big5", "ignore") for c in text if "一" <= c <= "鿿")
    chinese = any("一" <= c <= "鿿" for c in text)
    signs = sum(c in "!\"#$&';?@\\`{}" for c in text)
    return (
        bool(_UNMAPPED.search(text))
        or signs > 0.15 * len(text)
        or (unusual > 0.15 * len(text) and not (chinese and traditional))
    )


def _follows(run: list[Glyph], glyph: Glyph) -> bool:
    last, size = run[-1], max(run[0].size, glyph.size)
    offset = (glyph.middle - last.middle) / last.direction
    gap = offset.real - (glyph.width + last.width) / 2
    turned = abs(glyph.direction - last.direction) > 0.02
    # A Chinese font may give a narrow sign, such as μ, the width of a whole character.
    overlap = 0.6 if last.width > 0.9 * last.size and last.text < "\u2e80" else 0.3
    return not turned and -overlap * size < gap < 0.7 * size and abs(offset.imag) <= 0.55 * size


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Stretches of text without a wide gap, in the order they were drawn."""
    run: list[Glyph] = []
    seen: set[tuple[str, float, int, int]] = set()
    for glyph in glyphs:
        # Bold is often faked by printing twice, a hair apart.
        step = round(max(glyph.width, 0.1) / 4, 3)
        x, y = round(glyph.middle.real / step), round(glyph.middle.imag / step)
        near = ((glyph.text, step, x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if not glyph.text.strip() or not seen.isdisjoint(near):
            continue
        seen.add((glyph.text, step, x, y))
        if run and not _follows(run, glyph):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _touching(runs: list[list[Glyph]]) -> Iterator[list[Glyph]]:
    """Joins runs that touch, since raised digits and other fonts may be drawn apart."""
    ends: dict[tuple[int, int], list[Glyph]] = {}
    for run in sorted(runs, key=lambda run: (run[0].middle / run[0].direction).real):
        start = run[0].middle / run[0].direction - run[0].width / 2
        x, y = round(start.real), round(start.imag)
        reach = min(round(run[0].size), 12)
        near = ((x + dx, y + dy) for dx in (0, -1, 1) for dy in range(-reach // 2, reach // 2 + 1))
        key = next((key for key in near if key in ends), None)
        if key and _follows(ends[key], run[0]):
            run = ends.pop(key) + run
        end = run[-1].middle / run[-1].direction + run[-1].width / 2
        key = round(end.real), round(end.imag)
        if key in ends:
            yield ends[key]
        ends[key] = run
    yield from ends.values()


def _as_text(run: list[Glyph]) -> tuple[str, list[complex], list[float]]:
    body = max(run, key=lambda glyph: round(glyph.size, 1))
    places = [(glyph.middle - body.middle) / body.direction for glyph in run]
    text, starts, end = "", [], places[0].real - run[0].width / 2
    for glyph, place in zip(run, places, strict=True):
        start = place.real - glyph.width / 2
        if start - end > 0.2 * body.size:
            text += " "
            starts.append(end)
        raised = glyph.size < 0.85 * body.size and place.imag < -0.12 * body.size
        text += glyph.text.translate(_RAISED) if raised else glyph.text
        starts += [start + glyph.width * n / len(glyph.text) for n in range(len(glyph.text))]
        end = start + glyph.width
    # As tall as a detector would draw it, so that both sources measure in the same text height.
    first, half = starts[0], 0.62j * body.size
    corners = [first - half, end - half, end + half, first + half]
    edges = [round((edge - first) / max(end - first, 1e-6), 4) for edge in (*starts, end)]
    return text, [body.middle + corner * body.direction for corner in corners], edges


def _outside(areas: list[Area], glyphs: list[Glyph], wide: float, tall: float) -> list[Glyph]:
    def is_inside(glyph: Glyph) -> bool:
        x, y = glyph.middle.real / wide, glyph.middle.imag / tall
        return any(left < x < right and top < y < bottom for left, top, right, bottom in areas)

    return [glyph for glyph in glyphs if not is_inside(glyph)]


def text_layer(page: Page, shown: pypdfium2.PdfPage, image: Image.Image) -> PageText | None:
    """The page's text as on `image`, which was drawn from `shown`. None if the page needs OCR.

    A page with nothing on it at all has an empty text.
    """
    glyphs = shown_glyphs(page)
    if glyphs is None or _is_garbage(glyphs) or (blanked := blanked_areas(shown)) is None:
        return None
    (width, height), (wide, tall) = image.size, shown_size(page)
    kept = _outside(blanked, glyphs, wide, tall)
    # With most of its text gone, what the page shows is likely to be a picture or a drawing.
    if 2 * len(kept) < len(glyphs):
        return None
    runs = [_as_text(run) for run in _touching(list(_runs(kept)))]
    if not runs and (page.images or page.annots):
        return None
    quads = [
        [round(z) for c in corners for z in (c.real * width / wide, c.imag * height / tall)]
        for _, corners, _ in runs
    ]
    texts, edges = [run[0] for run in runs], [run[2] for run in runs]
    sure = [1.0] * len(runs)
    from lumesage.pages.graphics import find_graphics  # OpenCV is slow to load

    text = PageText("", "", page.page_number, KEY, width, height, texts, quads, sure, edges)
    return text._replace(**find_graphics(image, quads))
