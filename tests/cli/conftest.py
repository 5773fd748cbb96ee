"""Runs the lumesage command in this process, as a shell would."""

import gc
import sys
from typing import NamedTuple

import pytest

from lumesage.cli.main import main


class Outcome(NamedTuple):
    failed: bool
    out: str
    err: str


@pytest.fixture
def lumesage(tmp_path, monkeypatch, capsys):
    """Starts in an empty folder that is in no study."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lumesage", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        gc.enable()
        out, err = capsys.readouterr()
        return Outcome(bool(ended.value.code), out, err + str(ended.value.code or ""))

    return run
