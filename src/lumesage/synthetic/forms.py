"""Fills in a report's covers, patient blocks and signatures, with invented people and numbers."""

import random
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import cache
from string import Formatter, digits
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.cohort import Visit
from lumesage.synthetic.layouts import Entry, Form
from lumesage.synthetic.report_content import Checkup, wording
from lumesage.synthetic.typesetting import (
    Drawing,
    Sheet,
    Span,
    Text,
    Typesetter,
    aligned,
    printable,
)

_STAFF = ("tester", "reviewer", "referrer", "chief")
_OWN_KIND = (
    *("name", "citizen_id", "birth_date", "mobile", "landline", "address", "employer"),
    *("record_number", "visit_number", "sample_number", "barcode_digits"),
)
# The ground-truth role of each placeholder that identifies somebody.
ROLES = {
    **{kind: f"id_{kind}" for kind in _OWN_KIND},
    **dict.fromkeys(_STAFF, "id_staff"),
    "birth_date_in_words": "id_birth_date",
}


@cache
def _parts() -> Any:
    return load_content("synthetic/identifiers.yaml")


def _number(rng: random.Random, length: int) -> str:
    return "".join(rng.choices(digits, k=length))


def _filled(kind: str, rng: random.Random) -> str:
    """A random value from the kind's patterns: `#` is a digit, `%` is 1 to 9, `{list}` a word."""
    pattern = "".join(
        rng.choice({"#": digits, "%": digits[1:]}.get(character, character))
        for character in rng.choice(_parts()["patterns"][kind])
    )
    return pattern.format_map({key: rng.choice(each) for key, each in _parts()["words"].items()})


def _staff_name(patient: str, rng: random.Random) -> str:
    """A name that does not overlap the patient's, so that a search for theirs finds only them."""
    while (name := _filled("name", rng)) in patient or patient in name:
        pass
    return name


def with_check_character(first_17: str) -> str:
    """A citizen id number completed with its ISO 7064 MOD 11-2 check character."""
    total = sum(int(digit) * 2 ** (17 - place) for place, digit in enumerate(first_17))
    return first_17 + "0123456789X"[(12 - total % 11) % 11]


def invent_identifiers(checkup: Checkup) -> dict[str, str]:
    """A value for each placeholder. A person's own are the same at each of their visits."""
    first = (*checkup.earlier, checkup)[0].visit
    person, visit = random.Random(f"person/{first.patient_id}"), random.Random(checkup.document_id)
    lasting = ("name", "mobile", "landline", "address", "employer", "record_number")
    invented = {kind: _filled(kind, person) for kind in lasting}
    usual_age = person.randint(25, 65)
    age = (usual_age if first.age is None else first.age) + person.uniform(0.05, 0.95)
    born = (first.registered_at or datetime(2024, 1, 1)) - timedelta(days=365.25 * age)
    # The last digit before the check character is odd for a man.
    serial = _number(person, 2) + person.choice("02468" if first.sex == "female" else "13579")
    return {
        **invented,
        **{post: _staff_name(invented["name"], visit) for post in _STAFF},
        "citizen_id": with_check_character(f"{_filled('county', person)}{born:%Y%m%d}{serial}"),
        "birth_date": f"{born:%Y-%m-%d}",
        "birth_date_in_words": f"{born.year}年{born.month}月{born.day}日",
        "sample_number": _filled("sample_number", visit),
        "barcode_digits": _number(visit, 10),
        "link": _filled("link", visit),
    }


# The placeholder that each symbol encodes.
_ENCODED = {"barcode": "barcode_digits", "qr": "link"}
_MINUTES_AFTER_REGISTERING = {"sampled": 12, "received": 47, "reported": 195}
PLACEHOLDERS = {
    *("date", "sex", "salutation", "age", "institution", "notice", "page_number", "pages"),
    *ROLES,
    *_ENCODED.values(),
    *_MINUTES_AFTER_REGISTERING,
}


def visit_placeholders(visit: Visit) -> dict[str, str]:
    """The values that the visit itself gives, by placeholder."""
    words, registered = wording(), visit.registered_at
    known = {
        "visit_number": visit.visit_id,
        "date": f"{registered:%Y-%m-%d}" if registered else words["undated"],
        "sex": visit.sex and words["sexes"][visit.sex],
        "salutation": visit.sex and words["salutations"][visit.sex],
        "age": None if visit.age is None else f"{visit.age:.0f}",
        "institution": visit.institution,
    }
    return {key: value for key, value in known.items() if value}


def invented_times(visit: Visit) -> dict[str, str]:
    return {
        key: f"{visit.registered_at + timedelta(minutes=minutes):%Y-%m-%d %H:%M}"
        for key, minutes in _MINUTES_AFTER_REGISTERING.items()
        if visit.registered_at
    }


def _placeholders(template: str) -> list[str]:
    return [key for _, key, _, _ in Formatter().parse(template) if key]


def can_fill(template: str, values: Mapping[str, str]) -> bool:
    return all(key in values for key in _placeholders(template))


def spans(template: str, role: str, values: Mapping[str, str]) -> Iterator[Span]:
    """The filled template as spans. Each identifier is its own span, so its box omits its label."""
    for literal, key, _, _ in Formatter().parse(template):
        yield role, literal
        if key:
            yield ROLES.get(key, role), " ".join(printable(values[key]).splitlines())


def _entry(page: Typesetter, entry: Entry, values: Mapping[str, str], top: float) -> Iterator[Text]:
    plain = (key for key in _placeholders(entry.text) if key not in ROLES)
    role, size = entry.role or next(plain, "label"), entry.size or page.size
    room = entry.room or page.right - (entry.x if entry.align == "left" else page.left)
    for part, (right, down) in zip(entry.text.split("\t"), ((0, 0), entry.tab), strict=False):
        lines = page.wrap_spans(spans(part, role, values), size, room - right)
        if len(lines) > entry.lines:
            lines = lines[: entry.lines]
            last_role, last = lines[-1][-1]
            lines[-1][-1] = last_role, last[:-2] + "…"
        # A signature's label is printed, not handwritten.
        style = "plain" if entry.style == "signed" and not _placeholders(part) else entry.style
        for index, line in enumerate(lines):
            width = page.width("".join(text for _, text in line), size)
            x, y = aligned(entry.x + right, width, entry.align), top + entry.y + down
            yield from page.line(line, x, y + 1.4 * size * index, size, style)


def fill(
    page: Typesetter, sheet: Sheet, form: Form, values: Mapping[str, str], top: float = 0
) -> None:
    """Typesets the form on the sheet, from `top` down. An entry with a missing value is omitted."""
    for entry in form.entries:
        if can_fill(entry.text, values):
            sheet.texts.extend(_entry(page, entry, values, top))
    sheet.rules.extend((x, top + y, to_x, top + to_y) for x, y, to_x, to_y in form.rules)
    # Figures are all invented, so they come only with invented identifiers.
    for figure in form.figures if values.keys() >= set(_ENCODED.values()) else ():
        left, upper, right, lower = figure.box
        box = left, top + upper, right, top + lower
        if figure.kind in _ENCODED:
            sheet.drawings.append(Drawing(f"id_{figure.kind}", values[_ENCODED[figure.kind]], box))
        elif can_fill(figure.text, values):
            sheet.drawings.append(Drawing(figure.kind, figure.text.format_map(values), box))


def insert_form(page: Typesetter, form: Form, values: Mapping[str, str]) -> None:
    """Sets a form at the current place in the running text, unless no entry can be filled."""
    if any(can_fill(entry.text, values) for entry in form.entries):
        page.make_room(form.height)
        fill(page, page.sheet, form, values, page.y)
        page.y += form.height
