"""What the workflow itself promises, whatever its steps do."""

import base64
import re

import pytest
from fake_endpoint import FakeEndpoint
from held_steps import WORKBOOK, HeldStudy, has_ended, wait_until
from workspaces import CHECKOUT, Workspace

from lumesage.core.files import write_text
from lumesage.core.settings.study import load_study
from lumesage.core.settings.systems import Role
from lumesage.pipeline.graph import calling_jobs, outputs
from lumesage.pipeline.pinned import invalidate_records
from lumesage.systems.endpoint import Endpoint

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("around a run")]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    return HeldStudy.make(tmp_path_factory.mktemp("around") / "study")


@pytest.fixture
def study(prepared, tmp_path):
    return HeldStudy(prepared.copy(tmp_path / "study").root)


@pytest.fixture
def appendix(study):
    (folder := study.root / "results/appendix").mkdir()
    (folder / "appendix.pdf").touch()
    return folder


def test_the_linter_finds_only_what_the_docs_give_a_reason_for(prepared):
    findings = set(
        re.findall(r"(?m)^ +\* (.+?)\.?:$", prepared.attempt("snakemake", "--lint").stdout)
    )
    assert findings == {"Specify a conda environment or container for each rule"}
    assert findings.pop() in (CHECKOUT / "docs/reference/runs.md").read_text(encoding="utf-8")


def test_a_step_ends_when_only_snakemake_is_killed_and_its_run_had_removed_the_appendix(
    study, appendix
):
    running, snakemake, step = study.start_held("snakemake", WORKBOOK)
    assert not appendix.exists()
    snakemake.kill()
    running.wait()
    wait_until(lambda: has_ended(step))
    running.communicate()
    assert not (study.root / WORKBOOK).exists()


@pytest.mark.long
def test_a_step_does_not_follow_settings_that_changed_after_its_key_was_planned(study):
    running, _, _ = study.start_held("snakemake", "results/intake/labs.parquet")
    study.edit("params.yaml", "patients: 2", "patients: 3")
    study.let_go()
    assert "error: params.yaml was changed during the run" in running.communicate()[0]
    assert not (study.root / "results/intake/labs.parquet").exists()


def test_snakemake_makes_a_result_again_if_its_record_was_voided(study, monkeypatch):
    monkeypatch.chdir(study.root)
    for path in outputs("generate"):
        write_text(path, "made by a job whose run was killed")
    invalidate_records(outputs("generate"))
    assert "Params have changed" in study.run("snakemake", "--dry-run", WORKBOOK)


def test_the_appendix_is_refused_before_even_a_trial_call_if_a_model_is_still_to_be_asked(
    study, appendix
):
    with FakeEndpoint() as server:
        own = f"system.endpoint.base_url={server.base_url}", "system.endpoint.model=fake"
        study.configure("system=[baseline,endpoint]", *own)
        done = study.attempt("snakemake", "appendix")
    assert done.returncode and "due and could make one: ask endpoint. Run" in done.stdout
    assert server.requests == server.trials == [] and appendix.exists()
    assert not list(study.root.glob("results/logs/*"))


@pytest.mark.parametrize(
    ("user", "calling"),
    [(None, ["ask model"]), ("model", ["ask baseline", "ask model"])],
)
def test_any_system_calls_an_endpoint_if_a_model_plays_the_user(prepared, user, calling):
    settings = load_study(prepared.root)
    model = Endpoint(kind="endpoint", base_url="http://127.0.0.1/v1", model="m")
    roles = {"simulated_user": Role(system=user, also_tested=True)}
    settings = settings.model_copy(update={"system": settings.system | {"model": model}} | roles)
    due = [("ask", "baseline"), ("ask", "model"), ("judge", ""), ("rubric_set", ""), ("score", "")]
    assert calling_jobs(settings, due) == [*calling, "judge", "rubric_set"]


@pytest.mark.parametrize("posing", [[], pytest.param(["--mode", "remote"], marks=pytest.mark.long)])
def test_a_users_own_no_hooks_is_refused(prepared, posing):
    done = prepared.attempt("snakemake", "--no-hooks", "--cores", "1", *posing)
    assert done.returncode and "error: --no-hooks would skip" in done.stdout


@pytest.mark.long
def test_snakemakes_own_report_holds_the_headline_results_and_no_patient(tmp_path):
    Workspace(tmp_path).run("lumesage", "init", "--demo", "study")
    study = Workspace(tmp_path / "study")
    small = "cohort=tiny", "tracks=[C]", "tasks=[1]", "languages=[zh]", "system=[baseline]"
    study.run("lumesage", "configure", *small)
    study.run("snakemake")
    study.run("snakemake", "--report", "run.html")
    page = (study.root / "run.html").read_text(encoding="utf-8")
    embedded = re.findall(r'"data_uri": "data:[^"]*;base64,([^"]*)"', page)
    files = set(map(base64.b64decode, embedded))
    names = "index.html", "tasks.html", "audit.html"
    assert files == {(study.root / "results/report/public" / name).read_bytes() for name in names}
    assert "the status and its reasons" in page
    visits = study.table("intake/visits")
    for identifier in {*visits["patient_id"], *visits["visit_id"]}:
        assert not re.search(rf"\b{identifier}\b", page + b" ".join(files).decode())
