"""A PDF's own text is used only as far as the page shows it, in `extract` and the pipeline."""

import io

import numpy as np
import pytest
from pages.typed_pdf import latin, shown, stream, write_pdf
from PIL import Image

from lumesage.core.records.pages import PageText
from lumesage.pages.rendering import page_sources, render_pages

REST = latin("Glucose", 50, 700) + latin("mmol/L", 300, 700) + latin("3.9-6.1", 400, 700)
WORDS = ["3.9-6.1", "Glucose", "mmol/L"]
VALUE = latin("5.4", 200, 700)
WHITE_BOX = "q 1 g 195 695 40 16 re f Q\n"
CHEQUERS = "BI /W 4 /H 2 /CS /G /BPC 8 /F /AHx ID 00ff00ffff00ff00> EI"
PICTURE = f"q 40 0 0 16 195 695 cm {CHEQUERS} Q\n"
OPACITIES = "/ExtGState<</None<</ca 0>>/Faint<</ca 0.08>>/Half<</ca 0.4>>>>"
FORM = "/Type/XObject/Subtype/Form/BBox[0 0 595 842]"
FONT = "/Resources<</Font<</H<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"


def annotated(entries, commands):
    return {
        "page_entries": "/Annots[6 0 R]",
        "extra": [
            f"<</Type/Annot{entries}/F 4/Rect[195 695 235 711]/AP<</N 7 0 R>>>>",
            stream(commands, f"/Subtype/Form/BBox[0 0 40 16]{FONT}"),
        ],
    }


def words(tmp_path, commands, resources="", **parts):
    """None if the page goes to OCR."""
    path = write_pdf(tmp_path / "a.pdf", REST + commands, resources=OPACITIES + resources, **parts)
    (source,), (rendered,) = page_sources(path), render_pages(path, 72)
    assert rendered.problem is None
    extracted = sorted(source.texts) if isinstance(source, PageText) else None
    assert extracted == (rendered.text and sorted(rendered.text.texts))
    return extracted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commands", "parts"),
    [
        (f"q /None gs {VALUE} Q", {}),
        (f"q 1 g {VALUE} Q", {}),
        (VALUE + WHITE_BOX, {}),
        (VALUE + "195 695 40 16 re f", {}),
        (f"q 0 0 100 100 re W n {VALUE} Q", {}),
        (latin("5.4", 200, 700, size=0.1), {}),
        (
            f"/OC /Layer BDC {VALUE} EMC",
            {
                "resources": "/Properties<</Layer 6 0 R>>",
                "catalog": "/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>",
                "extra": ["<</Type/OCG/Name(draft)>>"],
            },
        ),
        (
            "/Inner Do " + WHITE_BOX,
            {"resources": "/XObject<</Inner 6 0 R>>", "extra": [stream(VALUE, FORM + FONT)]},
        ),
        (VALUE, annotated("/Subtype/Square", "1 g 0 0 40 16 re f")),
        (VALUE + WHITE_BOX, {"page_entries": "/Rotate 90/CropBox[20 30 900 800]"}),
    ],
    ids=[
        "transparent",
        "white on white",
        "under a white box",
        "under a black box",
        "clipped",
        "too small to see",
        "in a layer that is off",
        "in a form under a box",
        "under an annotation",
        "on a turned and cropped page",
    ],
)
def test_a_value_that_the_page_does_not_show_is_left_out(tmp_path, commands, parts):
    assert words(tmp_path, commands, **parts) == WORDS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commands", "parts"),
    [
        (VALUE + WHITE_BOX + latin("9.8", 200, 700), {}),
        (VALUE + WHITE_BOX + latin("9.8", 203, 701), {}),
        (VALUE + PICTURE, {}),
        (f"{PICTURE} q /None gs {VALUE} Q", {}),
        (f"q 0 705 595 100 re W n {VALUE} Q", {}),
        ("", annotated("/Subtype/FreeText", latin("9.8", 5, 5))),
        ("", annotated("/Subtype/Stamp", latin("9.8", 5, 5))),
        (
            "",
            annotated("/Subtype/Widget/FT/Tx/T(value)/V(9.8)", latin("9.8", 5, 5))
            | {"catalog": "/AcroForm<</Fields[6 0 R]>>"},
        ),
    ],
    ids=[
        "retyped",
        "retyped a little aside",
        "under a picture",
        "transparent over a picture",
        "cut through",
        "typed as a comment",
        "stamped",
        "in a form field",
    ],
)
def test_a_page_that_shows_something_else_goes_to_ocr(tmp_path, commands, parts):
    assert words(tmp_path, commands, **parts) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commands", "parts"),
    [
        (f"q 0 0.3 0.6 rg 190 690 60 24 re f 1 g {VALUE} Q", {}),
        (VALUE + latin("5.4", 200.2, 700), {}),
        (VALUE + "q /Half gs 1 1 0 rg 195 695 40 16 re f Q", {}),
        (VALUE + "q 1 0 0 RG 0.8 w 195 695 m 220 712 l S Q", {}),
        (VALUE, annotated("/Subtype/Link", "0 0 40 16 re S")),
        (VALUE, annotated("/Subtype/Widget/FT/Sig", "1 0 0 RG 1 1 38 14 re S")),
        (
            "/Inner Do",
            {"resources": "/XObject<</Inner 6 0 R>>", "extra": [stream(VALUE, FORM + FONT)]},
        ),
    ],
    ids=["white on a bar", "faked bold", "highlighted", "crossed", "linked", "sealed", "in a form"],
)
def test_text_that_is_shown_is_used(tmp_path, commands, parts):
    assert words(tmp_path, commands, **parts) == sorted([*WORDS, "5.4"])


def test_a_character_that_is_spelt_out_in_a_moved_form_is_used(tmp_path):
    form = stream(f"/Span<</ActualText(7)>> BDC {latin('7', 55, 700)} EMC", FORM + FONT)
    parts = {"resources": "/XObject<</Inner 6 0 R>>", "extra": [form]}
    assert words(tmp_path, "1 0 0 1 150 -30 cm /Inner Do", **parts) == sorted([*WORDS, "7"])


def test_text_in_a_font_that_is_not_in_the_file_is_used_whole(tmp_path):
    assert words(tmp_path, shown("一般人群:<3.4", 50, 600, 9)) == [*WORDS, "一般人群:<3.4"]


@pytest.mark.slow
@pytest.mark.parametrize("turn", ["0.8 0.6 -0.6 0.8", "1 0 0 1"], ids=["aslant", "level"])
def test_a_watermark_partly_behind_a_fill_does_not_send_the_page_to_ocr(tmp_path, turn):
    watermark = f"q /Faint gs {turn} 150 650 cm {latin('COPY', 0, 0, 60)} Q "
    fill = "q 0.9 g 150 660 140 70 re f Q "
    assert words(tmp_path, watermark + fill + VALUE) == sorted([*WORDS, "5.4", "COPY"])


def test_a_watermark_does_not_lend_its_ink_to_a_hidden_value(tmp_path):
    watermark = f"q /Half gs {latin('WWW', 195, 698, 16)} Q"
    assert "5.4" not in (words(tmp_path, VALUE + WHITE_BOX + watermark) or [])


@pytest.mark.parametrize(
    ("crop", "size"),
    [("0 0 612 792", (595, 792)), ("0 0 842 842", (595, 842)), ("-50 -50 700 900", (595, 842))],
)
def test_a_crop_box_that_passes_the_paper_cuts_nothing_off(tmp_path, crop, size):
    corner = latin("End", 560, 10)
    (page,) = render_pages(
        write_pdf(tmp_path / "a.pdf", corner, page_entries=f"/CropBox[{crop}]"), 72
    )
    assert (page.width, page.height) == size
    rows, columns = np.nonzero(np.asarray(Image.open(io.BytesIO(page.jpeg)).convert("L")) < 128)
    left, top, _, _, right, bottom, _, _ = page.text.quads[0]
    assert left <= columns.min() < columns.max() <= right
    assert top <= rows.min() < rows.max() <= bottom
