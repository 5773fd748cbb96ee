"""The study that a command is run in."""

from pathlib import Path

from lumesage.core.content import study_root
from lumesage.core.errors import UserError


def study_folder() -> Path:
    if (root := study_root()) is None:
        raise UserError("This folder is not in a study. Make one with `lumesage init DIR`.")
    return root
