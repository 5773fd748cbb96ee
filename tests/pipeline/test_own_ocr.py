"""Follows docs/how-to/test-your-own-ocr.md in a new study."""

import json

import pytest
from doc_examples import commands, save_files
from workspaces import Workspace

pytestmark = [pytest.mark.pipeline, pytest.mark.long, pytest.mark.xdist_group("own OCR")]

PAGE = "how-to/test-your-own-ocr.md"
ON_PAGES = {"render", "ocr", "redact", "edit", "items", "check_pages"}


def result(study, name):
    return json.loads((study.root / "results" / name).read_bytes())


def state(study):
    """What a team's own OCR must leave alone."""
    prompts = study.table("prompts")
    return (
        (study.root / "results/items.parquet").read_bytes(),
        sorted(path.name for path in (study.root / "results/shown").rglob("*.jpg")),
        list(prompts[prompts.track == "B"].messages),
        result(study, "metrics.json")["systems"]["baseline"]["B"]["correct"],
    )


def on_track_c(study):
    prompts = study.table("prompts")
    return [
        json.loads(own)[1]["parts"][0]["text"] for own in prompts[prompts.track == "C"].messages
    ]


def share_correct(study):
    scores = study.table("scores")
    return scores[(scores.track == "C") & (scores.metric == "correct")].value.mean()


def texts(study):
    return sorted((study.root / "data/ocr-texts").iterdir())


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The study after the page's last command, and what was seen on the way."""
    folder = tmp_path_factory.mktemp("own-ocr")
    Workspace(folder).run("lumesage", "init", "study", "--demo")
    study = Workspace(folder / "study")
    save_files(PAGE, study.root)
    small, with_engine, export, with_files = commands(PAGE)
    study.run("sh", "-ec", small + with_engine)
    seen = {"state": state(study), "prompts": on_track_c(study), "correct": share_correct(study)}
    seen["report"] = (study.root / "results/report/public/index.html").read_text("utf-8")
    seen["steps"] = study.steps_run_by("sh", "-ec", export + with_files)
    return study, seen


def test_the_engine_of_the_page_reads_track_c_and_is_named_in_the_report(followed):
    _, seen = followed
    assert seen["correct"] > 0.5
    assert all('\n["' in prompt or "\n[null" in prompt for prompt in seen["prompts"])
    assert "RapidOCR" in seen["report"]
    assert "engines.rapid" not in seen["report"]


def test_the_files_of_the_page_become_track_c_and_change_nothing_else(followed):
    study, seen = followed
    assert state(study) == seen["state"]
    assert ON_PAGES.isdisjoint(seen["steps"])
    assert share_correct(study) > 0.5
    shown = "\n".join(on_track_c(study))
    for file in texts(study):
        for line in file.read_text("utf-8").strip().splitlines():
            assert f"\n{json.dumps(line, ensure_ascii=False)}\n" in shown
    assert "MyOCR" in (study.root / "results/report/index.html").read_text("utf-8")


def test_missing_empty_leaking_and_changed_files(followed, tmp_path):
    study = followed[0].copy(tmp_path / "study")
    study.run("lumesage", "lock")
    first, second, *_ = texts(study)
    first.rename(first.with_name("misnamed.txt"))
    stopped = study.attempt("snakemake")
    assert stopped.returncode
    for said in ("1 of ", first.stem, "misnamed.txt", "snakemake export_pages"):
        assert said in stopped.stdout
    study.run("snakemake", "export_pages")
    assert [path.stem for path in (study.root / "exports/pages").iterdir()] == [first.stem]

    first.write_text("<!-- 13812345678 -->")
    assert "Prompts show what they must not" in study.attempt("snakemake").stdout

    first.write_text("")
    assert ON_PAGES.isdisjoint(study.steps_run_by("snakemake", "appendix"))
    assert state(study) == followed[1]["state"]
    assert result(study, "ocr/own.json")["empty_pages"] == 1
    changed = {row["what"] for row in result(study, "analysis/standing.json")["deviations"]}
    assert any("files" in what for what in changed)
    appendix = "".join(p.read_text("utf-8") for p in study.root.glob("results/appendix/**/*.tex"))
    assert "MyOCR" in appendix

    (patient,) = set(study.table("intake/visits").patient_id)
    told = study.run("lumesage", "forget", patient, "--yes")
    assert f"{first.stem}.jpg" in told
    assert second.name in told
    assert not list(study.root.glob(".lumesage/store/ocr/*/*.json"))
