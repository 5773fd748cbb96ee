import pytest

from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.study_code import code_digest, load_target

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
    ],
)
def test_a_mistake_is_named_with_its_setting_and_line(study, target, text, message):
    write_text(study / "shared.py", text)
    with pytest.raises(UserError, match=f"system.mine.target.*{message}"):
        code_digest(target, "system.mine.target")
        load_target(target, "system.mine.target")
