"""Photographs, screenshots and faxes as pages."""

import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from lumesage.core.errors import UserError
from lumesage.pages.rendering import page_sources, render_pages


def marked(size=(300, 400)):
    """White, with its top left quarter black."""
    image = Image.new("RGB", size, "white")
    image.paste("black", (0, 0, size[0] // 2, size[1] // 2))
    return image


def dark_quarters(image):
    return (np.asarray(image.convert("L").resize((2, 2), Image.Resampling.BOX)) < 128).tolist()


def shown(page):
    return Image.open(io.BytesIO(page.jpeg))


@pytest.mark.parametrize("ending", ["jpg", "png", "heic", "tif", "webp"])
def test_a_photograph_taken_sideways_is_shown_upright(tmp_path, ending):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    path = tmp_path / f"page.{ending}"
    marked().rotate(90, expand=True).save(path, exif=exif.tobytes())
    (page,), (source,) = render_pages(path, 50), page_sources(path)
    assert source.size == (300, 400)
    assert dark_quarters(shown(page)) == dark_quarters(source) == [[True, False], [False, False]]
    assert (page.text, page.problem) == (None, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((4032, 3024), (2408, 1806)),
        ((1500, 2000), (1500, 2000)),
        ((1080, 6000), (1080, 6000)),
        ((700, 400), (1400, 800)),
    ],
    ids=["12 megapixels", "a scan", "a long screenshot", "a small slip"],
)
def test_an_image_gets_a_size_that_keeps_its_print_legible(tmp_path, size, expected):
    Image.new("1", size).save(tmp_path / "page.bmp")
    (page,) = render_pages(tmp_path / "page.bmp", 150)
    assert shown(page).size == (page.width, page.height) == pytest.approx(expected, abs=1)


def test_each_page_of_a_fax_is_stretched_to_its_true_shape(tmp_path):
    first, second = marked((408, 196)).convert("1"), Image.new("1", (408, 196), 1)
    first.save(path := tmp_path / "fax.tif", append_images=[second], dpi=(204, 98))
    assert [source.size for source in page_sources(path)] == [(408, 408)] * 2
    assert [dark_quarters(shown(page))[0][0] for page in render_pages(path, 50)] == [True, False]


def test_what_a_camera_wrote_beside_the_pixels_is_not_kept(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Jane Doe"
    marked().save(path := tmp_path / "page.jpg", exif=exif, comment="Jane Doe", xmp=b"Jane Doe")
    (page,) = render_pages(path, 50)
    assert b"Jane" not in page.jpeg


@pytest.mark.parametrize("ending", ["jpg", "heic"])
def test_a_photograph_that_is_cut_short_is_a_damaged_page(tmp_path, ending):
    grain = np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8)
    Image.fromarray(grain).save(path := tmp_path / f"page.{ending}")
    path.write_bytes(path.read_bytes()[:2000])
    assert [page.problem for page in render_pages(path, 50)] == ["it is damaged"]


def test_a_file_that_is_no_image_is_refused_by_name(tmp_path):
    (path := tmp_path / "page.heic").write_text("not a picture")
    with pytest.raises(UserError, match=r"page\.heic is damaged or is not a PDF, JPEG"):
        list(render_pages(path, 50))
