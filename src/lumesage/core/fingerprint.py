"""Fingerprints of LumeSage's modules, which change only if a module's behaviour may have.

The source is parsed and never run. Its imports, and the content files that it names in string
literals, are followed. So code or content that is loaded by a computed name is not covered.
"""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from lumesage.core.content import built_in_files, content_path, load_content, load_folder
from lumesage.core.files import digest, file_digest
from lumesage.core.store import Store

SOURCE = Path(__file__).parents[2]

# Import name to the distributions whose version can change an output.
_LIBRARIES = {
    "babel": ["babel"],
    "cv2": ["opencv-python-headless"],
    "fontTools": ["fonttools"],
    "jieba": ["jieba"],
    "jinja2": ["jinja2"],
    "markdown_it": ["markdown-it-py"],
    "matplotlib": ["matplotlib"],
    "numpy": ["numpy"],
    "onnxruntime": ["onnxruntime"],
    "openpyxl": ["openpyxl"],
    "paddleocr": ["paddleocr", "paddlex", "onnxruntime", "opencv-python-headless"],
    "pandas": ["pandas"],
    "pdfplumber": ["pdfplumber", "pdfminer.six", "pypdfium2"],
    "PIL": ["pillow"],
    "pillow_heif": ["pillow-heif"],
    "pint": ["pint"],
    "pyarrow": ["pyarrow"],
    "pypdfium2": ["pypdfium2"],
    "pypinyin": ["pypinyin"],
    "python_calamine": ["python-calamine"],
    "rapidfuzz": ["rapidfuzz"],
    "scipy": ["scipy"],
    "statsmodels": ["statsmodels"],
}

# These modules name content files only to find or check them for other modules. The content counts
# in the fingerprints of those others alone, or a new title would rerun every step.
_CONTENT_LOADERS = {
    *("lumesage/core/content.py", "lumesage/core/task_definitions.py"),
    *("lumesage/tasks/task.py", "lumesage/tasks/study_task.py"),
}
_FILE_NAME = re.compile(r"[\w/-]+(/|\.\w+)")
# A digest of a module's syntax tree, what it imports, and the files that it may name.
_Parsed = tuple[str, list[str], list[str]]
_parsed: dict[str, _Parsed] = {}


class _Module(NamedTuple):
    digest: str
    imports: frozenset[str]


@cache
def _source_file(module: str) -> Path | None:
    stem = SOURCE.joinpath(*module.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


@cache
def _content_files() -> frozenset[str]:
    """The names of the content files, and of their folders."""
    folders = (name.rpartition("/")[0] + "/" for name in built_in_files() if "/" in name)
    return frozenset((*built_in_files(), *folders))


@cache
def content_digest(name: str) -> str:
    """A digest of the content as the code gets it: the study's file merged over the built-in."""
    if name.endswith(("/", ".yaml")):
        load = load_folder if name.endswith("/") else load_content
        return digest(json.dumps(load(name), default=str))
    return file_digest(content_path(name))


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _shape(node: object) -> object:
    """A syntax tree as nested lists. Unlike `ast.dump`, it is the same in every Python version."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):  # Python 3.12.1 adds empty parts to a format
        return ["f", *(part for part in map(_shape, node.values) if part != "''")]
    if isinstance(node, ast.AST):
        fields = ((name, _shape(value)) for name, value in ast.iter_fields(node))
        return [type(node).__name__, *(field for field in fields if field[1])]
    return list(map(_shape, node)) if isinstance(node, list) else node


def syntax_digest(tree: ast.AST) -> str:
    """A digest of the code that ignores its comments and layout."""
    return digest(_shape(tree))


def _parse(source: bytes) -> _Parsed:
    tree = ast.parse(source)
    imports: set[str] = set()
    texts: set[str] = set()
    for node in ast.walk(tree):
        for name in _imported(node):
            parts = name.split(".")
            # Importing a module runs each package above it too.
            imports.update(".".join(parts[: depth + 1]) for depth in range(len(parts)))
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.add(node.value)
        documented = ast.Module | ast.ClassDef | ast.FunctionDef
        if isinstance(node, documented) and ast.get_docstring(node) is not None:
            del node.body[0]
    return syntax_digest(tree), sorted(imports), sorted(filter(_FILE_NAME.fullmatch, texts))


def _parsed_entry(state: Path) -> tuple[Store, str]:
    return Store(state / "parsed"), file_digest(Path(__file__))


def load_parse_cache(state: Path) -> int:
    """Loads what `parse_cache` has stored, and returns the number of modules in it."""
    store, key = _parsed_entry(state)
    _parsed.update(known := store.get(key) or {})
    return len(known)


@contextmanager
def parse_cache(state: Path) -> Iterator[None]:
    """Stores the modules parsed in the block. Parsing is most of a run that has nothing to do."""
    known = load_parse_cache(state)
    yield
    if len(_parsed) > known:
        store, key = _parsed_entry(state)
        store.put(key, _parsed, durable=False)


@cache
def _read(path: Path) -> _Module:
    source = path.read_bytes()
    if (key := sha256(source).hexdigest()) not in _parsed:
        _parsed[key] = _parse(source)
    shape, imports, names = _parsed[key]
    if path.relative_to(SOURCE).as_posix() in _CONTENT_LOADERS:
        names = []
    libraries = sorted({library for name in imports for library in _LIBRARIES.get(name, ())})
    own = digest(
        shape,
        {name: content_digest(name) for name in names if name in _content_files()},
        {library: _version(library) for library in libraries},
    )
    return _Module(own, frozenset(name for name in imports if name.startswith("lumesage")))


_version = cache(version)


def library_versions() -> dict[str, str]:
    """The installed versions of the libraries that can change an output."""
    found = {}
    for name in {name for names in _LIBRARIES.values() for name in names}:
        with suppress(PackageNotFoundError):
            found[name] = _version(name)
    return found


def own_fingerprint(module: str) -> str:
    """A digest of one module's code, without docstrings, and of its content files and libraries."""
    path = _source_file(module)
    if path is None:
        raise ModuleNotFoundError(module)
    return _read(path).digest


@cache
def imported_modules(module: str) -> dict[str, str]:
    """The module and all that it imports from LumeSage, each with its `own_fingerprint`."""
    found = {module: own_fingerprint(module)}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if path := _source_file(name):
            found[name] = _read(path).digest
            waiting.extend(_read(path).imports - found.keys())
    return found


@cache
def fingerprint(module: str) -> str:
    """One digest of the `own_fingerprint` of the module and of all its LumeSage imports."""
    return digest(imported_modules(module))
