import io
from datetime import timedelta

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms
from true_readings import true_reading

from lumesage.core.dates import find_dates
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.pages import Location, PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.deidentify.date_shift import shifted_dates
from lumesage.pages.deidentify.identifiers import learn
from lumesage.pages.deidentify.kept_text import TextSelection
from lumesage.pages.deidentify.page_lines import BoxSpan
from lumesage.pages.deidentify.redaction import (
    Redacted,
    burn,
    clear_page,
    lost_exams,
    lost_results,
    redact,
)
from lumesage.pages.deidentify.regions import Region, region_of
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.ocr.text_boxes import even_edges
from lumesage.pages.pixels import open_image
from lumesage.synthetic.specimens import specimen

pytestmark = pytest.mark.slow

SIZE = 1240, 1754
HEIGHT = 24


def page_of(*rows):
    """Cells are parted by | and stand 280 pixels apart. «» go round an identifier."""
    texts, quads, secret = [], [], []
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells.split("|")):
            if text := cell.strip("«»"):
                left, top = 60 + 280 * column, 60 + 50 * row
                right = left + sum(12 if letter.isascii() else 24 for letter in text)
                quads.append([left, top, right, top, right, top + HEIGHT, left, top + HEIGHT])
                texts.append(text)
                secret.append(cell != text)
    edges = list(map(even_edges, texts))
    return PageText("P1", "a.pdf", 1, "", *SIZE, texts, quads, [1.0] * len(texts), edges), secret


def mask_of(quads, size=SIZE):
    mask = np.zeros(size[::-1], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, np.reshape(quad, (4, 2)).round().astype(np.int32), 1)
    return mask > 0


def find_on_page(page, known, lines=None):
    verdict = TextSelection(page, list(rebuild_lines([page])) if lines is None else lines, known)
    return [region_of(page, *piece, kind) for piece, kind in verdict.burnt]


def kept_text(*rows):
    page, _ = page_of(*rows)
    verdict = TextSelection(page, list(rebuild_lines([page])), learn([page], []))
    return "|".join(page.texts[box][start:end] for box, start, end in verdict.kept)


PAGES = {
    "cover without colons": (
        "姓 名|«禤琛»",
        "性 别|男",
        "单 位|«江南船舶重工»",
        "部 门|«动力车间»",
        "工 种|«电焊»",
        "体检日期|2024-03-18",
    ),
    "labels above values": (
        "姓名|手机|工作单位|体检日期",
        "«曾凯欣»|«135****7788»|«北风贸易»|2024-03-18",
    ),
    "English labels above values": (
        "Patient Name|Gender|Patient ID",
        "«TSANG, Hoi Yan»|Female|«HK-77123»",
    ),
    "a column of doctors": (
        "项目|结果|单位|检查医生",
        "身高|172|cm|«郇蕊»",
        "心律|齐||«冮骉»",
        "家族史|高血压||«Wang Li»",
    ),
    "labels whose values are gone": (
        "姓名：|性别：女|开单医生：",
        "英文|中文名称|检验结果|参考范围",
    ),
    "prose under emptied labels": (
        "姓名/Name|性别",
        "«Dear Ms. Tsang»",
        "Your Total Cholesterol is 5.9",
    ),
    "a grid with emptied cells": ("现住址||电话", "吸烟史|十年|体检编号"),
    "a cover with no labels": ("«澄江市第二医院»", "健康体检报告", "«冮骉»|女|52岁", "«北风贸易»"),
    "signers whose names are words": (
        "腹部彩超",
        "检查所见|肝脏未见异常。|«高峰»",
        "诊断医师：|«方圆»",
    ),
    "a name that wraps": ("«Marigold Thistlewood»", "Hemoglobin|138|g/L|115-150"),
    "an exam that no list knows": (
        "经络检测",
        "左侧足少阳反应偏弱，余未见明显异常。",
        "«如有疑问请找小满»",
    ),
    "a running header": ("«张建国»|男|47岁|«24031801»", "红细胞|4500000|/μL"),
    "a table under the patient block": (
        "姓名：|«王芳»|性别：|女",
        "项目|单位|结果|参考范围",
        "凝血酶原时间|秒|12.5|11-14",
        "颜色||黄色|淡黄",
        "HCG|mIU/mL|135000|0-5",
    ),
}


@pytest.mark.parametrize("rows", PAGES.values(), ids=PAGES)
@pytest.mark.parametrize("lines", [None, []], ids=["divided", "defeating the reader"])
def test_only_labels_and_clinical_text_are_kept(rows, lines):
    page, secret = page_of(*rows)
    burnt = mask_of(region.quad for region in find_on_page(page, learn([page], []), lines))
    shares = [burnt[mask_of([quad])].mean() for quad in page.quads]
    assert [round(share) if not 0.1 < share < 1 else share for share in shares] == secret


def test_a_name_beside_its_label_on_one_page_is_burnt_in_a_finding_on_another():
    (cover, _), (later, _) = page_of("姓名：冮国骉"), page_of("结论：冮国骉肝脏形态未见明显异常。")
    assert [region.kind for region in find_on_page(later, learn([cover, later], []))] == ["name"]


@pytest.mark.parametrize("name", ["高峰", "白露", "正常", "7B4", "z"])
def test_whatever_follows_a_signers_label_is_burnt(name):
    assert (
        kept_text(f"诊断医师：{name}", "报告日期：2024-03-18") == "诊断医师：|报告日期：2024-03-18"
    )


@pytest.mark.parametrize("name", ["高峰", "冮骉"])
@pytest.mark.parametrize(
    "line",
    ["检验陆一帆/复核{}", "内科（{}）", "内科|{}", "医师签字||{}", "小结|未见异常|{}", "读片：{}"],
)
def test_a_name_is_not_saved_by_the_clinical_words_beside_it(line, name):
    kept = kept_text("腹部彩超", "检查所见：肝脏形态饱满。", line.format(name))
    assert kept.startswith("腹部彩超|检查所见：肝脏形态饱满。")
    assert not set(name) & set(kept)


def test_a_signature_that_ocr_read_as_a_few_letters_is_burnt():
    page, _ = page_of("结论：脂肪肝", "建议每年复查。||nw")
    regions = find_on_page(page._replace(confidences=[1, 1, 0.6]), learn([], []))
    assert mask_of(region.quad for region in regions)[mask_of(page.quads[2:])].all()


def test_a_header_keeps_its_date_page_number_sex_and_age_and_no_birthday():
    kept = kept_text("岚庭健康滨河店|男 47岁|1977-02-03|2024-03-18", "第2页/共6页")
    assert kept == "男 47岁|2024-03-18|第2页/共6页"


def test_a_name_that_breaks_across_lines_is_burnt_on_both():
    page, _ = page_of("结论：肝脏形态未见异常，已告知其子李", "小虎，建议复查。")
    quads = [page.quads[0], [at - 20 * (n % 2) for n, at in enumerate(page.quads[1])]]
    verdict = TextSelection(page._replace(quads=quads), [], learn([], ["李小虎"]))
    assert [page.texts[box][start:end] for (box, start, end), _ in verdict.burnt] == ["李", "小虎"]


def test_a_surname_that_wraps_under_its_label_is_learnt():
    page, _ = page_of("Name: Marigold", "Thistlewood")
    quads = [page.quads[0], [at - 23 * (n % 2) for n, at in enumerate(page.quads[1])]]
    learnt = learn([page._replace(quads=quads)], []).identifiers
    assert ("Marigold Thistlewood", "name") in learnt


def test_a_result_and_an_exam_that_lost_text_are_named():
    page, _ = page_of("肌酐|112", "尿酸|300", "胆囊壁可见一高回声附着")
    done = Redacted(None, "", [Region("name", page.quads[1])], page, burnt=(BoxSpan(4, 0, 8),))
    rows = [
        Location(
            field_id, "P1", "V1", "a.pdf", 1, 1, 1, [0, 0, 1, 1], "aligned", value, "", "", True
        )
        for field_id, value in (("f1", "112"), ("f2", "300"))
    ]
    exams = [
        ExamRow("P1", "V1", "", row, "彩超", finding, None)
        for row, finding in ((7, "胆囊壁可见一高回声附着。"), (8, "甲状腺未见异常。"))
    ]
    assert list(lost_results(page, done, rows)) == ["f1"]
    assert list(lost_exams(page, [], done, exams, learn([], []))) == ["7"]


def test_a_visit_numbered_by_its_date_keeps_its_exam_date():
    page, _ = page_of("体检编号：2020-02-11", "体检日期：2020-02-11")
    burnt = mask_of(region.quad for region in find_on_page(page, learn([page], [])))
    assert [burnt[mask_of([quad])].any() for quad in page.quads] == [True, False]


def test_a_page_with_no_text_has_nothing_to_burn():
    page, _ = page_of()
    assert find_on_page(page, learn([page], [])) == shifted_dates(page, -5) == []


@pytest.mark.parametrize(("layout", "turn"), [("grid", 0), ("two_panel", 90), ("glued", 180)])
def test_every_planted_identifier_is_covered_and_no_lab_value_is(layout, turn):
    made = specimen(layout, "clean", seed=3, turn=turn)
    image = made.pages[0]
    page, _ = true_reading(made.texts, 1, image.size)
    cleared = clear_page(image, page, list(rebuild_lines([page])), learn([page], []))
    before, after = (
        np.asarray(x.convert("L")) for x in (image, burn(cleared.image, cleared.regions))
    )

    def shares_left(is_wanted):
        wanted = (text for text in made.texts if text.page == 1 and is_wanted(text.role))
        quads = (np.reshape(text.quad, (4, 2)) * image.size for text in wanted)
        return [
            (after < 128)[mask_of([quad], image.size) & (before < 100)].mean() for quad in quads
        ]

    assert max(shares_left(lambda role: role.startswith("id_"))) < 0.05
    assert min(shares_left(lambda role: role == "value")) > 0.95


def test_burnt_pixels_hold_nothing_of_what_they_cover_and_the_rest_are_untouched():
    first, second = np.random.default_rng(0).integers(0, 256, (2, 100, 200, 3), np.uint8)
    region = Region("name", [20, 20, 120, 30, 118, 60, 18, 50])
    inside = mask_of([region.quad], (200, 100))
    second[~inside] = first[~inside]
    one, other = (np.asarray(burn(Image.fromarray(each), [region])) for each in (first, second))
    assert (one == other).all()
    assert (one[~inside] == first[~inside]).all()


def test_a_region_may_run_off_the_page():
    regions = [Region("name", [x, -9, x + 30, -9, x + 30, 20, x, 20]) for x in (-10, 500)]
    assert np.asarray(burn(Image.new("L", (60, 40), 255), regions))[5, 5, 0] < 255


@pytest.mark.pipeline
def test_a_shown_scan_has_no_identifier_or_metadata_but_its_values_and_a_moved_date(tmp_path):
    made = specimen("two_panel", "scanned", seed=5)
    exif = Image.Exif()
    exif[315] = "Zhang Jianguo"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    made.pages[0].save(
        given := tmp_path / "Jianguo.jpg", exif=exif, comment="Jianguo", icc_profile=profile
    )
    reader = PageReader(Ocr(weights="bundled"), tmp_path)
    read = reader.read(given)
    lines = list(rebuild_lines([read]))
    done = redact(open_image(given), read, lines, [], learn([read], []), -400, reader, tmp_path)

    assert b"Jianguo" in given.read_bytes()
    assert b"Jianguo" not in (shown := done.image.read_bytes()) + done.image.name.encode()
    assert all(key.startswith("jfif") for key in Image.open(io.BytesIO(shown)).info)

    before, after = ("|".join(reading.texts) for reading in (read, done.reading))
    planted = [each.text for each in made.identifiers if each.page == 1 and len(each.text) > 2]
    assert sum(text in before for text in planted) >= 3
    assert [text for text in planted if text in after] == []
    values = [row.value for row in made.rows if row.page == 1 and row.value in before]
    assert len(values) > 5
    assert [value for value in values if value not in after] == []
    days = {day for text in made.texts if text.page == 1 for day in find_dates(text.text)}
    assert days
    assert set(find_dates(after)) == {day - timedelta(400) for day in days}


def test_a_names_first_character_is_covered_though_ocr_puts_its_edge_late():
    page, _ = page_of("姓名:张建国")
    edges = [x / 132 for x in (0, 24, 48, 69, 84, 108, 132)]
    (name, *_) = find_on_page(page._replace(edges=[edges]), learn([], []))
    assert name.quad[0] <= 60 + 60
