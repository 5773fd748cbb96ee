"""Brings `content/report/zh.po` up to date with the messages in the source and the templates.

    python scripts/update_catalogue.py

New messages get an empty `msgstr` to fill in, and those that nothing uses any more are dropped.
Entries with `msgctxt "data"` are kept by hand: they translate codes and the built-in hypotheses,
which stand in data and not in a call.
"""

import ast
from collections.abc import Iterator
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from lumesage.core.content import BUILT_IN

CATALOGUE = BUILT_IN / "report/zh.po"
# Each function that makes a message, and which of its arguments are the English forms.
_KEYWORDS: Any = {"Message": (1,), "counted": (1, 2), "_": (1,), "ngettext": (1, 2)}


def _python_calls(file: IO[bytes], *_: Any, **__: Any) -> Iterator[tuple[int, str, Any, list[str]]]:
    """Babel's own Python extractor loses messages that are nested in another's arguments."""
    if b"Message(" not in (source := file.read()) and b"counted(" not in source:
        return
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and call.args:
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            if name == "Message" and isinstance(call.args[0], ast.JoinedStr):
                raise ValueError(f"{file.name}, line {call.lineno}: an f-string is no message id.")
            texts = tuple(a.value if isinstance(a, ast.Constant) else None for a in call.args)
            if name in _KEYWORDS and texts[0]:
                yield call.lineno, name, texts, []


def extract() -> Catalog:
    """Every message that the package's code and templates can make."""
    methods: Any = [("**.py", _python_calls), ("**.html", "jinja2.ext:babel_extract")]
    options = {"**.html": {"silent": "false"}}
    found = Catalog()
    for _, _, forms, _, _ in extract_from_dir(BUILT_IN.parent, methods, options, _KEYWORDS):
        found.add(forms)
    return found


def main() -> None:
    with CATALOGUE.open("rb") as file:
        catalogue = read_po(file)
    used = extract()
    for entry in list(catalogue):
        if entry.id and entry.context:
            used.add(entry.id, context=entry.context)
    catalogue.update(used, no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True)
    for entry in catalogue:
        if entry.id and not any(entry.string or ()):
            print("To translate:", entry.id)


if __name__ == "__main__":
    main()
