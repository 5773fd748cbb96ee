"""A study's own OCR engine: its settings, what it may return, and when a page is read again."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from lumesage.cli.main import app
from lumesage.core.errors import UserError
from lumesage.core.settings.base import validate
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import Study
from lumesage.pages.ocr.engines import check_engine, placeless_digest
from lumesage.pages.ocr.reader import PageReader
from lumesage.pipeline.jobs.page_reader import page_reader

OWN = {"engine": "mine:read", "host": "localhost"}
PAGE = Image.new("RGB", (600, 400), "white")


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    """An engine adds to these."""
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "intranet")


def reader_of(folder, code, /, **settings):
    (folder / "mine.py").write_text(code, encoding="utf-8")
    return PageReader(Ocr(**OWN | settings), folder / ".lumesage")


def returning(entries):
    return f"import numpy as np\ndef read(image):\n    return {entries}\n"


@pytest.mark.parametrize(
    "entries",
    [
        "[('钾 4', [10, 20, 90, 40])]",
        "[['钾 4', np.array([[10, 20], [90, 20], [90, 40], [10, 40]], 'f4'), np.float32(1)]]",
        "iter([{'text': '钾\\n4', 'box': (10.2, 20, 90, 20, 90, 40, 10, 40)}, (' ', None)])",
    ],
)
def test_each_form_of_an_entry_reads_alike_and_needs_no_weights(study_folder, entries):
    reader = reader_of(study_folder, returning(entries), weights="folder", folder="nowhere")
    page = reader.read_image(PAGE)
    assert (page.texts, page.quads) == (["钾 4"], [[10, 20, 90, 20, 90, 40, 10, 40]])
    assert (page.confidences, page.edges) == ([1], [[0, 0.5, 0.75, 1]])
    assert reader.weights == {}
    assert json.dumps(page)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("'| 张三 |'", "returned str.*ocr.texts"),
        ("None", "returned NoneType"),
        ("[([1, 2, 30, 40], '张三')]", r"Entry 1 .*not \(text, box\)"),
        ("[('张三', [0.1, 0.1, 0.5, 0.2])]", "not fractions"),
        ("[('张三', [100, 100, 80, 20])]", r"not \[left, top, right, bottom\]"),
        ("[('张三', [10, 20, 900, 40])]", "outside the image, which is 600 x 400"),
        ("[('张三', [10, 20, float('nan'), 40])]", "neither"),
        ("[('张三', [[10, 20], [10, 40], [90, 40], [90, 20]])]", "clockwise"),
        ("[('张三', [10, 20, 90, 40], 97)]", "from 0 to 1"),
        ("[('张三', [10, 20, 90, 40], 1, [0, 1])]", "edges"),
        ("[('张三', [10, 20, 90, 40])] * 10_001", "over 10,000 boxes"),
        ("1 / 0", r"ZeroDivisionError.*mine.py, line 3"),
    ],
)
def test_a_wrong_return_is_explained_without_quoting_the_page(study_folder, entries, message):
    with pytest.raises(UserError, match=message) as refusal:
        reader_of(study_folder, returning(entries)).read_image(PAGE)
    assert "张三" not in str(refusal.value)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("read = 3", "neither a function"),
        ("class read: pass", "neither a function"),
        ("def read(image): pass", "unexpected keyword argument 'size'"),
        ("def other(image): pass", "does not define"),
    ],
)
def test_a_wrong_engine_is_refused_before_it_is_started(study_folder, code, message):
    (study_folder / "mine.py").write_text(code)
    with pytest.raises(UserError, match=message):
        check_engine(Ocr(**OWN, options={"size": 2}))


def test_a_decorated_engine_that_changes_directory_works_and_takes_no_proxy(study_folder):
    code = """
import functools, os
def with_model(function):
    return functools.wraps(function)(lambda image: function(image, "model"))
@with_model
def read(image, model):
    os.chdir("config")
    return [(model, [10, 20, 90, 40])]
"""
    assert reader_of(study_folder, code).read_image(PAGE).texts == ["model"]
    assert Path.cwd() == study_folder
    assert "127.0.0.1" in os.environ["no_proxy"]


def test_no_reading_is_stored_under_a_key_that_misses_some_of_the_engines_code(study_folder):
    (study_folder / "vendor").mkdir()
    (study_folder / "vendor/layout.py").touch()
    code = (
        "import sys\nsys.path.append('vendor')\ndef read(image):\n    import layout\n    return []"
    )
    with pytest.raises(UserError, match=r"loads vendor/layout\.py in a way that LumeSage cannot"):
        reader_of(study_folder, code).read_image(PAGE)


def test_a_page_is_read_again_for_other_code_or_options_and_for_nothing_else(study_folder):
    PAGE.save(page := study_folder / "page.png")
    code = "class read:\n    def __init__(self, size=1): pass\n    def read(self, image): return []"

    def is_read(code, **settings):
        reader = reader_of(study_folder, code, **settings)
        reader.read(page)
        return bool(reader.pages_read)

    assert is_read(code)
    assert not is_read(f"# A comment.\n{code}", name="Mine", int8=False, host="ocr.example.com")
    assert is_read(code, options={"size": 2})
    assert is_read(f"{code}\nLIMIT = 2")


def test_pages_are_burnt_by_the_built_in_engine_whatever_the_study_names(study_folder):
    usual = Ocr(weights="bundled")
    for own in (OWN | {"options": {"a": 1}}, {"texts": "data", "host": "localhost", "name": "X"}):
        assert page_reader(Ocr(weights="bundled", **own)).identity == page_reader(usual).identity


def test_moving_and_renaming_modules_keeps_the_engines_key_and_changing_them_does_not():
    def key(package="lumesage.a", first="one", uses="one", value=1, docstring=""):
        return placeless_digest(
            {
                f"{package}.{first}": f"{docstring}\nLIMIT = {value}".encode(),
                f"{package}.two": b"LIMIT = 2",
                f"{package}.engine": f"from {package}.{uses} import LIMIT".encode(),
            }
        )

    assert key() == key("lumesage.b.c", "zero", "zero", docstring='"""A limit."""')
    assert len({key(), key(value=3), key(uses="two")}) == 3


def study(ocr, **settings):
    given = {
        "config_digest": "",
        "cohort": {"name": "mine", "workbook": "w.xlsx", "access": "private"},
        "tracks": ["B", "C"],
        "tasks": [1],
        "system": {"baseline": {"kind": "baseline"}},
    }
    return validate(Study, given | {"ocr": ocr} | settings, "config")


REMOTE = {"host": "OCR.example.com"}
ALLOWED = [{"host": "ocr.example.com", "by": "Board", "date": "2026-01-01", "basis": "Approval 1"}]


@pytest.mark.parametrize(
    ("ocr", "settings", "message"),
    [
        ({"engine": "tesseract"}, {}, "not tuned or paddleocr.*engines.mine:read"),
        ({"engine": "mine.py:read"}, {}, "as Python imports it"),
        ({"engine": "mine:read"}, {}, "ocr.host=localhost"),
        ({"texts": "data/texts"}, {}, "ocr.host=localhost"),
        (OWN | {"texts": "data/texts"}, {}, "either from your engine or from files"),
        (OWN | REMOTE, {}, "may not go to ocr.example.com"),
        ({"texts": "data/texts"} | REMOTE, {}, "may not go to ocr.example.com"),
        (OWN | REMOTE, {"authorised": ALLOWED, "privacy": {"pseudonyms": False}}, "pseudonyms"),
        (
            {"texts": "data/texts", "host": "localhost"},
            {"study": {"name": "error_propagation", "noise": ["unit"], "rates": [0.1]}},
            "text files have no cells",
        ),
    ],
)
def test_unsafe_or_mistaken_settings_are_refused(ocr, settings, message):
    with pytest.raises(UserError, match=message):
        study(ocr, **settings)


def test_a_private_cohorts_pages_may_stay_here_or_go_to_an_authorised_host():
    assert study(OWN).ocr.recipient is None
    assert study(OWN | REMOTE, authorised=ALLOWED).ocr.recipient == "ocr.example.com"


def test_extract_uses_a_local_engine_and_gives_no_raw_page_to_a_remote_one(
    study_folder, monkeypatch
):
    cells = [("项目", "结果", "单位", "参考范围"), ("血红蛋白", "131", "g/L", "115-150")]
    entries = [
        (text, [20 + 140 * column, 40 + 40 * row, 100 + 140 * column, 60 + 40 * row])
        for (row, column), text in np.ndenumerate(np.array(cells, object))
    ]
    (study_folder / "mine.py").write_text(returning(entries), encoding="utf-8")
    monkeypatch.setattr("lumesage.cli.extract.load_current_study", lambda root: study(OWN))
    Image.new("RGB", (1240, 1754), "white").save("page.png")
    command = ["extract", "page.png", "--json", "--cores", "1"]
    (row,) = json.loads(CliRunner().invoke(app, command).stdout)
    assert (row["name"], row["value"], row["unit"]) == ("血红蛋白", "131", "g/L")
    refused = CliRunner().invoke(app, [*command, "--set", "ocr.host=ocr.example.com"])
    assert refused.exit_code
    assert "names and all" in f"{refused.output}{refused.exception}"
