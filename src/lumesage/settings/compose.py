"""Composes `config/` into `params.yaml` with Hydra."""

import shlex
from pathlib import Path

from hydra import compose, initialize_config_dir
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from lumesage.records.errors import UserError
from lumesage.records.files import write_text
from lumesage.settings.base import validate
from lumesage.settings.drift import COMMAND_PREFIX, config_digest
from lumesage.settings.study import PARAMS, Study


def _first_lines(error: Exception) -> str:
    """Hydra's message without its search path and its advice for Hydra's own developers."""
    text = str(error) or str(error.__cause__)
    for noise in ("Config search path", "\nSee https", "\n    full_key", "\nTo append"):
        text = text.partition(noise)[0]
    return text.strip()


def configure(root: Path, overrides: list[str]) -> Study:
    """Writes `params.yaml`, unless the settings are wrong: then the old file stays."""
    current = config_digest(root)
    try:
        with initialize_config_dir(str((root / "config").resolve()), version_base=None):
            composed = compose("config", overrides)
        composed.config_digest = current
        settings = OmegaConf.to_container(composed, resolve=True, throw_on_missing=True)
    except (HydraException, OmegaConfBaseException) as error:
        message = _first_lines(error)
        if message.startswith("Could not override"):
            message += " Check the spelling; a key that the file lacks is added with +KEY=VALUE."
        raise UserError(message) from None
    study = validate(Study, settings, "config")
    command = " ".join(shlex.join(["lumesage", "configure", *overrides]).splitlines())
    write_text(
        root / PARAMS, f"{COMMAND_PREFIX}{command}\n{OmegaConf.to_yaml(composed, resolve=True)}"
    )
    return study
