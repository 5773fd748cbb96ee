import gc
import sys
from pathlib import Path

import pytest
from hypothesis import settings

gc.set_threshold(50_000)  # as in startup/sitecustomize.py
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Outside data, which lies beside the checkout and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no ../shared/data")
    return folder


@pytest.fixture
def study_folder(tmp_path, monkeypatch):
    """An empty study as the working directory. What was imported from it is forgotten after."""
    (tmp_path / "config").mkdir()
    (tmp_path / "Snakefile").touch()
    (tmp_path / "config/config.yaml").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    before = set(sys.modules)
    yield tmp_path
    new = {name: vars(sys.modules[name]) for name in set(sys.modules) - before}
    for name, module in new.items():
        if str(tmp_path) in str(module.get("__file__") or module.get("__path__")):
            del sys.modules[name]
