"""No page crashes the page reader, loses a text box or spoils another page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages.simulated_boxes import page, typed
from pages.typed_books import rows

from lumesage.core.records.pages import PageText
from lumesage.pages.lines import report
from lumesage.pages.lines.report import DEFEATED, ReportReader, read_pages
from lumesage.pages.ocr.text_boxes import even_edges


def test_a_page_that_defeats_the_reader_spoils_no_other(monkeypatch):
    table = "项目        结果    单位    参考值\n血红蛋白    {}     g/L     130-175"
    pages = [page(typed(table.format(140 + n)), number=n) for n in (1, 2, 3)]
    group_lines = report.group_lines
    monkeypatch.setattr(report, "group_lines", lambda p: 1 / (p.page - 2) and group_lines(p))
    found = list(read_pages(pages))
    assert [bool(own.problem) for own in found] == [False, True, False]
    assert [row[1] for row in rows(found)] == ["141", "143"]
    assert sorted(line.text for line in found[1].lines) == sorted(pages[1].texts)


_TEXTS = st.sampled_from(
    [
        "检查项目",
        "检查所见",
        "结论",
        "小结",
        "小",
        "结",
        "项目",
        "结果",
        "单位",
        "参考值",
        "提示",
        "医师",
        "科别",
        "内科",
        "内",
        "科",
        "一般检查",
        "腹部彩超",
        "心电图",
        "辅助检查",
        "总检结论",
        "历年对比",
        "2023-03-14",
        "2024年",
        "血常规",
        "血红蛋白",
        "身高",
        "体重(kg)",
        "身高：170cm",
        "142",
        "5.1↑",
        "g/L",
        "130-175",
        "128/82",
        "阴性",
        "-",
        "所见：",
        "检查结论：脂肪肝",
        "医师意见：",
        "肝脏大小正常，未见异常。",
        "检查医生：王",
        "检查项目：胸部CT",
        "部位：",
        "【",
        "】",
        "：",
        "第1页",
        "1.",
        "（1）",
        "续表",
        "颜色：黄 比重：1.02",
        "ALT",
        "参考值：0-40",
        " ",
        "a",
    ]
)


_PLACE = st.integers(0, 14)


_BOX = st.tuples(_TEXTS, _PLACE, _PLACE, st.sampled_from([20, 20, 20, 20, 0, 8, 60]), st.booleans())


_SHAPES = st.lists(st.tuples(_PLACE, _PLACE, _PLACE, _PLACE), max_size=12)


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.lists(_BOX, max_size=40), _SHAPES), min_size=1, max_size=2),
    st.integers(0, 3),
)
def test_no_arrangement_of_text_boxes_crashes_the_reader_or_loses_a_box(pages, spacing):
    reader, across, down = ReportReader(), (30, 90)[spacing % 2], (14, 30)[spacing // 2]
    for number, (boxes, shapes) in enumerate(pages, 1):
        quads = []
        for text, column, row, height, leans in boxes:
            x, y, width = column * across, row * down, len(text) * height
            rise = leans * (column == 3) * width
            quads.append([x, y, x + width, y + rise, x + width, y + rise + height, x, y + height])
        lines = [
            (a * across - 4, b * down - 4, c * across - 4, d * down - 4) for a, b, c, d in shapes
        ]
        rules = [[a, b, c, b] if n % 2 else [a, b, a, d] for n, (a, b, c, d) in enumerate(lines)]
        areas = [[a, b, c, b, c, d, a, d] for a, b, c, d in lines]
        texts = [box[0] for box in boxes]
        read = (texts, quads, [0.9] * len(texts), list(map(even_edges, texts)))
        boxed = PageText("P", "a.pdf", number, "", 2000, 1000, *read, rules, areas[:2], areas[2:3])
        used = {index for line in reader.read_or_raise(boxed).lines for index in line.words}
        assert used == {index for index, text in enumerate(texts) if text.strip()}


def test_a_page_too_full_to_be_a_table_is_named_and_keeps_its_text():
    cells = [(30 * x, 1.5 * y, "1a血-.(/2" * 5) for x in range(5) for y in range(20)]
    [reading] = read_pages([page(cells)])
    assert (reading.problem, len(reading.lines)) == (DEFEATED, 100)
