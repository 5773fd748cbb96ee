"""Sentences and titles that a step stores, and that the report translates and may publish.

To add one, write it as a literal with named placeholders, and never as an f-string:

    Message("Patients: {count}, fewer than {least}.", count=6, least=20)
    counted("{count} visit", "{count} visits", n, count=n)

Then run `python scripts/update_catalogue.py`, and type its Chinese into the empty `msgstr` in
`content/report/zh.po`. In a template, write `_("...")` or `ngettext(...)` and do the same.

As in gettext, a message's id is its English template. The kind of each argument decides whether
it may be published (see `reporting/publication.py`):

    a number, a `Code`, a system's name    published
    a `Message`, or a list                 judged part by part
    any other string                       free text: never translated, never published

A `Message` is also a string that holds its English, so a terminal, the appendix and `metrics.json`
use it as it is. Joining or slicing one gives a plain string, which counts as free text.

`write_messages` keeps the ids and arguments in a JSON result. A Parquet column keeps only the
English, so it may hold only messages without arguments, whose English is their id.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from lumesage.core.files import write_json

# A name and an optional format, as in `str.format`. Any other brace is plain text.
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Code(str):
    """A word from one of the program's own closed lists, such as a track or a kind of result."""


class Message(str):
    """An English template with its arguments. With a `plural`, `n` chooses between the forms."""

    id: str
    args: Mapping[str, Any]
    plural: str | None
    n: int

    def __new__(cls, id: str, plural: str | None = None, n: int = 1, /, **args: Any) -> Self:
        template = plural if plural and n != 1 else id
        self = super().__new__(cls, fill(template, _formatted(template, args)))
        self.id, self.plural, self.n, self.args = id, plural, n, args
        return self

    @property
    def template(self) -> str:
        """The English form that suits its number."""
        return self.plural if self.plural and self.n != 1 else self.id

    def with_arguments(self, change: Callable[[Any], Any]) -> "Message":
        """The same message with `change` applied to each argument."""
        args = {name: change(value) for name, value in self.args.items()}
        return Message(self.id, self.plural, self.n, **args)


def counted(singular: str, plural: str, n: int, /, **args: Any) -> Message:
    """A message whose wording depends on the number `n`."""
    return Message(singular, plural, n, **args)


def listed(parts: Iterable[object]) -> Message:
    """The parts, separated by the commas of the reader's language."""
    return Message("{parts}", parts=list(parts))


def format_argument(value: object, spec: str = "") -> str:
    """Formats an argument in English. An integer gets thousands separators unless `spec` is set."""
    if isinstance(value, list):
        return ", ".join(map(format_argument, value))
    if isinstance(value, int | float):
        return format(value, spec or ("," if isinstance(value, int) else ""))
    return str(value)


def _formatted(template: str, args: Mapping[str, object]) -> dict[str, str]:
    specs = PLACEHOLDER.findall(template)
    return {name: format_argument(args[name], spec) for name, spec in specs if name in args}


def fill(template: str, texts: Mapping[str, str]) -> str:
    """Replaces placeholders in one pass, so that braces inside an argument stay text."""
    return PLACEHOLDER.sub(lambda found: texts.get(found[1], found[0]), template)


def encode(value: Any) -> Any:
    """JSON data, with an object in place of each message and code."""
    if isinstance(value, Message):
        plural = {"plural": value.plural, "n": value.n} if value.plural else {}
        return {
            "@message": value.id,
            **plural,
            **({"args": encode(value.args)} if value.args else {}),
        }
    if isinstance(value, Code):
        return {"@code": str(value)}
    if isinstance(value, Mapping):
        # A key in JSON can only be a string.
        if any(isinstance(key, Message | Code) for key in value):
            return {"@pairs": encode(list(value.items()))}
        return {key: encode(part) for key, part in value.items()}
    return list(map(encode, value)) if isinstance(value, list | tuple) else value


def _decode(found: dict[str, Any]) -> Any:
    if "@message" in found:
        plural, n = found.get("plural"), found.get("n", 1)
        return Message(found["@message"], plural, n, **found.get("args", {}))
    if "@code" in found:
        return Code(found["@code"])
    return dict(found["@pairs"]) if "@pairs" in found else found


def write_messages(path: Path, value: object) -> None:
    """Writes a JSON result that holds messages."""
    write_json(path, encode(value))


def read_messages(path: Path) -> Any:
    """Reads any JSON result. Release 0.1.0 stored English sentences, which stay free text."""
    return json.loads(path.read_bytes(), object_hook=_decode)
