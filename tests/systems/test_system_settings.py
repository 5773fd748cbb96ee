"""The settings of each kind of system: authorisation, system prompts, and what a lock records."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from calling import call_all, connect, endpoint, prompt
from fake_endpoint import FakeEndpoint
from workspaces import CHECKOUT

from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.settings.compose import configure
from lumesage.core.settings.study import load_study
from lumesage.core.settings.systems import KINDS
from lumesage.systems.calling import ask_prompts
from lumesage.systems.imported import Imported, exchange_id

pytestmark = pytest.mark.slow

FUNCTION = ["system.mine.kind=python", "system.mine.target=mine:answer"]
AWKWARD = "你是医生, 请回答：\n\n  {a: [1]} ${name} ${not closed \\${x} 'it' \"is\" C:\\new # \\"


@pytest.fixture
def root(study_folder):
    shutil.copytree(CHECKOUT / "config", study_folder / "config", dirs_exist_ok=True)
    return study_folder


def test_a_function_gets_private_data_only_for_declared_and_authorised_hosts(root):
    private = ["cohort=own", *FUNCTION]
    with pytest.raises(UserError, match=r"Set system\.mine\.host"):
        configure(root, private)
    two = "system.mine.host=[API.example.com,search.example.com]"
    record = "authorised=[{host:api.example.com,by:Board,date:2026-01-01,basis:Approval}]"
    with pytest.raises(UserError, match=r"may not be sent to search\.example\.com"):
        configure(root, [*private, two, record])
    for host in ("localhost", "127.0.0.1", "api.example.com"):
        configure(root, [*private, f"system.mine.host={host}", record])
    # The declaration was about the earlier code.
    with pytest.raises(UserError, match=r"Set system\.mine\.host"):
        configure(root, ["system.mine.target=other:answer"])


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("system.mine.kind=pyton", "system.mine: expected a section whose kind is baseline"),
        ("system.mine.kind=json:loads", "set kind to python and target to json:loads"),
        ("system.mine.target=mine.py:answer", "system.mine.target: write it as module:function"),
        ("system.mine.host=https://example.com/v1", "system.mine.host: give a host's name alone"),
        ("+system.mine.option=1", "Did you mean 'options'"),
        ("system.baseline.system_prompt=Be brief", "follow fixed rules"),
    ],
)
def test_a_wrong_setting_is_named(root, override, message):
    with pytest.raises(UserError, match=message):
        configure(root, [*FUNCTION, override])


def test_a_system_prompt_from_a_file_or_an_override_is_kept_letter_for_letter(root):
    def system_prompts():
        return [system.system_prompt for system in load_study(root).system.values()]

    system = {"kind": "python", "target": "mine:answer"}
    both = {"filed": system | {"system_prompt": AWKWARD}, "typed": system}
    write_text(root / "config/system/both.yaml", yaml.safe_dump(both))
    for lines in (["system=[both]", f"system.typed.system_prompt={AWKWARD}"], ["tracks=[B]"]):
        configure(root, lines)
        assert system_prompts() == [AWKWARD] * 2
    # As `dvc exp run` composes the settings.
    script = "import dvc.utils.hydra as h, sys; h.compose_and_dump("
    script += "'params.yaml', sys.argv[1], None, 'config', '.', ['tasks=[1]'])"
    subprocess.run([sys.executable, "-c", script, root / "config"], check=True)
    assert system_prompts() == [AWKWARD] * 2


def test_a_system_prompt_comes_before_the_instructions_in_a_call_and_in_an_export(tmp_path):
    messages = [{"role": "system", "parts": [{"text": "Use JSON."}]}, *prompt("a").decoded()]
    asked = [prompt("a")._replace(messages=json.dumps(messages))]
    with FakeEndpoint() as server:
        call_all(connect(tmp_path, mine=endpoint(server.base_url, system_prompt="简洁")), asked)
    assert [m["content"] for m in server.requests[0]["messages"]] == ["简洁\n\nUse JSON.", "a"]
    product = Imported(kind="imported", model="v1", host="v", replies="none", system_prompt="简洁")
    exported = {}
    context = connect(tmp_path).context("vendor")._replace(on_unanswered=exported.__setitem__)
    list(ask_prompts("vendor", product.connect(context), asked, None))
    assert [*exported] == product.exchange_ids(messages) != [exchange_id(messages, 0)]
    assert next(iter(exported.values()))[0]["parts"] == [{"text": "简洁\n\nUse JSON."}]


def test_a_lock_records_a_functions_code_and_only_the_digest_of_a_system_prompt(root):
    write_text(Path("mine.py"), "def answer(messages): return 'a'")
    system = configure(root, [*FUNCTION, "system.mine.system_prompt=Secret"]).system["mine"]
    before, key = system.locked("mine"), system.code_key("mine")
    assert before["system_prompt_digest"] and "Secret" not in str(before)
    write_text(Path("mine.py"), "def answer(messages): return 'b'")
    assert [name for name, now in system.locked("mine").items() if now != before[name]] == [
        "code_digest"
    ]
    assert system.code_key("mine") != key


def test_reading_the_settings_of_every_kind_imports_no_heavy_library():
    script = "import sys; from lumesage.core.settings.systems import kind_named; "
    script += f"list(map(kind_named, {KINDS})); "
    script += "print({'numpy', 'pyarrow', 'PIL', 'pint', 'httpx2'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
