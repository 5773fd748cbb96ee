from collections import defaultdict
from itertools import pairwise
from statistics import correlation

import pytest
from synthetic.synthetic_samples import cohort, settings

from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core.settings.cohort import Reading
from lumesage.synthetic.checkups import printed_flag
from lumesage.synthetic.cohorts import export, generate

SHAPES = ["small", "checkup", "paper"]


def numbers(made, panel, name):
    return {
        r.visit_id: float(r.raw_value) for r in made.labs if (r.panel, r.raw_name) == (panel, name)
    }


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_a_seed_decides_the_workbooks_bytes(shape, tmp_path):
    def exported(seed):
        export(tmp_path / "book.xlsx", generate(settings(shape, seed)), settings(shape, seed))
        return (tmp_path / "book.xlsx").read_bytes()

    assert exported(3) == exported(3) != exported(4)


@pytest.mark.slow
def test_adding_patients_leaves_the_earlier_ones_unchanged():
    for few, many in zip(cohort(patients=5)[:3], cohort(patients=150)[:3], strict=True):
        assert few == many[: len(few)]


@pytest.mark.parametrize("shape", SHAPES)
def test_three_visits_are_irregularly_spaced(shape):
    dates = defaultdict(list)
    for visit in cohort(shape).visits:
        dates[visit.patient_id].append(visit.registered_at)
    gaps = [(b - a).days for each in dates.values() for a, b in pairwise(each)]
    assert len(gaps) == 10
    assert min(gaps) > 120
    assert max(gaps) - min(gaps) > 90


def test_related_tests_are_correlated():
    made = cohort(patients=150)
    alt = numbers(made, "肝功能", "丙氨酸氨基转移酶")
    ast = numbers(made, "肝功能", "天门冬氨酸氨基转移酶")
    tg, hdl = numbers(made, "血脂", "甘油三酯"), numbers(made, "血脂", "高密度脂蛋白胆固醇")
    assert correlation(list(alt.values()), list(ast.values())) > 0.5
    assert correlation(list(tg.values()), list(hdl.values())) < -0.25


def test_a_person_resembles_themselves_at_the_next_visit():
    creatinine = list(numbers(cohort(patients=150), "肾功能与血糖", "肌酐").values())
    assert 0.7 < correlation(creatinine[0::3], creatinine[1::3]) < 0.995


def test_red_cell_indices_agree():
    names = ("红细胞计数", "血红蛋白", "红细胞压积", "平均红细胞体积", "平均血红蛋白浓度")
    columns = (numbers(cohort(patients=150), "血常规", name).values() for name in names)
    for rbc, hb, hct, mcv, mchc in zip(*columns, strict=True):
        assert hct == pytest.approx(rbc * mcv / 10, abs=0.06)
        assert hb == pytest.approx(hct * mchc / 100, abs=0.7)
        assert 80 < hb < 220


def test_the_twins_parts_add_up_to_their_wholes():
    for checkup in (visit.visit_id for visit in cohort("paper").visits):
        rows = [row for row in cohort("paper").labs if row.visit_id == checkup]
        blood = [row for row in rows if row.panel == "血常规"]
        white, *shares = (float(row.raw_value) for row in blood[:6])
        assert sum(shares) == pytest.approx(100, abs=0.25)
        assert sum(float(row.raw_value) for row in blood[6:11]) == pytest.approx(white, abs=0.03)
        total, direct, indirect = (
            float(row.raw_value)
            for row in rows
            if row.panel == "肝功能" and "胆红素" in row.raw_name
        )
        assert direct + indirect == pytest.approx(total)


def test_nobody_changes_blood_group():
    groups = defaultdict(list)
    for seed in (0, 1, 987654):
        for row in cohort("paper", seed).labs:
            if row.raw_name.startswith("ABO"):
                groups[seed, row.patient_id].append(row.raw_value)
    assert any(len(each) > 1 for each in groups.values())
    assert all(len(set(each)) == 1 for each in groups.values())


@pytest.mark.parametrize(
    ("value", "reference", "flag"),
    [
        ("3.49", "3.5-9.5", "↓"),
        ("9.50", "3.5-9.5", None),
        ("9.51", "3.5-9.5", "↑"),
        ("5.20", "<5.2", "↑"),
        ("7.00", "≤7.0", None),
        ("1.00", ">1.0", "↓"),
        ("1.00", "≥1.0", None),
        ("0.99", "≥1.0", "↓"),
        ("<1.00", "≤5.0", None),
        ("1+", "阴性", "异常"),
        ("99", None, None),
    ],
)
def test_the_printed_flag_follows_the_printed_range(value, reference, flag):
    assert printed_flag(value, reference) == flag


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_the_ordinary_reader_gets_the_truth_back(shape, tmp_path):
    truth = cohort(shape)
    export(tmp_path / "book.xlsx", truth, settings(shape))
    read = read_cohort(tmp_path / "book.xlsx", Reading())
    assert read.visits == truth.visits
    assert read.exams == truth.exams
    for got, true in zip(read.labs, truth.labs, strict=True):
        if got.native_number:
            assert float(got.raw_value) == float(true.raw_value)
        else:
            assert got.raw_value in (true.raw_value, f"{true.raw_value} {true.unit_raw}")
        assert got.flag_raw == ("是" if true.flag_raw else "否")
        as_printed = {"raw_value": true.raw_value, "flag_raw": true.flag_raw}
        assert got._replace(native_number=False, **as_printed) == true
