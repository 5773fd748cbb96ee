"""Reads every cell quickly, and again with care where the reading or the ink raises a doubt."""

from collections.abc import Callable

from lumesage.pages.tuned.arrows import with_arrows
from lumesage.pages.tuned.coverage import crowded, leaves_ink_unread
from lumesage.pages.tuned.exponents import with_exponents
from lumesage.pages.tuned.lookalikes import (
    dashes,
    in_the_pages_litres,
    in_the_pages_script,
    stars,
    told_apart,
)
from lumesage.pages.tuned.patches import LEAD_IN, Patch
from lumesage.pages.tuned.placing import spaced
from lumesage.pages.tuned.recognition import (
    DOUBTFUL,
    SURE,
    Character,
    Recogniser,
    Strip,
    confidence_of,
    doubted,
    text_of,
)
from lumesage.pages.tuned.separators import with_separators
from lumesage.pages.tuned.shapes import bounds

Reading = list[Character]

# Rounding to 8 bits sways a doubtful character, and differently on each kind of processor. So a
# rough reading is kept only if it is this sure, and any other is thrown away.
_BEYOND_ROUNDING = 0.97


def _is_short(patch: Patch) -> bool:
    return patch.box.width < 1.7 * patch.size


def _is_dust(patch: Patch) -> bool:
    ink = bounds(patch.ink)
    return max(ink.width, ink.height) < 0.36 * patch.size


def _spelling(reading: Reading) -> str:
    return text_of(reading).replace(" ", "")


def _best(looks: list[Reading], patch: Patch) -> Reading:
    """The reading with the most support. Another that differs, and is no shorter, casts doubt."""

    def length(reading: Reading) -> int:
        return len(_spelling(reading)) - 2 * crowded(reading, patch)

    def merit(reading: Reading) -> float:
        same = [look for look in looks if _spelling(look) == _spelling(reading)]
        support = sum(0.2 + confidence_of(look) for look in same)
        if len(same) < len(looks) and all(leaves_ink_unread(look, patch) for look in same):
            support *= 0.6
        # The network drops characters far more often than it makes them up.
        return support + 0.3 * max(map(length, same))

    chosen = max(reversed(looks), key=lambda look: (merit(look), confidence_of(look)))
    rivals = [
        confidence_of(look)
        for look in looks
        if _spelling(look) != _spelling(chosen) and length(look) >= length(chosen)
    ]
    trust = 1 - 0.3 * max(rivals, default=0)
    return [c._replace(confidence=c.confidence * trust) for c in chosen]


def _is_settled(looks: list[Reading], patch: Patch) -> bool:
    best = _best(looks, patch)
    agreed = sum(_spelling(look) == _spelling(best) for look in looks) > 1
    is_sure = confidence_of(best) >= (DOUBTFUL if agreed else SURE)
    return is_sure and (agreed or not crowded(best, patch)) and not leaves_ink_unread(best, patch)


def _quick_strip(patch: Patch) -> Strip:
    return patch.led_strip() if _is_short(patch) else patch.strip()


def _last_strip(patch: Patch) -> Strip:
    return patch.led_strip(1.4) if _is_short(patch) else patch.plain_strip()


class CellReader:
    def __init__(self, network: Recogniser) -> None:
        self._network = network

    def _look(
        self, patches: list[Patch], show: Callable[[Patch], Strip], roughly: bool = False
    ) -> list[Reading]:
        strips = [show(patch) for patch in patches]
        readings, seen = [], self._network.read(strips, roughly)
        for patch, strip, read in zip(patches, strips, seen, strict=True):
            if strip.start:
                read = read[len(LEAD_IN) :] if text_of(read).startswith(LEAD_IN) else []
            read = with_exponents(told_apart(spaced(read, patch), patch), patch, self._network)
            readings.append(with_arrows(with_separators(read, patch), patch))
        return readings

    def is_upside_down(self, patches: list[Patch]) -> bool:
        sample = sorted(patches, key=lambda patch: abs(patch.box.width / patch.size - 4.5))[:5]

        def legibility(shown: list[Patch]) -> float:
            return sum(map(confidence_of, self._look(shown, Patch.strip)))

        upright = legibility(sample)
        if upright > 0.95 * len(sample):
            return False
        return legibility([patch.turned() for patch in sample]) > upright + 0.1 * len(sample)

    def read(self, patches: list[Patch]) -> list[Reading]:
        readings = [dashes(patch) for patch in patches]
        looks: dict[int, list[Reading]] = {
            place: []
            for place, patch in enumerate(patches)
            if not readings[place] and not _is_dust(patch)
        }
        unsure = list(looks)
        if self._network.has_rough_form:
            seen = self._look([patches[place] for place in unsure], _quick_strip, roughly=True)
            for place, reading in zip(unsure, seen, strict=True):
                is_sure = confidence_of(reading) >= _BEYOND_ROUNDING
                if is_sure and _is_settled([reading], patches[place]):
                    readings[place] = reading
            unsure = [place for place in unsure if not readings[place]]
        for show in (_quick_strip, Patch.padded_strip, _last_strip):
            seen = self._look([patches[place] for place in unsure], show)
            for place, reading in zip(unsure, seen, strict=True):
                looks[place].append(reading)
                readings[place] = _best(looks[place], patches[place])
            unsure = [place for place in unsure if not _is_settled(looks[place], patches[place])]
        for place in unsure:
            if leaves_ink_unread(readings[place], patches[place]):
                readings[place] = doubted(readings[place])
        for place in looks:
            readings[place] = stars(readings[place], patches[place]) or readings[place]
        return in_the_pages_litres(in_the_pages_script(readings))
