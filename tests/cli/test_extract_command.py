import csv
import json
import unicodedata

import pypdfium2
import pytest
from pages.typed_pdf import drawing, shown, write_pdf
from PIL import Image

from lumesage.core.errors import UserError
from lumesage.synthetic.specimens import specimen

pytestmark = pytest.mark.slow

OFFLINE = ("--set", "ocr.weights=bundled", "--cores", "1")
LABS = drawing("""
    肝功能
    项目          结果      单位      参考范围    提示
    谷丙转氨酶    61        U/L       9-50        偏高
    白蛋白        38.0      g/L       40-55       L
    总蛋白        70.2      g/L       65-85       正常
    乙肝表面抗原  阳性                阴性        异常
    采样时间：2024-03-05 08:12
                      第7页 共9页
    """)
EXAM = drawing("""
    腹部超声
    检查所见：肝脏大小正常，回声细密增强。
    胆囊壁光滑，未见结石。
    检查结论：脂肪肝。
    检查医生：李示例      检查日期：2024年3月6日
    """)


def fields(row):
    return tuple(row[name] for name in ("name", "value", "unit", "range", "flag"))


def compact(row):
    return tuple("".join(unicodedata.normalize("NFKC", text or "").split()) for text in row)


@pytest.fixture(autouse=True)
def closed_network(monkeypatch):
    def refuse(model):
        raise UserError(f"Could not fetch {model}. For a trial, ocr=bundled works offline.")

    monkeypatch.setattr("lumesage.pages.ocr.weights._fetch_official", refuse)


def test_a_text_pdf_is_read_outside_a_study_with_no_weights(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", EXAM, LABS)
    outcome = lumesage("extract", "a.pdf", "--json")
    rows = json.loads(outcome.out)
    assert not outcome.failed
    assert [fields(row) for row in rows] == [
        ("谷丙转氨酶", "61", "U/L", "9-50", "high"),
        ("白蛋白", "38.0", "g/L", "40-55", "low"),
        ("总蛋白", "70.2", "g/L", "65-85", None),
        ("乙肝表面抗原", "阳性", None, "阴性", "abnormal"),
    ]
    first = rows[0]
    assert (first["file"], first["page"], first["printed_page"]) == ("a.pdf", 2, 7)
    assert (first["confidence"], first["panel"], first["raw"]["flag"]) == (1, "肝功能", "偏高")
    assert first["box"] == pytest.approx([40 / 595, 82 / 842, 290 / 595, 95 / 842], abs=0.005)


def test_all_adds_findings_conclusions_and_dates(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", EXAM, LABS)
    exam, labs = json.loads(lumesage("extract", "a.pdf", "--json", "--all").out)
    assert [(text["exam"], text["part"], text["text"]) for text in exam["exams"]] == [
        ("腹部超声", "finding", "肝脏大小正常，回声细密增强。\n胆囊壁光滑，未见结石。"),
        ("腹部超声", "conclusion", "脂肪肝。"),
    ]
    assert [(date["label"], date["date"]) for date in exam["dates"] + labs["dates"]] == [
        ("检查日期", "2024-03-06"),
        ("采样时间", "2024-03-05"),
    ]
    assert (exam["rows"], labs["source"], labs["exams"]) == ([], "text", [])


def test_without_json_it_prints_a_table(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", LABS)
    lines = lumesage("extract", "a.pdf").out.splitlines()
    assert lines[0] == "a.pdf, page 1 (printed 7)"
    assert ["白蛋白", "38.0", "g/L", "40-55", "L"] in [line.split() for line in lines]


def test_raised_digits_and_faked_bold_are_read_as_shown(lumesage, tmp_path):
    table = drawing("项目      结果    单位        参考范围\n白细胞    6.5     10          3.5-9.5")
    power = shown("9", 140, 769, size=6) + shown("/L", 143, 765)
    write_pdf(tmp_path / "a.pdf", table + power + shown("6.5", 90.3, 765))
    [row] = json.loads(lumesage("extract", "a.pdf", "--json").out)
    assert fields(row) == ("白细胞", "6.5", "10⁹/L", "3.5-9.5", None)


def test_a_turned_page_gives_the_same_rows(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", LABS, page_entries="/Rotate 90")
    rows = json.loads(lumesage("extract", "a.pdf", "--json").out)
    assert [row["value"] for row in rows] == ["61", "38.0", "70.2", "阳性"]


def test_invisible_text_is_not_trusted_and_the_other_pages_go_on(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", LABS, LABS.replace(" 0 Tr", " 3 Tr"), LABS)
    outcome = lumesage("extract", "a.pdf", "--json")
    assert outcome.failed
    assert {row["page"] for row in json.loads(outcome.out)} == {1, 3}
    assert "a.pdf, page 2" in outcome.err
    assert "--set" in outcome.err


def test_all_records_the_page_that_could_not_be_read(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", LABS.replace(" 0 Tr", " 3 Tr"), LABS)
    lost, read, missing = json.loads(lumesage("extract", "a.pdf", "b.pdf", "--json", "--all").out)
    assert (lost["page"], lost["rows"], read["problem"]) == (1, [], None)
    assert "Could not fetch" in lost["problem"]
    assert (missing["file"], missing["page"]) == ("b.pdf", None)


def too_many_pixels(path):
    Image.new("1", (8000, 7000)).save(path, "PNG")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        pytest.param(lambda path: None, "not there", id="missing"),
        pytest.param(lambda path: path.mkdir(), "a folder", id="folder"),
        pytest.param(lambda path: path.write_bytes(b""), "damaged", id="empty"),
        pytest.param(lambda path: path.write_bytes(b"%PDF-1.4 cut"), "damaged", id="cut short"),
        pytest.param(lambda path: write_pdf(path, *[""] * 501), "1 to 500", id="too long"),
        pytest.param(too_many_pixels, "52 million pixels", id="too large"),
    ],
)
def test_a_bad_file_gets_one_message_and_the_next_is_read(lumesage, tmp_path, make, message):
    make(tmp_path / "bad")
    write_pdf(tmp_path / "good.pdf", LABS)
    outcome = lumesage("extract", "bad", "good.pdf", "--json")
    assert outcome.failed
    assert len(json.loads(outcome.out)) == 4
    assert outcome.err.count("error: bad") == 1
    assert message in outcome.err


def test_a_file_with_no_rows_gives_an_empty_list_and_says_so(lumesage, tmp_path):
    write_pdf(tmp_path / "a.pdf", EXAM)
    outcome = lumesage("extract", "a.pdf", "--json")
    assert (outcome.failed, json.loads(outcome.out)) == (False, [])
    assert "no lab rows" in outcome.err


@pytest.mark.pipeline
def test_an_image_only_pdf_is_read_by_ocr(lumesage, tmp_path):
    made = specimen("glued", "clean", 0)
    made.save_pdf(tmp_path / "scan.pdf")
    rows = json.loads(lumesage("extract", "scan.pdf", "--json", *OFFLINE).out)
    assert sorted(row["value"] for row in rows) == sorted(row.value for row in made.rows)


@pytest.mark.pipeline
def test_every_row_of_the_real_liver_panel_is_read(lumesage, shared_data):
    image = shared_data / "reports" / "liver-panel.jpg"
    with image.with_suffix(".tsv").open(encoding="utf-8") as file:
        truth = [compact(fields(row)) for row in csv.DictReader(file, delimiter="\t")]
    rows = json.loads(lumesage("extract", image, "--json", *OFFLINE).out)
    assert [compact(fields(row | {"flag": row["raw"]["flag"]})) for row in rows] == truth


@pytest.mark.long
def test_real_slips_are_read_and_no_confident_row_is_wrong(lumesage, shared_data):
    folder = shared_data / "reports"
    with (folder / "meddqa.tsv").open(encoding="utf-8") as file:
        truth = [compact(fields(row)) for row in csv.DictReader(file, delimiter="\t")]
    slips = sorted(folder.glob("meddqa-*.png"))
    wrong = []
    rows = json.loads(lumesage("extract", *slips, "--json", *OFFLINE).out)
    for row in rows:
        # The transcription keeps each code in its name.
        name = f"{row['name']}({row['code']})" if row["code"] else row["name"]
        if compact(fields(row | {"name": name})) not in truth:
            wrong.append(row)
    assert len(rows) - len(wrong) >= 0.95 * len(truth)
    assert not any(row["confident"] for row in wrong)


@pytest.mark.pipeline
@pytest.mark.parametrize(
    ("day", "count"), [("2023-06-15", 8), ("2024-05-18", 6), ("2025-11-05", 8)]
)
def test_a_picture_of_a_report_reads_as_its_text_does(lumesage, shared_data, tmp_path, day, count):
    report = shared_data / "reports" / f"medme-{day}-lab.pdf"
    pypdfium2.PdfDocument(report)[0].render(scale=150 / 72).to_pil().save(tmp_path / "page.png")
    typed, pictured = (
        [compact(fields(row)) for row in json.loads(lumesage("extract", f, "--json", *OFFLINE).out)]
        for f in (report, "page.png")
    )
    assert len(typed) == count
    assert pictured == typed


@pytest.mark.parametrize("name", ["facts.xlsx", "facts.csv"])
def test_what_is_written_to_a_file_can_be_standardized(lumesage, tmp_path, name):
    write_pdf(tmp_path / "a.pdf", EXAM, LABS)
    assert not lumesage("extract", "a.pdf", "--out", name).failed
    assert not lumesage("standardize", name, "--out", "out.csv").failed
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        facts = [(row["raw_name"], row["raw_value"], row["flag"]) for row in csv.DictReader(file)]
    assert facts == [
        ("谷丙转氨酶", "61", "high"),
        ("白蛋白", "38.0", "low"),
        ("总蛋白", "70.2", "normal"),
        ("乙肝表面抗原", "阳性", "abnormal"),
    ]
    assert "may hold your corrections" in lumesage("extract", "a.pdf", "--out", name).err
