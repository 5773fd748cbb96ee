"""Separates a page's print from its shadows, shaded bands, stamps and table rules."""

import cv2
import numpy as np

from lumesage.pages.ocr.tuned.shapes import Box, blobs, morph, resized

_STAMP_SEARCH_SIDE = 800


def _enclosed(rim: np.ndarray) -> np.ndarray | None:
    """A mask of the area inside the ring `rim`, or None if it is open or is not hollow."""
    hull = cv2.convexHull(cv2.findNonZero(rim.view(np.uint8)))
    inside = cv2.fillConvexPoly(np.zeros(rim.shape, np.uint8), hull, [1]) > 0
    outline = cv2.polylines(np.zeros(rim.shape, np.uint8), [hull], True, [1]) > 0
    is_closed = morph(rim, cv2.MORPH_DILATE, 3, 3)[outline].mean() > 0.65
    return np.asarray(inside) if is_closed and rim.sum() < 0.6 * inside.sum() else None


def without_stamps(rgb: np.ndarray) -> tuple[np.ndarray, list[Box]]:
    """The page in grey with coloured stamps erased from over its print, and the stamps' boxes."""
    # Red print is darkest in the green channel.
    grey = cv2.extractChannel(rgb, 1)
    step = -(-max(grey.shape) // _STAMP_SEARCH_SIDE)
    small = resized(rgb, grey.shape[1] / step, grey.shape[0] / step)
    red, green, blue = cv2.split(
        cv2.divide(small, morph(small, cv2.MORPH_CLOSE, 15, 15), scale=255)
    )
    lightest = np.maximum(red, blue)
    coloured = cv2.subtract(lightest, np.minimum(green, red)) > 22
    labels, boxes, _ = blobs(morph(coloured, cv2.MORPH_CLOSE, 3, 3))
    side, stamps = max(coloured.shape), []
    for label, box in enumerate(boxes, 1):
        short, long = sorted((box.width, box.height))
        if short < 0.05 * side or long > 0.45 * side or long > 2.5 * short:
            continue
        rim = labels[box.window] == label
        if (inside := _enclosed(rim)) is None:
            continue
        # A stamp that covers no print keeps its own words.
        black = (lightest[box.window] < 205) & ~morph(coloured[box.window], cv2.MORPH_DILATE, 3, 3)
        covers_print = (black & inside).sum() > 0.004 * inside.sum()
        lifted = rim | (inside & coloured[box.window] & covers_print)
        stamps.append(Box(*(edge * step for edge in box)))
        window = stamps[-1].window
        lifted = morph(lifted, cv2.MORPH_DILATE, 3, 3)
        mask = cv2.resize(lifted.view(np.uint8), grey[window].shape[::-1]) > 0
        # A stamp is palest in its own colour's channel, where black print is as dark as ever.
        paleness = [np.median(channel[box.window][rim]) / 255 for channel in (red, green, blue)]
        own, paper = (
            morph(cv2.blur(image, (3, 3)), cv2.MORPH_CLOSE, 15 * step, 15 * step)
            for image in (rgb[window][..., np.argmax(paleness)], grey[window])
        )
        seen = rgb[window][..., np.argmax(paleness)] / (1 + own * min(0.88, 0.92 * max(paleness)))
        grey[window][mask] = (np.minimum(seen, 1) * paper)[mask]
    return grey, stamps


def darkness(grey: np.ndarray, lines: list[Box], size: float) -> np.ndarray:
    """How far each pixel stands out from the paper around it, from 0 to 255."""
    paper = morph(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, size, size)
    dark = cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, 60), scale=255)
    # The edges of a redaction's black box would pass for brackets and underlines.
    black = morph(
        grey < int(0.25 * np.median(grey[::16, ::16])), cv2.MORPH_ERODE, 0.6 * size, 0.6 * size
    )
    if black.any():
        dark[morph(black, cv2.MORPH_DILATE, 0.6 * size + 6, 0.6 * size + 6)] = 0
    for line in lines:
        middle = grey[line.grown(0, -0.1 * line.height).window]
        levels = np.sort(middle, axis=None, kind="stable")
        darkest, ground, lightest = (int(levels[len(levels) * n // 100]) for n in (3, 40, 97))
        if lightest - ground > 30 + 4 * (ground - darkest):
            # Light print on a dark band.
            around = line.grown(size / 2, size / 4).window
            dark[around] = morph(grey[around], cv2.MORPH_TOPHAT, size / 2, size / 2)
    return np.asarray(dark)


def _ridges(dark: np.ndarray, length: float, lean: float, thickness: float) -> np.ndarray:
    """The darkness of long, thin, level strokes."""
    smooth = morph(cv2.blur(dark, (5, 1)), cv2.MORPH_DILATE, 1, lean)
    strokes = morph(smooth, cv2.MORPH_OPEN, length, 1)
    return morph(strokes, cv2.MORPH_TOPHAT, 1, lean + thickness)


def strength(dark: np.ndarray, cores: np.ndarray) -> float:
    """How dark the page's print is."""
    inside = dark[cores]
    return float(np.quantile(inside[:: len(inside) // 20_000 + 1], 0.9))


def without_watermarks(
    lines: list[Box], dark: np.ndarray, cores: np.ndarray, size: float
) -> list[Box]:
    """The lines without large pale or slanted writing, which would swallow the cells under it."""
    usual = strength(dark, cores)

    def is_watermark(line: Box) -> bool:
        core = cores[line.window]
        aslant = core.sum(axis=0).max() < 0.25 * line.height
        return bool(aslant or strength(dark[line.window], core) < 0.5 * usual)

    return [line for line in lines if line.height < 3 * size or not is_watermark(line)]


def _upright_ridges(dark: np.ndarray, size: float, lean: float) -> np.ndarray:
    """The darkness of long, thin, upright strokes. `lean` is their shift in x per pixel down."""
    if not lean:
        return np.asarray(
            cv2.transpose(_ridges(cv2.transpose(dark), 2.5 * size, size / 6, size / 3))
        )
    height, width = dark.shape
    extra = round(abs(lean) * height)
    shear = np.array([[1, -lean, extra if lean > 0 else 0], [0, 1, 0]])
    straight = _upright_ridges(cv2.warpAffine(dark, shear, (width + extra, height)), size, 0)
    return cv2.warpAffine(
        straight, shear, (width, height), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    )


def without_rules(
    dark: np.ndarray, cores: np.ndarray, lines: list[Box], size: float, leans: bool
) -> np.ndarray:
    """Removes strokes too long for a character, but not darker print that crosses them."""
    level = _ridges(dark, 3 * size, 3, size / 3)
    upright = _upright_ridges(dark, size, 0)
    # In perspective, rules lean even when the lines of print are level.
    for lean in (-0.11, 0.11) if leans and len(dark) < 3 * dark.shape[1] else ():
        upright = np.maximum(upright, _upright_ridges(dark, size, lean))
    for line in lines:
        level[line.grown(-0.2 * size, -0.22 * line.height).window] = 0
        if min(line.height, line.width) > 2.8 * size:
            upright[line.window] = 0
    ridges = np.maximum(level, upright)
    ridges *= ridges > int(0.12 * strength(dark, cores))
    return np.asarray(dark * (dark > cv2.convertScaleAbs(ridges, alpha=1.8)))


def _without_litter(ink: np.ndarray, dark: np.ndarray, size: float) -> np.ndarray:
    """Drops dashed rules, and the pale specks that compression scatters around print."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    places = np.flatnonzero(ink)
    parts, widths, heights = labels.ravel()[places].astype(int), stats[:, 2], stats[:, 3]
    darkest_near = morph(dark, cv2.MORPH_DILATE, 1.5 * size, 1.5 * size).ravel()[places]
    is_dark = np.bincount(parts, dark.ravel()[places] > 0.42 * darkest_near, count) > 0
    is_speck = ~is_dark & (np.maximum(widths, heights) < 0.3 * size)
    flat, kept = np.zeros(ink.shape, bool), ink.copy()
    flat.ravel()[places] = (heights < 0.25 * size)[parts]
    kept.ravel()[places] = ~is_speck[parts]
    chained = morph(morph(flat & kept, cv2.MORPH_DILATE, 1, size / 6), cv2.MORPH_CLOSE, size / 2, 1)
    slim = np.zeros(ink.shape, bool)
    slim.ravel()[places] = ((widths < 0.2 * size) & (heights < 0.55 * size))[parts]
    # The gaps in a column of colons or of decimal points are wider than a dashed rule's.
    stacked = morph(slim | flat, cv2.MORPH_CLOSE, 1, 0.3 * size)
    level = flat & morph(chained, cv2.MORPH_OPEN, 3.5 * size, 1)
    upright = slim & morph(morph(stacked, cv2.MORPH_OPEN, 1, 1.5 * size), cv2.MORPH_DILATE, 3, size)
    return np.asarray(kept & ~level & ~upright)


def ink_mask(dark: np.ndarray, cores: np.ndarray, size: float) -> np.ndarray:
    """A mask of the print: pixels darker than the noise, and not just blur around darker ones."""
    usual = strength(dark, cores)
    around = morph(cores[::3, ::3].copy(), cv2.MORPH_DILATE, 1.5 * size, size)
    grain = 3.5 * np.quantile(dark[::3, ::3][around], 0.6)
    floor = max(12, min(grain, 0.4 * usual), 0.2 * usual)
    if grain > 0.2 * usual:
        dark = cv2.GaussianBlur(dark, (3, 3), 0.7)
    # A watermark's strokes are pale, and broader than any of the print's.
    broad = morph(dark, cv2.MORPH_OPEN, 0.3 * size, 0.3 * size)
    dark = cv2.subtract(dark, np.minimum(broad, int(0.2 * usual)))
    peaks = morph(dark, cv2.MORPH_DILATE, size / 4, size / 4)
    ink = (dark > int(floor)) & (dark > cv2.convertScaleAbs(peaks, alpha=0.4))
    return _without_litter(ink, dark, size)


def stands_alone(grey: np.ndarray, dark: np.ndarray, usual: float, size: float, mark: Box) -> bool:
    """Whether undetected ink is print on clear paper, and no part of a rule, an edge or a desk."""
    around = mark.grown(size, size)
    ground = min(float(np.quantile(dark[mark.grown(size / 3, size / 3).window], 0.3)), 0.2 * usual)
    peak = dark[mark.window].max() - ground
    if peak < 0.25 * usual or peak < 4 * np.median(dark[around.window]):
        return False
    sides = [
        Box(around.left, mark.top - 1, mark.left - 2, mark.bottom + 1).window,
        Box(mark.right + 2, mark.top - 1, around.right, mark.bottom + 1).window,
    ]
    if not all(grey[side].size for side in sides):
        return False
    papers = [np.quantile(grey[side], 0.8) for side in sides]
    goes_on = any(np.median(dark[side].max(axis=0)) > ground + 0.45 * peak for side in sides)
    is_flat = mark.height < 0.33 * size
    return bool(min(papers) > 0.8 * max(papers) and not (is_flat and goes_on))
