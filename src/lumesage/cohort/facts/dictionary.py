"""The concept dictionary as a clinician writes it, checked and indexed by name."""

import re
from functools import cache, cached_property
from itertools import product
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat

from lumesage.cohort.facts.units import conversion_factor, normalize_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.settings.base import Section, validate

_CHOICE = re.compile(r"<([^<>]*)>")
# Reports type Greek letters as the Latin ones that they resemble.
_NAME_LETTERS = str.maketrans("αɑβγκλ粘甙", "aabrkl黏苷", "-_·.,'()[]:")


def name_key(name: str) -> str:
    """The form in which names are compared."""
    # The point stays in 0.5小时, or it would read as 05.
    return re.sub(r"(?<=[0-9])\.(?=[0-9])", "点", squeeze(name)).translate(_NAME_LETTERS)


def _spell_out(names: object) -> object:
    """Expands the dictionary's shorthand: `a<b|c>; d` is the names ab, ac and d."""
    if not isinstance(names, str):
        return names
    return [
        "".join(choice).strip()
        for name in names.split(";")
        for choice in product(*(part.split("|") for part in _CHOICE.split(name)))
    ]


def _ucum(unit: str) -> str:
    if ucum := normalize_unit(unit):
        return ucum
    raise ValueError("not a unit in units.yaml")


Names = Annotated[tuple[str, ...], BeforeValidator(_spell_out)]
Unit = Annotated[str, AfterValidator(_ucum)]


class Concept(Section):
    """One test on one specimen. Serum, plasma and whole blood are all `blood`."""

    id: str
    zh: str
    en: str
    panel: str
    specimen: Literal["blood", "urine", "stool", "vaginal", "cervical", "breath"]
    names: Names = ()
    codes: Names = ()
    short: Names = ()
    short_in: str | None = None
    not_in: tuple[str, ...] = ()
    scale: Literal["number", "word", "either"] = "number"
    normally_absent: bool = False
    unit: Unit | None = None
    factors: dict[Unit, PositiveFloat] = Field(default_factory=dict)
    other_units: tuple[Unit, ...] = ()
    not_units: tuple[Unit, ...] = ()
    plausible: tuple[float, float] | None = None
    has_range: bool = True

    @property
    def has_unit(self) -> bool:
        return self.unit is not None

    @cached_property
    def usual_units(self) -> tuple[str, ...]:
        return (self.unit, *self.factors) if self.unit else ()

    def factor_from(self, ucum: str) -> float | None:
        """The factor that converts a value in `ucum` to the standard unit, or None if none does."""
        if self.unit is None:
            return None
        for unit, factor in ({self.unit: 1.0} | self.factors).items():
            if scale := conversion_factor(ucum, unit):
                return scale * factor
        return None

    def accepts(self, ucum: str) -> bool:
        """Whether a result of this test may be given in the unit `ucum`."""
        if any(conversion_factor(ucum, unit) == 1 for unit in self.not_units):
            return False
        if self.unit is None and ucum.startswith(("{", "[pH]")):
            return True
        return bool(self.factor_from(ucum)) or any(
            conversion_factor(ucum, unit) for unit in self.other_units
        )


class _Panel(Section):
    shared: dict[str, object]
    tests: dict[str, dict[str, object]]


class _File(Section):
    version: int
    panels: dict[str, _Panel]


class Dictionary(NamedTuple):
    """The concepts by id and by name.

    `by_name` gives each concept that a name may mean, and whether the name alone identifies it.
    """

    concepts: dict[str, Concept]
    by_name: dict[str, dict[str, bool]]


@cache
def dictionary() -> Dictionary:
    files = {
        "blood": load_content("concepts_blood.yaml"),
        "chemistry": load_content("concepts_chemistry.yaml"),
        "immunoassay": load_content("concepts_immunoassay.yaml"),
        "urine_stool": load_content("concepts_urine_stool.yaml"),
    }
    concepts: dict[str, Concept] = {}
    for part, content in files.items():
        source = f"content/concepts_{part}.yaml"
        for title, panel in validate(_File, content, source).panels.items():
            for concept_id, fields in panel.tests.items():
                if concept_id in concepts:
                    raise UserError(f"{source}: the concept {concept_id} is defined twice")
                given = panel.shared | fields | {"id": concept_id, "panel": title}
                concepts[concept_id] = validate(Concept, given, f"{source}, {concept_id}")
    by_name: dict[str, dict[str, bool]] = {}
    for concept in concepts.values():
        full = dict.fromkeys((concept.zh, concept.en, *concept.names, *concept.codes), True)
        for name, suffices in (full | dict.fromkeys(concept.short, False)).items():
            by_name.setdefault(name_key(name), {})[concept.id] = suffices
    return Dictionary(concepts, by_name)
