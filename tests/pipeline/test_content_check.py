"""The check of a study's whole `content/` folder, which comes before any work."""

import json
import re
import sys
from fnmatch import fnmatch
from pkgutil import resolve_name

import pytest
from typer.testing import CliRunner

from lumesage.cli.main import app
from lumesage.core.content import built_in_files, schema_of
from lumesage.core.errors import UserError
from lumesage.pipeline import session
from lumesage.pipeline.content_check import CHECKS, check_content

CACHED = {
    "cohort.facts.dictionary": ["dictionary"],
    "cohort.facts.units": ["_unit_table", "_registry"],
    "scoring.criteria": ["rubrics", "severe_errors"],
    "synthetic.capture": ["qualities"],
    "synthetic.layouts": ["open_layouts"],
}


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file in a study. Loaders read it, and leave nothing in their caches."""
    for module, names in CACHED.items():
        for name in names:
            loader = resolve_name(f"lumesage.{module}:{name}")
            monkeypatch.setattr(f"lumesage.{module}.{name}", loader.__wrapped__)
    monkeypatch.chdir(tmp_path)

    def write(name, text=""):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    write("Snakefile")
    write("config/config.yaml")
    return write


@pytest.fixture(scope="module", autouse=True)
def built_in_files_are_loaded():
    """Each check passes them, and no cache is first filled inside a study."""
    for check in {check for checks in CHECKS.values() for check in checks}:
        resolve_name(check)()


@pytest.mark.slow
def test_each_file_that_its_schema_leaves_to_a_model_has_one():
    names = [name for name in built_in_files() if name.endswith(".yaml")]
    left = [n for n in names if re.search(r'"record"|: "whole"', json.dumps(schema_of(n)))]
    # The controls' answers are any JSON, as a system's are.
    assert [n for n in left if not any(fnmatch(n, each) for each in CHECKS)] == ["controls.yaml"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("identifier.yaml", "identifiers.yaml"),
        ("identifiers.yml", "identifiers.yaml"),
        ("identifiers.yaml.txt", "identifiers.yaml"),
        ("Headers.yaml", "headers.yaml"),
        ("locate.yaml", "tasks/locate.yaml"),
        ("rubrics/mine.yml", "rubrics/mine.yaml"),
        ("report/indx.html", "report/index.html"),
    ],
)
def test_a_file_that_nothing_would_read_is_refused_with_the_likely_name(save, name, meant):
    save(f"content/{name}")
    with pytest.raises(UserError, match=f"content/{name} would not be read.*mean '{meant}'"):
        check_content()


def test_notes_leftovers_and_an_empty_file_stop_nothing(save):
    for name in ("README.txt", "notes.md", ".DS_Store", "units.yaml~", "results.yaml"):
        save(f"content/{name}")
    save("content/rubrics/change-order.yaml", "weight: 9")
    assert check_content() is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("identifiers.yaml", "kept.other: 主检医师", "kept.other: '主检医师' is the label"),
        ("identifiers.yaml", "not_values: !replace []", "not_values: this would be left empty"),
        ("identifiers.yaml", "placeholder: X", "placeholder: 'X' occurs in reports"),
        ("identifiers.yaml", "variants.from: 護", "variants: give as many"),
        ("rubrics/change-order.yaml", "wieght: 2", "Did you mean 'weight'"),
        ("rubrics/change-order.yaml", "decided_by: {metric: temporl}", "Did you mean 'temporal'"),
        ("rubrics/change-order.yaml", "condition: {kinds: [chnge]}", "Did you mean 'change'"),
        ("scenarios/lipids-thirst.yaml", "referral: soon", "referral: Input should be"),
        ("concepts_blood.yaml", "panels.blood_count.tests.wbc.unit: 个个", "wbc: unit: not a unit"),
        ("usual_limits.yaml", "upper_limits.wbcc: !replace [7, 12]", "Did you mean 'wbc'"),
        ("units.yaml", "amounts.pg.is: picogrem", "at pg: `is: picogrem`"),
        ("synthetic/qualities.yaml", "qualities.clean.skew: much", "clean: skew: Input should"),
        (
            "synthetic/layouts.yaml",
            "layouts.house.cover.entries: [{x: 1, y: 1, text: '{nmae}'}]",
            r"house.cover: nothing fills \{nmae\}",
        ),
    ],
    ids=ascii,
)
def test_a_value_that_only_the_code_can_judge_is_refused_too(save, name, text, message):
    save(f"content/{name}", text)
    with pytest.raises(UserError, match=f"content/{name}.*{message}"):
        check_content()


def test_a_run_and_a_command_stop_at_it_before_anything_else(save, capsys, monkeypatch):
    save("content/identifier.yaml")
    assert "would not be read" in str(CliRunner().invoke(app, ["audit", "no.xlsx"]).exception)
    monkeypatch.setattr(session.os, "environ", {"PATH": ""})
    monkeypatch.setattr(session.environment, "become_parent", lambda: None)
    monkeypatch.setattr(sys, "argv", ["snakemake"])
    with pytest.raises(SystemExit):
        session.open_plan({}, is_job=False)
    assert "would not be read" in capsys.readouterr().err
