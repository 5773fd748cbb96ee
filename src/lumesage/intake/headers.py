"""Which column holds which field."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from lumesage.intake.grid import Cell, Row
from lumesage.records.cohort import Sex
from lumesage.records.content import load_content
from lumesage.settings.cohort import Reading

Kind = Literal["visits", "labs", "exams", "wide", "people"]

ID_FIELDS = ("patient_id", "visit_id")
TIME_FIELDS = ("registered_at", "date", "sampled_at", "reported_at", "exported_at")
_PERSON = ("sex", "age", "birth_date", "institution")
_VITALS = ("height", "weight", "systolic", "diastolic", "blood_pressure")
VISIT_FIELDS = (*_PERSON, *_VITALS, "summary")
_RESULT = ("name", "value", "panel", "unit", "range", "range_low", "range_high", "flag")
FIELDS: dict[Kind, tuple[str, ...]] = {
    "visits": (*ID_FIELDS, "registered_at", "date", *VISIT_FIELDS),
    "labs": (*ID_FIELDS, *TIME_FIELDS, *_RESULT, "specimen", "method", "status", *VISIT_FIELDS),
    "exams": (
        *ID_FIELDS,
        *("registered_at", "date", "reported_at", "exam", "finding", "conclusion"),
        *_PERSON,
    ),
    "wide": (*ID_FIELDS, *TIME_FIELDS, "day_offset", "entry_age", *VISIT_FIELDS),
    "people": (*ID_FIELDS, "sex", "birth_date"),
}
_RANKS = ("specific", "usual", "vague")
_BRACKETED = re.compile(r"\s*[(（\[【]([^()（）\[\]【】]*)[)）\]】]\s*$")


class Match(NamedTuple):
    """Fields by 0-based column. `ties` holds the fields that several columns fit equally well."""

    columns: dict[str, int]
    ties: dict[str, list[int]]


@lru_cache(2**14)
def header_key(title: str) -> str:
    # % and # are all that tells a share from a count.
    return re.sub(r"[^\w%#]|_", "", unicodedata.normalize("NFKC", title).casefold())


def split_bracket(title: str) -> tuple[str, str | None]:
    """血红蛋白(g/L) gives 血红蛋白 and g/L."""
    match = _BRACKETED.search(title)
    if match and match.start():
        return title[: match.start()], match[1].strip()
    return title, None


def columns_titled(titles: Sequence[Cell], wanted: str) -> list[int]:
    exact = [column for column, title in enumerate(titles) if title == wanted]
    key = header_key(wanted)
    return exact or [
        column for column, title in enumerate(titles) if title and header_key(title) == key
    ]


def setting_line(kind: Kind, field: str, title: str = "HEADER") -> str:
    value = title if re.fullmatch(r"\w+", title) else f"'{title}'"
    if kind == "wide":
        return f"`wide: {{columns: {{{field}: {value}}}}}` (cohort.wide.columns)"
    return f"`columns: {{{kind}: {{{field}: {value}}}}}` (cohort.columns)"


def _any_of(patterns: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), flags)


class Vocabulary:
    """The known spellings, together with those that the cohort's config adds."""

    def __init__(self, reading: Reading) -> None:
        content = load_content("headers.yaml")
        self._aliases: dict[str, dict[str, str]] = {}
        for field, ranks in content["fields"].items():
            for rank, aliases in ranks.items():
                for alias in aliases:
                    self._aliases.setdefault(header_key(alias), {})[field] = rank
        self.configured: dict[Kind, dict[str, str]] = {
            "visits": reading.columns.get("visits", {}),
            "labs": reading.columns.get("labs", {}),
            "exams": reading.columns.get("exams", {}),
            "wide": reading.wide.columns if reading.wide else {},
            "people": {
                field: title
                for columns in (
                    *reading.columns.values(),
                    reading.wide.columns if reading.wide else {},
                )
                for field, title in columns.items()
                if field in FIELDS["people"]
            },
        }
        self._configured_keys = {
            header_key(title) for fields in self.configured.values() for title in fields.values()
        }
        exports = load_content("export_standards.yaml")
        self._standards: list[dict[str, list[str]]] = list(exports["standards"].values())
        self.comparators: dict[str, str] = exports["comparators"]
        self._administrative = _any_of((*content["administrative"], *content["identifiers"]))
        self._identifier = _any_of(content["identifiers"])
        self._not_identifier = _any_of(content["not_identifiers"])
        self.visit_sheets = {header_key(name) for name in content["visit_sheets"]}
        self._employers = tuple(content["employer_endings"])
        self.clocks = {header_key(name) for name in content["clocks"]}
        self.footer = _any_of(content["footers"], re.IGNORECASE)
        self.unit = _any_of(content["units"])
        self.sexes: dict[str, Sex] = {
            word: sex for sex, words in content["sexes"].items() for word in words
        }

    def ranks(self, title: Cell) -> dict[str, str]:
        """The fields that a header may name, each with how specific a name it is."""
        if not title:
            return {}
        whole, bare = header_key(title), header_key(split_bracket(title)[0])
        return self._aliases.get(whole) or self._aliases.get(bare, {})

    def count_headers(self, row: Row) -> int:
        return sum(
            bool(self.ranks(cell)) or header_key(cell) in self._configured_keys
            for cell in row
            if cell
        )

    def is_administrative(self, title: str) -> bool:
        return bool(self._administrative.fullmatch(header_key(split_bracket(title)[0])))

    def is_identifier(self, title: str) -> bool:
        key = header_key(split_bracket(title)[0])
        return bool(self._identifier.fullmatch(key)) and not self._not_identifier.fullmatch(key)

    def is_employer(self, text: str) -> bool:
        return text.endswith(self._employers)

    def match(self, titles: Sequence[Cell], kind: Kind) -> Match:
        configured = self.configured[kind]
        match = self._match(titles, kind, configured)
        # A standard's unit and range belong to its own value, not to one that the config chose.
        if kind != "labs" or "value" in configured or {"name", "value"} <= match.columns.keys():
            return match
        for standard in self._standards:
            present = {
                field: title
                for field, spellings in standard.items()
                for title in reversed(spellings)
                if columns_titled(titles, title)
            }
            if {"patient_id", "name", "value"} <= present.keys():
                return self._match(titles, kind, present | configured)
        return match

    def _match(self, titles: Sequence[Cell], kind: Kind, configured: dict[str, str]) -> Match:
        match = Match({}, {})

        def claim(field: str, columns: list[int]) -> None:
            if columns:
                match.columns[field] = columns[0]
            if len(columns) > 1:
                match.ties[field] = columns

        for field, title in configured.items():
            if title:
                claim(field, columns_titled(titles, title))
        ranks = [self.ranks(title) for title in titles]
        for rank in _RANKS:
            for field in FIELDS[kind]:
                if field in match.columns or configured.get(field) == "":
                    continue
                # Beside 体检编号, a bare 编号 may as well be a row number as a patient.
                if (field, rank) == ("patient_id", "vague") and "visit_id" in match.columns:
                    continue
                taken = match.columns.values()
                fitting = (column for column, of in enumerate(ranks) if of.get(field) == rank)
                claim(field, [column for column in fitting if column not in taken])
        return match
