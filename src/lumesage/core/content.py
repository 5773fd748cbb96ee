"""Clinical content: versioned data that a clinician can read and a study can add to."""

from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import yaml

from lumesage.core.content_merging import merge
from lumesage.core.errors import UserError

BUILT_IN = Path(__file__).parents[1] / "content"
SCHEMAS = Path(__file__).with_name("content_schemas.yaml")
# Under release 0.1.0 a study edited a copy of a whole file. Its edits are what differs from these.
RELEASED = Path(__file__).with_name("content-0.1.0.zip")
# PyYAML has its faster C loader only where it was built with libyaml.
YAML_LOADER: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def study_root() -> Path | None:
    """The study that the working directory lies in, if any."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "Snakefile").is_file() and (folder / "config" / "config.yaml").is_file():
            return folder
    return None


def study_folder() -> Path:
    """`study_root`, for a command that only works in a study."""
    if (root := study_root()) is None:
        raise UserError("This folder is not in a study. Make one with `lumesage init DIR`.")
    return root


def content_path(name: str) -> Path:
    """The study's own `content/<name>` if it has one, else the built-in file.

    Pass `name` as a literal: the rerun keys find a module's content files by their names.
    YAML is read with `load_content`, since the study's file holds only its changes.
    """
    root = study_root()
    if root and (own := root / "content" / name).is_file():
        return own
    return BUILT_IN / name


def load_content(name: str) -> Any:
    """The built-in file with the study's own merged over it. Pass `name` as a literal."""
    built_in, own = BUILT_IN / name, content_path(name)
    content = read_yaml(built_in) if built_in.is_file() else None
    if own == built_in:
        return content
    # The Python loader words its errors alike on every machine.
    document = compose_yaml(own, yaml.SafeLoader)
    return merge(own, document, schema_of(name), content, _released(name))


def load_folder(folder: str) -> dict[str, Any]:
    """A folder's files by their stems. Pass `folder` as a literal that ends in a slash."""
    root = study_root()
    places = [BUILT_IN / folder, *([root / "content" / folder] if root else [])]
    names = sorted({path.name for place in places for path in place.glob("[!.]*.yaml")})
    files = {name.removesuffix(".yaml"): load_content(folder + name) for name in names}
    return {stem: content for stem, content in files.items() if content is not None}


@cache
def _schemas() -> Any:
    return read_yaml(SCHEMAS)


def schema_of(name: str) -> Any:
    """A file's own schema, or that of a folder to which a study may add files."""
    schema = _schemas().get(name) or _schemas().get(name.rpartition("/")[0] + "/")
    if schema is None:
        raise UserError(f"content/{name} is not a file that a study can change.")
    return schema


def _released(name: str) -> Any:
    with ZipFile(RELEASED) as archive:
        return yaml.load(archive.read(name), YAML_LOADER) if name in archive.namelist() else None


def compose_yaml(path: Path, loader: type[yaml.SafeLoader] = YAML_LOADER) -> yaml.Node | None:
    """The file's nodes, which keep each value as it was typed and its line."""
    try:
        document: yaml.Node | None = yaml.compose(path.read_text(encoding="utf-8-sig"), loader)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not valid UTF-8 YAML. Save it as UTF-8.") from None
    except yaml.YAMLError as error:
        raise _invalid(path, error) from None
    waiting, seen = [document], set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, yaml.CollectionNode) and node not in seen:
            seen.add(node)
            if isinstance(node, yaml.MappingNode):
                _refuse_repeated_keys(path, node)
                waiting += [value for _, value in node.value]
            else:
                waiting += node.value
    return document


def _refuse_repeated_keys(path: Path, mapping: yaml.MappingNode) -> None:
    """YAML libraries keep the last of two, so everything under the first would be lost."""
    lines: dict[str, int] = {}
    for key, _ in mapping.value:
        name, line = str(key.value), key.start_mark.line + 1
        if name in lines:
            raise UserError(
                f"{path}: '{name}' is given twice, on lines {lines[name]} and {line}. "
                "Keep one, and move what the other holds into it."
            )
        lines[name] = line


def _invalid(path: Path, error: Exception) -> UserError:
    if not (isinstance(error, yaml.MarkedYAMLError) and error.problem_mark):
        return UserError(f"{path} is not valid UTF-8 YAML: {error}")
    marks = filter(None, (error.context_mark, error.problem_mark))
    lines = " or ".join(dict.fromkeys(str(mark.line + 1) for mark in marks))
    return UserError(
        f"{path} is not valid UTF-8 YAML at line {lines}: {error.problem}. Indent with spaces, "
        "follow each key with a half-width colon and a space, close each bracket, and put "
        "quotes round a value that holds a colon or starts with a symbol."
    )


def read_yaml(path: Path) -> Any:
    """Any YAML file that a person may have edited. A repeated key is refused."""
    document = compose_yaml(path)
    try:
        return document and yaml.SafeLoader("").construct_document(document)
    except (yaml.YAMLError, ValueError) as error:
        raise _invalid(path, error) from None
