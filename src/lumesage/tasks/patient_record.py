"""One de-identified patient's visits and results, arranged for the tasks to choose from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from lumesage.case.mentions import numbers_in
from lumesage.case.records import Case, CaseVisit
from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.printed import Printed, as_printed
from lumesage.cohort.facts.units import same_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.cohort.splits import known_at
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import NEVER_ASKED, Location
from lumesage.tasks.answers import is_nothing

# Identifies a test across visits: its printed name, and its concept or, if unknown, its panel.
Analyte = tuple[str, str | None, str | None]


class LocatedResult(NamedTuple):
    """A result that a question can be about: it is on a page, once, and as the workbook has it."""

    fact: Fact
    printed: Printed
    page: int
    visit_id: str
    day: date
    # Those of its printed cells that an edit can retype.
    cells: frozenset[str]
    # The method that the page prints for it, and whether the page has a note on methods.
    page_method: str | None = None
    has_method_note: bool = False


class LocatedExam(NamedTuple):
    """An exam that a question can be about: it is on a page, as the workbook has it."""

    row: ExamRow
    page: int
    can_reword: bool

    @property
    def texts(self) -> tuple[str, str, str]:
        return self.row.exam or "", self.row.finding or "", self.row.conclusion or ""


class Checkup(NamedTuple):
    """One visit. A squeezed text has been through `squeeze`, so that it can be searched."""

    visit_id: str
    day: date
    complete_on: date
    facts: list[Fact]
    # Both squeezed. For a report that LumeSage printed, `scanned_text` has only its summaries.
    summary: str
    scanned_text: str
    exams: Sequence[LocatedExam]
    pages: int
    # Every exam that track B lists, whether or not it was found on a page.
    exam_rows: Sequence[ExamRow]
    # Whether `facts` are known to be all of its results.
    is_whole: bool = True
    # Squeezed: the text of its exams and of its free-text results.
    prose: str = ""
    # Squeezed: the lines in which it gives earlier visits' results.
    looks_back_on: str = ""
    # The numbers that it prints outside its rows of results.
    quoted: frozenset[Decimal] = frozenset()
    # Every number that it prints.
    numbers: frozenset[Decimal] = frozenset()
    # Squeezed: its summary, and the summaries that its pages have.
    recaps: str = ""


def analyte_of(fact: Fact) -> Analyte:
    return fact.raw_name or "", fact.concept_id, None if fact.concept_id else fact.panel


def are_measured_alike(entries: Sequence[LocatedResult]) -> bool:
    """Whether neither the workbook nor the pages tell of another method or specimen."""
    recorded = {(entry.fact.method, entry.fact.specimen) for entry in entries}
    printed = {entry.page_method for entry in entries} - {None}
    is_noted = len(entries) > 1 and any(entry.has_method_note for entry in entries)
    return len(recorded) <= 1 and len(printed) <= 1 and not is_noted


def is_named_in(text: str, fact: Fact) -> bool:
    """Whether a squeezed text names the test, as printed or by any name in the dictionary."""
    concept = concepts().get(fact.concept_id or "")
    names = (concept.zh, concept.en, *concept.names) if concept else ()
    codes = set(map(squeeze, concept.codes if concept else ()))
    is_coded = not codes.isdisjoint(re.findall("[a-z][a-z0-9-]*", text))
    return is_coded or any(squeeze(name) in text for name in (fact.raw_name or "", *names))


def can_be_quoted(name: str | None) -> bool:
    return bool(name) and set("「」\n").isdisjoint(name or "")


def _provided(fact: Fact) -> Printed:
    """The printed value, unit and range, with a filler such as / read as not provided."""
    value, unit, reference = as_printed(fact)
    # Beside 阴性 or 2+, a dash is the expected result.
    expects_a_word = fact.range_type == "qualitative" and fact.qualitative is not None
    no_range = fact.range_type == "empty" or (is_nothing(reference) and not expects_a_word)
    unit = fact.unit_in_result if is_nothing(unit) else unit
    return Printed(value, unit, None if no_range else reference)


def _has_one_reading(fact: Fact, printed: Printed, location: Location) -> bool:
    """Whether the workbook and the page agree on having a unit and a range.

    If an export lost one that the page shows, the reference "not provided" would be untrue.
    """
    return (
        (printed.unit is not None or is_nothing(location.page_unit))
        and (printed.range is not None or is_nothing(location.page_range))
        and same_unit(fact.unit_in_result or printed.unit, printed.unit)
    )


class PatientRecord:
    """A patient's check-ups, oldest first, and those of their results that can be asked about."""

    def __init__(
        self,
        patient_id: str,
        checkups: Iterable[Checkup],
        locations: dict[str, Location],
        is_pseudonymous: bool,
    ) -> None:
        """`is_pseudonymous` says that ids are pseudonyms, and that dates may be shifted."""
        self.patient_id, self._is_pseudonymous = patient_id, is_pseudonymous
        ordered = sorted(checkups, key=lambda checkup: checkup.day)
        days = Counter(checkup.day for checkup in ordered)
        # Questions name a visit by its date, so two on one day cannot be asked about.
        self.checkups = {c.visit_id: c for c in ordered if days[c.day] == 1}
        self._locations = locations

    def without_date_shift(self, value: object) -> object:
        """A date as days since the first visit, so that no choice depends on the secret shift."""
        first = next(iter(self.checkups.values())).day
        return value - first if self._is_pseudonymous and isinstance(value, date) else value

    @cached_property
    def _namesakes(self) -> dict[str, list[Fact]]:
        found = defaultdict(list)
        for checkup in self.checkups.values():
            for fact in checkup.facts:
                found[squeeze(fact.raw_name or "")].append(fact)
        return found

    def label(self, fact: Fact) -> str | None:
        """How a question names the test so that only it can be meant, if that is possible."""
        name, namesakes = fact.raw_name or "", self._namesakes[squeeze(fact.raw_name or "")]
        if not can_be_quoted(name):
            return None
        others = [other for other in namesakes if analyte_of(other) != analyte_of(fact)]
        if not others:
            return f"「{name}」"
        panels = {other.panel for other in namesakes if analyte_of(other) == analyte_of(fact)}
        if len(panels) > 1 or any(other.panel in (fact.panel, None) for other in others):
            return None
        return f"「{fact.panel}」中的「{name}」" if can_be_quoted(fact.panel) else None

    def has_no_namesake(self, entry: LocatedResult) -> bool:
        return self.label(entry.fact) == f"「{entry.fact.raw_name}」"

    @cached_property
    def series(self) -> dict[Analyte, list[LocatedResult]]:
        """Each analyte's entries, oldest first."""
        found = defaultdict(list)
        for checkup in self.checkups.values():
            repeats = Counter(map(analyte_of, checkup.facts))
            for fact in checkup.facts:
                location, printed = self._locations.get(fact.field_id), _provided(fact)
                if (
                    location
                    and repeats[analyte_of(fact)] == 1
                    and _has_one_reading(fact, printed, location)
                    and self.label(fact)
                ):
                    place = location.report_page, checkup.visit_id, checkup.day
                    method = location.page_method, location.has_method_note
                    entry = LocatedResult(fact, printed, *place, frozenset(location.cells), *method)
                    found[analyte_of(fact)].append(entry)
        return found

    @property
    def entries(self) -> list[LocatedResult]:
        return [entry for series in self.series.values() for entry in series]

    def is_absent(self, entry: LocatedResult, checkup: Checkup) -> bool:
        """Whether the test is surely not in that report, under this name or any other."""
        name, concept = squeeze(entry.fact.raw_name or ""), entry.fact.concept_id
        beside_it = {analyte_of(fact) for fact in self.checkups[entry.visit_id].facts}

        def is_another_test(fact: Fact) -> bool:
            if concept and fact.concept_id:
                distinct = fact.concept_id != concept
            else:
                distinct = analyte_of(fact) in beside_it
            return distinct and squeeze(fact.raw_name or "") != name

        mentioned = is_named_in(checkup.recaps, entry.fact) or name in checkup.scanned_text
        return checkup.is_whole and not mentioned and all(map(is_another_test, checkup.facts))

    def around(self, visit_ids: list[str], count: int) -> list[str]:
        """The given visits and those nearest in time, `count` in all, oldest first."""
        days = [self.checkups[visit_id].day for visit_id in visit_ids]
        nearest = sorted(
            self.checkups.values(), key=lambda c: min(abs(c.day - day) for day in days)
        )
        return [c.visit_id for c in sorted(nearest[:count], key=lambda checkup: checkup.day)]


def patient_record_of(case: Case) -> PatientRecord:
    facts, exam_rows, mentions = defaultdict(list), defaultdict(list), defaultdict(list)
    for fact in case.results:
        facts[fact.visit_id].append(fact)
    for row in case.exams:
        exam_rows[row.visit_id].append(row)
    for line in case.mentions:
        mentions[line.visit_id].append(line)
    exam_at = {at[1:3]: at for at in case.exam_locations if at.is_confirmed and at.agrees}

    def checkup(visit: CaseVisit) -> Checkup:
        visit_id = visit.visit_id
        rows: list[Fact | ExamRow] = [*facts[visit_id], *exam_rows[visit_id]]
        placed = ((row, exam_at.get((visit_id, row.source_row))) for row in exam_rows[visit_id])
        lines, free = mentions[visit_id], (f for f in facts[visit_id] if f.result_type == "text")
        prose = [text or "" for e in exam_rows[visit_id] for text in (e.finding, e.conclusion)]
        prose += [fact.raw_value or "" for fact in free]
        quoting = (line.text for line in lines if line.part not in (None, "row"))
        quoted = frozenset(numbers_in("|".join([visit.summary or "", *prose, *quoting])))
        compared = [line.text for line in lines if line.looks_back or line.part == "comparison"]
        if any(line.looks_back for line in lines):
            # A column of earlier results may cover any test, however OCR read it.
            compared += [fact.raw_name or "" for fact in facts[visit_id]]
        scanned = "|".join(line.text for line in lines)
        recaps = (line.text for line in lines if line.part in ("summary", "panel_summary"))
        return Checkup(
            visit_id,
            visit.registered_at.date(),
            max([visit.registered_at, *filter(None, map(known_at, rows))]).date(),
            facts[visit_id],
            squeeze(visit.summary or ""),
            squeeze(scanned),
            [LocatedExam(row, at.report_page, at.can_reword) for row, at in placed if at],
            visit.pages,
            exam_rows[visit_id],
            visit.is_whole,
            squeeze("|".join(prose)),
            squeeze("|".join(compared)),
            quoted,
            quoted.union(numbers_in(scanned)),
            squeeze("|".join([visit.summary or "", *recaps])),
        )

    located = {at.field_id: at for at in case.locations if at.basis not in NEVER_ASKED}
    first = case.visits[0]
    return PatientRecord(
        first.patient_id, map(checkup, case.visits), located, bool(first.patient_seed)
    )
