import json
from datetime import date

import pytest
import typer
import yaml
from typer.testing import CliRunner

from lumesage.cli import run_results
from lumesage.cli.main import compare, plan
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.items import Item
from lumesage.core.records.scores import RubricScore, Score
from lumesage.core.tables import write_table
from lumesage.stats import rate_interval

MARKS = {"+": (1.0, "ok"), "?": (None, "timeout")}

app = typer.Typer()
app.command()(plan)
app.command()(compare)


def said(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def found(command):
    return json.loads(said(command + " --json"))


@pytest.fixture
def pin(tmp_path, monkeypatch):
    """Makes an experiment of six patients with the same marks. Folders stand for DVC."""

    class InFolder(run_results.RunResults):
        def __init__(self, name):
            self.name, self.commit = name, "one commit"

        def read(self, path):
            return (tmp_path / self.name / path).read_bytes()

    monkeypatch.setattr(run_results, "RunResults", InFolder)

    def make(name, systems, reworded=(), **settings):
        items, scores, folder = {}, [], tmp_path / name
        for system, marks in systems.items():
            for who in "ABCDEF":
                for number, mark in enumerate(marks):
                    asked = f"t1-zh-{who}{number}"
                    question = "Why?" if number in reworded else "What?"
                    shown = ["V1"], date(2020, 1, 1), []
                    items[asked] = Item(asked, who, 1, "", "zh", question, "", *shown, "{}")
                    whose = system, "B", 1, asked, who, "zh", 0
                    scores.append(Score(*whose, "correct", *MARKS.get(mark, (0.0, "ok"))))
                    scores.append(Score(*whose, "severe_any", float(mark == "!"), "ok"))
        write_table(folder / paths.ITEMS, Item, items.values())
        write_table(folder / paths.SCORES, Score, scores)
        for path in (paths.RUBRIC_SCORES, paths.FACTS):
            write_table(folder / path, RubricScore, [])
        settings["system"] = {system: {"kind": "baseline"} for system in systems}
        lock = {"stages": {"pipeline": {"params": {"params.yaml": settings}}}}
        (folder / "dvc.lock").write_text(yaml.safe_dump(lock))
        (folder / "params.yaml").write_text(yaml.safe_dump(settings))

    return make


def test_compare_gives_the_settings_the_change_and_the_items_that_flipped(pin):
    pin("old", {"m": "++--"}, items={"seed": 0}, split={"fixed": {"validation": ["0017"]}})
    pin("new", {"m": "?+++"}, items={"seed": 1})
    compared = found("compare old new")
    assert compared["settings"][0] == {"setting": "items.seed", "first": 0, "second": 1}
    assert "0017" not in json.dumps(compared["settings"])
    (row,) = compared["differences"]
    assert (row["first"], row["second"], row["estimate"]) == (0.5, 0.75, 0.25)
    assert row["p_value"] == 2 / 2**6
    assert {item["item_id"][-1]: item["second"] for item in compared["flipped"]} == {
        "0": 0,
        "2": 1,
        "3": 1,
    }
    text = said("compare old new")
    assert "6 got worse, 12 got better" in text
    assert text.count("wrong (timeout)") == 6


def test_a_revision_that_was_configured_but_not_run_is_not_taken_at_its_word(pin, tmp_path):
    for name in ("old", "new"):
        pin(name, {"m": "+-"}, items={"seed": 0})
    (tmp_path / "new/params.yaml").write_text("items: {seed: 1}")
    compared = found("compare old new")
    assert compared["settings"] == []
    assert compared["notes"][0].startswith("new has not run")


@pytest.mark.parametrize(
    ("marks", "reworded", "message"),
    [
        ("+++", (), "6 only in the second.*--bridge"),
        ("++", (1,), "6 with the same id but other content.*--bridge"),
        ("++", (0, 1), "share none"),
    ],
)
def test_compare_refuses_different_items(pin, marks, reworded, message):
    pin("old", {"m": "++"})
    pin("new", {"m": marks}, reworded)
    with pytest.raises(UserError, match=message):
        said("compare old new")


def test_the_bridge_tells_harder_items_from_a_worse_system(pin):
    pin("old", {"m": "+++"})
    pin("new", {"m": "++--"}, reworded=(2,))
    compared = found("compare old new --bridge")
    assert compared["items"] == {"shared": 12, "changed": 6, "only_first": 0, "only_second": 6}
    (row,) = compared["differences"]
    assert (row["first_full"], row["first"], row["second"], row["second_full"]) == (1, 1, 1, 0.5)
    assert (row["estimate"], compared["flipped"]) == (0, [])
    assert "Bridge: 12 shared items" in said("compare old new --bridge")


def test_systems_of_different_names_are_paired_only_on_request(pin):
    pin("old", {"small": "+-"})
    pin("new", {"large": "++"})
    for options in ("", "--pair large=small", "--pair small"):
        with pytest.raises(UserError, match="old has small on B; new has large on B"):
            said(f"compare old new {options}")
    (row,) = found("compare old new --pair small=large")["differences"]
    assert (row["first_system"], row["second_system"], row["estimate"]) == ("small", "large", 0.5)


def test_a_safety_bound_of_five_percent_takes_59_patients_or_93_with_one_event():
    assert said("plan --safety 0.05").startswith("59 patients")
    assert found("plan --safety 0.05 --events 1")["patients"] == 93


def test_a_planned_precision_allows_for_the_guard_near_the_ceiling():
    planned = found("plan --precision 0.05 --accuracy 0.999 --items 40 --icc 0.05")

    def width(patients):
        return 1 - rate_interval([40] * patients, [40] * patients).low

    assert planned["patients_by_formula"] == 1
    assert width(planned["patients"] + 1) < 0.1 < width(planned["patients"] - 2)


def test_no_effect_is_so_large_that_five_patients_can_show_it():
    assert found("plan --effect 0.9 --sd 0.1 --items 40 --icc 0")["patients"] == 6
    assert found("plan --effect 0.9 --sd 0.1 --items 40 --icc 0 --tests 4")["patients"] == 8


def test_a_pilot_gives_the_assumptions_that_no_option_does(pin):
    pin("pilot", {"a": "+++-", "b": "++-!", "c": "++++"})
    assumed = found("plan --precision 0.1 --pilot pilot --system a:B --icc 0.2")["assumptions"]
    assert assumed == {"accuracy": 0.75, "items": 4, "icc": 0.2, "cv": 0}
    assumed = found("plan --effect 0.1 --pilot pilot --system a:B --against b:B")["assumptions"]
    assert assumed["sd"] == pytest.approx((0.25 * 0.75 * 24 / 23) ** 0.5)
    assert found("plan --safety 0.05 --pilot pilot --system a:B")["patients"] == 59
    for options, message in {
        "--precision 0.1 --system c:B": "needs --accuracy, --icc",
        "--precision 0.1": "one of a:B, b:B, c:B",
        "--safety 0.05 --system b:B": "no number of patients",
    }.items():
        with pytest.raises(UserError, match=message):
            said(f"plan --pilot pilot {options}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "exactly one"),
        ("--safety 5", "below 1"),
        ("--safety nan", "below 1"),
        ("--safety 0.05 --icc 0.1", "no bearing"),
        ("--effect 0.05 --items 10", "needs --sd, --icc"),
        ("--effect 1e-8 --sd 1 --items 1 --icc 0", "more than"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(UserError, match=message):
        said(f"plan {options}")
