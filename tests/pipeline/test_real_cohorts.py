"""Public tables of real results run to a report from their configs alone."""

import json

import pytest
from workspaces import Workspace

pytestmark = [pytest.mark.pipeline, pytest.mark.long]


def run_cohort(folder, name, workbook, *overrides):
    study = Workspace.from_checkout(folder / "study")
    study.run(
        "lumesage",
        "configure",
        f"cohort={name}",
        f"cohort.workbook={workbook}",
        "system=[baseline]",
        "languages=[zh]",
        *overrides,
    )
    return study, study.run("snakemake")


def test_tongji_runs_on_all_tracks_and_invents_no_unit_or_range(shared_data, tmp_path):
    workbook = shared_data / "cohorts/tongji.xlsx"
    study, printed = run_cohort(
        tmp_path, "tongji", workbook, "cohort.max_patients=1", "tasks=[1,3]"
    )
    assert "printed from the table's values" in printed
    assert "results/report/index.html" in printed
    facts, items = study.table("facts/facts"), study.table("items")
    assert len(facts) == 55_731
    assert facts["range_raw"].isna().all()
    # A few of its headers end in (%), and it gives no other unit.
    assert set(facts["unit_raw"].dropna()) == {"%"}
    references = [json.loads(text) for text in items[items["task"] == 1]["reference"]]
    given = {(reference.get("unit"), reference.get("range")) for reference in references}
    assert given - {("%", None)} == {(None, None)}
    correct = study.table("scores").query("metric == 'correct'")
    assert correct.groupby("track")["item_id"].apply(set).to_dict() == {
        track: set(items["item_id"]) for track in "ABC"
    }
    assert correct.groupby("track")["value"].mean().min() > 0.7


def test_pbcseq_reaches_a_report_that_flags_its_albumin_unit(shared_data, tmp_path):
    study, _ = run_cohort(
        tmp_path, "pbcseq", shared_data / "cohorts/pbcseq.csv", "tracks=[B]", "items.per_task=2"
    )
    audit = json.loads((study.root / "results/audit.json").read_bytes())
    assert (audit["patients"], audit["visits"]) == (312, 1945)
    flagged = {found["concept_id"]: found["unit"] for found in audit["labs"]["unit_implausible"]}
    (albumin,) = (concept for concept in flagged if "albumin" in concept)
    page = (study.root / "results/report/audit.html").read_text(encoding="utf-8")
    assert f"{albumin} in mg/dL" in page
    assert study.table("scores").query("task != 7")["patient_id"].nunique() == 24
