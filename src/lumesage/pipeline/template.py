"""The workflow and the starting files of a study: inside the wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_CHECKOUT = _PACKAGE.parents[1]
TEMPLATE = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _CHECKOUT
WORKFLOW = TEMPLATE / "workflow" / "Snakefile"
