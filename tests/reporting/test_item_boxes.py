"""A box holds its evidence and nothing else, however the page lies, or there is no box."""

import json
from datetime import date

import pytest
from item_browser import texts_in
from printed_reports import PrintedReport, small_checkup

from lumesage.core.records.items import (
    AddPage,
    HideRow,
    Item,
    Reprint,
    Retype,
    Reverse,
    encode,
    view_id,
)
from lumesage.core.records.pages import Ground
from lumesage.pages.ocr.text_boxes import even_edges
from lumesage.reporting.html.items.highlights import HighlightFinder
from lumesage.reporting.html.items.records import Sources, ViewedPage

CHECKUP = small_checkup()
VISIT, DAY = CHECKUP.visit.visit_id, date(2023, 3, 9)
HEMOGLOBIN = CHECKUP.labs[1].field_id
ROW = {"血红蛋白", "142", "g/L", "130-175"}
NOTE = AddPage(visit_id=VISIT, title="说明", lines=("糖化血红蛋白未测。", "血红蛋白为 142 g/L。"))


@pytest.fixture(scope="module")
def report():
    return PrintedReport(CHECKUP)


def lettered(leaf, lines):
    quads = [
        [90, y, 700, y, 700, y + 24, 90, y + 24] for y in range(100, 100 + 40 * len(lines), 40)
    ]
    edges, sure = list(map(even_edges, lines)), [1.0] * len(lines)
    reading = leaf.reading._replace(texts=lines, quads=quads, edges=edges, confidences=sure)
    return ViewedPage(leaf.page, reading)


def boxed(report, edits=(), leaves=None, as_scan=False, reference=None, has_places=True):
    """Each spot's kind and page, and the texts whose middles lie in its outline."""
    editable, view = report.editable(as_scan), view_id(VISIT, edits)
    leaves = [
        ViewedPage(leaf.page._replace(page=n), leaf.reading)
        for n, leaf in enumerate(leaves or report.leaves, 1)
    ]
    hidden = {edit.field_id for edit in edits if isinstance(edit, HideRow)}
    grounds = [
        Ground("P1", own, DAY, r.raw_value, r.unit_raw, r.range_raw, r.raw_name, None, r.field_id)
        for own in {VISIT, view}
        for r in [
            *CHECKUP.labs,
            CHECKUP.labs[0]._replace(raw_name="糖化血红蛋白", field_id="other"),
        ]
        if own == VISIT or r.field_id not in hidden
    ]
    finder = HighlightFinder(
        Sources(grounds, editable.locations, editable.places * has_places, {view: leaves})
    )
    asked = (
        f"{DAY}?",
        "",
        [VISIT],
        DAY,
        [] if reference else [HEMOGLOBIN],
        json.dumps(reference or {}),
    )
    item = Item("t1-zh-0", "P1", 1, "detail", "zh", *asked, edits=encode(edits))

    def inside(spot):
        return set(texts_in(spot.outline.corners, leaves[spot.page - 1].reading))

    return [(spot.kind, spot.page, spot.outline and inside(spot)) for spot in finder.spots(item)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "quality", "turn", "as_scan"),
    [
        ("house", "mild_scan", 0, False),
        ("grid", "scanned", 90, True),
        ("banded", "photographed", 180, True),
    ],
)
def test_a_row_and_an_exam_are_boxed_on_turned_and_skewed_pages(layout, quality, turn, as_scan):
    report, exam = PrintedReport(CHECKUP, layout, quality, turn), CHECKUP.exams[0]
    for has_places in (True, False):
        ((_, _, texts),) = boxed(report, as_scan=as_scan, has_places=has_places)
        assert texts >= ROW and not texts & {"11.27", "236", "白细胞计数", "血小板计数"}
    exams = [{"exam": exam.exam, "page": 1, "finding": exam.finding, "conclusion": exam.conclusion}]
    ((_, _, texts),) = boxed(report, as_scan=as_scan, reference={"exams": exams})
    said = "".join(texts)
    assert "4.5mm" in said and exam.conclusion in said and "两肺" not in said


def test_a_box_follows_its_page_when_the_order_is_reversed(report):
    (leaf,) = report.leaves
    leaves = [lettered(leaf, [NOTE.title, *NOTE.lines]), leaf]
    found = boxed(report, [NOTE, Reverse(visit_id=VISIT)], leaves)
    assert found == [("row", 2, ROW), ("added_line", 1, {NOTE.lines[1]})]


def test_a_wiped_row_is_said_to_be_wiped_and_is_found_where_it_was_moved(report):
    (leaf,) = report.leaves
    edits = [HideRow(visit_id=VISIT, field_id=HEMOGLOBIN), NOTE]
    wiped, moved = boxed(report, edits, [leaf, lettered(leaf, [NOTE.title, *NOTE.lines])])
    assert wiped[:2] == ("wiped", 1) and moved == ("added_line", 2, {NOTE.lines[1]})


def test_a_box_grows_with_a_retyped_cell(report):
    (leaf,) = report.leaves
    last = max(map(leaf.reading.texts.index, ROW), key=lambda at: leaf.reading.quads[at][2])
    quads = list(leaf.reading.quads)
    quads[last] = [at + 300 * (n in (2, 4)) for n, at in enumerate(quads[last])]
    longer = [ViewedPage(leaf.page, leaf.reading._replace(quads=quads))]
    edit = Retype(visit_id=VISIT, field_id=HEMOGLOBIN, cell="range", text="130-175")
    assert boxed(report, [], longer)[0][2] < ROW
    assert boxed(report, [edit], longer) == [("retyped", 1, ROW)]


def test_a_reprinted_row_is_boxed_in_its_new_place_or_not_at_all(report):
    (new,) = PrintedReport(CHECKUP, "grid").leaves
    cover, edits = lettered(new, ["封面"]), [Reprint(visit_id=VISIT)]
    ((_, page, texts),) = boxed(report, edits, [cover, new])
    assert page == 2 and {"血红蛋白", "142"} <= texts and "236" not in texts
    misread = [text.replace("142", "742") for text in new.reading.texts]
    for leaves in ([ViewedPage(new.page, new.reading._replace(texts=misread))], [new, new]):
        assert boxed(report, edits, leaves) == [("row", None, None)]


def test_a_page_that_was_shown_blank_has_no_box(report):
    (leaf,) = report.leaves
    blank = ViewedPage(leaf.page._replace(problem="illegible"), leaf.reading)
    assert boxed(report, leaves=[blank]) == [("row", None, None)]


def test_a_passage_that_stands_twice_has_no_box(report):
    exams = [{"exam": "心电图", "page": 1, "finding": None, "conclusion": "未见明显异常"}]
    twice = [lettered(report.leaves[0], ["未见明显异常", "未见明显异常"])]
    assert boxed(report, leaves=twice, reference={"exams": exams}) == [("exam", 1, None)]
