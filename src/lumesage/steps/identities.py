"""Reads what identifies a patient, and what they are called instead."""

from lumesage.intake.dates import is_only_a_date
from lumesage.privacy.aliases import Aliases
from lumesage.privacy.identifiers import Known, learn
from lumesage.records import layout
from lumesage.records.cohort import Visit
from lumesage.records.pages import PageText
from lumesage.records.pseudonyms import patient_shard
from lumesage.records.tables import stream_table
from lumesage.settings.method import Privacy


def aliases(pseudonyms: bool, privacy: Privacy) -> Aliases:
    if not pseudonyms:
        return Aliases()
    key = layout.PSEUDONYM_KEY.read_text(encoding="utf-8").strip()
    return Aliases(key.encode(), bool(privacy.shift_dates))


def workbook_identifiers(visit: Visit) -> list[str]:
    ids = (
        [visit.patient_id] if is_only_a_date(visit.visit_id) else [visit.patient_id, visit.visit_id]
    )
    return ids + (visit.identifiers or "").splitlines()


def known_identifiers(visits: list[Visit], from_pages: bool) -> Known:
    """`visits` are all of one patient's."""
    texts = layout.page_texts(patient_shard(visits[0].patient_id))
    given = [text for visit in visits for text in workbook_identifiers(visit)]
    return learn(stream_table(texts, PageText) if from_pages else (), given)
