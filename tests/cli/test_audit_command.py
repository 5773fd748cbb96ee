import json
import re

import pytest
from cohort.pdf_samples import pdf
from cohort.workbook_samples import EXAMS, LABS, VISITS, csv, xlsx
from PIL import Image
from synthetic.synthetic_samples import cohort, settings

from lumesage.synthetic.cohorts import edition, export
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import lay_out

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def twin(tmp_path_factory):
    """The twin's workbook, and its reports with each page image shrunk to a dot, for speed."""
    folder = tmp_path_factory.mktemp("twin")
    export(folder / "twin.xlsx", cohort("paper"), settings("paper"))
    for shade, checkup in enumerate(checkups(cohort("paper"))):
        sheets = lay_out(checkup, edition(settings("paper"))).sheets
        first, *rest = (Image.new("L", (8, 8), 16 * shade) for _ in sheets)
        path = folder / "reports" / checkup.document_id
        path.parent.mkdir(parents=True, exist_ok=True)
        first.save(path, save_all=True, append_images=rest)
    return folder / "twin.xlsx", "--reports", folder / "reports"


def test_the_twins_json_has_every_figure_of_the_protocol(lumesage, twin):
    audit = json.loads(lumesage("audit", *twin, "--json").out)
    assert (audit["patients"], audit["visits"], audit["patients_by_visits"]) == (5, 15, {"3": 5})
    assert audit["visits_by_year"] == {"2023": 5, "2024": 5, "2025": 4, "2026": 1}
    assert audit["vitals_missing"] == {"height": 1, "weight": 1, "systolic": 1, "diastolic": 1}
    expected = {
        "documents": {
            "files": 15,
            "pages": 301,
            "fewest_pages": 13,
            "most_pages": 26,
            "pages_with_text": 0,
            "without_visit": 0,
        },
        "labs": {
            "rows": 2012,
            "native_numeric": 268,
            "text": 1744,
            "unit_in_result": 1278,
            "unit_empty": 548,
            "range_empty": 228,
            "distinct_names": 368,
            "same_day": 1031,
            "max_lag_days": 9,
        },
        "exams": {
            "rows": 108,
            "types": {"超声": 70, "CT": 13, "心电图": 15, "MR": 7, "DR": 1, "一般检查": 2},
            "exact_duplicates": 1,
            "duplicates_by_type": {"一般检查": 1},
            "finding_empty": 2,
            "finding_empty_with_conclusion": 2,
            "same_day": 87,
            "max_lag_days": 27,
        },
    }
    assert {part: {k: audit[part][k] for k in keys} for part, keys in expected.items()} == expected
    assert audit["labs"]["flags"]["normal_without_range"] == 228
    assert audit["support"]["zero_failure_upper_bound"] == pytest.approx(0.451, abs=0.0005)


def test_the_twins_screen_has_every_figure_of_the_protocol(lumesage, twin):
    outcome = lumesage("audit", *twin)
    assert outcome.err == ""
    for line in (
        r"Patients +5\n",
        r"Visits +15 .*5 patients with 3",
        r"2023: 5, 2024: 5, 2025: 4, 2026: 1",
        r"Lab rows +2,012\n",
        r"Exam rows +108\n",
        r"超声: 70, 心电图: 15, CT: 13, MR: 7, 一般检查: 2, DR: 1",
        r"15 reports, 301 pages, 13 to 26 pages each",
        r"text layer +0 of 301",
        r"numbers +268 of",
        r"text +1,744 of",
        r"inside the result +1,278 of",
        r"Empty unit +548 of 2,012 \(27.2%\)",
        r"Empty range +228 of 2,012 \(11.3%\)",
        r"normal with no range +228",
        r"Exam rows +exact duplicates: 1 \(一般检查: 1\)",
        r"findings +2 \(2 with a conclusion",
        r"height: 1, weight: 1, systolic: 1, diastolic: 1",
        r"Raw names +368",
        r"same day: 1,031.*longest 9 days",
        r"same day: 87.*longest 27 days",
        r"meaning not confirmed",
        r"45\.1%",
    ):
        assert re.search(line, outcome.out), line


def test_the_audit_holds_no_id_name_or_free_text(lumesage, tmp_path):
    visits = [[*VISITS[0], "姓名"], [*VISITS[1], "测试甲"], VISITS[2]]
    book = xlsx(tmp_path, a=visits, b=LABS, c=EXAMS)
    pdf(tmp_path / "reports" / "测试甲" / "2021.pdf", "x")
    for form in ([], ["--json"]):
        out = lumesage("audit", book, "--reports", "reports", *form).out
        assert "2023" in out
        assert not re.search("P1|00123|测试甲|复查血脂|脂肪肝|2023-03", out)


def test_orphans_and_a_report_under_two_patients_are_listed_apart(lumesage, tmp_path):
    book = xlsx(tmp_path, a=VISITS, b=LABS)
    pdf(tmp_path / "reports" / "P1" / "00123.pdf", "ALT 20")
    pdf(tmp_path / "reports" / "P2" / "scan.pdf", "ALT 20")
    failed, out, err = lumesage("audit", book, "--reports", "reports", "--json")
    documents = json.loads(out)["documents"]
    counted = ("without_visit", "visits_without_report", "shared_between_patients")
    assert not failed
    assert [documents[key] for key in counted] == [1, 1, 1]
    assert "report without a visit: P2/scan.pdf" in err
    assert "visit without a report: 00124" in err
    assert "two patients: P1/00123.pdf, P2/scan.pdf" in err


def test_the_setting_that_an_error_names_mends_it(lumesage, tmp_path):
    book = csv(tmp_path, "个体编号,检查日期,项目名称,读数\nP1,03/04/2024,钾,4.1\n", "gb18030")
    given = []
    for needed in ("encoding: gb18030", "columns: {labs: {value: HEADER}}", "date_format: MDY"):
        failed, _, err = lumesage("audit", book, *given)
        assert failed
        assert f"`{needed}`" in err
        assert "--set 'KEY=VALUE'" in err
        given += ["--set", needed.replace(": ", "=", 1).replace("HEADER", "读数")]
    assert json.loads(lumesage("audit", book, "--json", *given).out)["labs"]["rows"] == 1


def test_an_unconfigured_file_shows_its_headers_and_the_line_to_add(lumesage, shared_data):
    for command in (["audit"], ["standardize", "--out", "facts.csv"]):
        failed, _, err = lumesage(*command, shared_data / "cohorts" / "pbcseq.csv")
        assert failed
        assert "Headers found: id, futime, status" in err
        assert "`wide: {columns: {patient_id: HEADER, date: HEADER}}`" in err
        assert "day_offset" in err


def test_pbcseq_is_read_by_its_config_and_its_albumin_flagged(lumesage, shared_data):
    book = shared_data / "cohorts" / "pbcseq.csv"
    lumesage("init", ".")
    lumesage("configure", "cohort=pbcseq")
    audit = json.loads(lumesage("audit", book, "--json").out)
    assert (audit["patients"], audit["visits"]) == (312, 1945)
    implausible = audit["labs"]["unit_implausible"]
    assert {"concept_id": "albumin", "unit": "mg/dL", "rows": 1945} in implausible
    assert (
        "白蛋白: the unit mg/dl is implausible"
        in lumesage("standardize", book, "--out", "a.csv").err
    )


def test_tongji_needs_no_config(lumesage, shared_data):
    audit = json.loads(lumesage("audit", shared_data / "cohorts" / "tongji.xlsx", "--json").out)
    labs = audit["labs"]
    assert (audit["patients"], labs["rows"], labs["distinct_names"]) == (375, 55_731, 74)
    assert any("no column gives a registration date" in note for note in audit["notes"])
