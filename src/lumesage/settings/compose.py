"""Composes `config/` into `params.yaml` with Hydra."""

import shlex
from pathlib import Path

from hydra import compose, initialize_config_dir
from hydra.errors import HydraException, OverrideParseException
from omegaconf import OmegaConf
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException
from yaml import YAMLError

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
    except OverrideParseException as error:
        raise UserError(
            f"Cannot read the override {error.override}. Write KEY=VALUE or 'KEY=[A,B]'. A value "
            "with Chinese or punctuation needs quotes of its own: \"KEY='体检.xlsx'\"."
        ) from None
    except MissingMandatoryValue as error:
        raise UserError(f"{error.full_key} has no value. Add {error.full_key}=VALUE.") from None
    except (HydraException, OmegaConfBaseException, YAMLError) as error:
        message = _first_lines(error)
        if message.startswith("Could not override"):
            message += (
                " Check the spelling, and that its file is selected, as by 'system=[endpoint]'. "
                "A key that the file lacks is added with +KEY=VALUE."
            )
        raise UserError(message) from None
    study = validate(Study, settings, "config")
    command = " ".join(shlex.join(["lumesage", "configure", *overrides]).splitlines())
    write_text(
        root / PARAMS, f"{COMMAND_PREFIX}{command}\n{OmegaConf.to_yaml(composed, resolve=True)}"
    )
    return study
