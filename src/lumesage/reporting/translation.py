"""Translates messages for the HTML report, from the gettext catalogue `content/report/zh.po`.

A study corrects single texts in `content/report/chinese.yaml`, where each stands under its English.
"""

import re
from functools import cache, reduce
from io import BytesIO
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from babel.support import Translations
from markupsafe import Markup, escape

from lumesage.core.content import content_path, load_content
from lumesage.core.errors import UserError
from lumesage.core.languages import languages
from lumesage.core.messages import PLACEHOLDER, Code, Message, fill, format_argument
from lumesage.core.settings.base import Section, validate

REPORT_LANGUAGES = ("en", "zh")


class _Corrections(Section):
    version: int
    phrases: dict[str, str]
    stored: dict[str, str]


class _Names(Section):
    groups: dict[str, dict[str, tuple[str, str]]]


def _key(english: str) -> str:
    """The lookup key of an English text, which ignores letter case and placeholders' formats."""
    return PLACEHOLDER.sub(r"{\1}", english).lower()


def _check_placeholders(file: str, english: str, chinese: str) -> None:
    """Refuses a translation whose placeholders differ from those of the English."""
    wanted, given = ({name for name, _ in PLACEHOLDER.findall(t)} for t in (english, chinese))
    if wanted != given:
        raise UserError(f"{file}: the blanks differ in '{english}'.")


def _read_catalogue() -> Catalog:
    path = content_path("report/zh.po")
    try:
        return read_po(BytesIO(path.read_bytes().removeprefix(b"\xef\xbb\xbf")), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise UserError(f"{path} is not a valid UTF-8 gettext catalogue: {error}") from None


class Catalogue:
    """The Chinese of each message, with the study's corrections, and the names of codes."""

    def __init__(self) -> None:
        entries, compiled = _read_catalogue(), BytesIO()
        write_mo(compiled, entries, use_fuzzy=False)
        self._gettext = Translations(BytesIO(compiled.getvalue()))
        # The ids that LumeSage's own code uses, and the texts that have nothing to fill in.
        self.ids: set[str] = set()
        self._whole = {row.en: row.zh for row in languages().values()}
        for entry in filter(lambda entry: entry.id, entries):
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            chinese = entry.string if isinstance(entry.string, str | None) else entry.string[0]
            self.ids.add(english)
            if chinese and not entry.fuzzy:
                _check_placeholders("report/zh.po", english, chinese)
                self._whole[english] = chinese
        self._criteria = {_key(k): v for k, v in load_content("review/criteria.yaml")["zh"].items()}
        own = validate(_Corrections, load_content("report/chinese.yaml"), "report/chinese.yaml")
        self._corrections = {}
        for english, chinese in (own.phrases | own.stored).items():
            _check_placeholders("report/chinese.yaml", english, chinese)
            self._corrections[_key(english)] = chinese
        groups = {k: own for k, own in load_content("report/names.yaml").items() if k != "version"}
        self.names = validate(_Names, {"groups": groups}, "report/names.yaml").groups

    def correction(self, english: str) -> str | None:
        return self._corrections.get(_key(english))

    def template(self, message: Message) -> str | None:
        """The message's Chinese template, or None if it has none."""
        if corrected := self.correction(message.plural or message.id):
            return corrected
        if message.id not in self._whole:
            return None
        if message.plural:
            return self._gettext.ngettext(message.id, message.plural, message.n)
        return self._whole[message.id]

    def whole(self, text: str) -> str | None:
        """The Chinese of a code, a hypothesis, a criterion or a table's cell, if it has one."""
        return self.correction(text) or self._whole.get(text) or self._criteria.get(_key(text))


catalogue = cache(Catalogue)


def _marked_up(template: str, href: str | None = None) -> str:
    """Escapes a template as HTML, turning backticks into code and `[words]` into links to `href`.

    The arguments are filled in afterwards, so they are not read as markup.
    """
    html = re.sub("`(.+?)`", r"<code>\1</code>", str(escape(template)))
    if href:
        html = re.sub(r"\[(.+?)\]", lambda words: f'<a href="{escape(href)}">{words[1]}</a>', html)
    return html


class Translator:
    """Writes HTML in one language. What has no translation stays English, and is marked so."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._is_english = language == "en"

    def gettext(self, id: str, /, href: str | None = None, **args: Any) -> Markup:
        """Translates a text of a template, which calls this as `_()`."""
        return self._message(Message(id, **args), href, isolate=False)

    def ngettext(
        self, singular: str, plural: str, n: int, /, href: str | None = None, **args: Any
    ) -> Markup:
        return self._message(Message(singular, plural, n, **args), href, isolate=False)

    def stored(self, text: str | int) -> Markup:
        """Translates a message that Python code made, or a plain text that is looked up whole."""
        if isinstance(text, Message):
            return self._message(text, None, isolate=not self._is_english)
        if isinstance(text, Markup):
            return text
        if isinstance(text, int):
            return escape(format_argument(text))
        if not self._is_english and (chinese := catalogue().whole(text)):
            return Markup(_marked_up(chinese))
        html = Markup(_marked_up(text))
        return self._in_english(html) if re.search("[a-z]", text) else html

    def named(self, group: str, code: str) -> Markup:
        """What `report/names.yaml` calls a code."""
        if not (texts := catalogue().names[group].get(code)):
            return self._in_english(escape(code.replace("_", " ")))
        english, chinese = texts
        # The tasks' words can be corrected in chinese.yaml too.
        if group in ("tasks", "task_needs"):
            chinese = catalogue().correction(english) or chinese
        return escape(english if self._is_english else chinese)

    def _message(self, message: Message, href: str | None, isolate: bool) -> Markup:
        """Translates a message and fills in its arguments.

        With `isolate`, free text cannot change the writing direction of the words around it.
        """
        chinese = None if self._is_english else catalogue().template(message)
        texts = {
            name: self._argument(message.args[name], spec, isolate)
            for name, spec in PLACEHOLDER.findall(message.template)
            if name in message.args
        }
        html = Markup(fill(_marked_up(chinese or message.template, href), texts))
        return html if chinese else self._in_english(html)

    def _argument(self, value: object, spec: str, isolate: bool) -> Markup:
        if isinstance(value, Message | Code):
            return self.stored(value)
        if isinstance(value, list):
            parts = [self._argument(part, spec, isolate) for part in value] or [Markup()]
            return reduce(
                lambda a, b: self.stored(Message("{first}, {rest}", first=a, rest=b)), parts
            )
        if isinstance(value, Markup):
            return value
        text = escape(format_argument(value, spec))
        return Markup("<bdi>{}</bdi>").format(text) if isolate and isinstance(value, str) else text

    def _in_english(self, html: Markup) -> Markup:
        if self._is_english:
            return html
        return Markup('<span class="untranslated" lang="en">{}</span>').format(html)
