"""Clinical content: versioned data that a clinician can read and a study can override."""

from pathlib import Path
from typing import Any

import yaml

from lumesage.records.errors import UserError

BUILT_IN = Path(__file__).parents[1] / "content"


def study_root() -> Path | None:
    """The study that the working directory lies in, if any."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "Snakefile").is_file() and (folder / "config" / "config.yaml").is_file():
            return folder
    return None


def content_path(name: str) -> Path:
    """The study's own `content/<name>` if it has one, else the built-in file.

    Pass `name` as a literal: the rerun keys find a module's content files by their names.
    """
    root = study_root()
    if root and (own := root / "content" / name).is_file():
        return own
    return BUILT_IN / name


def content_files(folder: str) -> list[Path]:
    """A folder's files by name, with the study's own added or in place of the built-in ones.

    Pass `folder` as a literal that ends in a slash.
    """
    root = study_root()
    places = [BUILT_IN / folder, *([root / "content" / folder] if root else [])]
    named = {path.name: path for place in places for path in place.glob("[!.]*.yaml")}
    return [named[name] for name in sorted(named)]


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_text(encoding="utf-8-sig"), yaml.CSafeLoader)
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not valid UTF-8 YAML: {error}") from None


def load_content(name: str) -> Any:
    return read_yaml(content_path(name))
