"""Loads a patient's identifiers, and the pseudonyms and date shifts that replace them."""

import re

from lumesage.core import paths
from lumesage.core.dates import is_only_a_date
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.cohort import Cohort, Visit
from lumesage.core.records.pages import PageText
from lumesage.core.settings.method import Privacy
from lumesage.core.tables import stream_table
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.pages.deidentify.identifiers import learn
from lumesage.pages.deidentify.known import KnownIdentifiers

_WORD = re.compile(r"[^\W\d]{2}")


def aliases(pseudonyms: bool, privacy: Privacy) -> Aliases:
    if not pseudonyms:
        return Aliases()
    key = paths.PSEUDONYM_KEY.read_text(encoding="utf-8").strip()
    return Aliases(key.encode(), bool(privacy.shift_dates))


def workbook_identifiers(visit: Visit) -> list[str]:
    ids = (
        [visit.patient_id] if is_only_a_date(visit.visit_id) else [visit.patient_id, visit.visit_id]
    )
    return ids + (visit.identifiers or "").splitlines()


def known_identifiers(patient: Cohort, from_pages: bool) -> KnownIdentifiers:
    """Collects a patient's identifiers from the workbook and, if `from_pages`, their pages.

    `patient` is all that the workbook holds of one person.
    """
    texts = paths.page_texts(patient_shard(patient.visits[0].patient_id))
    given = [text for visit in patient.visits for text in workbook_identifiers(visit)]
    prose = [
        *(visit.summary for visit in patient.visits),
        *(text for row in patient.exams for text in (row.finding, row.conclusion)),
        *(row.raw_value for row in patient.labs if _WORD.search(row.raw_value or "")),
    ]
    pages = stream_table(texts, PageText) if from_pages else ()
    return learn(pages, given, dict.fromkeys(filter(None, prose)))
