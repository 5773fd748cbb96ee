"""Draws the page that an item adds to a report."""

from itertools import groupby

from PIL import Image

from lumesage.core import fonts
from lumesage.core.records.cohort import LabRow, Visit
from lumesage.core.records.items import AddPage, Row
from lumesage.synthetic.lab_tables import LabTables
from lumesage.synthetic.layouts import layout_named
from lumesage.synthetic.printer import draw_sheet
from lumesage.synthetic.report_content import Checkup, wording
from lumesage.synthetic.typesetting import Typesetter, printable

_HEAD, _FOOT = 84, 90


def lab_row(row: Row) -> LabRow:
    panel, name, value, unit, reference, flag = row
    bare = LabRow("", None, None, "", 0, 0, name, value)
    return bare._replace(panel=panel, unit_raw=unit, range_raw=reference, flag_raw=flag)


def can_draw(text: str) -> bool:
    return Typesetter(fonts.SANS, layout_named("house")).can_print(printable(text))


def draw_added_page(added: AddPage, size: tuple[int, int]) -> Image.Image:
    """Draws the page at `size` pixels, or taller if its content would not fit."""
    layout, words = layout_named("house"), wording()["added_page"]
    page = Typesetter(fonts.SANS, layout)
    page.bottom = 1_000_000
    page.new_page()
    page.sheet.texts.extend(page.line([("label", words["head"])], page.left, _HEAD, page.size))
    page.sheet.rules.append((page.left, _HEAD + 36, page.right, _HEAD + 36))
    for line in page.wrap(added.title, page.size + 6, page.right - page.left):
        page.put("heading", line, page.left, page.size + 6)
        page.y += page.size + 28
    for line in added.lines:
        page.paragraph(("added", line))
    page.y += page.size
    checkup = Checkup(Visit("", "", None, "", 0), list(map(lab_row, added.rows)), [])
    tables = LabTables(page, layout.table, layout.table.columns[0], checkup)
    for _, panel in groupby(checkup.labs, lambda row: row.panel):
        tables.set([list(panel)])
    width = page.paper[0]
    height = max(round(width * size[1] / size[0]), round(page.y) + 2 * _FOOT)
    page.y = height - _FOOT
    page.put("notice", words["notice"], page.left, page.size - 2)
    sheet = draw_sheet(page.sheet, page.face, (width, height))
    return sheet.resize((size[0], round(height * size[0] / width)), Image.Resampling.HAMMING)
