import cv2
import numpy as np
import pytest
from matplotlib import cbook
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from lumesage.core.fonts import SANS
from lumesage.core.records.pages import PageText
from lumesage.pages.deidentify.known import KnownIdentifiers
from lumesage.pages.deidentify.redaction import burn, clear_page
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.text_boxes import even_edges

pytestmark = pytest.mark.slow

SIZE = 900, 800
RED, BLUE, PALE = (230, 60, 60), (30, 50, 160), (228, 228, 228)
# The EAN-8 symbol of 96385074: guard, four digits, centre, four digits, guard.
EAN = "101 0001011 0101111 0111101 0110111 01010 1001110 1110010 1000100 1011100 101"
LABS = "项目|结果|单位|参考范围", "血红蛋白|138|g/L|130-175", "肌酐|112|μmol/L|57-97"
EXAM = "腹部彩超", "检查所见：肝脏形态饱满，实质回声细密增强。"


def font(size=20):
    return ImageFont.truetype(SANS, size)


def printed(*rows):
    """A ruled page and its reading. Cells are parted by |."""
    image, texts, quads = Image.new("RGB", SIZE, "white"), [], []
    pen = ImageDraw.Draw(image)
    for row, cells in enumerate(rows):
        top = 40 + 44 * row
        pen.line((30, top + 34, 860, top + 34), "black")
        for column, text in enumerate(cells.split("|")):
            left, right = 40 + 180 * column, 40 + 180 * column + round(font().getlength(text))
            pen.text((left, top + 12), text, "black", font(), "lm")
            texts.append(text)
            quads.append([left, top, right, top, right, top + 24, left, top + 24])
    edges = list(map(even_edges, texts))
    return image, PageText("P1", "a.pdf", 1, "", *SIZE, texts, quads, [1.0] * len(texts), edges)


def shown(image, page):
    cleared = clear_page(image, page, list(rebuild_lines([page])), KnownIdentifiers())
    return burn(cleared.image, cleared.regions)


def overprinted(image, figure, at, turn=0):
    layer = Image.new("RGB", image.size, "white")
    layer.paste(figure.convert("RGB").rotate(turn, Image.BICUBIC, True, fillcolor="white"), at)
    return ImageChops.multiply(image, layer)


def differing(first, second, by=100):
    return int((np.asarray(ImageChops.difference(first, second)).max(axis=2) > by).sum())


def written(text, colour, size):
    figure = Image.new("RGB", (size * len(text), size + 8), "white")
    ImageDraw.Draw(figure).text((0, size // 2 + 4), text, colour, font(size), "lm")
    return figure


def stamp():
    figure = overprinted(
        Image.new("RGB", (170, 170), "white"), written("章伯年印", RED, 30), (25, 60)
    )
    ImageDraw.Draw(figure).ellipse((2, 2, 167, 167), outline=RED, width=4)
    return figure


def qr(side):
    modules = ImageOps.invert(Image.fromarray(cv2.QRCodeEncoder.create().encode("TJ2403180157")))
    return ImageOps.invert(modules.crop(modules.getbbox())).resize((side, side), Image.NEAREST)


def bars(width, height):
    modules = np.array([[255 * (bit == "0") for bit in EAN.replace(" ", "")]], np.uint8)
    return Image.fromarray(modules).resize((width, height), Image.BOX)


def portrait():
    """A public-domain photograph that matplotlib ships."""
    with cbook.get_sample_data("grace_hopper.jpg") as file:
        return Image.open(file).resize((170, 200))


def ultrasound():
    speckle = np.random.default_rng(0).integers(20, 170, (130, 200), np.uint8)
    fan = cv2.ellipse(np.zeros((260, 400), np.uint8), (200, 30), (220, 220), 0, 45, 135, 1, -1)
    return Image.fromarray(cv2.resize(speckle, (400, 260)) * fan).convert("RGB")


UNREAD = {
    "a signature": (lambda: written("高峰", BLUE, 34), 8),
    "a note in pen": (lambda: written("已电话通知其子李小虎", "black", 24), -4),
    "a name up the margin": (lambda: written("欧阳立群2303140087", "black", 14), 90),
    "a stamp": (stamp, 0),
    "a small QR code": (lambda: qr(44), 0),
    "a turned QR code": (lambda: qr(130), 45),
    "a large QR code": (lambda: qr(260), 10),
    "a low barcode": (lambda: bars(134, 18), 0),
    "a dense barcode": (lambda: ImageOps.invert(bars(268, 38)), 0),
    "a barcode on its side": (lambda: bars(134, 70), 90),
    "a wide barcode": (lambda: bars(335, 100), 0),
    "a portrait": (portrait, 0),
}


@pytest.mark.parametrize(("figure", "turn"), UNREAD.values(), ids=UNREAD)
def test_ink_that_ocr_did_not_read_goes_and_the_exam_and_its_rules_stay(figure, turn):
    image, page = printed(*EXAM)
    assert differing(shown(overprinted(image, figure(), (200, 300), turn), page), image) == 0


@pytest.mark.parametrize(
    ("figure", "turn", "depth"),
    [(stamp(), 0, 100), (written("欧阳立群", PALE, 60), 25, 18)],
    ids=["a red stamp", "a watermark"],
)
def test_ink_across_results_goes_and_the_print_under_it_stays(figure, turn, depth):
    image, page = printed(*LABS)
    after = shown(given := overprinted(image, figure, (150, 20), turn), page)
    assert differing(after, image, depth) < 0.2 * differing(given, image, depth)
    assert differing(after.getchannel("R").convert("RGB"), image) < 10


def test_an_arrow_that_ocr_missed_stays_on_its_row():
    image, page = printed(*LABS)
    image = overprinted(image, written("↑", RED, 20), (300, 126))
    assert differing(shown(image, page), image, 0) == 0


def test_an_ultrasound_image_stays_under_its_title_bar_and_the_name_in_it_goes():
    image, page = printed(*EXAM)
    ImageDraw.Draw(image).rectangle((30, 160, 860, 196), (25, 95, 165))
    image.paste(ultrasound(), (40, 200))
    image.paste(ultrasound(), (446, 200))
    given = image.copy()
    ImageDraw.Draw(given).text((60, 208), "OUYANG LIQUN", "white", font(14))
    after = shown(given, page)
    assert np.ptp(np.asarray(after.convert("L"))[212:226, 60:160]) == 0
    # Of the two fans' 76,000 pixels, their tips may go.
    assert differing(after.crop((0, 240, *SIZE)), image.crop((0, 240, *SIZE)), 0) < 760
    assert differing(after.crop((0, 0, 900, 196)), image.crop((0, 0, 900, 196)), 0) == 0


@pytest.mark.parametrize("colour", ["white", "yellow", (150, 150, 150)])
def test_a_block_of_text_on_a_pictures_narrow_margin_goes_and_bright_tissue_stays(colour):
    image, page = printed(*EXAM)
    speckle = np.random.default_rng(0).integers(20, 210, (70, 80), np.uint8)
    ImageDraw.Draw(image).rectangle((40, 200, 420, 440), "black")
    image.paste(Image.fromarray(cv2.resize(speckle, (240, 210))), (160, 215))
    given = image.copy()
    for row, text in enumerate(("澄江第二医院", "欧阳立群 男", "2303140087", "操作者章蕾", "C5-2")):
        ImageDraw.Draw(given).text((46, 204 + 17 * row), text, colour, font(14))
    assert differing(shown(given, page), image, 30) == 0


@pytest.mark.parametrize("is_misread", [False, True])
@pytest.mark.parametrize("is_squared", [False, True])
def test_an_ecg_trace_stays(is_squared, is_misread):
    image, page = printed("心电图", "检查所见：窦性心律。")
    pen = ImageDraw.Draw(image)
    for at in range(0, 601, 30) if is_squared else ():
        pen.line((100 + at, 300, 100 + at, 450), (240, 170, 170))
        pen.line((100, 300 + at % 180, 700, 300 + at % 180), (240, 170, 170))
    beat = (0, 0), (30, 0), (38, -6), (46, 0), (56, 0), (62, -55), (68, 15), (72, 0), (95, -10)
    pen.line([(100 + 120 * n + x, 385 + y) for n in range(5) for x, y in beat], "black", 2)
    if is_misread:
        page.texts.append(text := "wwwhwwwh")
        page.quads.append([100, 325, 680, 325, 680, 405, 100, 405])
        page.confidences.append(0.4)
        page.edges.append(even_edges(text))
    assert differing(shown(image, page), image) == 0


@pytest.mark.parametrize("size", [(1, 1), (9, 3000), (3000, 40)])
def test_an_image_of_any_shape_with_no_text_can_be_cleared(size):
    image = Image.new("RGB", size, "white")
    assert shown(image, PageText("P1", "a.pdf", 1, "", *size, [], [], [], [])) == image
