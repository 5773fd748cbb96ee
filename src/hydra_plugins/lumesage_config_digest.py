"""Hydra imports this, so `${config_digest:}` also resolves when `dvc exp run` composes."""

from pathlib import Path

from omegaconf import OmegaConf


def _config_digest() -> str:
    # Imported late: every Hydra program in the environment loads this module.
    from lumesage.records.content import study_root
    from lumesage.settings.drift import config_digest

    return config_digest(study_root() or Path())


OmegaConf.register_new_resolver("config_digest", _config_digest, replace=True)
