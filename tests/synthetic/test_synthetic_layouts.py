from datetime import date, datetime
from itertools import groupby

import numpy as np
import pytest
from synthetic.synthetic_samples import cohort, settings

from lumesage.core.errors import UserError
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.core.settings.cohort import FileCohort, Printing
from lumesage.pages.align.visits import locate_printed
from lumesage.synthetic.cohorts import edition
from lumesage.synthetic.forms import invent_identifiers, with_check_character
from lumesage.synthetic.layouts import held_out_layouts, layout_named, open_layouts
from lumesage.synthetic.printer import printed_fields
from lumesage.synthetic.report_content import Checkup, checkups
from lumesage.synthetic.report_layout import Edition, lay_out
from lumesage.synthetic.specimens import specimen_checkup

LAYOUTS = [*open_layouts(), *held_out_layouts()]
VISIT = Visit("P1", "V1", datetime(2024, 5, 20), "sheet", 2)


def lab(name="血红蛋白", value="140", visit="V1", **cells):
    return LabRow(f"{visit}{name}", "P1", visit, "sheet", 2, 4, name, value, **cells)


def fields_of(checkup, source=None, **printing):
    style = edition(source or settings(), Printing(**printing))
    return list(printed_fields(checkup, lay_out(checkup, style)))


def texts(fields, role):
    return [field.text for field in fields if field.role == role]


def assert_tidy(report):
    """All is on the paper, and no text lies on other text, a barcode or a QR code."""
    for sheet in report.sheets:
        pieces = [*sheet.texts, *(d for d in sheet.drawings if d.role.startswith("id_"))]
        boxes = np.array([piece.box for piece in pieces])
        assert (boxes[:, :2] > 30).all()
        assert (boxes[:, 2:] < np.array(report.paper) - 30).all()
        shared = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(
            boxes[:, None, :2], boxes[:, :2]
        )
        assert not [
            (pieces[a], pieces[b]) for a, b in np.argwhere(np.triu(shared.min(axis=2) > 0.01, 1))
        ]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_specimens_are_tidy_and_no_cell_or_identifier_is_cut(layout):
    for seed in range(6):
        checkup = specimen_checkup(layout, layout_named(layout), seed)
        report = lay_out(checkup, Edition("synthetic", True, layout=layout, identifiers=True))
        assert_tidy(report)
        printed = [text for sheet in report.sheets for text in sheet.texts]
        assert not [text for text in printed if "…" in text.text]
        assert texts(printed, "name") == [row.raw_name for row in checkup.labs]
        assert texts(printed, "range") == [row.range_raw for row in checkup.labs if row.range_raw]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_locates_every_fact_of_a_long_report_and_marks_every_page(layout):
    checkup = list(checkups(cohort("paper")))[2]
    report = lay_out(checkup, edition(settings("paper"), Printing(layout=layout, recaps=True)))
    assert_tidy(report)
    fields = list(printed_fields(checkup, report))
    assert [
        (found.field_id, found.page_value, found.page_unit, found.page_range)
        for found in locate_printed(fields)
    ] == [(row.field_id, row.raw_value, row.unit_raw, row.range_raw) for row in checkup.labs]
    for _, on_page in groupby(fields, lambda field: field.page):
        own = list(on_page)
        assert texts(own, "notice") == ["合成数据，不对应任何真实个体"]
        assert f"{checkup.visit.registered_at:%Y-%m-%d}" in "".join(texts(own, "date"))
        assert bool(texts(own, "page_number")) == (own[0].printed_page is not None)
    kept = {"summary", "exam", "finding", "conclusion", "lab_date", "exam_date", "comparison"}
    assert kept <= {field.role for field in fields}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_awkward_input_is_tidy_in_every_layout(layout):
    visit = VISIT._replace(visit_id="8" * 200, institution="院" * 90, summary="复查。" * 99)
    rows = [
        lab("名" * 90, "9" * 70, range_raw="男:1-2；" * 60, flag_raw="↑"),
        lab("甲\n乙", "1\t2", panel="组" * 99, dated_at=VISIT.registered_at, unit_raw=" "),
        lab(None, None, panel="血\n常规"),
    ]
    exams = [ExamRow("P1", "V1", "sheet", 2, None, "回声" * 200, None)]
    style = Edition("from_values", False, layout=layout, recaps=True)
    for checkup in (Checkup(visit, rows, exams), Checkup(VISIT, [], [])):
        assert_tidy(lay_out(checkup, style))


def test_there_are_ten_layouts_and_two_more_that_are_never_the_default():
    assert (len(open_layouts()), len(held_out_layouts()), len(set(LAYOUTS))) == (10, 2, 12)
    assert Printing().layout in open_layouts()


def test_an_unknown_layout_is_refused_with_the_known_ones():
    with pytest.raises(UserError, match=r"no layout 'gird'.*printing.layout.*grid"):
        fields_of(Checkup(VISIT, [], []), layout="gird")


@pytest.mark.parametrize(("layout", "headers"), [("methods", 2), ("continued", 1)])
def test_a_table_that_goes_on_repeats_its_header_or_not(layout, headers):
    rows = [lab(f"项{number}") for number in range(30)]
    fields = fields_of(Checkup(VISIT, rows, []), layout=layout)
    assert {field.page for field in fields if field.role == "value"} == {1, 2}
    assert len({field.page for field in fields if field.role == "header"}) == headers


def test_in_the_glued_layout_cells_touch():
    rows = [lab("嗜酸性粒细胞", range_raw="0.02--0.52"), lab()]
    checkup = Checkup(VISIT, rows, [], codes={rows[0].field_id: "EO#"})
    report = lay_out(checkup, Edition("synthetic", False, layout="glued"))
    boxes = {text.text: text.box for text in reversed(report.sheets[0].texts)}
    assert 0 <= boxes["140"][0] - boxes["嗜酸性粒细胞"][2] <= 2
    assert 0 <= boxes["2"][0] - boxes["0.02--0.52"][2] <= 2


@pytest.mark.parametrize(("layout", "mark"), [("house", "1"), ("two_panel", "[1]")])
def test_a_tables_own_flag_never_reads_as_part_of_the_value(layout, mark):
    fields = fields_of(Checkup(VISIT, [lab(flag_raw="1")], []), layout=layout)
    assert texts(fields, "flag") == [mark]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_default_reports_keep_their_length(seed):
    for shape, pages in (("checkup", 3), ("small", 1)):
        style = edition(settings(shape))
        reports = [lay_out(each, style) for each in checkups(cohort(shape, seed, 8))]
        assert {len(report.sheets) for report in reports} == {pages}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nothing_is_invented_beside_real_values_or_when_switched_off(layout):
    checkup = next(checkups(cohort("small")))
    real = FileCohort(name="own", workbook="book.xlsx", access="public")
    for fields in (
        fields_of(checkup, real, layout=layout),
        fields_of(checkup, layout=layout, identifiers=False),
    ):
        assert {f.text for f in fields if f.role.startswith("id_")} <= {checkup.visit.visit_id}
        assert not {"timestamp", "stamp", "histogram", "watermark"} & {f.role for f in fields}


def test_the_check_character_is_that_of_the_standards_own_examples():
    assert with_check_character("11010519491231002") == "11010519491231002X"
    assert with_check_character("44052418800101001") == "440524188001010014"


def test_a_person_keeps_their_identifiers_and_they_agree_with_the_visit():
    people = set()
    for checkup in checkups(cohort(patients=8)):
        visit, invented = checkup.visit, invent_identifiers(checkup)
        number, born = invented["citizen_id"], date.fromisoformat(invented["birth_date"])
        people.add((visit.patient_id, invented["name"], number, invented["address"]))
        assert number[6:14] == f"{born:%Y%m%d}"
        assert int(number[16]) % 2 == (visit.sex == "male")
        assert abs((visit.registered_at.date() - born).days // 365.25 - visit.age) <= 1
    assert len(people) == len({number for _, _, number, _ in people}) == 8


def test_recaps_repeat_flags_and_earlier_values_but_never_later_ones():
    years = {"V2": 2024, "V1": 2023, "V3": 2025}
    visits = [
        VISIT._replace(visit_id=v, registered_at=datetime(y, 5, 20)) for v, y in years.items()
    ]
    rows = [
        lab(value="131", visit="V1", unit_raw="g/L"),
        lab(value="102", visit="V2", unit_raw="g/L", flag_raw="↓"),
        lab(value="153", visit="V3", unit_raw="g/L"),
        lab("葡萄糖", "90", visit="V1", unit_raw="mg/dL"),
        lab("葡萄糖", "5.0", visit="V2", unit_raw="mmol/L"),
    ]
    second, first, _ = checkups(Cohort(visits, rows, []))
    fields = fields_of(second, recaps=True)
    assert texts(fields, "panel_summary") == ["小结：血红蛋白偏低（102）"]
    assert texts(fields, "comparison") == [
        *("项目名称", "2023-05-20", "2024-05-20", "单位"),
        *("血红蛋白", "131", "102", "g/L"),
    ]
    assert texts(fields_of(second, layout="banded"), "previous") == ["131"]
    assert not texts(fields_of(first, recaps=True), "comparison")
    assert not {"panel_summary", "comparison"} & {field.role for field in fields_of(second)}
