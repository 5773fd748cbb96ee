"""The five studies, in real runs."""

import json

import pytest
from fake_endpoint import FakeEndpoint
from report_pages import english_on_chinese_pages
from workspaces import Workspace

from lumesage.core.messages import read_messages

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("protocol")]

SMALL = ("cohort=tiny", "tasks=[1,3]", "items.per_task=2", "languages=[zh,en]")


def result(study, name):
    return json.loads((study.root / "results" / name).read_bytes())


@pytest.mark.long
def test_each_study_runs_on_the_baseline_and_on_an_endpoint(tmp_path):
    study = Workspace.from_checkout(tmp_path / "study")
    with FakeEndpoint() as server:
        settings = (
            *("lumesage", "configure", "--reset", *SMALL, "cohort.patients=1", "tracks=[B,C]"),
            *("system=[baseline,endpoint]", "system.endpoint.model=fake"),
            f"system.endpoint.base_url={server.base_url}",
        )
        for name in ("timeline", "citing", "similarity", "languages"):
            study.run(*settings, f"study={name}")
            study.run("snakemake", "results/study/findings.json")
            found = read_messages(study.root / "results/study/findings.json")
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
    assert english_on_chinese_pages(study.root) == []
