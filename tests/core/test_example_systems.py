import shutil
import socket
from pathlib import Path

import pytest

from lumesage.core.errors import UserError
from lumesage.core.settings.compose import configure

CHECKOUT = Path(__file__).parents[2]
LOCAL = ["vllm", "llama_cpp", "ollama"]
REMOTE = {
    "dashscope": ("dashscope.aliyuncs.com", "DASHSCOPE_API_KEY"),
    "deepseek": ("api.deepseek.com", "DEEPSEEK_API_KEY"),
    "openai": ("api.openai.com", "OPENAI_API_KEY"),
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    def fail(*_):
        pytest.fail("validation used the network")

    monkeypatch.setattr(socket.socket, "connect", fail)
    monkeypatch.setattr(socket, "getaddrinfo", fail)
    shutil.copytree(CHECKOUT / "config", tmp_path / "config")
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("name", LOCAL)
def test_a_local_example_takes_a_private_cohort_and_a_budget_and_needs_no_key(root, name):
    study = configure(root, ["cohort=own", f"system=[{name}]", "budget=0"])
    assert list(study.system) == [name]
    assert (study.system[name].host, study.system[name].api_key_env) == ("127.0.0.1", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", REMOTE)
def test_a_remote_example_takes_a_synthetic_cohort_and_is_refused_a_private_one(root, name):
    system = configure(root, [f"system=[{name}]"]).system[name]
    assert (system.host, system.api_key_env) == REMOTE[name]
    assert system.base_url.startswith("https://")
    with pytest.raises(UserError, match=f"private.*{system.host}"):
        configure(root, ["cohort=own", f"system=[{name}]"])


@pytest.mark.slow
@pytest.mark.parametrize("name", [*LOCAL, *REMOTE])
def test_the_usual_settings_are_overridden_without_a_plus_sign(root, name):
    wanted = {"model": "m", "base_url": "http://127.0.0.1:9/v1", "repeats": 3, "concurrency": 2}
    wanted |= {"max_tokens": 99, "temperature": 0.5, "images": False, "context_tokens": 4096}
    overrides = [f"{key}={value}" for key, value in wanted.items()] + ["price={input:1,output:4}"]
    study = configure(root, [f"system=[{name}]", *(f"system.{name}.{o}" for o in overrides)])
    assert study.system[name].model_dump(include=set(wanted)) == wanted
    assert study.system[name].price.of(10**6, 10**6) == 5


@pytest.mark.slow
def test_all_the_examples_can_be_selected_together(root):
    names = [*LOCAL, *REMOTE]
    assert list(configure(root, [f"system=[{','.join(names)}]"]).system) == names
