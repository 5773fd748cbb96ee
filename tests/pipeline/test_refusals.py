"""A run that cannot be right stops before any work, with one message that names the cause."""

import shutil

import pytest
from workspaces import Workspace

pytestmark = pytest.mark.pipeline


@pytest.fixture
def study(tmp_path):
    workspace = Workspace.from_checkout(tmp_path / "study")
    workspace.run("lumesage", "configure", "cohort=tiny", "tracks=[B]")
    return workspace


def refusal(workspace, *command):
    done = workspace.attempt(*command or ["snakemake"])
    assert done.returncode != 0
    assert "Traceback" not in done.stdout
    (message,) = [line for line in done.stdout.splitlines() if line.startswith("error: ")]
    return message


def did_no_work(workspace):
    return not list((workspace.root / "results").rglob("*.log"))


def test_a_misspelt_setting_is_named(study):
    assert "percent_tolerence" in refusal(
        study, "lumesage", "configure", "scoring.percent_tolerence=1"
    )
    study.edit("params.yaml", "percent_tolerance", "percent_tolerence")
    assert "'percent_tolerence'. Did you mean 'percent_tolerance'?" in refusal(study)
    assert did_no_work(study)


def test_a_setting_given_to_snakemake_is_not_silently_ignored(study):
    assert "lumesage configure" in refusal(study, "snakemake", "--config", "cohort=paper")
    assert did_no_work(study)


def test_an_edit_to_config_that_was_not_composed_is_not_ignored(study):
    study.edit("config/config.yaml", "per_task: 6", "per_task: 4")
    assert "Run `lumesage configure`" in refusal(study)
    assert did_no_work(study)


@pytest.mark.parametrize(
    ("overrides", "named"),
    [
        (["cohort=own"], "data/workbook.xlsx"),
        (["cohort=own", "cohort.workbook=here.csv"], "data/reports"),
        (["tracks=[C]", "ocr.weights=folder", "ocr.folder=models"], "models/PP-OCRv6_small_det"),
    ],
)
def test_a_missing_input_is_named(study, overrides, named):
    (study.root / "here.csv").write_text("patient_id,date,test,result\n1,2024-05-06,ALT,20\n")
    study.run("lumesage", "configure", *overrides)
    assert named in refusal(study)
    assert did_no_work(study)


def test_a_patient_on_both_sides_stops_the_run(study):
    sides = "+split.fixed={development:[S0001],hidden_test:[S0001]}"
    study.run("lumesage", "configure", "cohort=tiny", sides)
    assert "S0001 is on more than one side" in refusal(study)
    assert did_no_work(study)


def test_a_result_whose_record_is_lost_is_not_taken_to_be_current(study):
    study.run("snakemake", "results/intake/labs.parquet")
    shutil.rmtree(study.root / "results/provenance")
    assert "may be stale" in refusal(study)
