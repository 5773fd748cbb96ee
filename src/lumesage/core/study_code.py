"""Loads a study's own Python code, such as a task or a system, and digests it for rerun keys."""

import ast
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

from lumesage.core.content import study_root
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.fingerprint import syntax_digest

_TARGET = re.compile(r"(?P<module>[^\W\d]\w*(\.[^\W\d]\w*)*)(:(?P<name>[^\W\d]\w*))?")


def _module_and_name(target: str, setting: str) -> tuple[str, str | None]:
    parts = _TARGET.fullmatch(target)
    if not parts or parts["module"].endswith(".py"):
        raise UserError(
            f"{setting} is '{target}'. Write it as Python imports it: for the function `answer` "
            "in the study's file systems/mine.py, that is systems.mine:answer."
        )
    root = study_root()
    if root and str(root) not in sys.path:
        sys.path.append(str(root))
    return parts["module"], parts["name"]


def _not_found(module: str, setting: str) -> UserError:
    return UserError(
        f"{setting} names the module {module}, but the study has no "
        f"{module.replace('.', '/')}.py and no such module is installed."
    )


def describe_failure(error: BaseException) -> str:
    """The exception, and the last line of the study's own code that it passed through."""
    root = study_root() or Path.cwd()
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        message = error.msg
    where = ""
    for file, line in places:
        inside = Path(file).relative_to(root) if Path(file).is_relative_to(root) else None
        # A study's folder may also hold its environment, or be LumeSage's own checkout.
        if inside and {"lumesage", "site-packages"}.isdisjoint(inside.parts):
            where = f" ({inside.as_posix()}, line {line})"
    return f"{type(error).__name__}: {message}{where}"


def _not_loaded(module: str, setting: str, error: Exception) -> UserError:
    return UserError(f"{setting}: {module} could not be loaded. {describe_failure(error)}")


def load_target(target: str, setting: str) -> Any:
    """What `module:name` or `module` names, in the study's folder or in an installed package."""
    module, name = _module_and_name(target, setting)
    try:
        loaded = import_module(module)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise _not_found(module, setting) from None
        raise _not_loaded(module, setting, error) from None
    if name and not hasattr(loaded, name):
        raise UserError(f"{setting} names {name}, which the module {module} does not define.")
    return getattr(loaded, name) if name else loaded


def _source_file(folders: list[Path], module: str) -> Path | None:
    stems = [folder.joinpath(*module.split(".")) for folder in folders]
    files = (file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")))
    return next(filter(Path.is_file, files), None)


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            # An import that reaches above the package is reported when the module is loaded.
            with suppress(ImportError):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)


def _parsed_modules(target: str, setting: str) -> Iterator[tuple[str, Path, ast.AST]]:
    """The target's module and all that it imports from the study or from its own package."""
    module, _ = _module_and_name(target, setting)
    top = module.partition(".")[0]
    study = [root] if (root := study_root()) else []
    spec = find_spec(top)
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    package = [*study, *(Path(place).parent for place in places)]
    if not _source_file(package, module):
        raise _not_found(module, setting)
    waiting, seen = [module], {""}
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        # Importing a module runs each package above it too.
        waiting.append(parent := name.rpartition(".")[0])
        if file := _source_file(package if name.partition(".")[0] == top else study, name):
            try:
                tree = ast.parse(file.read_bytes(), str(file))
            except SyntaxError as error:
                raise _not_loaded(name, setting, error) from None
            yield name, file, tree
            waiting += _imports(tree, name if file.stem == "__init__" else parent)


def code_digest(target: str, setting: str) -> str:
    """Of the target's module and all that it imports from the study or from its own package.

    None of it is run. Comments and layout do not count, but docstrings do, since an agent may
    describe its tools by them. LumeSage and other libraries do not count, so that upgrading one
    repeats no paid call.
    """
    return digest({name: syntax_digest(tree) for name, _, tree in _parsed_modules(target, setting)})


def source_files(target: str, setting: str) -> list[Path]:
    """The files that `code_digest` covers."""
    return [file for _, file, _ in _parsed_modules(target, setting)]
