"""Real DVC and a real folder as its remote, around a study whose results are stand-ins."""

import inspect
import shutil
from pathlib import Path

import pytest
from dvc.repo import Repo
from workspaces import CHECKOUT, Workspace

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.settings.compose import configure
from lumesage.pipeline import dvc_guard, pinned
from lumesage.pipeline.dvc_outputs import unmarked, update_outs
from lumesage.pipeline.user_files import RUN_FILES

pytestmark = pytest.mark.slow

SECRET = "a patient's name"


def dvc(name, guarded=True, **options):
    command = inspect.unwrap(getattr(Repo, name), stop=lambda f: "locked" in f.__code__.co_qualname)
    with Repo() as repo:
        if guarded:
            return getattr(dvc_guard, name)(command, repo, **options)
        return command(repo, **options)


def pin(study, secret=SECRET):
    for path in RUN_FILES:
        write_text(path, "{}" if path == paths.METRICS else secret)
    write_text(paths.PSEUDONYM_KEY, secret)
    dvc("commit", guarded=False, force=True)
    study.commit()


def has_secret(remote):
    stored = [path.read_text() for path in remote.rglob("*") if path.is_file()]
    assert "{}" in stored
    return SECRET in stored


def authorise(remote):
    configure(Path(), [f"authorised=[{{remote:'{remote}',by:Board,date:2026-01-05,basis:No.1}}]"])


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Private, and pinned with a `dvc.yaml` that has no marks, as under version 0.1.0."""
    shutil.copytree(CHECKOUT / "config", tmp_path / "study/config")
    monkeypatch.chdir(study := tmp_path / "study")
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "site"))
    for name in ("dvc.yaml", ".gitignore", ".dvc/config", ".dvc/.gitignore"):
        write_text(Path(name), unmarked((CHECKOUT / name).read_text("utf-8")))
    with Path(".dvc/config").open("a") as config:
        config.writelines(f"['remote \"{x}\"']\nurl = {tmp_path / x}\n" for x in ("safe", "cloud"))
    configure(Path(), ["cohort=own"])
    pinned.prepare_folders()
    (workspace := Workspace(study)).run("git", "init", "--quiet")
    workspace.edit(".dvc/config", "[core]", "[core]\nremote = cloud")
    pin(workspace)
    return workspace


def test_an_old_commits_private_results_go_only_to_the_authorised_remote(study, tmp_path, capsys):
    configure(Path(), ["cohort=demo"])
    pin(study, "synthetic")
    authorise("../safe/")
    dvc("push", all_commits=True)
    assert not has_secret(tmp_path / "cloud")
    assert "synthetic" in [path.read_text() for path in tmp_path.glob("cloud/*/*/*/*")]
    assert f'authorised: [{{remote: "{tmp_path / "cloud"}"' in capsys.readouterr().err
    dvc("push", remote="safe", all_commits=True)
    assert has_secret(tmp_path / "safe") and "WARNING" not in capsys.readouterr().err


def test_marked_results_are_held_back_by_any_dvc_and_follow_the_address_not_the_name(
    study, tmp_path
):
    update_outs(is_private=True)
    authorise(tmp_path / "safe")
    dvc("push", guarded=False)
    assert not has_secret(tmp_path / "cloud")
    dvc("push", remote="safe")
    assert has_secret(tmp_path / "safe")
    study.edit(".dvc/config", str(tmp_path / "safe"), str(tmp_path / "moved"))
    assert "it is no backup" in study.run("dvc", "push", "--remote", "safe")
    assert not has_secret(tmp_path / "moved")


def test_a_checkout_keeps_the_users_file_and_removes_only_an_appendix_of_other_results(study):
    pin(study, "later")
    write_text(appendix := paths.APPENDIX / "appendix.pdf", "")
    dvc("checkout")
    assert appendix.exists()
    write_text(Path("results/facts/notes.txt"), "mine")
    study.run("git", "checkout", "HEAD~", "dvc.lock")
    study.edit("dvc.yaml", "    outs:\n", "    outs:\n      - results/not-yet-pinned\n")
    dvc("checkout", force=True)
    assert paths.ITEMS.read_text() == SECRET and not appendix.exists()
    assert Path("set-aside/facts/notes.txt").read_text() == "mine"


def test_an_older_dvc_yaml_gains_folders_and_marks_and_keeps_the_users_edits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, study = Path("dvc.yaml"), Workspace(tmp_path)
    path.write_text(unmarked((CHECKOUT / path).read_text()))
    study.edit(path, "      - results/cases: {persist: true}\n", "")
    study.edit(path, "pages: {persist: true}", "pages: {persist: true, push: false} # never")
    before = path.read_text()
    update_outs(is_private=True)
    assert "pages: {persist: true, push: false} # never" in (after := path.read_text())
    assert after.count("type: private") == before.count("persist") - 2
    assert unmarked(after).replace("      - results/cases: {persist: true}\n", "") == before


def test_a_permission_for_a_remote_is_none_for_a_model(tmp_path):
    shutil.copytree(CHECKOUT / "config", tmp_path / "config")
    model = "system=[endpoint]", "system.endpoint.model=m"
    settings = ["cohort=own", *model, "system.endpoint.base_url=https://models.example/v1"]
    refusals = {"remote:models.example": "is private", "host:a,remote:b": "either"}
    for recipient, refusal in refusals.items():
        permission = f"authorised=[{{{recipient},by:B,date:2026-01-05,basis:N}}]"
        with pytest.raises(UserError, match=refusal):
            configure(tmp_path, [*settings, permission])
