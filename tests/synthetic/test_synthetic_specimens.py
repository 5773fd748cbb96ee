from functools import cache
from itertools import groupby

import cv2
import numpy as np
import pdfplumber
import pytest

from lumesage.core.errors import UserError
from lumesage.synthetic.layouts import open_layouts
from lumesage.synthetic.specimens import specimen

pytestmark = pytest.mark.slow

made = cache(specimen)


def grey(page):
    return np.asarray(page.convert("L"))


def corners(quad, page):
    return (np.reshape(quad, (4, 2)) * page.size).astype(np.float32)


def upright(page, quad, width, height, margin=0):
    """What lies in the quad, the right way up, with a margin of its surroundings."""
    flat = np.float32([[0, 0], [width, 0], [width, height], [0, height]]) + margin
    matrix = cv2.getPerspectiveTransform(corners(quad, page) - 0.5, flat - 0.5)
    return cv2.warpPerspective(grey(page), matrix, (width + 2 * margin, height + 2 * margin))


def planted(sample, kind):
    found = next(each for each in sample.identifiers if each.kind == kind)
    return found, sample.pages[found.page - 1]


@pytest.mark.parametrize(
    ("quality", "seed", "turn"),
    [
        ("clean", 0, None),
        ("scanned", 0, 90),
        ("scanned", 1, 180),
        ("photographed", 0, 0),
        ("photographed", 1, 270),
        ("photographed", 2, None),
    ],
)
def test_all_ink_lies_in_the_truth_and_all_truth_holds_ink(quality, seed, turn):
    sample = made("headerless", quality, seed, turn=turn)  # it has no rules
    (page,) = sample.pages
    pixels = grey(page)
    ink = pixels < 0.7 * cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, np.ones((9, 9)))
    inside = np.zeros_like(pixels)
    for text in sample.texts:
        left, top, right, bottom = np.rint(text.box * np.array(page.size * 2)).astype(int)
        assert ink[top:bottom, left:right].any(), text
        cv2.fillConvexPoly(inside, np.rint(corners(text.quad, page) - 0.5).astype(np.int32), 1)
    # The desk's grain is no ink.
    written_on = cv2.fillConvexPoly(
        np.zeros_like(inside), cv2.convexHull(cv2.findNonZero(inside)), 1
    )
    written_on = cv2.dilate(written_on, np.ones((31, 31)))
    assert ink[inside > 0].sum() > 0.99 * ink[written_on > 0].sum()


@pytest.mark.parametrize("quality", ["clean", "scanned", "photographed"])
def test_the_qr_code_in_its_quad_decodes_to_its_text(quality):
    found, page = planted(made("unit_in_range", quality, 0), "qr")
    text, *_ = cv2.QRCodeDetector().detectAndDecode(upright(page, found.quad, 290, 290, 40))
    assert text == found.text
    assert text.startswith("https://report.example/")


def test_the_barcode_is_code_39_of_the_digits_under_it():
    for seed in range(3):
        sample = made("glued", "clean", seed)
        found, page = planted(sample, "barcode")
        dark = np.trim_zeros(upright(page, found.quad, 1910, 9)[4] < 128)
        runs = [len(list(run)) for _, run in groupby(dark)]
        wide = np.reshape([*runs, 0], (-1, 10)) > 20
        # Two of five bars are wide, weighing 1, 2, 4, 7 and 0; a star's first space is wide.
        assert wide[:, 1::2].argmax(axis=1).tolist() == [0, *[1] * 10, 0]
        start, *digits, stop = wide[:, ::2] @ [1, 2, 4, 7, 0] % 11
        assert (start, stop) == (0, 0)
        assert "".join(map(str, digits)) == found.text == planted(sample, "barcode_digits")[0].text


def test_raised_digits_stand_above_the_line():
    sample = made("unit_in_range", "clean", 0)
    unit = next(text for text in sample.texts if text.text == "10^12/L")
    ink = upright(sample.pages[0], unit.quad, 100, 40) < 128
    level, raised = (
        np.flatnonzero(ink[:, span].any(axis=1)) for span in (np.s_[:38], np.s_[44:64])
    )
    assert raised.max() < level.max() - 8


def test_a_seed_decides_the_pixels_and_the_quality_leaves_the_content_alone():
    first, again = (
        made("headerless", "photographed", 2, turn=None),
        specimen("headerless", "photographed", 2),
    )
    assert (first.pages[0].tobytes(), first.texts) == (again.pages[0].tobytes(), again.texts)
    cells = [[row[:6] for row in made("unit_in_range", q, 0).rows] for q in ("clean", "scanned")]
    assert cells[0] == cells[1] != [row[:6] for row in specimen("unit_in_range", "clean", 1).rows]


def test_a_turn_is_clockwise():
    straight, turned = (made("headerless", "scanned", 0, turn=turn) for turn in (0, 90))
    difference = np.rot90(grey(straight.pages[0]), -1).astype(int) - grey(turned.pages[0])
    assert np.abs(difference).mean() < 5
    assert (straight.turns, turned.turns) == ([0], [90])


def test_a_rows_flag_is_the_mark_beside_it():
    sample = made("headerless", "photographed", 1, turn=270)
    marks = {text.field_id: text.text for text in sample.texts if text.role == "flag"}
    assert marks
    assert [row.flag for row in sample.rows] == [
        {"H": "high", "L": "low", None: None}[marks.get(row.field_id)] for row in sample.rows
    ]


def test_every_kind_of_identifier_is_planted_and_none_hides_under_another_role():
    kinds = set()
    for layout in open_layouts():
        sample = made(layout, "mild_scan", 0)
        kinds |= {each.kind for each in sample.identifiers}
        others = "\n".join(text.text for text in sample.texts if not text.role.startswith("id_"))
        assert not [each for each in sample.identifiers if each.text[1:] and each.text in others]
    assert kinds == {
        *("name", "citizen_id", "birth_date", "mobile", "landline", "address", "employer", "staff"),
        *("record_number", "visit_number", "sample_number", "barcode", "barcode_digits", "qr"),
    }


def test_a_specimen_saves_as_pages_of_one_image_and_no_text(tmp_path):
    made("continued", "mild_scan", 0).save_pdf(tmp_path / "slip.pdf")
    with pdfplumber.open(tmp_path / "slip.pdf") as pdf:
        assert [(len(page.images), page.extract_text()) for page in pdf.pages] == [(1, "")] * 2
        assert (pdf.pages[0].width, pdf.pages[0].height) == pytest.approx((595, 420), abs=1)  # A5


@pytest.mark.parametrize(("asked", "cause"), [({"quality": "fax"}, "fax"), ({"turn": 45}, "45")])
def test_an_unknown_quality_or_turn_is_refused(asked, cause):
    with pytest.raises(UserError, match=cause):
        specimen("grid", **asked)
