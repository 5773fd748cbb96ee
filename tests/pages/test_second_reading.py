"""The second engine gets a page upright, however it was photographed."""

import io

import pytest
from PIL import Image

from lumesage.core.records.pages import PageText
from lumesage.pages.ocr.reader import read_again

# A line's corners, from its own top left, on a page that was turned clockwise by each angle.
QUADS = {
    0: [0, 0, 30, 0, 30, 8, 0, 8],
    90: [60, 0, 60, 30, 52, 30, 52, 0],
    180: [40, 60, 10, 60, 10, 52, 40, 52],
    270: [0, 40, 0, 10, 8, 10, 8, 40],
}


class Onlooker:
    def read(self, path, *place):
        with Image.open(path) as image:
            return image.size, image.convert("L").getpixel((4, 4)) < 100


@pytest.mark.parametrize("angle", QUADS)
def test_a_turned_page_is_set_upright(angle):
    page = Image.new("RGB", (40, 60), "white")
    page.paste("black", (0, 0, 30, 8))
    page.rotate(-angle, expand=True).save(jpeg := io.BytesIO(), "JPEG")
    first = PageText("P", "a.jpg", 1, "", 40, 60, ["血常规"], [QUADS[angle]], [1.0], [[]])
    assert read_again(jpeg.getvalue(), first, Onlooker()) == ((40, 60), True)
