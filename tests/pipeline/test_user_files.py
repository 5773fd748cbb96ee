"""Nothing that a person saved among the results is lost, and nothing else is set aside."""

import json
import os
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import file_digest, write_text
from lumesage.pipeline import pinned
from lumesage.pipeline.user_files import set_aside
from lumesage.pipeline.written_files import record_written

FOLDER = paths.PAGES / "P1"
PAGE = FOLDER / f"{'0' * 24}.jpg"
OUTPUTS = [paths.FACTS, paths.UNRESOLVED, paths.REPORT, FOLDER]


def record(path, folder=paths.PROVENANCE, **fields):
    write_text(folder / urlsafe_b64encode(str(path).encode()).decode(), json.dumps(fields))


def save(path, text="mine"):
    """Minutes after the run."""
    write_text(path := Path(path), text)
    os.utime(path, (later := path.stat().st_mtime + 300, later))


def kept():
    found = paths.SET_ASIDE.glob("*/**/*")
    return {str(p.relative_to(paths.SET_ASIDE)): p.read_text() for p in found if p.is_file()}


@pytest.fixture(params=["listed", "from 0.1.0"])
def results(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pinned.prepare_folders()
    for path in (*OUTPUTS[:-1], PAGE):
        write_text(path, "made")
    for path in OUTPUTS:
        record(path, input_checksums={str(paths.FACTS): f"sha256:{file_digest(paths.FACTS)}"})
    if request.param == "listed":
        record_written(OUTPUTS)
    write_text(FOLDER / ".snakemake_timestamp", "")


def test_what_runs_made_is_removed_without_a_word_when_it_is_no_longer_wanted(results, capsys):
    write_text(paths.FACTS.with_name(".partial-1.parquet"), "half")
    set_aside((), None)
    pinned.remove_unplanned([])
    assert not [path for path in paths.RESULTS.rglob("*") if path.is_file()]
    assert not paths.SET_ASIDE.exists() and not capsys.readouterr().err


@pytest.mark.parametrize(
    "name",
    [
        *("facts/answers.yaml", "report/draft/图 one.png", "pages/P1/seen.jpg"),
        *("provenance/notes", "appendix/paper.tex", "calls/.hidden"),
    ],
)
def test_an_added_file_is_moved_and_named(results, name, capsys):
    save(paths.RESULTS / name)
    set_aside(OUTPUTS, None)
    assert kept() == {name: "mine"} and not (paths.RESULTS / name).exists()
    assert f"results/{name} -> set-aside/{name}" in capsys.readouterr().err


@pytest.mark.parametrize("path", OUTPUTS[:-1])
def test_an_edited_result_is_copied_only_when_it_is_about_to_be_replaced(results, path):
    save(path)
    set_aside(OUTPUTS, None)
    assert kept() == {}
    set_aside(set(OUTPUTS) - {path}, None)
    assert kept() == {str(path.relative_to(paths.RESULTS)): "mine"}


def test_an_earlier_copy_is_neither_replaced_nor_repeated(results):
    for text in ("one", "two", "one"):
        save("results/facts/notes.txt", text)
        set_aside((), None)
    assert kept() == {"facts/notes.txt": "one", "facts/notes (2).txt": "two"}


def test_what_a_killed_job_left_is_not_taken_for_the_users(results):
    for path in (paths.FACTS, FOLDER):
        record(path, Path(".snakemake/incomplete"))
    for path in (paths.FACTS, PAGE.with_stem("1" * 24), FOLDER / "notes.txt"):
        save(path)
    set_aside((), None)
    assert kept() == {"pages/P1/notes.txt": "mine"}


def test_a_link_to_the_users_folder_is_moved_and_the_folder_left_whole(results):
    save("elsewhere/notes.txt")
    Path("results/facts/link").symlink_to("../../elsewhere")
    set_aside((), None)
    assert Path("set-aside/facts/link/notes.txt").samefile("elsewhere/notes.txt")


def test_a_file_that_cannot_be_moved_stops_the_run_and_stays(results):
    save("results/facts/notes.txt")
    paths.SET_ASIDE.touch()
    with pytest.raises(UserError, match=r"notes\.txt is yours"):
        set_aside((), None)
    assert Path("results/facts/notes.txt").exists()
