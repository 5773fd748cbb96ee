import pytest
from cohort.pdf_samples import pdf
from PIL import Image

from lumesage.cohort.report_files import pdf_contents
from lumesage.core.errors import UserError
from lumesage.pages.rendering import render_pages


def with_a_damaged_page(path, *texts):
    """The page that says "bad" gets a filter that no reader knows. The file keeps its offsets."""
    whole = pdf(path, *texts).read_bytes()
    stream = b"<< /Length 33 >>\nstream\nBT /F 12 Tf 50 700 Td (bad) Tj ET"
    assert stream in whole
    path.write_bytes(
        whole.replace(stream, b"<</Length 3/Filter/Odd>>\nstream\n".ljust(len(stream)))
    )
    return path


def test_one_damaged_page_is_recorded_and_the_others_are_read(tmp_path):
    path = with_a_damaged_page(tmp_path / "report.pdf", "first", "bad", "third")
    assert pdf_contents(path)[0] == ["first", "", "third"]
    assert [page.problem for page in render_pages(path, 72)] == [None, "it is damaged", None]


def test_a_file_with_no_sound_page_is_refused_by_name(tmp_path):
    with pytest.raises(UserError, match=r"report\.pdf is damaged"):
        pdf_contents(with_a_damaged_page(tmp_path / "report.pdf", "bad"))


def test_an_oversized_scan_is_refused_before_it_is_drawn(tmp_path):
    Image.new("1", (8000, 8000), 1).save(tmp_path / "report.pdf", resolution=800)
    with pytest.raises(UserError, match=r"report\.pdf, page 1, .* 52 million pixels"):
        pdf_contents(tmp_path / "report.pdf")
