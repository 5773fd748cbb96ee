import ast
from itertools import count

import pytest

from lumesage.core import content, fingerprint
from lumesage.core.content import BUILT_IN

FILES = {
    "lumesage/__init__.py": "",
    "lumesage/step.py": '"""A step."""\nfrom lumesage.parts import near\nLIMIT = 1  # why\n',
    "lumesage/parts/__init__.py": "SHARED = 1\n",
    "lumesage/parts/near.py": 'def run():\n    """Runs."""\n    import lumesage.parts.far\n',
    "lumesage/parts/far.py": 'import lumesage.step, scipy.stats\nWORDS = load("results.yaml")\n',
    "lumesage/unrelated.py": 'WORDS = load("other.yaml")\n',
    "lumesage/content/results.yaml": "# Words.\nremarks: [偏高]\n",
    "lumesage/content/other.yaml": "low: [偏低]\n",
}


def forget():
    for name in (
        "fingerprint",
        "imported_modules",
        "_read",
        "_source_file",
        "_content_files",
        "content_digest",
    ):
        getattr(fingerprint, name).cache_clear()
    content.built_in_files.cache_clear()
    content.built_in_task_folders.cache_clear()


@pytest.fixture
def key_of(tmp_path, monkeypatch):
    """The fingerprint of `step`, in a package that is written to a new folder each time."""
    numbers = count()

    def key(files):
        root = tmp_path / str(next(numbers))
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        monkeypatch.chdir(root)
        monkeypatch.setattr(fingerprint, "SOURCE", root)
        monkeypatch.setattr(content, "BUILT_IN", root / "lumesage" / "content")
        forget()
        return fingerprint.fingerprint("lumesage.step")

    content.schema_of("results.yaml")  # so that the schemas are the real package's
    yield key
    forget()


def edited(name, old, new):
    text = FILES[f"lumesage/{name}"]
    assert old in text
    return FILES | {f"lumesage/{name}": text.replace(old, new)}


@pytest.mark.parametrize(
    "edit",
    [
        ("step.py", "# why", "# another reason"),
        ("step.py", "A step.", "Another description."),
        ("step.py", "LIMIT = 1", "\n\nLIMIT=(1)"),
        ("step.py", "\n", "\r\n"),
        ("parts/near.py", "Runs.", "Walks."),
        ("content/results.yaml", "# Words.", "# Reviewed."),
        ("content/other.yaml", "偏低", "低"),
        ("unrelated.py", "WORDS", "TERMS"),
    ],
    ids=ascii,
)
def test_comments_layout_and_unrelated_files_change_nothing(key_of, edit):
    assert key_of(edited(*edit)) == key_of(FILES)


@pytest.mark.parametrize(
    "edit",
    [
        ("step.py", "LIMIT = 1", "LIMIT = 2"),
        ("parts/__init__.py", "1", "2"),
        ("parts/near.py", "run", "walk"),
        ("parts/far.py", "WORDS", "TERMS"),
        ("content/results.yaml", "偏高", "高"),
    ],
    ids=lambda edit: edit[0],
)
def test_code_and_content_change_it_however_far_away_they_are_imported(key_of, edit):
    assert key_of(edited(*edit)) != key_of(FILES)


def test_a_studys_own_content_changes_it(key_of):
    study = FILES | {"Snakefile": "", "config/config.yaml": ""}
    own = {"content/results.yaml": "remarks: [增高]"}
    assert key_of(study) == key_of(FILES) != key_of(study | own)


def test_the_built_in_file_still_counts_under_a_studys_own(key_of):
    own = {"Snakefile": "", "config/config.yaml": "", "content/results.yaml": "remarks: [增高]"}
    assert key_of(FILES | own) != key_of(edited("content/results.yaml", "偏高", "高") | own)


def test_the_version_of_a_library_that_it_uses_changes_it(key_of, monkeypatch):
    def with_versions(**versions):
        monkeypatch.setattr(fingerprint, "_version", lambda name: versions.get(name, "1"))
        return key_of(FILES)

    assert with_versions(pandas="2") == with_versions() != with_versions(scipy="2")


@pytest.mark.slow
def test_the_real_package_has_no_import_or_content_that_a_fingerprint_would_miss():
    sources = BUILT_IN.parent.rglob("*.py")
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    assert not any(isinstance(node, ast.ImportFrom) and node.level for node in nodes)
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    files = {path.relative_to(BUILT_IN).as_posix() for path in BUILT_IN.rglob("*.*")}
    folders = {name: name.rpartition("/")[0] + "/" for name in files - named}
    assert [name for name, folder in folders.items() if folder == "/" or folder not in named] == []
