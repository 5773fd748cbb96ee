import cv2
import numpy as np
import pytest
from matplotlib import cbook
from PIL import Image, ImageDraw, ImageFont, ImageOps

from lumesage.privacy.burning import burn
from lumesage.privacy.codes import find_codes
from lumesage.records.fonts import SANS
from lumesage.records.pages import PageText
from lumesage.synthetic.specimens import specimen

UNREAD = PageText("P1", "a.pdf", 1, "", 1240, 1754, [], [], [], [])
# The EAN-8 symbol of 96385074: guard, four digits, centre, four digits, guard.
EAN = "101 0001011 0101111 0111101 0110111 01010 1001110 1110010 1000100 1011100 101"


def qr(side):
    modules = ImageOps.invert(Image.fromarray(cv2.QRCodeEncoder.create().encode("TJ2403180157")))
    return ImageOps.invert(modules.crop(modules.getbbox())).resize((side, side), Image.NEAREST)


def bars(width, height):
    modules = np.array([[255 * (bit == "0") for bit in EAN.replace(" ", "")]], np.uint8)
    return Image.fromarray(modules).resize((width, height), Image.BOX)


def portrait():
    """A public-domain photograph that matplotlib ships."""
    with cbook.get_sample_data("grace_hopper.jpg") as file:
        return Image.open(file).convert("L").resize((170, 200))


def page_with(figure, turn=0):
    page = Image.new("L", (1240, 1754), 255)
    page.paste(figure.rotate(turn, Image.BICUBIC, expand=True, fillcolor=255), (200, 300))
    return page


def burnt(page):
    return np.asarray(burn(page, find_codes(page, UNREAD)).convert("L"))


@pytest.mark.parametrize(("side", "turn"), [(44, 0), (130, 0), (130, 45), (260, 10), (600, 90)])
def test_a_qr_code_of_any_size_or_turn_leaves_no_ink(side, turn):
    assert burnt(page_with(qr(side), turn)).min() > 128


@pytest.mark.parametrize(
    ("width", "height", "turn"), [(134, 18, 0), (134, 70, 90), (200, 60, 30), (670, 200, 180)]
)
def test_a_barcode_of_any_size_or_turn_leaves_no_ink(width, height, turn):
    assert burnt(page_with(bars(width, height), turn)).min() > 128


def test_a_light_code_on_a_dark_panel_can_no_longer_be_decoded():
    page = page_with(ImageOps.expand(ImageOps.invert(qr(168)), 60, 0))
    before, after = (
        cv2.QRCodeDetector().detectAndDecode(255 - pixels[300:588, 200:488])[0]
        for pixels in (np.asarray(page), burnt(page))
    )
    assert (before, after) == ("TJ2403180157", "")


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_portrait_is_burnt_whole(turn):
    page = page_with(portrait(), turn)
    assert {region.kind for region in find_codes(page, UNREAD)} == {"face"}
    assert burnt(page).min() > 128


def test_type_rules_charts_and_a_dark_band_are_no_code_even_if_ocr_read_nothing():
    page = Image.new("L", (1240, 1754), 255)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(SANS, 22)
    for row in range(12):
        pen.text((80, 80 + 30 * row), "血红蛋白浓度 111 11.1-111.1 mmol/L 囊壁毛糙 " * 2, 0, font)
        pen.rectangle((70, 500 + 30 * row, 900, 530 + 30 * row), outline=0, width=2)
    for bar in range(40):
        pen.rectangle((80 + 8 * bar, 1100 - abs(bar - 25) * 4, 84 + 8 * bar, 1110), 0)
    pen.rectangle((0, 1650, 1240, 1754), 70)
    pen.text((80, 1685), "Page 1 of 6    Harbour Clinic    Health Screening Report", 255, font)
    assert find_codes(page, UNREAD) == []


@pytest.mark.parametrize("size", [(1, 1), (9, 3000), (3000, 40)])
def test_an_image_of_any_shape_can_be_searched(size):
    assert find_codes(Image.new("L", size, 255), UNREAD) == []


def test_the_desk_around_a_photographed_page_is_no_picture():
    photograph = specimen("headerless", "photographed", seed=1011).pages[0]
    assert find_codes(photograph, UNREAD) == []
