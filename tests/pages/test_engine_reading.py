"""What the tuned engine reads on pages drawn here, with known text in known places."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from lumesage.core.fonts import MONO, SANS, SERIF
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.geometry import part_box
from lumesage.pages.ocr.reader import PageReader

pytestmark = pytest.mark.pipeline

TABLE = [
    ["白细胞计数", "6.7", "10^9/L", "3.5--9.5"],
    ["血红蛋白", "177", "g/L", "130-175"],
    ["尿蛋白", "-", "mg/dL", "阴性"],
    ["尿潜血", "±", "%", "7-40"],
    ["总胆红素", "31.1↑", "μmol/L", "<21"],
    ["γ-谷氨酰转肽酶", "1", "U/L", "10~60"],
    ["促甲状腺激素", "0.14↓", "mIU/L", "0.27-4.2"],
]
CELLS = sorted(cell for row in TABLE for cell in row)
COLUMNS, PITCH = (40, 280, 400, 560), 44


def drawn(rows=TABLE, face=SANS, paper="white"):
    page = Image.new("RGB", (740, 60 + PITCH * len(rows)), paper)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(face, 22)
    for number, row in enumerate(rows):
        for x, text in zip(COLUMNS, row, strict=False):
            pen.text((x, 50 + PITCH * number), text, "black", font, anchor="lm")
    return page


def photographed(page):
    width, height = page.size
    shadow = np.linspace(1, 0.55, width)[:, np.newaxis]
    grain = np.random.default_rng(0).normal(0, 4, (height, width, 1))
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.6))) * shadow + grain
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(jpeg := io.BytesIO(), "JPEG")
    return Image.open(jpeg)


def cells(text):
    return sorted(found.replace(" ", "").replace("～", "~") for found in text.texts)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    return PageReader(Ocr(weights="bundled"), tmp_path_factory.mktemp("state")).read_image


@pytest.mark.parametrize("face", [SANS, SERIF, MONO], ids=["sans", "serif", "mono"])
def test_signs_arrows_and_lone_digits_are_read_as_printed(read, face):
    assert cells(read(drawn(face=face))) == CELLS


@pytest.mark.parametrize("degrees", [90, 180, 270, 7])
def test_a_turned_page_reads_the_same_and_its_quads_say_how_it_lies(read, degrees):
    page = drawn().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    text = read(page)
    assert cells(text) == CELLS
    x0, y0, x1, y1, *_ = text.quads[text.texts.index("促甲状腺激素")]
    assert np.degrees(np.arctan2(y0 - y1, x1 - x0) - np.radians(degrees) + np.pi) % 360 == (
        pytest.approx(180, abs=2)
    )


def test_a_curved_page_of_coloured_paper_in_shadow_reads_the_same(read):
    pixels = np.array(drawn(paper="#f3d9a0"))
    for x in range(pixels.shape[1]):
        pixels[:, x] = np.roll(pixels[:, x], round(14 * np.sin(x / 170)), axis=0)
    assert cells(read(photographed(Image.fromarray(pixels)))) == CELLS


def test_a_grid_is_not_read_as_ones_or_dashes(read):
    page = drawn()
    pen = ImageDraw.Draw(page)
    for x in (*COLUMNS, 730):
        pen.line([x - 8, 28, x - 8, 28 + PITCH * len(TABLE)], "black", 2)
    for number in range(len(TABLE) + 1):
        pen.line([32, 28 + PITCH * number, 722, 28 + PITCH * number], "black", 2)
    assert cells(read(page)) == CELLS


def test_a_dashed_rule_is_not_read_as_a_colon_or_an_arrow(read):
    page = drawn()
    pen = ImageDraw.Draw(page)
    for x in COLUMNS:
        for y in range(28, 28 + PITCH * len(TABLE), 9):
            pen.line([x - 8, y, x - 8, y + 5], "black", 2)
    assert cells(read(page)) == CELLS


def test_print_under_a_stamp_is_read_but_not_trusted(read):
    page, stamp = drawn(), Image.new("RGB", drawn().size, "white")
    ImageDraw.Draw(stamp).ellipse([250, 40, 430, 160], outline="#e03030", width=4)
    text = read(Image.fromarray(np.minimum(page, stamp)))
    assert cells(text) == CELLS
    assert text.confidences[text.texts.index("177")] <= 0.6


def test_a_block_of_red_print_is_not_lifted_as_a_stamp(read):
    page, font = drawn([row[:1] for row in TABLE[:2]]), ImageFont.truetype(SANS, 22)
    values = ["13.58", "28.06", "36.95", "48.23"]
    for number, value in enumerate(values):
        ImageDraw.Draw(page).text((400, 20 + 21 * number), value, "#d01010", font)
    assert set(values) <= set(cells(read(page)))


def test_boxes_burnt_black_hide_their_text_and_leave_the_rest(read):
    page = drawn([["姓名：张示例", "13800001111", "男", "A0012345"], *TABLE])
    pen = ImageDraw.Draw(page)
    for left, right in ((104, 176), (276, 394), (556, 680)):
        pen.rectangle([left, 34, right, 66], "black")
    found = [cell.rstrip(":：") for cell in cells(read(photographed(page)))]
    assert sorted(found) == sorted([*CELLS, "姓名", "男"])


@pytest.mark.parametrize(
    ("before", "raised", "after", "expected"),
    [
        ("10", "9", "/L", "10^9/L"),
        ("×10", "12", "/L", "×10^12/L"),
        ("3.5", "~", "5.5", "3.5~5.5"),
        ("10", "~", "20/HP", "10~20/HP"),
    ],
)
def test_raised_marks_do_not_become_digits_on_the_line(read, before, raised, after, expected):
    page = drawn([*TABLE[:2], ["红细胞", "4.5"]])
    pen, x = ImageDraw.Draw(page), COLUMNS[2]
    lifted = (raised, 22, 7) if raised == "~" else (raised, 14, 7)
    for text, size, lift in ((before, 22, 0), lifted, (after, 22, 0)):
        font = ImageFont.truetype(SANS, size)
        pen.text((x, 58 + 2 * PITCH - lift), text, "black", font, anchor="ls")
        x += font.getlength(text)
    assert expected in cells(read(page))


def test_the_slash_of_a_date_is_not_taken_for_a_power_of_ten(read):
    rows = [
        ["10/09/2023", "10/HP", "10/9/2023", "10/12/2024"],
        ["10/09/2023", "10/09", "10/06/2023", "10/09/2023"],
    ]
    small = drawn(rows, SERIF).resize((440, 88), Image.Resampling.LANCZOS)
    text = "".join(cells(read(photographed(small))))
    assert "10/09/2023" in text
    assert "^" not in text


@pytest.mark.parametrize("gap", [0, 3])
def test_the_paragraph_marks_of_word_are_not_read(read, gap):
    page, font = drawn(face=SERIF), ImageFont.truetype(SERIF, 22)
    pen = ImageDraw.Draw(page)
    for number, row in enumerate(TABLE):
        for x, text in zip((*COLUMNS, 700), (*row, ""), strict=True):
            left, y = x + font.getlength(text) + gap, 56 + PITCH * number
            pen.line([left + 10, y - 7, left + 10, y, left, y], "grey", 1)
            pen.line([left + 3, y - 3, left, y, left + 3, y + 3], "grey", 1)
    assert cells(read(page)) == CELLS


@pytest.mark.parametrize("face", [SANS, SERIF, MONO], ids=["sans", "serif", "mono"])
def test_a_row_of_asterisks_is_told_from_a_row_of_plus_signs(read, face):
    rows = [["血小板压积", "****", "%", "0.1-0.3"], ["尿糖", "+++", "", "阴性"], *TABLE[:2]]
    small = drawn(rows, face).resize((520, 166), Image.Resampling.LANCZOS)
    assert {"****", "+++"} <= set(cells(read(photographed(small))))


def test_dot_matrix_digits_are_read_and_trusted(read):
    rows = [["血红蛋白", "106", "g/L", "130-175"], ["尿素", "6.08", "mmol/L", "3.6-9.5"]]
    pixels = np.array(drawn(rows, SERIF))
    pixels[:, ::3] = 255 - (255 - pixels[:, ::3]) * 0.5
    text = read(Image.fromarray(pixels))
    assert cells(text) == sorted(rows[0] + rows[1])
    assert min(text.confidences[text.texts.index(value)] for value in ("106", "6.08")) > 0.8


def test_implausible_print_is_not_put_right(read):
    rows = [["血红蛋白", "13500", "g/E", "175-130"], ["白细胞", "109/L", "7.77", "1.1.1"]]
    assert cells(read(drawn(rows))) == sorted(rows[0] + rows[1])


def test_edges_place_each_character(read):
    page = drawn([["电话13800001111已核对"], *TABLE[:2]])
    text, font = read(page), ImageFont.truetype(SANS, 22)
    index = text.texts.index("电话13800001111已核对")
    left, _, right, _ = part_box(text, index, text.edges[index][2], text.edges[index][13])
    expected = [COLUMNS[0] + font.getlength(start) for start in ("电话", "电话13800001111")]
    assert [left * page.width, right * page.width] == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("size", [(6000, 3000), (740, 36_000)])
def test_a_very_large_image_is_read_in_its_own_pixels(read, size):
    page = Image.new("RGB", size, "white")
    top = size[1] - 1000
    page.paste(drawn(TABLE[:2]), (0, top))
    text = read(page)
    x, y, *_ = text.quads[text.texts.index("血红蛋白")]
    assert (x, y) == pytest.approx((COLUMNS[0], top + 40 + PITCH), abs=10)


@pytest.mark.parametrize(("size", "colour"), [((1, 1), 0), ((900, 2), 255), ((600, 800), 0)])
def test_an_image_without_print_has_no_text(read, size, colour):
    assert read(Image.new("L", size, colour)).texts == []


def test_grain_gives_no_confident_text(read):
    grain = np.random.default_rng(0).integers(120, 256, (500, 400), np.uint8)
    assert max(read(Image.fromarray(grain)).confidences, default=0) < 0.5


def test_rounding_to_8_bits_decides_no_doubtful_character(read, tmp_path):
    page = photographed(drawn(face=SERIF).resize((400, 200), Image.Resampling.LANCZOS))
    rough = read(page)
    exact = PageReader(Ocr(weights="bundled", int8=False), tmp_path).read_image(page)
    assert (rough.texts, rough.quads) == (exact.texts, exact.quads)
    doubtful = [
        pair for pair in zip(rough.confidences, exact.confidences, strict=True) if pair[0] < 0.9
    ]
    assert doubtful
    assert all(ours == pytest.approx(theirs, abs=0.001) for ours, theirs in doubtful)


def test_the_number_of_threads_changes_nothing(read, tmp_path):
    page = photographed(drawn())
    assert PageReader(Ocr(weights="bundled"), tmp_path, threads=3).read_image(page) == read(page)
