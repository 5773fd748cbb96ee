"""Turns an assembled case into the stored one: text scrubbed, dates shifted, ids replaced."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from lumesage.case.mentions import ResultWords
from lumesage.case.records import Case, CaseVisit, Mention
from lumesage.cohort.facts.printed import as_printed
from lumesage.core.records.cohort import Cohort, ExamRow
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import Location, Place
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.pages.deidentify.date_shift import shift_in_text
from lumesage.pages.deidentify.identifiers import scrub
from lumesage.pages.deidentify.known import KnownIdentifiers

_NO_READING: dict[str, Any] = dict.fromkeys(
    (
        *("numeric_value", "comparator", "qualitative", "grade"),
        *("interval_low", "interval_high", "converted_value"),
    )
)


class TextScrubber:
    """Takes identifiers out of one patient's texts, and moves their dates by `days`."""

    def __init__(self, known: KnownIdentifiers, days: int) -> None:
        self._days = days
        self._scrubbed = cache(lambda text: scrub(text, known))
        self._shifted = cache(lambda text: shift_in_text(text, days) if days else text)

    def cell(self, text: str | None) -> str | None:
        """Scrubs a value, a unit or a range. Its numbers are not taken for dates."""
        return text and self._scrubbed(text)

    def prose(self, text: str | None) -> str | None:
        return text and self._scrubbed(self._shifted(text))

    def moment(self, moment: datetime | None) -> datetime | None:
        return moment and moment + timedelta(self._days)

    def fact(self, fact: Fact) -> Fact:
        is_free = fact.result_type in ("text", "unparsed", "mixed")
        prose = ["panel", "raw_name", "specimen", "method", "flag_raw"]
        cells = ["unit_raw", "unit_in_result"]
        (prose if is_free else cells).append("raw_value")
        (prose if fact.range_type == "unparsed" else cells).append("range_raw")
        cleaned: dict[str, Any] = {name: self.prose(getattr(fact, name)) for name in prose}
        cleaned |= {name: self.cell(getattr(fact, name)) for name in cells}
        for name in ("dated_at", "sampled_at", "reported_at"):
            cleaned[name] = self.moment(getattr(fact, name))
        if cleaned["raw_value"] != fact.raw_value:
            # The value was an identifier, such as a phone number, so its parsed number goes too.
            cleaned |= _NO_READING | {"result_type": "text"}
        return fact._replace(source_sheet="", exported_at=None, note=None, **cleaned)

    def exam(self, row: ExamRow) -> ExamRow:
        exam, finding, conclusion = map(self.prose, (row.exam, row.finding, row.conclusion))
        return row._replace(
            source_sheet="",
            exam=exam,
            finding=finding,
            conclusion=conclusion,
            dated_at=self.moment(row.dated_at),
            reported_at=self.moment(row.reported_at),
        )


SUMMARY_PARTS = ("summary", "panel_summary")
EXAM_PARTS = ("finding", "conclusion")
_VITALS = ("height", "weight", "systolic", "diastolic")


def _visit(visit: CaseVisit, scrubber: TextScrubber) -> CaseVisit:
    cleaned: dict[str, Any] = {name: scrubber.cell(getattr(visit, name)) for name in _VITALS}
    cleaned["registered_at"] = scrubber.moment(visit.registered_at)
    return visit._replace(summary=scrubber.prose(visit.summary), **cleaned)


def _location(
    at: Location, scrubber: TextScrubber, uneditable: Collection[tuple[str, str]]
) -> Location:
    return at._replace(
        document_id="",
        page=at.report_page,
        page_value=scrubber.prose(at.page_value),
        page_unit=scrubber.cell(at.page_unit),
        page_range=scrubber.cell(at.page_range),
        cells=[cell for cell in at.cells if (at.field_id, cell) not in uneditable],
    )


def _places(
    places: list[Place], scrubber: TextScrubber
) -> tuple[list[Place], set[tuple[str, str]]]:
    """The scrubbed places, and the owner and cell of each one that scrubbing changed.

    Such a cell can no longer be edited, since an edit draws its whole text box again.
    """
    kept, uneditable = [], set()
    for place in places:
        is_prose = place.cell in ("other", "conclusion", "name")
        text = (scrubber.prose if is_prose else scrubber.cell)(place.text) or ""
        if text == place.text:
            kept.append(place)
            continue
        label = place.text[: place.start]
        start = place.start if text.startswith(label) else 0
        kept.append(place._replace(text=text, start=start, end=len(text)))
        uneditable.add((place.owner, place.cell))
    return kept, uneditable


def _mentions(case: Case, scrubber: TextScrubber, prose: Collection[str]) -> Iterator[Mention]:
    words = ResultWords(case.results)
    for line in case.mentions:
        if text := scrubber.prose(line.text) if line.part in prose else words.within(line.text):
            yield line._replace(text=text)


def cleaned(case: Case, scrubber: TextScrubber, prose: Collection[str]) -> Case:
    """The case with its text scrubbed and its dates shifted.

    A page's lines are kept whole if they are in one of the `prose` parts. Of other lines, only the
    words of the patient's results are kept.
    """
    results = list(map(scrubber.fact, case.results))
    # A result that held an identifier is redacted on the page, so it must not be asked about.
    intact = {
        new.field_id
        for new, old in zip(results, case.results, strict=True)
        if (new.raw_name, as_printed(new)) == (old.raw_name, as_printed(old))
    }
    places, uneditable = _places(case.places, scrubber)
    case = case._replace(results=results)
    return case._replace(
        visits=[_visit(visit, scrubber) for visit in case.visits],
        exams=list(map(scrubber.exam, case.exams)),
        locations=[
            _location(at, scrubber, uneditable)._replace(
                basis=at.basis if at.field_id in intact else "disputed"
            )
            for at in case.locations
        ],
        vital_locations=[
            at._replace(page_value=scrubber.cell(at.page_value) or "")
            for at in case.vital_locations
        ],
        places=places,
        mentions=list(_mentions(case, scrubber, prose)),
    )


def under_pseudonyms(case: Case, names: Aliases, whole: Cohort) -> Case:
    """The case with pseudonyms for its ids, and with the seeds by which items are drawn.

    A seed is the id of one of the results, so it does not depend on the pseudonym key, and reveals
    nothing that the results do not.
    """
    if not names.key or not case.visits:
        return case
    seeds: dict[str | None, str] = {}
    for row in whole.labs:
        seeds[row.visit_id] = min(seeds.get(row.visit_id, row.field_id), row.field_id)
    # The earliest, so that a later visit's rows change nothing.
    dated = (v for v in whole.visits if v.registered_at and v.visit_id in seeds)
    patient_id, visit_id, *_ = min(dated, key=lambda visit: (visit.registered_at, visit.visit_id))
    first = seeds[visit_id]
    seeded = [v._replace(patient_seed=first, visit_seed=seeds[v.visit_id]) for v in case.visits]
    aliases = {visit.visit_id: names.visit(patient_id, visit.visit_id) for visit in case.visits}
    return case._replace(visits=seeded).renamed(names.patient(patient_id), aliases)
