"""The lock, the hidden split and the five studies, in real runs."""

import json

import pytest
from fake_endpoint import FakeEndpoint
from workspaces import Workspace

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("protocol")]

SMALL = ("cohort=tiny", "tasks=[1,3]", "items.per_task=2", "languages=[zh,en]")


def result(study, name):
    return json.loads((study.root / "results" / name).read_bytes())


def test_the_hidden_split_needs_a_lock_and_later_changes_are_deviations(tmp_path):
    study = Workspace.from_checkout(tmp_path / "study")
    sides = "+split.fixed={development:[S0001],hidden_test:[S0002]}"
    settings = ("lumesage", "configure", *SMALL, "tracks=[B]", "system=[baseline]", sides)
    settings += ("study=timeline",)
    study.run(*settings, "split.evaluate=[hidden_test]")
    assert "only under a lock" in study.attempt("snakemake").stdout
    study.run(*settings)
    study.run("lumesage", "lock")
    assert not list((study.root / "results/calls").iterdir())
    assert "--amend" in study.attempt("lumesage", "lock").stdout
    assert "S000" not in (study.root / "protocol/lock-1.json").read_text(encoding="utf-8")

    rubric = (study.root / "src/lumesage/content/rubrics/change-order.yaml").read_text()
    (study.root / "content/rubrics").mkdir(parents=True)
    (study.root / "content/rubrics/change-order.yaml").write_text(f"{rubric}\nweight: 9\n")
    study.run(*settings, "split.evaluate=[hidden_test]", "scoring.require_citation=false")
    assert "post hoc" in study.run("snakemake")
    standing = result(study, "analysis/standing.json")
    assert {row["what"] for row in standing["deviations"]} == {
        "rubrics.change-order.weight",
        "scoring.require_citation",
        "code.scoring and the judge's prompt",
    }
    assert [use["systems"] for use in standing["hidden_uses"]] == [["baseline"]]
    figures = result(study, "metrics.json")["systems"]["baseline"]["B"]
    assert (figures["status"], figures["rank"], figures["post_hoc"]) == ("exploratory", None, True)
    assert result(study, "study/findings.json")["contrasts"]
    assert "change-order.weight" in (study.root / "results/report/protocol.html").read_text()


@pytest.mark.long
def test_each_study_runs_on_the_baseline_and_on_an_endpoint(tmp_path):
    study = Workspace.from_checkout(tmp_path / "study")
    with FakeEndpoint() as server:
        settings = (
            *("lumesage", "configure", *SMALL, "cohort.patients=1", "tracks=[B,C]"),
            *("system=[baseline,endpoint]", "system.endpoint.model=fake"),
            f"system.endpoint.base_url={server.base_url}",
        )
        for name in ("timeline", "citing", "similarity", "languages"):
            study.run(*settings, f"study={name}")
            study.run("snakemake", "results/study/findings.json")
            found = result(study, "study/findings.json")
            assert found["name"] == name and found["contrasts"] and not found["not_ok"]
            assert {"baseline", "endpoint"} <= {
                r[0].split(",")[0] for r in found["tables"][0]["rows"]
            }
        study.run(*settings, "study=error_propagation")
        study.run("snakemake")
    assert len(server.requests) == len({json.dumps(request) for request in server.requests})
    assert set(study.table("replies")["item_id"]) == set(study.table("items")["item_id"])
    assert set(study.table("study/traces").query("system == 'endpoint'")["outcome"]) == {
        "input_right"
    }
    page = (study.root / "results/report/study.html").read_text(encoding="utf-8")
    assert "<svg" in page and "not the causal effect of OCR" in page
