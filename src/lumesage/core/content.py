"""Clinical content: versioned data that a clinician can read and a study can add to."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import yaml

from lumesage.core.content_merging import merge
from lumesage.core.errors import UserError
from lumesage.core.language_files import add_language, overlay, translations

BUILT_IN = Path(__file__).parents[1] / "content"
SCHEMAS = Path(__file__).with_name("content_schemas.yaml")
# Under release 0.1.0 a study edited a copy of a whole file. Its edits are what differs from these.
RELEASED = Path(__file__).with_name("content-0.1.0.zip")
# PyYAML has its faster C loader only where it was built with libyaml.
YAML_LOADER: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# Rubrics and sign-offs that belong to no task go by these names.
_NOT_TASK_NAMES = ("all", "prompt", "scenarios", "severe")


def study_root() -> Path | None:
    """The study that the working directory lies in, if any."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "Snakefile").is_file() and (folder / "config" / "config.yaml").is_file():
            return folder
    return None


def study_folder() -> Path:
    """Returns `study_root`, or raises a `UserError` outside a study."""
    if (root := study_root()) is None:
        raise UserError("This folder is not in a study. Make one with `lumesage init DIR`.")
    return root


@cache
def built_in_task_folders() -> list[Path]:
    return sorted(path.parent for path in BUILT_IN.with_name("tasks").glob("*/task.yaml"))


def study_task_folders() -> list[Path]:
    """The folders in the study's `tasks/` that hold a task. Any others are left alone."""
    root, found = study_root(), []
    for folder in sorted((root / "tasks").glob("[!._]*")) if root else ():
        if not (folder / "task.yaml").is_file():
            if any((folder / name).exists() for name in ("wording.yaml", "checks.py", "task.yml")):
                raise UserError(
                    f"tasks/{folder.name}/task.yaml is missing. It must give the task's number, "
                    "title and description. If the folder is no task, start its name with _."
                )
            continue
        if not re.fullmatch("[a-z][a-z0-9_]*", folder.name):
            raise UserError(
                f"tasks/{folder.name}: name the folder with small letters, digits and _, starting "
                "with a letter, since Python imports it."
            )
        if folder.name in _NOT_TASK_NAMES or f"tasks/{folder.name}.yaml" in built_in_files():
            raise UserError(
                f"tasks/{folder.name}: LumeSage uses this name itself. Rename the folder. To "
                "change a built-in task's wording or rubrics, use the study's content/."
            )
        found.append(folder)
    return found


def _files_of_task(folder: Path) -> dict[str, Path]:
    """A task's wording and rubrics, by the names that they have under `content/`."""
    rubrics = folder.glob("rubrics/[!.]*.yaml")
    return {f"tasks/{folder.name}.yaml": folder / "wording.yaml"} | {
        f"rubrics/{folder.name}-{path.name}": path for path in rubrics
    }


@cache
def _task_schemas(folder: Path) -> dict[str, Any]:
    """The schemas of a task's files, by name under `content/`. Its wording has a default one."""
    path = folder / "schemas.yaml"
    default = {"LANGUAGES": {"questions": {"*": ["text"]}, "words": {"*": "text"}, "*": "text"}}
    return {f"tasks/{folder.name}.yaml": default} | (read_yaml(path) if path.is_file() else {})


@cache
def built_in_files() -> dict[str, Path]:
    """Every built-in content file, by the name under `content/` at which a study changes it."""
    # A language's wording is read as part of the files that it adds to.
    paths = (p for p in BUILT_IN.rglob("*") if p.is_file() and p.parent != BUILT_IN / "languages")
    files = {path.relative_to(BUILT_IN).as_posix(): path for path in paths}
    for folder in built_in_task_folders():
        for name in _task_schemas(folder):
            if name.endswith("/"):
                files |= {name + path.name: path for path in (folder / name).glob("*.yaml")}
            else:
                files[name] = folder / name.rpartition("/")[2]
        files |= _files_of_task(folder)
    return files


def _study_task_files() -> dict[str, Path]:
    return {
        name: path for own in study_task_folders() for name, path in _files_of_task(own).items()
    }


def original_path(name: str) -> Path:
    """The file that a study's `content/<name>` is merged over. It need not exist."""
    return built_in_files().get(name) or _study_task_files().get(name) or BUILT_IN / name


def content_path(name: str) -> Path:
    """The study's own `content/<name>` if it has one, else the built-in file or its task's.

    Pass `name` as a literal: the rerun keys find a module's content files by their names.
    YAML is read with `load_content`, since the study's file holds only its changes.
    """
    root = study_root()
    if root and (own := root / "content" / name).is_file():
        return own
    return original_path(name)


def original_content(name: str) -> Any:
    """A content file without the study's changes. A file of names gets each task's names too."""
    # That module reads each task.yaml through this one.
    from lumesage.core.task_definitions import add_task_names

    path = original_path(name)
    content = read_yaml(path) if path.is_file() else None
    if content:
        add_task_names(name, content)
    return content


def load_content(name: str) -> Any:
    """The built-in file, with the study's own merged over it and each language's wording added.

    Pass `name` as a literal.
    """
    content = content_without_language_files(name)
    for code in language_files():
        if own := language_wording(code).get(name):
            add_language(content, code, own)
    return content


def content_without_language_files(name: str) -> Any:
    content, own = original_content(name), content_path(name)
    if own == original_path(name):
        return content
    # The Python loader words its errors alike on every machine.
    document = compose_yaml(own, yaml.SafeLoader)
    return merge(own, document, schema_of(name), content, _released(name))


def load_folder(folder: str) -> dict[str, Any]:
    """A folder's files by their stems. Pass `folder` as a literal that ends in a slash."""
    root = study_root()
    known = (*built_in_files(), *_study_task_files())
    inside = (name.removeprefix(folder) for name in known if name.startswith(folder))
    names = {name for name in inside if name.endswith(".yaml") and "/" not in name}
    if root:
        names.update(path.name for path in (root / "content" / folder).glob("[!.]*.yaml"))
    files = {name.removesuffix(".yaml"): load_content(folder + name) for name in sorted(names)}
    return {stem: content for stem, content in files.items() if content is not None}


@cache
def built_in_languages() -> tuple[str, ...]:
    """The codes in the package's own table. The first is the language of the reports."""
    return tuple(code for code in read_yaml(BUILT_IN / "languages.yaml") if code != "version")


def language_codes() -> tuple[str, ...]:
    """The codes of the built-in languages, and then of the study's own."""
    if content_path("languages.yaml") == BUILT_IN / "languages.yaml":
        return built_in_languages()
    table = content_without_language_files("languages.yaml")
    return tuple(str(code) for code in table if code != "version")


def language_files() -> dict[str, list[Path]]:
    """Each language's wording files by its code: the package's, then the study's, if they exist."""
    root = study_root()
    found: dict[str, list[Path]] = {}
    for folder in (BUILT_IN, root / "content") if root else (BUILT_IN,):
        for path in sorted(folder.glob("languages/[!.]*.yaml")):
            found.setdefault(path.stem, []).append(path)
    return found


def language_wording(code: str) -> dict[str, Any]:
    """What is translated in a language's wording files, by the content file that it adds to."""
    wording: dict[str, Any] = {}
    for path in language_files().get(code, ()):
        wording = overlay(wording, _translations_in(path, path.read_bytes()))
    return wording


@lru_cache(maxsize=32)
def _translations_in(path: Path, _saved: bytes) -> dict[str, Any]:
    """Reads a wording file. `_saved`, its bytes, keys the cache so that an edit is read again."""
    try:
        found = translations(compose_yaml(path)) or {}
    except RecursionError:
        raise UserError(f"{file_and_line(path)} has an alias that holds itself.") from None
    if not isinstance(found, dict):
        raise UserError(f"{file_and_line(path)} must hold sections, such as `prompt.yaml:`.")
    return found


@cache
def _schemas() -> Any:
    schemas = read_yaml(SCHEMAS)
    for folder in built_in_task_folders():
        schemas |= _task_schemas(folder)
    return schemas


def _with_languages(schema: Any) -> Any:
    """Replaces the key LANGUAGES in a schema with the language codes."""
    if not isinstance(schema, dict):
        return schema
    return {
        " ".join(language_codes()) if key == "LANGUAGES" else key: _with_languages(inner)
        for key, inner in schema.items()
    }


def schema_of(name: str) -> Any:
    """A file's own schema, or that of a folder to which a study may add files."""
    schema = _schemas().get(name) or _schemas().get(name.rpartition("/")[0] + "/")
    if schema is None:
        raise UserError(f"content/{name} is not a file that a study can change.")
    return _with_languages(schema)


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
    """Refuses a key that is given twice, since YAML libraries would silently keep only the last."""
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
    """Reads a YAML file that a person may have edited. A repeated key is refused."""
    document = compose_yaml(path)
    try:
        return document and yaml.SafeLoader("").construct_document(document)
    except (yaml.YAMLError, ValueError) as error:
        raise _invalid(path, error) from None


def file_and_line(path: Path, *keys: object) -> str:
    """Names a file by its path in the study, and the line that `keys` lead to, for a message."""
    root = study_root()
    place = path.relative_to(root).as_posix() if root and path.is_relative_to(root) else str(path)
    node, line = compose_yaml(path) if keys else None, None
    for key in keys:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        if found := next((pair for pair in pairs if pair[0].value == str(key)), None):
            line, node = found[0].start_mark.line + 1, found[1]
    return f"{place}, line {line}" if line else place
