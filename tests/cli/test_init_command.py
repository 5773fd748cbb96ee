import subprocess
import sys

import pytest
from cohort.workbook_samples import csv

from lumesage.core.settings.study import load_current_study


def git(folder, *arguments):
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    return done.stdout.decode()


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "cohort"), [([], "own"), (["--demo"], "demo")])
def test_a_new_study_is_configured_and_committed(lumesage, tmp_path, flags, cohort):
    folder = tmp_path / "新 study"
    assert not lumesage("init", folder, *flags).failed
    assert load_current_study(folder).cohort.name == cohort
    assert {"Snakefile", "dvc.yaml", "params.yaml"} <= set(git(folder, "ls-files").split())
    assert git(folder, "status", "--porcelain") == ""


def test_files_already_in_the_folder_are_neither_changed_nor_committed(lumesage, tmp_path):
    csv(tmp_path, "data")
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / ".gitignore").write_text("/mine")
    assert not lumesage("init", ".").failed
    assert {"labs.csv", "notes.txt"}.isdisjoint(git(tmp_path, "ls-files").split())
    assert (tmp_path / ".gitignore").read_text().startswith("/mine\n")
    (tmp_path / "params.yaml").write_text("edited")
    assert "already exists, so nothing was changed" in lumesage("init", ".").err
    assert (tmp_path / "params.yaml").read_text() == "edited"


def test_raw_data_keys_and_results_stay_out_of_git_wherever_they_are_put(lumesage, tmp_path):
    lumesage("init", ".")
    secret = [
        *("data/notes.txt", "体检.XLSX", "wps/检验.et", "scans/P1/2024.PDF", "scans/P1/IMG_1.JPG"),
        *("报告.zip", ".env", ".env.local", "keys/api.key", ".dvc/config.local", "report.html"),
        *("results/intake/pseudonym.key", ".lumesage/pseudonym.key", "review/labels.sqlite"),
        "exports/vendor/prompts.jsonl",
    ]
    kept = ["config/system/mine.yaml", "content/rubrics/mine.yaml", "protocol/lock-1.json"]
    for name in (*secret, *kept):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert git(tmp_path, "ls-files", "--others", "--exclude-standard").split() == kept


def test_an_opencv_that_needs_a_display_is_named_with_its_cure(lumesage, tmp_path, monkeypatch):
    assert lumesage("init", "first").err == ""
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cv2")
    told = lumesage("init", "second").err
    assert "libGL.so.1" in told
    assert "--force-reinstall --no-deps opencv-python-headless==4.10" in told


def test_a_file_is_no_place_for_a_study(lumesage, tmp_path):
    assert "is a file" in lumesage("init", csv(tmp_path, "data")).err


@pytest.mark.slow
def test_a_command_takes_the_settings_of_its_study(lumesage, tmp_path, monkeypatch):
    lumesage("init", ".")
    book = csv(tmp_path, "个体编号,检查日期,项目名称,结果\nP1,03/04/2024,钾,4.1\n")
    monkeypatch.chdir("data")
    assert "cohort 'own'" in lumesage("audit", book).err
    own = tmp_path / "config" / "cohort" / "own.yaml"
    own.write_bytes(own.read_bytes().replace(b"date_format: null", b"date_format: DMY"))
    assert "Run `lumesage configure`" in lumesage("audit", book).err
    lumesage("configure")
    assert not lumesage("audit", book).failed
