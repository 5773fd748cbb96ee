"""Where each character of a reading begins and ends, from its time step and the ink."""

from itertools import pairwise
from unicodedata import category, east_asian_width

import numpy as np

from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.recognition import Character
from lumesage.pages.tuned.shapes import bounds, runs

# In text heights: wider than any gap inside a number.
_SPACE = 0.55


def is_wide(text: str) -> bool:
    return east_asian_width(text) in "WF"


def usual_width(text: str) -> float:
    """In text heights."""
    return 1 if is_wide(text) else 0.3 if text in ".,:;-()/Ilijft" else 0.55


def _boundary(before: Character, after: Character, profile: list[float], size: float) -> float:
    """The palest column near where the two should meet."""
    share = usual_width(before.text) / (usual_width(before.text) + usual_width(after.text))
    expected = before.x + share * (after.x - before.x)
    columns = range(max(0, int(before.x + 0.5)), min(int(after.x + 0.5), len(profile)))
    costs = [(profile[x] + 0.5 * abs(x + 0.5 - expected) / size, x + 0.5) for x in columns]
    return min(costs, default=(0, expected))[1]


def edges(reading: list[Character], patch: Patch) -> list[float]:
    """In the patch's pixels, one more than there are characters. A space spans its gap."""
    profile = np.minimum(patch.dark.mean(axis=0) / 120, 0.5).tolist()
    whole, blank = bounds(patch.ink), runs(~patch.ink.any(axis=0))
    printed = [(place, c) for place, c in enumerate(reading) if c.text != " "]
    found = [float(whole.left)]
    for (first, before), (second, after) in pairwise(printed):
        boundary = _boundary(before, after, profile, patch.size)
        if second == first + 1:
            found.append(boundary)
        else:
            gaps = [gap for gap in blank if before.x < sum(gap) / 2 < after.x]
            found.extend(max(gaps, key=lambda gap: gap[1] - gap[0], default=(boundary, boundary)))
    return [*np.maximum.accumulate([*found, whole.right]).clip(0, patch.box.width).tolist()]


def spaced(reading: list[Character], patch: Patch) -> list[Character]:
    """With one space at each wide gap, which the network often leaves out, and none at the ends."""
    blank = runs(~patch.ink.any(axis=0))
    gaps = np.array([(a + b) / 2 for a, b in blank if b - a > _SPACE * patch.size])
    printed = [(place, c) for place, c in enumerate(reading) if not c.text.isspace()]
    result = [character for _, character in printed[:1]]
    for (first, before), (second, after) in pairwise(printed):
        # Punctuation leaves a gap of its own.
        plain = category(before.text) not in ("Po", "Ps", "Pe") or before.text in "%#"
        plain &= category(after.text) not in ("Ps", "Pe") and after.text not in ".,，。：、"
        if second > first + 1 or (plain and ((before.x < gaps) & (gaps < after.x)).any()):
            result.append(Character(" ", (before.x + after.x) / 2, 1, {}))
        result.append(after)
    return result
