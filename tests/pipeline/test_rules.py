"""The rules, the steps' modules and the paths that the steps write agree with each other."""

import re
from pathlib import Path

import pytest

from lumesage.core import paths
from lumesage.core.fingerprint import SOURCE
from lumesage.pipeline.graph import PER_PATIENT, Rule, outputs, parse_rule, rules
from lumesage.pipeline.template import WORKFLOW
from lumesage.pipeline.user_files import RUN_FILES, RUN_FOLDERS


def test_the_steps_package_holds_one_module_for_each_rule_and_nothing_else():
    modules = {path.stem for path in (SOURCE / "lumesage/pipeline/steps").glob("[!_]*")}
    assert modules == set(rules())


def test_each_rule_runs_the_module_and_takes_the_key_and_the_log_of_its_own_name():
    text = "".join(path.read_text() for path in WORKFLOW.with_name("rules").glob("*.smk"))
    bodies = dict(re.findall(r"(?ms)^rule (\w+):(.*?)(?=^\S|\Z)", text))
    for step, rule in rules().items():
        names = re.findall(r'(?:steps\.|key\("|results/logs/)(\w+)', bodies[step])
        assert names == [step] * (3 if rule.writes else 2)


def test_a_rule_reads_only_rules_that_exist():
    assert {name for rule in rules().values() for name in rule.reads} <= set(rules())


def test_only_the_rules_for_one_patient_or_one_system_have_a_wildcard():
    with_wildcard = {step for step, rule in rules().items() if "{job}" in "".join(rule.writes)}
    assert with_wildcard == {*PER_PATIENT, "ask"}


def test_every_output_is_written_once_and_where_dvc_pins_it():
    written = [path for step in rules() for path in outputs(step, "P1")]
    assert len(written) == len(set(written))
    for path in written:
        assert path in RUN_FILES or not set(RUN_FOLDERS).isdisjoint(path.parents)


def test_every_result_that_the_code_has_a_name_for_is_the_output_of_a_rule():
    written = {path for step in rules() for path in outputs(step, "P1")}
    named = {path for path in vars(paths).values() if isinstance(path, Path) and path.suffix}
    named.update(paths.PUBLIC_PAGES, paths.PRIVATE_PAGES, paths.CASE_TABLES.values())
    results = {path for path in named if path.is_relative_to(paths.RESULTS)}
    not_logs = {path for path in results if not path.is_relative_to(paths.LOGS)}
    assert not_logs - written == {paths.PSEUDONYM_KEY, paths.REPLAY_OUTCOMES}


def test_a_rule_is_read_with_its_comments_and_line_breaks():
    body = """\
    input:
        made_by(
            "first",  # a comment
            "second",
        ),

        made_by("third", with_scans="fourth"),
    output:
        "results/{job}.json",
        directory("results/folder"),
        multiext("results/page", ".html", ".zh.html"),
    log:
        "results/logs/example.log",
"""
    written = ["results/{job}.json", "results/folder", "results/page.html", "results/page.zh.html"]
    assert parse_rule("example", body) == Rule(["first", "second", "third"], ["fourth"], written)


@pytest.mark.parametrize("entry", ["rules.first.output", '"results/first.json"'])
def test_an_input_that_the_rerun_keys_would_miss_is_refused(entry):
    with pytest.raises(ValueError, match="Rule example"):
        parse_rule("example", f"    input:\n        {entry},\n")
