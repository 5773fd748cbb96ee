"""Edits are made in real pixels: what is hidden is gone, and what is planted can be read."""

import numpy as np
import pytest
from PIL import Image
from printed_reports import PrintedReport, small_checkup

from lumesage.core.errors import UserError
from lumesage.core.records.items import AddPage, HideRow, Redate, Reprint, Retype, Reverse, Reword
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.reader import PageReader

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("edited pages")]

CHECKUP = small_checkup()
VISIT = {"visit_id": CHECKUP.visit.visit_id}
FIELD = {row.raw_name: row.field_id for row in CHECKUP.labs}
ADDED_ROWS = (
    ("血常规", "血红蛋白", "127", "g/L", "130-175", "↓"),
    ("肝功能", "总胆红素", "12.1", "μmol/L", "5.1-23", None),
)
ADDED = AddPage(title="补充说明", lines=("以下项目于当日复测。",), rows=ADDED_ROWS, **VISIT)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return PageReader(Ocr(weights="bundled"), tmp_path_factory.mktemp("state"))


@pytest.fixture(scope="module")
def report(reader, tmp_path_factory):
    return PrintedReport(CHECKUP, reader=reader, folder=tmp_path_factory.mktemp("pages"))


def retype(name, cell, text):
    return Retype(field_id=FIELD[name], cell=cell, text=text, **VISIT)


def rows_on(leaves):
    lines = rebuild_lines(leaf.reading for leaf in leaves)
    return [(r.panel, r.name, r.value, r.unit, r.range, r.flag) for r in lines if r.name]


def text_on(leaves):
    return "|".join(text for leaf in leaves for text in leaf.reading.texts).replace(" ", "")


@pytest.mark.parametrize(
    ("layout", "quality", "turn", "as_scan"),
    [
        ("house", "mild_scan", 0, False),
        ("grid", "scanned", 90, True),
        ("banded", "photographed", 180, True),
    ],
)
def test_old_text_is_gone_and_new_text_is_read(reader, tmp_path, layout, quality, turn, as_scan):
    printed = PrintedReport(CHECKUP, layout, quality, turn, reader, tmp_path)
    edits = [
        retype("白细胞计数", "value", "6.5"),
        retype("白细胞计数", "flag", None),
        retype("血红蛋白", "value", "1875.5"),
        retype("血红蛋白", "flag", "↑"),
        retype("总胆固醇", "range", None),
        HideRow(field_id=FIELD["血小板计数"], **VISIT),
        Reword(source_row=2, conclusion="肝内未见占位，建议一年后复查", **VISIT),
    ]
    leaves = printed.edited(edits, as_scan)
    assert {name: (value, limits, flag) for _, name, value, _, limits, flag in rows_on(leaves)} == {
        "白细胞计数": ("6.5", "3.5-9.5", None),
        "血红蛋白": ("1875.5", "130-175", "↑"),
        "红细胞压积": ("43.8", "40-50", None),
        "总胆固醇": ("4.61", None, None),
        "甘油三酯": ("1.39", None, None),
    }
    gone = ("11.27", "142", "血小板", "236", "125-350", "5.2", "肝囊肿")
    assert [text for text in gone if text not in text_on(printed.leaves)] == []
    assert [text for text in gone if text in text_on(leaves)] == []
    assert "肝内未见占位" in text_on(leaves)
    assert not any(leaf.page.unverified for leaf in leaves)


def test_a_hidden_value_leaves_no_ink(report):
    (value,) = (text for text in report.truth if text.text == "142")

    def darkest(leaf):
        with Image.open(leaf.page.image) as image:
            return np.min(image.convert("L").crop(list(np.multiply(value.box, image.size * 2))))

    (leaf,) = report.edited([retype("血红蛋白", "value", None)])
    assert darkest(report.leaves[0]) < 100
    assert darkest(leaf) > 215


def test_an_added_page_reads_as_written_and_only_it_is_read(report, reader):
    before = reader.pages_read
    first, added = report.edited([ADDED.model_copy(update={"title": "复测结果"})])
    assert reader.pages_read - before == 1
    assert first.page.image == report.leaves[0].page.image
    assert (added.page.page, added.page.unverified) == (2, [])
    assert (added.reading.width, added.reading.height) == (
        first.reading.width,
        first.reading.height,
    )
    assert rows_on([first, added])[-2:] == list(ADDED_ROWS)
    assert all(text in text_on([added]) for text in ("复测结果", "于当日复测", "评测用附页"))


def test_reversed_pages_are_numbered_anew(report):
    leaves = report.edited([ADDED, Reverse(**VISIT)])
    assert [(leaf.page.page, leaf.reading.page) for leaf in leaves] == [(1, 1), (2, 2)]
    assert ["补充说明" in text_on([leaf]) for leaf in leaves] == [True, False]


def test_every_date_moves(report):
    leaves = report.edited([Redate(days=366, **VISIT)])
    assert text_on(leaves).count("2024-03-09") == text_on(report.leaves).count("2023-03-09") > 2
    assert "2023" not in text_on(leaves)


def test_a_reprint_has_the_same_facts_and_no_id(report):
    leaves = report.edited([Reprint(**VISIT), retype("血红蛋白", "value", "151")])
    expected = [(r.panel, r.raw_name, r.raw_value.replace("142", "151")) for r in CHECKUP.labs]
    assert [row[:3] for row in rows_on(leaves)] == expected
    assert all(text in text_on(leaves) for text in ("考虑肝囊肿", "建议择期复查", "本次结果"))
    # The visit's id is its date, which the old page also prints as its number.
    assert (text_on(leaves).count("2023-03-09"), "编号" in text_on(leaves)) == (1, False)


@pytest.mark.parametrize(
    "edit",
    [
        retype("血红蛋白", "value", "1234567890" * 12),
        Reword(source_row=2, conclusion="肝内未见占位" * 60, **VISIT),
        AddPage(title="补充说明", lines=("\U00013000\U00013001",), **VISIT),
    ],
    ids=["value", "conclusion", "page"],
)
def test_an_edit_that_cannot_be_read_is_reported(report, edit):
    assert any(leaf.page.unverified for leaf in report.edited([edit]))


def test_an_edit_of_a_cell_that_has_no_place_stops_the_run(report):
    with pytest.raises(UserError, match="place of the range"):
        report.edited([retype("甘油三酯", "range", "<1.7")])
