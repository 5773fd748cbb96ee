"""What reruns after a change, with real Snakemake and DVC: nothing stale, nothing paid twice."""

import csv
import json
import os
import shutil
from typing import NamedTuple

import pandas as pd
import pytest
from fake_endpoint import FakeEndpoint
from workspaces import Workspace

from lumesage.core.files import file_digest
from lumesage.core.pdf import open_pdf

pytestmark = [pytest.mark.pipeline, pytest.mark.long, pytest.mark.xdist_group("reruns")]

SCORING_STEPS = {
    *("score", "self_test", "sample", "meta_evaluate", "analyse", "standing"),
    *("item_pages", "report"),
}


class Cost(NamedTuple):
    steps: set
    pages: int
    calls: int


NOTHING = Cost(set(), 0, 0)


@pytest.fixture(scope="module")
def server():
    with FakeEndpoint() as running:
        yield running


@pytest.fixture(scope="module")
def finished(tmp_path_factory, server):
    """A pinned run on a user's workbook and five one-page scans. A sixth scan is held back."""
    folder = tmp_path_factory.mktemp("finished")
    workspace = Workspace.from_checkout(folder / "study")
    workspace.run("lumesage", "configure", "cohort=tiny")
    workspace.run("snakemake", "data")
    data = workspace.root / "data"
    shutil.copytree(workspace.root / "results/cohort/reports", data / "reports")
    shutil.copy(workspace.root / "results/cohort/synthetic-workbook.xlsx", data / "workbook.xlsx")
    max((data / "reports").rglob("*.pdf")).rename(data / "held-back.pdf")
    workspace.edit(".gitignore", "/.venv/", "/.venv/\n/data/")
    workspace.edit("config/config.yaml", "cohort: demo", "cohort: own")
    workspace.edit("config/config.yaml", "refuse, always_normal, copy_summary, verbose", "endpoint")
    workspace.edit("config/config.yaml", "[1, 2, 3, 4, 5, 6, 7, 8]", "[1, 3]")
    workspace.edit("config/config.yaml", "[zh, en, hi, es, ar, fr, bn, pt]", "[zh]")
    workspace.edit("config/config.yaml", "per_task: 6", "per_task: 2")
    workspace.edit("config/system/endpoint.yaml", "http://127.0.0.1:8000/v1", server.base_url)
    workspace.edit("config/system/endpoint.yaml", "???", "fake")
    permission = f"{{remote: {folder / 'remote'}, by: A board, date: 2026-01-05, basis: No. 12}}"
    workspace.edit("config/config.yaml", "\nauthorised: []", f"\nauthorised: [{permission}]")
    workspace.run("lumesage", "configure", "--reset")
    workspace.run("dvc", "remote", "add", "--default", "local", folder / "remote")
    workspace.run("snakemake")
    assert workspace.pages_read >= 5
    assert len(server.requests) == len(workspace.table("prompts"))
    assert cost(workspace, server, "dvc", "repro") == NOTHING
    workspace.commit()
    workspace.run("dvc", "push")
    return workspace


@pytest.fixture
def study(finished, tmp_path):
    return finished.copy(tmp_path / "study")


@pytest.fixture
def pulled(finished, tmp_path):
    clone = finished.clone(tmp_path / "clone")
    shutil.copytree(finished.root / "data", clone.root / "data", copy_function=shutil.copy)
    clone.run("dvc", "pull")
    return clone


def cost(workspace, server, *command):
    pages, calls = workspace.pages_read, len(server.requests)
    steps = workspace.steps_run_by(*command)
    return Cost(steps, workspace.pages_read - pages, len(server.requests) - calls)


def metrics(workspace):
    return json.loads((workspace.root / "results/metrics.json").read_bytes())


def baseline_rate(workspace):
    return metrics(workspace)["systems"]["baseline"]["B"]["correct"]["estimate"]


def readings(workspace, kinds="*"):
    """The keys of the pages as they came (`patients`), as `shown` and as `edited`."""
    tables = (workspace.root / "results/ocr").glob(f"{kinds}/*.parquet")
    return {key for table in tables for key in pd.read_parquet(table)["key"]}


def assert_one_scan_was_read(study, finished, spent):
    for kind in ("patients", "shown"):
        assert len(readings(study, kind) - readings(finished, kind)) == 1
    assert spent.pages == len(readings(study) - readings(finished))


def prompts_sent(workspace):
    return set(workspace.table("calls/endpoint")["key"])


def test_dvc_repro_after_snakemake_reruns_nothing_and_leaves_git_clean(study, server):
    assert cost(study, server, "snakemake") == NOTHING
    assert cost(study, server, "dvc", "repro") == NOTHING
    assert study.run("git", "status", "--porcelain") == ""


def test_dvc_pins_every_result(finished):
    pinned = finished.run("dvc", "list", "--recursive", "--dvc-only", ".").split()
    made = {
        path.relative_to(finished.root).as_posix()
        for path in (finished.root / "results").rglob("*")
        if path.is_file() and "logs" not in path.parts
    }
    assert made - set(pinned) == {"results/README.md"}


def appendix(workspace):
    folder = workspace.root / "results/appendix"
    return {path.relative_to(folder): file_digest(path) for path in folder.rglob("*.*")}


def test_a_fresh_clone_reruns_nothing_after_a_pull_and_rebuilds_the_same_appendix(
    pulled, study, server, tmp_path
):
    assert cost(pulled, server, "snakemake") == NOTHING
    assert metrics(pulled) == metrics(study)
    for workspace in (study, pulled):
        (workspace.root / "authors.yaml").write_text("funding: None.")
    study.run("env", "PYTHONHASHSEED=1", "python", "-m", "lumesage.pipeline.steps.appendix")
    (tmp_path / "matplotlibrc").write_text("font.size: 20\nlines.solid_capstyle: round")
    elsewhere = "PYTHONHASHSEED=2", "TZ=Asia/Kathmandu", "LC_ALL=C", "SOURCE_DATE_EPOCH=86400"
    command = "env", *elsewhere, f"MATPLOTLIBRC={tmp_path}", "snakemake", "appendix"
    assert cost(pulled, server, *command) == Cost({"appendix"}, 0, 0)
    assert appendix(pulled) == appendix(study)
    assert {"appendix.pdf", "ocr-settings.tex", "flow.svg"} <= {p.name for p in appendix(pulled)}
    tables = "".join(p.read_text("utf-8") for p in pulled.root.glob("results/appendix/*/*.csv"))
    for report in (pulled.root / "data/reports").rglob("*.pdf"):
        assert report.stem not in tables and report.parent.name not in tables


def test_a_fresh_clone_pays_for_nothing_that_was_pinned(pulled, finished, server):
    spent = cost(pulled, server, "snakemake", "--forceall")
    assert {"ocr", "ask"} <= spent.steps
    assert (spent.pages, spent.calls) == (0, 0)
    for name in ("items.parquet", "prompts.parquet", "scores.parquet", "report/index.html"):
        again, first = (w.root / "results" / name for w in (pulled, finished))
        assert again.read_bytes() == first.read_bytes()


def test_an_ocr_setting_reruns_ocr_and_all_below_it_in_a_fresh_clone(pulled, finished, server):
    pulled.run("lumesage", "configure", "ocr.box_threshold=0.45")
    spent = cost(pulled, server, "snakemake")
    assert spent.pages == finished.pages_read
    assert spent.steps >= {"ocr", "rows", "locate", "items", "prompts", "ask", *SCORING_STEPS}
    assert spent.steps.isdisjoint({"intake", "standardize", "split", "render"})


def test_a_scoring_setting_gives_new_scores_with_no_ocr_and_no_call(study, server):
    before = baseline_rate(study)
    study.run("lumesage", "configure", "scoring.percent_tolerance=0")
    users = "facts/answers.yaml", "report/index.html", "report/items/notes.js"
    for name in users:
        (study.root / "results" / name).write_text("mine")
    assert cost(study, server, "snakemake") == Cost(SCORING_STEPS, 0, 0)
    kept = {path: path.read_text() for path in study.root.glob("set-aside/*/**/*.*")}
    assert kept == {study.root / "set-aside" / name: "mine" for name in users}
    # The baseline rounds a percentage to one decimal, which no longer passes.
    assert baseline_rate(study) < before


def test_a_module_that_scoring_imports_gives_new_scores_but_a_comment_does_not(study, server):
    module = study.root / "src/lumesage/tasks/answers.py"
    module.write_bytes(module.read_bytes() + b"\n# A comment.\n")
    assert cost(study, server, "snakemake") == NOTHING
    module.write_bytes(module.read_bytes() + b"def read_answer(*given): return None\n")
    spent = cost(study, server, "snakemake")
    assert (spent.pages, spent.calls) == (0, 0)
    assert set(study.table("scores")["status"]) == {"format_error"}


def test_dvc_commit_without_a_run_does_not_pass_old_results_off_as_new(study, server):
    before = baseline_rate(study)
    study.run("lumesage", "configure", "scoring.percent_tolerance=0")
    study.run("dvc", "commit", "--force")
    assert cost(study, server, "dvc", "repro") == Cost(SCORING_STEPS, 0, 0)
    assert baseline_rate(study) < before


def test_an_added_report_alone_is_read_and_only_changed_prompts_are_sent(study, finished, server):
    before = prompts_sent(study)
    folder = max((study.root / "data/reports").iterdir())
    (study.root / "data/held-back.pdf").rename(folder / "scan.pdf")
    spent = cost(study, server, "snakemake")
    assert_one_scan_was_read(study, finished, spent)
    assert len(study.table("facts/reports")) == 6
    assert 0 < spent.calls == len(prompts_sent(study) - before) < len(prompts_sent(study))


def test_a_report_replaced_under_its_old_mtime_alone_is_read(study, finished, server):
    before = prompts_sent(study)
    report = min((study.root / "data/reports").rglob("*.pdf"))
    times = report.stat()
    with open_pdf(report) as pdf:
        scan = pdf.pages[0].to_image(resolution=150).original.convert("L")
    scan.save(report, resolution=150, quality=95)
    os.utime(report, ns=(times.st_atime_ns, times.st_mtime_ns))
    spent = cost(study, server, "snakemake")
    assert_one_scan_was_read(study, finished, spent)
    assert 0 < spent.calls == len(prompts_sent(study) - before) < len(prompts_sent(study))


def test_experiments_are_compared_and_an_older_one_comes_back_with_no_rerun(study, server):
    before = baseline_rate(study)
    strict = ("dvc", "exp", "run", "--name", "strict", "-S", "scoring.percent_tolerance=0")
    (study.root / "results/report/notes.txt").write_text("mine")
    assert cost(study, server, *strict) == Cost(SCORING_STEPS, 0, 0)
    assert [path.name for path in study.root.glob("set-aside/*/*")] == ["notes.txt"]
    lower = baseline_rate(study)
    key = "systems.baseline.B.correct.estimate"
    changed = json.loads(study.run("dvc", "metrics", "diff", "--json"))["results/metrics.json"]
    assert (changed[key]["old"], changed[key]["new"]) == (before, lower)
    study.run("dvc", "plots", "diff")
    page = (study.root / "dvc_plots/index.html").read_text(encoding="utf-8")
    assert all(word in page for word in ("baseline, track B, task 3", '"HEAD"', '"workspace"'))
    study.run("dvc", "exp", "run", "--name", "fewer", "-S", "tracks=[B]", "-S", "system=[baseline]")
    assert list(metrics(study)["systems"]) == ["baseline"]
    assert {"strict", "fewer"} <= experiments(study, key).keys()
    study.run("dvc", "exp", "apply", "strict")
    assert cost(study, server, "snakemake") == NOTHING
    assert baseline_rate(study) == lower
    compared = json.loads(study.run("lumesage", "compare", "HEAD", "strict", "--json"))
    assert [row["setting"] for row in compared["settings"]] == ["scoring.percent_tolerance"]
    (change,) = (
        row
        for row in compared["differences"]
        if (row["endpoint"], row["first_system"], row["track"]) == ("correct", "baseline", "B")
    )
    assert change["estimate"] == pytest.approx(lower - before, abs=1e-5)
    assert {(row["task"], row["second"]) for row in compared["flipped"]} == {(3, 0)}
    same = study.run("lumesage", "compare", "strict", "workspace")
    assert "No setting differs" in same
    assert not any(doubt in same for doubt in ("workspace's scores", "has not run"))


def experiments(workspace, key):
    shown = workspace.run("dvc", "exp", "show", "--csv").splitlines()
    return {row["Experiment"]: row[key] for row in csv.DictReader(shown)}


def test_queued_experiments_cost_nothing_and_run_the_code_they_were_queued_with(study, server):
    before, pages, calls = baseline_rate(study), study.pages_read, len(server.requests)
    for name, tolerance in (("strict", 0), ("loose", 0.5)):
        override = f"scoring.percent_tolerance={tolerance}"
        study.run("dvc", "exp", "run", "--queue", "--name", name, "-S", override)
    module = study.root / "src/lumesage/tasks/answers.py"
    module.write_bytes(module.read_bytes() + b"def read_answer(*given): return None\n")
    study.run("dvc", "exp", "run", "--run-all")
    rates = experiments(study, "systems.baseline.B.correct.estimate")
    assert 0 < float(rates["strict"]) < float(rates["loose"]) == before
    assert (study.pages_read, len(server.requests)) == (pages, calls)


def test_a_dropped_system_leaves_every_table(study, server):
    # The page also speaks of the primary endpoint, so the system is sought in its links.
    page = study.root / "results/report/index.html"
    assert b"system=endpoint" in page.read_bytes()
    study.run("lumesage", "configure", "system=[baseline]")
    assert cost(study, server, "snakemake") == Cost(SCORING_STEPS - {"self_test"}, 0, 0)
    assert b"system=endpoint" not in page.read_bytes()
    for table in ("replies", "scores", "analysis/estimates", "analysis/patients"):
        assert set(study.table(table)["system"]) == {"baseline"}
    for name in ("metrics.json", "plots/correct.json", "report/summary.txt"):
        assert b"endpoint" not in (study.root / "results" / name).read_bytes()
    assert not (study.root / "results/calls/endpoint.parquet").exists()
    study.run("lumesage", "configure", "--reset")
    assert cost(study, server, "snakemake").calls == 0
    assert set(study.table("scores")["system"]) == {"baseline", "endpoint"}
