"""Hydra imports this, so `dvc exp run` composes a study's settings as `lumesage configure` does.

Every Hydra program in the environment loads this module, so LumeSage is imported late.
"""

import sys
from pathlib import Path
from typing import Any

from hydra._internal.hydra import Hydra
from omegaconf import DictConfig, OmegaConf

_compose_afresh = Hydra.compose_config


def _config_digest() -> str:
    from lumesage.core.content import study_root
    from lumesage.core.settings.study import config_digest

    return config_digest(study_root() or Path())


def _compose_in_study(hydra: Hydra, **arguments: Any) -> DictConfig:
    from lumesage.core.content import study_root

    if (root := study_root()) is None:
        return _compose_afresh(hydra, **arguments)
    from lumesage.core.settings.compose import compose_experiment

    return compose_experiment(root, arguments["overrides"])


OmegaConf.register_new_resolver("config_digest", _config_digest, replace=True)
# Neither DVC nor Hydra 1.3 has a hook that sees the overrides before they are applied.
if "dvc.utils.hydra" in sys.modules:
    Hydra.compose_config = _compose_in_study  # type: ignore[assignment, method-assign]
