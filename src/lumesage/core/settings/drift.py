"""Notices when `config/` was edited after `params.yaml` was composed from it."""

import json
from pathlib import Path

from lumesage.core.content import read_yaml
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.settings.study import PARAMS, Study, load_study


def config_digest(root: Path) -> str:
    """Of what the files say, so that a comment or a line ending changes nothing."""
    folder = root / "config"
    contents = {
        path.relative_to(folder).as_posix(): json.dumps(read_yaml(path), default=str)
        for path in folder.rglob("*.yaml")
    }
    # The prefix keeps YAML from reading a digest such as 12e4 as a number.
    return "sha256-" + digest(contents)[:12]


def load_current_study(root: Path = Path()) -> Study:
    study = load_study(root)
    if study.config_digest != config_digest(root):
        raise UserError(
            f"config/ has changed since {PARAMS} was composed, so the edit would be ignored. "
            "Run `lumesage configure`. A queued experiment also needs new config files in git."
        )
    return study
