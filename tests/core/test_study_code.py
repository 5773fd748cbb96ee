import compileall
import os
from urllib.request import proxy_bypass_environment

import pytest

from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.study_code import bypassing_proxies, code_digest, load_target

FILES = {
    "agents/mine.py": "import json, shared\nfrom .tools import look\ndef answer(): return look()\n",
    "agents/tools.py": 'def look():\n    """Looks."""\n    return 7  # why\n',
    "shared.py": "LIMIT = 1\n",
    "unrelated.py": "LIMIT = 1\n",
}


@pytest.fixture
def study(study_folder):
    for name, text in FILES.items():
        write_text(study_folder / name, text)
    return study_folder


def test_a_function_is_loaded_from_anywhere_in_the_study(study, monkeypatch):
    monkeypatch.chdir(study / "config")
    assert load_target("agents.mine:answer", "target")() == 7


@pytest.mark.parametrize(
    ("name", "old", "new", "counts"),
    [
        ("agents/tools.py", "7", "8", True),
        ("agents/tools.py", "Looks.", "Searches.", True),
        ("shared.py", "1", "2", True),
        ("agents/tools.py", "# why", "# because", False),
        ("unrelated.py", "1", "2", False),
    ],
)
def test_the_digest_follows_the_studys_own_imports(study, name, old, new, counts):
    before = code_digest("agents.mine:answer", "target")
    write_text(study / name, FILES[name].replace(old, new))
    assert (code_digest("agents.mine:answer", "target") != before) == counts


def test_an_installed_package_can_be_a_target(study):
    assert load_target("json.decoder:JSONDecoder", "target").__name__ == "JSONDecoder"
    assert code_digest("json.decoder", "target") != code_digest("tomllib", "target")


@pytest.mark.parametrize(
    ("target", "text", "message"),
    [
        ("agents/mine.py", "", "Write it as Python imports it"),
        ("shared.py:answer", "", "Write it as Python imports it"),
        ("agents.yours:answer", "", "the study has no agents/yours.py"),
        ("agents.mine:reply", "", "names reply, which the module agents.mine does not define"),
        ("agents.mine:answer", "\nimport absent_library", r"absent_library.*\(shared.py, line 2\)"),
        ("agents.mine:answer", "\n\ndef (", r"SyntaxError.*\(shared.py, line 3\)"),
        ("agents.mine:answer", "import sys; sys.exit(0)", r"SystemExit.*\(shared.py, line 1\)"),
        ("agents.mine:answer", "L\0I\0", "shared could not be loaded"),
    ],
)
def test_a_mistake_is_named_with_its_setting_and_line(study, target, text, message):
    write_text(study / "shared.py", text)
    with pytest.raises(UserError, match=f"system.mine.target.*{message}"):
        code_digest(target, "system.mine.target")
        load_target(target, "system.mine.target")


def test_an_edit_that_keeps_a_files_size_and_time_is_what_runs(study):
    compileall.compile_dir(study / "agents", quiet=1)
    before = (tools := study / "agents/tools.py").stat()
    write_text(tools, FILES["agents/tools.py"].replace("7", "8"))
    os.utime(tools, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_target("agents.mine:answer", "target")() == 8


def test_a_sibling_that_is_imported_by_its_short_name_is_given_its_full_one(study):
    write_text(study / "agents/mine.py", "import tools")
    with pytest.raises(UserError, match=r"line 1\). Import it by its full name .*: agents.tools"):
        load_target("agents.mine:answer", "target")


@pytest.mark.parametrize(
    ("file", "target"), [("agents.py", "agents.mine"), ("email/mine.py", "email.mine")]
)
def test_a_module_that_another_of_its_name_hides_is_refused(study, file, target):
    write_text(study / file, "")
    with pytest.raises(UserError, match="has the same name and comes first"):
        code_digest(target, "target")


def test_a_proxy_is_bypassed_for_this_machine_and_the_given_hosts_too(monkeypatch):
    monkeypatch.setenv("no_proxy", "intranet")
    listed = {"no": bypassing_proxies(["api.example.com"])["no_proxy"]}
    for host in ("intranet", "127.0.0.1:8000", "localhost", "api.example.com"):
        assert proxy_bypass_environment(host, listed)
    assert not proxy_bypass_environment("weights.example.com", listed)
