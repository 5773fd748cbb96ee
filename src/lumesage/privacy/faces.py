"""Finds the portrait that a report's cover may carry."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np

# The detector is slow on large pictures, and a portrait's face fills much of its own.
_LONGEST_SIDE = 240
_SMALLEST_SHARE = 0.18
_AGREEING_WINDOWS = 5


@cache
def _detector() -> cv2.CascadeClassifier:
    return cv2.CascadeClassifier(str(files("cv2") / "data" / "haarcascade_frontalface_alt2.xml"))


def shows_face(picture: np.ndarray) -> bool:
    """`picture` is grey, and may lie on any of its sides."""
    scale = _LONGEST_SIDE / max(picture.shape)
    if min(picture.shape) * scale < _LONGEST_SIDE / 3:
        return False
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    least = round(_SMALLEST_SHARE * min(small.shape))
    return any(
        len(
            _detector().detectMultiScale(
                np.rot90(small, turn).copy(), 1.1, _AGREEING_WINDOWS, minSize=(least, least)
            )
        )
        for turn in range(4)
    )
