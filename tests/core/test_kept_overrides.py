"""A setting stays until it is changed or reset."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from lumesage.core.errors import UserError
from lumesage.core.settings.compose import configure, kept_overrides
from lumesage.core.settings.study import load_study

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[2]
MODEL = ["system=[baseline,endpoint]", "system.endpoint.model=m"]


@pytest.fixture
def root(tmp_path):
    shutil.copytree(CHECKOUT / "config", tmp_path / "config")
    return tmp_path


def after(root, *commands):
    return [configure(root, overrides) for overrides in commands][-1]


def test_each_command_adds_to_the_last_and_one_override_can_be_taken_back(root):
    study = after(root, ["items.per_task=9", "tracks=[B]"], ["items.seed=3"], ["tracks=[C]"])
    assert (study.items.per_task, study.items.seed, study.tracks) == (9, 3, ["C"])
    assert kept_overrides(root) == ["items.per_task=9", "items.seed=3", "tracks=[C]"]
    assert configure(root, [], unset=["items"]).items.per_task == 6
    with pytest.raises(UserError, match="items has no override"):
        configure(root, [], unset=["items"])


def test_an_added_or_removed_key_stays_and_the_command_can_be_repeated(root):
    fixed = "+split.fixed={train:['007']}"
    same = [*MODEL, "+system.endpoint.extra_body.top_k=5", "~system.baseline"]
    study = after(root, [*same, fixed], same, ["+split.fixed={public:['8']}"])
    assert (list(study.system), study.split.fixed) == (["endpoint"], {"public": ["8"]})
    study = configure(root, ["system.endpoint.extra_body.top_k=6"])
    assert study.system["endpoint"].extra_body == {"top_k": 6}
    assert "baseline" in configure(root, MODEL).system


def test_another_cohort_inherits_no_setting_and_no_waiver_of_the_last(root):
    old = ["cohort=tiny", "cohort.patients=3", "privacy.pseudonyms=false", "accepted_leaks=[a1]"]
    assert after(root, [*old, "items.seed=3"], ["cohort=tiny"]).cohort.patients == 3
    study = configure(root, ["cohort=own"])
    assert (study.pseudonyms, study.accepted_leaks, study.items.seed) == (True, [], 3)


def test_a_cohort_that_is_switched_in_config_yaml_sheds_its_overrides_too(root):
    configure(root, ["cohort.patients=3"])
    main = root / "config/config.yaml"
    main.write_text(main.read_text("utf-8").replace("cohort: demo", "cohort: own"), "utf-8")
    assert configure(root, []).cohort.name == "own"


def test_a_dropped_system_takes_its_settings_and_its_role_along_and_a_kept_one_does_not(root):
    study = after(root, [*MODEL, "judge.system=endpoint"], ["system=[refuse,endpoint]"])
    assert (study.system["endpoint"].model, study.judge.system) == ("m", "endpoint")
    study = configure(root, ["system=[baseline]"])
    assert (list(study.system), study.judge.system) == (["baseline"], None)


def test_other_data_is_not_public_and_another_host_gets_no_key_because_the_last_did(root):
    public = ["cohort=own", "cohort.workbook=a.csv", "cohort.access=public"]
    assert after(root, public, ["cohort.reports=null"]).access == "public"
    assert configure(root, ["cohort.workbook=b.csv"]).access == "private"
    url = "system.endpoint.base_url=http://{}/v1".format
    keyed = [*MODEL, url("127.0.0.1:1"), "system.endpoint.api_key_env=KEY"]
    assert after(root, keyed, [url("127.0.0.1:2")]).system["endpoint"].api_key_env == "KEY"
    assert configure(root, [url("localhost:2")]).system["endpoint"].api_key_env is None


def test_an_override_that_names_a_variable_follows_it(root, monkeypatch):
    monkeypatch.setenv("WHERE", "a")
    configure(root, ["cohort=own", "cohort.workbook=${oc.env:WHERE}"])
    monkeypatch.setenv("WHERE", "b")
    assert configure(root, []).cohort.workbook == "b"


@pytest.mark.parametrize("has_heading", [True, False], ids=["configured", "from dvc exp run"])
def test_a_params_file_of_version_0_1_0_keeps_all_that_it_has_edits_by_hand_too(root, has_heading):
    typed = ["cohort=pbcseq", "cohort.max_patients=4", "split=four_way", *MODEL]
    configure(root, typed)
    params = yaml.safe_load((root / "params.yaml").read_bytes())
    del params["overrides"]
    params["items"]["seed"] = 11
    params["cohort"]["wide"]["analytes"] = {"血糖.空腹": {"unit": "mmol/L"}}
    heading = "# Composed from config/ by: lumesage configure '" + "' '".join(typed) + "'\n"
    (root / "params.yaml").write_text(heading * has_heading + yaml.safe_dump(params), "utf-8")
    before = load_study(root).model_dump()
    assert after(root, [], []).model_dump() == before
    assert configure(root, ["cohort=tiny"]).split.shares == before["split"]["shares"]


def test_an_experiment_starts_from_the_kept_overrides_and_leaves_its_own_only_if_adopted(root):
    (root / "Snakefile").touch()
    configure(root, ["cohort=tiny", "cohort.patients=3", "items.seed=5"])
    script = """
import os, subprocess
from dvc.utils.hydra import compose_and_dump
from lumesage.core.settings.study import load_study

def experiment(*overrides):
    compose_and_dump("params.yaml", os.path.abspath("config"), None, "config", ".", list(overrides))
    study = load_study()
    print(study.cohort.name, study.items.seed, study.items.per_task)

experiment("items.per_task=9")
experiment("cohort=own")
experiment("items.per_task=8")
git = "git -c user.name=Test -c user.email=test@localhost"
subprocess.run(f"git init -q && git add params.yaml && {git} commit -qm Work", shell=True)
experiment()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert printed.splitlines() == ["tiny 5 9", "own 5 6", "tiny 5 8", "tiny 5 8"]
    assert load_study(root).cohort.patients == 3
