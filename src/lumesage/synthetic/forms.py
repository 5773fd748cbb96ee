"""Fills in a layout's forms: covers, patient details, running headers and signatures."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from string import Formatter

from lumesage.core.records.cohort import Visit
from lumesage.synthetic.identifiers import ROLES
from lumesage.synthetic.layouts import Entry, Form
from lumesage.synthetic.report_content import wording
from lumesage.synthetic.typesetting import (
    Drawing,
    Sheet,
    Span,
    Text,
    Typesetter,
    aligned,
    printable,
)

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
    """The filled template as spans. An identifier has its own, so that its box omits its label."""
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
        # A signature's label is in type.
        style = "plain" if entry.style == "signed" and not _placeholders(part) else entry.style
        for index, line in enumerate(lines):
            width = page.width("".join(text for _, text in line), size)
            x, y = aligned(entry.x + right, width, entry.align), top + entry.y + down
            yield from page.line(line, x, y + 1.4 * size * index, size, style)


def fill(
    page: Typesetter, sheet: Sheet, form: Form, values: Mapping[str, str], top: float = 0
) -> None:
    """Sets the form on the sheet, `top` down. An entry with a missing value is left out."""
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
