"""A study with no workbook, from `lumesage init` to a corrected copy of its facts."""

import shutil

import pytest
from openpyxl import load_workbook
from pages.typed_pdf import drawing, write_pdf
from report_pages import english_on_chinese_pages
from workspaces import Workspace

from lumesage.cli.init import create_study
from lumesage.core.errors import UserError
from lumesage.core.settings.compose import configure
from lumesage.pipeline.plan import Plan

pytestmark = pytest.mark.slow

SMALL = ("ocr=bundled", "system=[baseline]", "tracks=[B]", "tasks=[1,3]", "languages=[zh]")
NOTICE = "The facts were read from the pages, and track C is not independent of them."


def write_slip(path, dated, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    page = f"""
        姓名：张示例      性别：男
        {dated}
        项目          结果      单位      参考范围
        谷丙转氨酶    {value}        U/L       9-50
        白蛋白        44.0      g/L       40-55
        """
    write_pdf(path, drawing(page))


@pytest.fixture
def root(tmp_path, monkeypatch):
    create_study(root := tmp_path / "study", demo=False)
    monkeypatch.chdir(root)
    write_slip(root / "data/reports/P1/a.pdf", "采样时间：2023-03-14", 31)
    write_slip(root / "data/reports/P1/b.pdf", "采样时间：2024-05-09", 42)
    write_slip(root / "data/reports/P2/c.pdf", "打印时间：2025-01-02", 27)
    return root


def plan(root, *settings):
    return Plan(configure(root, [*SMALL, "cohort.workbook=null", *settings], reset=True))


def test_a_new_report_or_an_answer_leaves_the_other_readings_alone(root):
    def keys():
        made = plan(root)
        job_of = {patient_id: job for job, patient_id in made.patients.items()}
        return [*(made.key("second_ocr", job_of[p]) for p in ("P1", "P2")), made.key("items")]

    def changed(earlier):
        return [old != new for old, new in zip(earlier, keys(), strict=True)]

    first = keys()
    (root / "data/visit-dates.csv").write_text("file,answer\nP2/c.pdf,\n")
    assert changed(first) == [False, False, False]
    (root / "data/visit-dates.csv").write_text("file,answer\nP2/c.pdf,2025-01-02\n")
    assert changed(first) == [False, False, True]
    write_slip(root / "data/reports/P2/d.pdf", "采样时间：2022-01-02", 29)
    assert changed(first) == [False, True, True]


def test_a_hidden_patient_is_read_but_never_shown(root):
    made = plan(root, "+split.fixed={hidden_test:[P2]}")
    assert sorted(made.patients[job] for job in made.jobs("second_ocr")) == ["P1", "P2"]
    assert [made.patients[job] for job in made.shown] == ["P1"]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("cohort.workbook=data/workbook.xlsx", "cohort.workbook=null"),
        ("cohort.workbook=results/cohort/read-from-pages.xlsx", "a run would delete it"),
        ("cohort.reports=null", "both null"),
        ("cohort.reports=data/reports/P1", "a.pdf lies directly in"),
    ],
)
def test_a_study_that_cannot_work_is_refused_before_any_page_is_read(root, setting, message):
    with pytest.raises(UserError, match=message):
        plan(root, setting)


@pytest.mark.pipeline
@pytest.mark.long
def test_questions_are_answered_and_a_corrected_copy_is_used(root):
    study, questions = Workspace(root), root / "data/visit-dates.csv"
    study.run("lumesage", "configure", *SMALL, "cohort.workbook=null")
    printed = study.run("snakemake")
    assert NOTICE in printed and "Answer in data/visit-dates.csv" in printed
    for edition in ("", "public"):
        assert NOTICE in (root / "results/report" / edition / "index.html").read_text("utf-8")
    assert not english_on_chinese_pages(root)
    assert set(study.table("facts/locations").basis) == {"text_layer"}
    assert "张示例" not in "".join(study.table("prompts").messages)

    questions.unlink()
    assert study.steps_run_by("snakemake") == set()
    study.edit("data/visit-dates.csv", "P2/c.pdf,", "P2/c.pdf,2024/12/30")
    assert study.steps_run_by("snakemake", "data") == {"transcribe"}

    shutil.copy(root / "results/cohort/read-from-pages.xlsx", copy := root / "data/workbook.xlsx")
    book = load_workbook(copy)
    labs = book["检验记录"]
    labs["E2"], labs["E4"], labs["M4"] = "37", "47", "yes"
    book.save(copy)
    study.run("lumesage", "configure", "--reset", *SMALL)
    assert NOTICE in study.run("snakemake")
    bases = ["unconfirmed", "text_layer", "verified", *["text_layer"] * 3]
    assert list(study.table("facts/locations").basis) == bases
