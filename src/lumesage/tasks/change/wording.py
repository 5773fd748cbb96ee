"""The task's content file."""

from functools import cache
from typing import Any

from lumesage.core.content import load_content


@cache
def wording() -> Any:
    return load_content("tasks/change.yaml")
