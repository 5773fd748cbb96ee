"""A code in a name's cell goes to `code`, and letters that are part of a name stay."""

import pytest
from pages.simulated_boxes import page

from lumesage.pages.lines.report import rebuild_lines


def rows_named(*names):
    rows = [("项目", "结果", "参考范围"), *((name, "1.5", "1.0-2.0") for name in names)]
    cells = [
        (x, 1.5 * y, t) for y, row in enumerate(rows) for x, t in zip((0, 22, 28), row, strict=True)
    ]
    return [line for line in rebuild_lines([page(cells, sure=1)]) if line.name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "name", "code"),
    [
        ("总胆红素(TBIL)", "总胆红素", "TBIL"),
        ("★总胆红素（TBIL）", "★总胆红素", "TBIL"),
        ("甘油三酯TG", "甘油三酯", "TG"),
        ("ALT 丙氨酸氨基转移酶", "丙氨酸氨基转移酶", "ALT"),
        ("[ALT]丙氨酸氨基转移酶", "丙氨酸氨基转移酶", "ALT"),
        ("CRP C反应蛋白", "C反应蛋白", "CRP"),
        ("脂蛋白(a)(LPa)", "脂蛋白(a)", "LPa"),
        ("脂蛋白(a)(Lp(a))", "脂蛋白(a)", "Lp(a)"),
        ("载脂蛋白A1ApoA1", "载脂蛋白A1", "ApoA1"),
        ("游离T3(FT3)", "游离T3", "FT3"),
        ("糖类抗原125 CA125", "糖类抗原125", "CA125"),
        ("镁(Mg)", "镁", "Mg"),
        ("钾(K)", "钾", "K"),
        ("酸碱度(pH)", "酸碱度", "pH"),
        ("白球比例(A:G)", "白球比例", "A:G"),
        ("免疫球蛋白G(IgG)", "免疫球蛋白G", "IgG"),
        ("淋巴细胞百分比(LYM%)", "淋巴细胞百分比", "LYM%"),
        ("纤维连接蛋白(FN)", "纤维连接蛋白", "FN"),
        ("癌胚抗原(CEA)(化学发光法)", "癌胚抗原(化学发光法)", "CEA"),
    ],
)
def test_a_code_is_parted_from_its_name(cell, name, code):
    [row] = rows_named(cell)
    assert (row.name, row.code, row.raw_name) == (name, code, cell)


WHOLE = [
    *("游离T3", "维生素D", "载脂蛋白A1", "糖类抗原CA19-9", "C反应蛋白", "比值AST/ALT", "脂蛋白(a)"),
    *("淋巴细胞(%)", "睾酮[电化学发光]", "红细胞分布宽度(CV)", "红细胞分布宽度(SD)", "胱抑素C"),
    *("Urea Nitrogen (BUN)", "乙肝核心抗体(IgM)", "乙肝核心抗体IgM", "葡萄糖(2h)", "血红蛋白A2"),
    *("肌酐(umol/L)", "肾小球滤过率(CKD-EPI)", "游离PSA/总PSA", "25(OH)维生素D", "抗凝血酶III"),
    *("乙肝病毒DNA", "ABO血型", "肌酸激酶MB", "肌酐 Creatinine", "尿酸 Uric Acid"),
]


@pytest.mark.slow
@pytest.mark.parametrize("others", [[], ["甘油三酯TG", "总胆固醇TC"]], ids=["alone", "among codes"])
@pytest.mark.parametrize("name", WHOLE)
def test_letters_that_are_part_of_a_name_stay(name, others):
    row = rows_named(name, *others)[0]
    assert (row.name, row.code, row.raw_name) == (name, None, None)


def test_an_unknown_code_is_known_by_where_the_other_rows_have_theirs():
    rows = rows_named("甘油三酯TG", "总胆固醇TC", "纤维连接蛋白FN")
    assert (rows[-1].name, rows[-1].code) == ("纤维连接蛋白", "FN")
    assert rows_named("EB病毒抗体", "甘油三酯", "总胆固醇")[0].code is None
