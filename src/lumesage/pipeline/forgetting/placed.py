"""Takes a person out of `split.fixed`, in every file of settings that places them."""

import re
from collections.abc import Collection
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from lumesage.records.files import write_text
from lumesage.settings.drift import config_digest
from lumesage.settings.overrides import Change
from lumesage.settings.study import PARAMS

# Version 0.1.0 listed its overrides in the first line of `params.yaml`.
_OLD_HEADING = re.compile(r"\A# Composed from config/ by:.*\n")


def _take_out(node: Any, names: Collection[str], is_fixed: bool = False) -> int:
    """Returns how many it took."""
    if isinstance(node, dict):
        return sum(_take_out(v, names, is_fixed or k == "fixed") for k, v in node.items())
    found = 0
    for index, each in reversed(list(enumerate(node))) if isinstance(node, list) else ():
        if is_fixed and isinstance(each, str) and each in names:
            del node[index]
            found += 1
        elif isinstance(each, str) and re.match(r"split[\w.]*=", each):  # an override that is kept
            change = Change.read(each)
            if _take_out(change.value, names, "fixed" in change.key):
                node[index], found = str(change), found + 1
    return found


def _without(path: Path, names: Collection[str]) -> str | None:
    yaml, written = YAML(), StringIO()
    yaml.preserve_quotes, yaml.width = True, 10**6
    text = _OLD_HEADING.sub("", path.read_text(encoding="utf-8-sig"))
    with suppress(YAMLError):
        if any(name in text for name in names) and _take_out(content := yaml.load(text), names):
            yaml.dump(content, written)
    return written.getvalue() or None


def files_that_place(names: Collection[str]) -> list[Path]:
    paths = *sorted(Path("config").rglob("*.yaml")), Path(PARAMS), Path("dvc.lock")
    return [path for path in paths if path.is_file() and _without(path, names)]


def unplace(names: Collection[str]) -> None:
    before = config_digest(Path())
    for path in files_that_place(names):
        write_text(path, _without(path, names) or "")
    # Or the next run would ask for `lumesage configure`.
    if (after := config_digest(Path())) != before:
        write_text(Path(PARAMS), Path(PARAMS).read_text(encoding="utf-8").replace(before, after))
