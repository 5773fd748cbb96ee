import re
from urllib.parse import unquote

import pytest
from PIL import Image

from lumesage.pages.deidentify.contact_sheet import contact_sheet
from lumesage.pages.deidentify.regions import Region

QUAD = [1, 2, 30, 2, 30, 12, 1, 12]


@pytest.fixture
def image(tmp_path):
    (folder := tmp_path / "p #1").mkdir()
    Image.new("RGB", (60, 40)).save(path := folder / "page.jpg")
    return path


def test_each_region_is_outlined_on_its_page_and_counted(image, tmp_path):
    regions = [Region("name", QUAD), Region("name", QUAD), Region("birth_date", QUAD)]
    html = contact_sheet([("page 1", image, regions)], tmp_path)
    assert html.count('points="1 2 30 2 30 12 1 12"') == 3
    assert 'viewBox="0 0 60 40"' in html
    assert "name 2" in html
    assert "birth date 1" in html


def test_images_are_linked_so_that_the_folder_can_be_moved(image, tmp_path):
    html = contact_sheet([("page 1", image, [])], tmp_path)
    (link,) = re.findall('<img src="(.*?)"', html)
    assert unquote(link) == "./p #1/page.jpg"
    assert "#" not in link


def test_pages_on_which_no_identifier_was_burnt_are_listed_first(image, tmp_path):
    kinds = ["name", "date", "summary", "late_result"]
    html = contact_sheet([(kind, image, [Region(kind, QUAD)]) for kind in kinds], tmp_path)
    assert re.findall('href="#page-(.)"', html) == ["2", "3", "4"]


def test_a_label_stays_text(image, tmp_path):
    html = contact_sheet([('"><script>', image, [])], tmp_path)
    assert "<script>" not in html
    assert "&lt;script&gt;" in html
