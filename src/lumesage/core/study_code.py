"""Loads and runs a study's own Python, such as a task or a system, and digests it for keys."""

import ast
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import cache
from importlib import import_module, machinery
from importlib.util import find_spec, resolve_name
from inspect import signature
from pathlib import Path
from types import CodeType
from typing import Any

from lumesage.core.content import study_root
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.fingerprint import syntax_digest

_TARGET = re.compile(r"(?P<module>[^\W\d]\w*(\.[^\W\d]\w*)*)(:(?P<name>[^\W\d]\w*))?")
# The study's own source files that this process has imported, in order.
IMPORTED: list[str] = []


class _SourceLoader(machinery.SourceFileLoader):
    """Ignores cached bytecode, which misses an edit that keeps a file's size and time."""

    def get_code(self, fullname: str) -> CodeType:
        IMPORTED.append(self.path)
        return self.source_to_code(self.get_data(self.path), self.path)


@cache
def _import_from_source(study: Path) -> None:
    # A study's folder may also hold its Python environment, or be LumeSage's own checkout.
    others = [Path(sys.prefix), Path(sys.base_prefix), Path(__file__).parents[1]]
    others = [other.resolve() for other in others if not study.is_relative_to(other.resolve())]

    def finder(entry: str) -> machinery.FileFinder:
        folder = Path(entry).resolve()
        is_other = "site-packages" in folder.parts or any(map(folder.is_relative_to, others))
        if is_other or not (folder.is_dir() and folder.is_relative_to(study)):
            raise ImportError(entry)  # the usual finder then takes it
        return machinery.FileFinder(
            entry,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (_SourceLoader, machinery.SOURCE_SUFFIXES),
        )

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.clear()


def _places_of(top: str) -> list[Path]:
    """The folders, or the one file, in which Python finds a top-level package or module."""
    spec = find_spec(top)
    return list(map(Path, spec.submodule_search_locations or [spec.origin or ""])) if spec else []


def _refuse_if_hidden(module: str, setting: str, root: Path) -> None:
    """Refuses a study's module that is shadowed by another module of the same name.

    Python would run the other one, while the rerun keys covered the study's.
    """
    if file := _source_file([root], module):
        own, places = file.relative_to(root).parts[0], _places_of(module.partition(".")[0])
        if places and (root / own).resolve() not in map(Path.resolve, places):
            raise UserError(
                f"{setting}: Python cannot import the study's {own}, because {places[0]} has the "
                "same name and comes first. Rename or remove one of them."
            )


def _module_and_name(target: str, setting: str) -> tuple[str, str | None]:
    parts = _TARGET.fullmatch(target)
    if not parts or parts["module"].endswith(".py"):
        raise UserError(
            f"{setting} is '{target}'. Write it as Python imports it: for the function `answer` "
            "in the study's file systems/mine.py, that is systems.mine:answer."
        )
    if root := study_root():
        _import_from_source(root)
        if str(root) not in sys.path:
            sys.path.append(str(root))
        _refuse_if_hidden(parts["module"], setting, root)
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
            if isinstance(error, ModuleNotFoundError) and _source_file(
                [Path(file).parent], name := error.name or "?"
            ):
                full_name = ".".join((*inside.parent.parts, name))
                where += f". Import it by its full name from the study's folder: {full_name}"
    return f"{type(error).__name__}: {message}{where}"


def unfollowed_file(imported: Iterable[str], covered: Iterable[Path]) -> str | None:
    """A message about a file that was imported and that no key covers, if there is one."""
    if not (missed := {Path(path).resolve() for path in imported} - {*map(Path.resolve, covered)}):
        return None
    return (
        f"loads {os.path.relpath(min(missed), study_root())} in a way that LumeSage cannot follow, "
        "so an edit there would go unnoticed. Import it by its full name from the study's folder"
    )


@contextmanager
def running(failure: str) -> Iterator[None]:
    """Turns an error or an exit in a study's code into a `UserError` that starts with `failure`."""
    try:
        yield
    except UserError:
        raise
    except (Exception, SystemExit) as error:
        raise UserError(f"{failure} {describe_failure(error)}") from None


@contextmanager
def contained(covered: Callable[[], Iterable[Path]], who: str) -> Iterator[None]:
    """Runs a study's code in this process, then restores the directory and checks its imports.

    The code may import only those of the study's files that its rerun keys cover (`covered`).
    """
    before = len(IMPORTED)
    with chdir(Path.cwd()):
        yield
    if IMPORTED[before:] and (problem := unfollowed_file(IMPORTED[before:], covered())):
        raise UserError(f"{who} {problem}. If it is a library, install it outside the study.")


def wrong_arguments(function: Any, /, *arguments: object, **keywords: object) -> str | None:
    """Why `function` cannot be called with these arguments, or None if it can.

    For a decorated function, the wrapper's own parameters are what count.
    """
    try:
        signature(function, follow_wrapped=False).bind(*arguments, **keywords)
    except TypeError as error:
        return str(error)
    except ValueError:  # compiled code may not tell its signature
        pass
    return None


def load_target(target: str, setting: str) -> Any:
    """What `module:name` or `module` names, in the study's folder or in an installed package."""
    module, name = _module_and_name(target, setting)
    with running(f"{setting}: {module} could not be loaded."):
        try:
            loaded = import_module(module)
        except ModuleNotFoundError as error:
            if f"{module}.".startswith(f"{error.name}."):
                raise _not_found(module, setting) from None
            raise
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
    package = [*study, *(place.parent for place in _places_of(top))]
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
            with running(f"{setting}: {name} could not be loaded."):
                tree = ast.parse(file.read_bytes(), str(file))
            yield name, file, tree
            waiting += _imports(tree, name if file.stem == "__init__" else parent)


def code_digest(target: str, setting: str) -> str:
    """A digest of the target's module and all that it imports from the study or its own package.

    None of it is run. Comments and layout do not count, but docstrings do, since an agent may
    describe its tools by them. LumeSage and other libraries do not count, so that upgrading one
    repeats no paid call.
    """
    return digest({name: syntax_digest(tree) for name, _, tree in _parsed_modules(target, setting)})


def source_files(target: str, setting: str) -> list[Path]:
    """The files that `code_digest` covers."""
    return [file for _, file, _ in _parsed_modules(target, setting)]


def bypassing_proxies(hosts: Iterable[str] = ()) -> dict[str, str]:
    """Environment variables with which HTTP libraries reach this machine and `hosts` directly.

    Most would send even a request for 127.0.0.1 through the proxy that the user's shell names.
    """
    listed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    direct = [*filter(None, listed.split(",")), "localhost", "127.0.0.1", "0.0.0.0", "::1", *hosts]
    value = "*" if listed == "*" else ",".join(dict.fromkeys(direct))
    return dict.fromkeys(("no_proxy", "NO_PROXY"), value)
