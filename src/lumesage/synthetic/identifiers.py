"""Invents the people, places and numbers that a report names, in valid formats."""

import random
from datetime import datetime, timedelta
from functools import cache
from string import digits
from typing import Any

from lumesage.core.content import load_content
from lumesage.synthetic.report_content import Checkup

_STAFF = ("tester", "reviewer", "referrer", "chief")
_OWN_KIND = (
    *("name", "citizen_id", "birth_date", "mobile", "landline", "address", "employer"),
    *("record_number", "visit_number", "sample_number", "barcode_digits"),
)
# The role in the truth of each placeholder that identifies somebody.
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
