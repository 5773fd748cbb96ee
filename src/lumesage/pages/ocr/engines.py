"""Loads the OCR engine that the settings name, and digests its code for the store's keys."""

import ast
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pkgutil import resolve_name

from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.fingerprint import SOURCE, syntax_digest
from lumesage.core.settings.ocr import CPU, ENGINES, Ocr
from lumesage.core.study_code import code_digest
from lumesage.pages.ocr.own_engine import OwnEngine, checked_target
from lumesage.pages.ocr.text_boxes import Engine
from lumesage.pages.ocr.weights import check_weights, keep_offline

# Every reading also passes through these modules and libraries, whichever the engine.
_SHARED_CODE = ("lumesage.pages.pixels", "lumesage.pages.ocr.graphics", Engine.__module__)
_SHARED_LIBRARIES = ("numpy", "opencv-python-headless", "pillow", "pillow-heif")


def check_engine(settings: Ocr) -> None:
    """Refuses wrong settings at once, without a download and without starting the engine."""
    if settings.has_own_engine:
        checked_target(settings.engine, settings.options)
    else:
        check_weights(settings)


def _check_provider(provider: str) -> None:
    keep_offline()
    import onnxruntime

    available = onnxruntime.get_available_providers()
    if provider not in available:
        raise UserError(
            f"ocr.provider is {provider}, but this onnxruntime has only {', '.join(available)}. "
            f"Install a build that has it, such as onnxruntime-gpu, or set ocr.provider={CPU}."
        )


def load_engine(settings: Ocr, threads: int) -> Engine:
    if settings.has_own_engine:
        return OwnEngine(settings.engine, settings.options)
    _check_provider(settings.provider)
    engine: Engine = resolve_name(ENGINES[settings.engine].target)(settings, threads)
    return engine


class _WithoutNames(ast.NodeTransformer):
    """Takes the docstrings and the imports from LumeSage out of a module, and lists the imports."""

    def __init__(self) -> None:
        self.imports: list[tuple[str, str]] = []

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if not (node.module and node.module.startswith("lumesage")):
            return node
        self.imports += [(node.module, ast.unparse(name)) for name in node.names]
        return None

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node


def placeless_digest(sources: Mapping[str, bytes]) -> str:
    """A digest of the modules' code that does not change when they are renamed or moved.

    `sources` maps each module's name to its source. An import among them is represented by the
    digest of the imported module.
    """
    code, imports = {}, {}
    for module, source in sources.items():
        stripper = _WithoutNames()
        code[module] = syntax_digest(stripper.visit(ast.parse(source)))
        imports[module] = stripper.imports
    return digest(
        sorted(
            (code[module], sorted((code.get(origin, ""), name) for origin, name in imported))
            for module, imported in imports.items()
        )
    )


@cache
def _built_in_digest(modules: tuple[str, ...], libraries: tuple[str, ...]) -> str:
    sources = {}
    for module in modules:
        stem = SOURCE.joinpath(*module.split("."))
        for path in stem.glob("[!.]*.py") if stem.is_dir() else [stem.with_suffix(".py")]:
            sources[".".join(path.relative_to(SOURCE).with_suffix("").parts)] = path.read_bytes()
    return digest(placeless_digest(sources), {name: version(name) for name in libraries})


def engine_digest(settings: Ocr) -> str:
    """A digest of the code and library versions that turn an image file into its OCR output."""
    if settings.has_own_engine:
        shared = _built_in_digest((*_SHARED_CODE, OwnEngine.__module__), _SHARED_LIBRARIES)
        return digest(shared, code_digest(settings.engine, "ocr.engine"), settings.engine)
    engine = ENGINES[settings.engine]
    return _built_in_digest((*_SHARED_CODE, engine.code), (*_SHARED_LIBRARIES, *engine.libraries))
