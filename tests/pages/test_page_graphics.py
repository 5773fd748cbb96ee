"""Rules, fills and pictures are found in a page's pixels."""

import pytest
from PIL import Image, ImageDraw

from lumesage.pages.ocr.graphics import find_graphics


@pytest.mark.parametrize("turn", [0, 90])
def test_rules_fills_and_pictures_are_found_in_the_pixels(turn):
    image = Image.new("RGB", (900, 900), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((100, 100, 800, 140), "#1a60a8")
    draw.rectangle((100, 200, 400, 400), "black")
    draw.line((100, 500, 800, 500), "#bbbbbb", 2)
    corners = [(110, 108), (210, 108), (210, 132), (110, 132)]

    def turned(x, y):
        return (y, 900 - x) if turn else (x, y)

    found = find_graphics(image.rotate(turn), [[z for at in corners for z in turned(*at)]])

    def middles(shapes):
        return [(sum(s[::2]) / len(s) * 2, sum(s[1::2]) / len(s) * 2) for s in shapes]

    assert middles(found["fills"]) == [pytest.approx(turned(450, 120), abs=4)]
    assert middles(found["pictures"]) == [pytest.approx(turned(250, 300), abs=4)]
    assert pytest.approx(turned(450, 500), abs=4) in middles(found["rules"])
