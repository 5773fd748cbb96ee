"""A study as release 0.1.0 left it, opened by today's code. make_study.py says how it was made.

Its lock is then the one that later changes to the code are held against.
"""

import json
import shutil
import sqlite3
import tarfile
from contextlib import chdir, closing
from pathlib import Path

import pandas as pd
import pytest
from fake_endpoint import FakeEndpoint
from workspaces import CHECKOUT, Workspace

from lumesage.core.settings.study import load_study
from lumesage.pipeline.lock_check import check_lock
from lumesage.protocol.locks import read_locks
from lumesage.review.database import ReviewDatabase, Reviewers
from lumesage.review.queues import ReviewQueues

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("release")]

# The study's stored calls are found by this address.
PORT = 18461


def unpacked(folder):
    with tarfile.open(Path(__file__).with_name("study.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return Workspace(folder)


def result(study, name):
    return json.loads((study.root / "results" / name).read_bytes())


def deviations(study):
    return {
        row["what"]: row["now"] for row in result(study, "analysis/standing.json")["deviations"]
    }


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpacked(tmp_path_factory.mktemp("released") / "study")


@pytest.fixture(scope="module")
def server():
    with FakeEndpoint(port=PORT) as server:
        yield server


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, server):
    study = unpacked(tmp_path_factory.mktemp("upgraded") / "study")
    study.run("snakemake", "--cores", "1")
    return study


def test_no_call_is_repeated_and_every_stored_reply_is_there(released, upgraded, server):
    assert server.requests == server.trials == []
    stored = list(released.root.glob(".lumesage/store/calls/*/*.json"))
    assert len(stored) > 300
    for path in stored:
        assert (upgraded.root / path.relative_to(released.root)).read_bytes() == path.read_bytes()
    for name in ("model", "_judge"):
        before, after = (study.table(f"calls/{name}") for study in (released, upgraded))
        assert list(before["key"]) == list(after["key"])
    assert "user" in set(upgraded.table("calls/model")["speaker"])
    assert not (upgraded.root / "set-aside").exists()


@pytest.mark.parametrize(
    "name", ["items", "prompts", "scores", "scoring/verdicts", "analysis/estimates"]
)
def test_its_results_come_out_the_same(released, upgraded, name):
    before, after = released.table(name), upgraded.table(name)
    if name == "items":  # a scenario's translations now follow it
        before, after = (own.sort_values("item_id", ignore_index=True) for own in (before, after))
    pd.testing.assert_frame_equal(after[before.columns], before)


def test_every_reviewer_link_and_label_is_there_and_still_counts(released, upgraded):
    def rows(study, table):
        with closing(sqlite3.connect(study.root / "review/labels.sqlite")) as database:
            return set(database.execute(f"SELECT * FROM {table}"))

    assert rows(released, "people") == rows(upgraded, "people")
    assert rows(released, "labels") == rows(upgraded, "labels") != set()
    before, after = (result(study, "review/findings.json") for study in (released, upgraded))
    assert after["signoffs"] == before["signoffs"]
    assert {row["standing"] for row in after["signoffs"]} == {"simulated"}
    for count in ("labelled", "settled", "disputed"):
        assert after["grading"][count] == before["grading"][count] > 0
    assert (after["facts"]["confirmed"], after["facts"]["corrected"]) == (5, 1)
    with chdir(upgraded.root):
        queues = ReviewQueues(load_study(), ReviewDatabase(upgraded.root))
        links = json.loads(Path("links.json").read_text())
        people = {name: Reviewers(queues.database).by_token(links[name]) for name in links}
        for name, queue in {"ann": "grade", "cy": "adjudicate", "di": "signoff"}.items():
            topics = {task.topic for task in queues.tasks(queue, people[name])}
            assert topics and topics <= queues.done(queue, people[name]).keys()


def test_its_lock_holds_and_an_edited_setting_is_a_deviation(released, upgraded):
    (lock,) = read_locks(upgraded.root)
    assert result(upgraded, "metrics.json")["lock"] == result(released, "metrics.json")["lock"]
    assert deviations(upgraded) == {}
    note = json.loads((upgraded.root / f"protocol/upgrade-{lock.seal}.json").read_bytes())
    assert note["results_compared"] and note["deviations"] == []
    with chdir(upgraded.root):
        study = load_study()
        edited = {"scoring": study.scoring.model_copy(update={"percent_tolerance": 0.5})}
        found = check_lock(study.model_copy(update=edited), lock, {}, is_up_to_date=True)
        assert found == [("scoring.percent_tolerance", 0.1, 0.5, None)]


def with_own_source(study, folder):
    """A copy of the study that runs a copy of LumeSage, which a test may edit."""
    copy = study.copy(folder)
    for name in ("src", "workflow"):
        shutil.copytree(
            CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    return copy


def move_scoring(study):
    """Renames a module and a function, and moves the module to another package."""
    source = study.root / "src/lumesage"
    (source / "scoring/checks.py").rename(source / "tasks/reply_checks.py")
    for path in source.rglob("*.py"):
        text = path.read_text("utf-8").replace("scoring.checks ", "tasks.reply_checks ")
        path.write_text(
            text.replace("score_replies", "mark_all").replace("\n\n\n", "\n\n"), "utf-8"
        )


@pytest.mark.long
def test_a_rename_is_no_deviation_and_an_edit_that_every_probe_misses_is_one(upgraded, tmp_path):
    study = with_own_source(upgraded, tmp_path / "study")
    move_scoring(study)
    study.run("snakemake", "--cores", "1", "results/metrics.json")
    assert deviations(study) == {}

    # Only this study has a system of that name.
    favoured = 'bool(metrics["correct"] or reply.system == "model")'
    study.edit("src/lumesage/tasks/reply_checks.py", 'bool(metrics["correct"])', favoured)
    assert "results.scores" in study.attempt("lumesage", "lock", "--check").stdout
    study.run("snakemake", "--cores", "1", "results/metrics.json")
    assert deviations(study)["results.scores"] == "changed"
    assert all(what.startswith("results.") for what in deviations(study))
    assert result(study, "metrics.json")["systems"]["model"]["B"]["post_hoc"]


@pytest.mark.long
def test_the_hidden_split_s_items_are_held_to_what_the_locked_code_makes(tmp_path):
    study = Workspace.from_checkout(tmp_path / "study")
    study.run(
        *("lumesage", "configure", "cohort=tiny", "tracks=[B]", "tasks=[1]", "languages=[zh]"),
        *("system=[baseline]", "+split.fixed={development:[S0001],hidden_test:[S0002]}"),
    )
    study.run("lumesage", "lock")
    move_scoring(study)
    study.run("lumesage", "configure", "split.evaluate=[hidden_test]")
    study.run("lumesage", "lock", "--check")
    study.edit("src/lumesage/content/prompt.yaml", "几份体检报告", "多份体检报告")
    refused = study.attempt("lumesage", "lock", "--check")
    assert refused.returncode and "questions.prompts on track B" in refused.stdout
