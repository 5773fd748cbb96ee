import shutil
import socket
from pathlib import Path

import pytest

from lumesage.core.errors import UserError
from lumesage.core.settings.compose import configure
from lumesage.core.settings.study import load_current_study

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[2]
ENDPOINT = ["system=[endpoint]", "system.endpoint.model=m"]


@pytest.fixture
def root(tmp_path):
    shutil.copytree(CHECKOUT / "config", tmp_path / "config")
    shutil.copy(CHECKOUT / "params.yaml", tmp_path)
    return tmp_path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_overrides_reach_params_yaml_and_stay_until_they_are_reset(root):
    defaults = configure(root, [])
    overrides = [
        "cohort=paper",
        "tracks=[B]",
        "system=[baseline,endpoint]",
        "system.endpoint.base_url=http://127.0.0.1:9000/v1",
        "system.endpoint.model=Qwen/Qwen2.5-VL:7b",
        "+system.endpoint.extra_body.min_p=1e-5",
    ]
    study = configure(root, overrides)
    assert load_current_study(root) == study
    assert (study.cohort.shape, study.tracks) == ("paper", ["B"])
    assert list(study.system) == ["baseline", "endpoint"]
    endpoint = study.system["endpoint"]
    assert (endpoint.base_url, endpoint.model) == ("http://127.0.0.1:9000/v1", "Qwen/Qwen2.5-VL:7b")
    assert endpoint.extra_body == {"min_p": 0.00001}
    assert configure(root, []) == study
    assert configure(root, [], reset=True) == defaults


def test_a_systems_setting_can_be_set_although_its_file_lacks_it(root):
    study = configure(root, ["system=[ollama]", "system.ollama.on_failure=record"])
    assert study.system["ollama"].on_failure == "record"
    with pytest.raises(UserError, match="its file is selected"):
        configure(root, ["system.vllm.on_failure=record"])


def test_ids_dates_and_chinese_survive_the_way_through_params_yaml(root):
    overrides = [
        "cohort=own",
        "cohort.workbook='data/体检.xlsx'",
        "split=time",
        "split.held_out_from=2024-01-02",
        "+split.fixed.train=['0010','0089','1e3','no']",
    ]
    configure(root, overrides)
    configure(root, [])
    study = load_current_study(root)
    assert (study.cohort.workbook, str(study.split.held_out_from)) == (
        "data/体检.xlsx",
        "2024-01-02",
    )
    assert study.split.fixed == {"train": ["0010", "0089", "1e3", "no"]}


def test_a_new_model_is_one_file(root):
    text = "qwen:\n  kind: endpoint\n  base_url: http://localhost:9000/v1\n  model: q\n"
    (root / "config/system/qwen.yaml").write_text(text)
    assert configure(root, ["system=[baseline,qwen]"]).system["qwen"].model == "q"


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["trakcs=[B]"], "'trakcs'.*spelling"),
        (["+items.per_tsak=4"], "items: unknown setting 'per_tsak'. Did you mean 'per_task'"),
        ([*ENDPOINT, "+system.endpoint.modle=m"], "system.endpoint: .*'modle'.*'model'"),
        (["cohort=papr"], "(?s)cohort/papr.*paper"),
        (["tracks=[D]"], r"tracks.*'A', 'B' or 'C' \(got 'D'\)"),
        (["tracks=[A,B"], r"override tracks=\[A,B\."),
        (["cohort.name=体检"], "override cohort.name=体检.*quotes"),
        (["system=[endpoint]"], r"Add system\.endpoint\.model=VALUE"),
        (["system.endpoint.model=m"], r"'system=\[endpoint\]'"),
        ([*ENDPOINT, "system.endpoint.base_url=localhost:9000"], "base_url: expected an address"),
        ([*ENDPOINT, "+system.endpoint.extra_body.model=other"], "extra_body: model has a setting"),
        (["split.shares.train=0.5"], "split: shares .* add up to 1"),
        (["+split.fixed.train=[10]"], "split.fixed.train.*string"),
        (["visibility=cross_check", "cutoff=registration_day"], "needs a summary"),
    ],
    ids=lambda given: given[-1] if isinstance(given, list) else "",
)
def test_a_wrong_setting_is_named_and_params_yaml_is_kept(root, overrides, message):
    with pytest.raises(UserError, match=message):
        configure(root, overrides)
    assert (root / "params.yaml").read_bytes() == (CHECKOUT / "params.yaml").read_bytes()


@pytest.mark.parametrize("text", ["per_task: [", "a: 1\na: 2"], ids=["unfinished", "key twice"])
def test_a_config_file_that_is_not_valid_yaml_is_named(root, text):
    (root / "config/system/baseline.yaml").write_text(text)
    with pytest.raises(UserError, match=r"baseline\.yaml"):
        configure(root, [])


@pytest.mark.parametrize(
    "override", ["api_key_env=hf_s3cret", "base_url='http://me:s3cret@127.0.0.1:9000/v1'"]
)
def test_a_secret_in_the_settings_is_refused_and_not_repeated(root, override):
    with pytest.raises(UserError, match=override.partition("=")[0]) as refused:
        configure(root, [*ENDPOINT, f"system.endpoint.{override}"])
    assert "s3cret" not in str(refused.value)


@pytest.fixture
def no_network(monkeypatch):
    def fail(*_):
        pytest.fail("validation used the network")

    monkeypatch.setattr(socket.socket, "connect", fail)
    monkeypatch.setattr(socket, "getaddrinfo", fail)


@pytest.mark.usefixtures("no_network")
@pytest.mark.parametrize("host", ["models.example", "localhost.example", "192.0.2.1"])
def test_a_private_cohort_is_refused_another_machine_by_validation_alone(root, host):
    overrides = ["cohort=own", *ENDPOINT, f"system.endpoint.base_url=https://{host}/v1"]
    with pytest.raises(UserError, match=f"private.*{host}"):
        configure(root, overrides)
    configure(root, [*overrides, "cohort.access=public"])
    edit(root / "params.yaml", "access: public", "access: private")
    with pytest.raises(UserError, match=f"private.*{host}"):
        load_current_study(root)


@pytest.mark.usefixtures("no_network")
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]"])
def test_a_private_cohort_may_go_to_this_machine(root, host):
    url = f"system.endpoint.base_url='http://{host}:9000/v1'"
    assert configure(root, ["cohort=own", *ENDPOINT, url]).access == "private"


BESIDE = ["system=[baseline,endpoint]", "system.endpoint.model=m"]
REMOTE = ["cohort=own", *BESIDE, "system.endpoint.base_url=https://Models.example/v1"]


def authorised(host):
    return f"authorised=[{{host:{host},by:Ethics board,date:2026-01-05,basis:Approval 12}}]"


@pytest.mark.usefixtures("no_network")
def test_an_authorisation_covers_its_own_host_and_only_de_identified_data(root):
    assert configure(root, [*REMOTE, authorised("models.EXAMPLE")]).pseudonyms
    for other in ("example", "api.models.example", "models.example.org"):
        with pytest.raises(UserError, match="may not be sent"):
            configure(root, [*REMOTE, authorised(other)])
    with pytest.raises(UserError, match="only de-identified"):
        configure(root, [*REMOTE, authorised("models.example"), "privacy.pseudonyms=false"])
    with pytest.raises(UserError, match=r"authorised\.0\.by"):
        configure(root, [*REMOTE, "authorised=[{host:models.example}]"])


@pytest.mark.usefixtures("no_network")
@pytest.mark.parametrize(
    "overrides",
    [
        [*REMOTE, "judge.system=endpoint"],
        [*REMOTE, "simulated_user.system=endpoint"],
        ["cohort=own", "system=[vendor]", "system.vendor.model=v1"],
        ["cohort=own", *ENDPOINT, "system.endpoint.model='big:120b-cloud'"],
        [*REMOTE[1:], "judge.system=endpoint", "judge.also_tested=true", "rubric_set.file=a.jsonl"],
    ],
    ids=["judge", "user", "export", "relay", "rubric set"],
)
def test_private_data_has_no_other_way_out(root, overrides):
    with pytest.raises(UserError, match=r"private.*may not be sent"):
        configure(root, overrides)


def test_a_judge_is_an_endpoint_and_is_not_tested_unless_asked(root):
    assert list(configure(root, [*BESIDE, "judge.system=endpoint"]).tested) == ["baseline"]
    both = configure(root, [*BESIDE, "judge.system=endpoint", "judge.also_tested=true"])
    assert both.judged == ["baseline", "endpoint"]
    with pytest.raises(UserError, match=r"judge\.system must be an endpoint"):
        configure(root, ["judge.system=baseline"])


def test_a_budget_is_refused_while_a_price_is_missing(root):
    with pytest.raises(UserError, match=r"system\.endpoint\.price"):
        configure(root, [*ENDPOINT, "budget=5"])
    priced = configure(root, [*ENDPOINT, "budget=5", "system.endpoint.price={input:1,output:2}"])
    assert priced.call_settings.budget == 5


def test_an_edit_to_config_stops_the_run_with_the_command_that_applies_it(root):
    configure(root, ["cohort=paper", "tracks=[B]"])
    edit(root / "config/config.yaml", "per_task: ", "per_task: 1")
    with pytest.raises(UserError, match="Run `lumesage configure`"):
        load_current_study(root)
    study = configure(root, [])
    assert (study.cohort.name, study.tracks, study.items.per_task) == ("paper", ["B"], 16)


def test_a_comment_or_a_line_ending_in_config_is_no_drift(root):
    study = configure(root, [])
    edit(root / "config/config.yaml", "\n", " # noted\r\n")
    assert load_current_study(root) == study


def test_a_misspelling_typed_into_params_yaml_is_named(root):
    edit(root / "params.yaml", "require_citation", "require_citaton")
    with pytest.raises(UserError, match=r"params\.yaml: scoring: .*'require_citaton'"):
        load_current_study(root)


@pytest.mark.parametrize(
    ("overrides", "shifts"),
    [
        (["cohort=own"], True),
        (["cohort=own", "privacy.shift_dates=false"], False),
        (["cohort=own", "privacy.pseudonyms=false"], False),
        (["cohort=own", "cohort.access=public"], False),
        (["privacy.shift_dates=true"], True),
    ],
)
def test_a_private_cohorts_dates_are_shifted_unless_the_study_says_no(root, overrides, shifts):
    assert configure(root, overrides).privacy.shift_dates is shifts


def test_the_old_default_in_a_studys_config_does_not_keep_true_dates(root):
    config = root / "config/config.yaml"
    edit(config, "  version: 2", "  # version: 2")
    edit(config, "shift_dates: null", "shift_dates: false")
    configure(root, ["cohort=own"])
    assert load_current_study(root).privacy.shift_dates
    assert not configure(root, ["cohort=own", "+privacy.version=2"]).privacy.shift_dates


def test_a_fresh_checkout_runs_without_being_configured(root):
    assert load_current_study(root).cohort.name == "demo"
