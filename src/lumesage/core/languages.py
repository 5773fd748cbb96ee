"""The table of languages: each one's names, and how it writes numbers and dates."""

import re
from functools import cache
from typing import Any, Literal

from pydantic import Field

from lumesage.core.content import (
    built_in_languages,
    content_path,
    file_and_line,
    load_content,
    original_path,
)
from lumesage.core.errors import UserError
from lumesage.core.messages import Code
from lumesage.core.settings.base import Section, validate

_CODE = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?")


class LanguageRow(Section):
    """One language's row in `content/languages.yaml`, which explains the fields."""

    en: str
    zh: str
    comma: Literal["decimal", "thousands", "either", "thousands_or_list"]
    day_first: bool
    direction: Literal["ltr", "rtl"]
    digits: str | None = Field(None, pattern=r"^\d{10}\D$")

    @property
    def is_right_to_left(self) -> bool:
        return self.direction == "rtl"


# What a row must give itself if CLDR does not know the language.
ROW_FIELDS = [name for name, field in LanguageRow.model_fields.items() if field.is_required()]


def require_well_formed(code: str, place: str) -> None:
    if not _CODE.fullmatch(code):
        raise UserError(
            f"{place}: '{code}' is not a language's code. Write it like de, fil, pt-BR or zh-Hant."
        )


def cldr_locale(code: str) -> Any:
    """Babel's data on the language, or None if it has none."""
    from babel import Locale, UnknownLocaleError  # slow to import

    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return None


def cldr_row(code: str) -> dict[str, Any]:
    """The fields of a row that CLDR knows."""
    if not (locale := cldr_locale(code)):
        return {}
    systems = "latn", locale.default_numbering_system
    points = {locale.number_symbols[system]["decimal"] for system in systems}
    comma = "either" if "٫" in points else "decimal" if "," in points else "thousands"
    row = {
        "en": locale.get_display_name("en"),
        "zh": locale.get_display_name("zh"),
        # East Asian languages write 142,138 for a list too.
        "comma": "thousands_or_list" if "年" in locale.date_formats["long"].pattern else comma,
        "day_first": locale.date_formats["short"].pattern.lstrip("\u200f").startswith("d"),
        "direction": locale.text_direction,
    }
    return {field: value for field, value in row.items() if value is not None}


def _changes_in_phrases(code: str) -> dict[str, Any]:
    """A language's fields that a study set in `tasks/phrases.yaml`, as under release 0.1.0."""
    name = "tasks/phrases.yaml"
    own = load_content(name) if content_path(name) != original_path(name) else {}
    changes = {}
    if code in own.get("comma", {}):
        changes["comma"] = own["comma"][code]
    if "day_first" in own:
        changes["day_first"] = code in own["day_first"]
    if "right_to_left" in own:
        changes["direction"] = "rtl" if code in own["right_to_left"] else "ltr"
    return changes


def read_languages() -> dict[str, LanguageRow]:
    """Each row by its code, with what it leaves out filled in."""
    table, rows = load_content("languages.yaml"), {}
    del table["version"]
    for code, given in table.items():
        place = file_and_line(content_path("languages.yaml"), code)
        require_well_formed(str(code), place)
        if not given.keys() >= set(ROW_FIELDS):
            given = cldr_row(code) | given
        if missing := [field for field in ROW_FIELDS if field not in given]:
            raise UserError(f"{place}: CLDR does not know '{code}'. Give {', '.join(missing)}.")
        if code in built_in_languages():
            given |= _changes_in_phrases(code)
        rows[code] = validate(LanguageRow, given, place)
    return rows


languages = cache(read_languages)


def language_name(code: str) -> Code:
    """The language's English name, which the report translates. An unknown code stays as it is."""
    return Code(row.en if (row := languages().get(code)) else code)
