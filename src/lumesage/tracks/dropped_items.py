"""Finds the items whose pages do not show what their reference answer relies on."""

import json
from collections.abc import Iterable, Iterator, Sequence

from lumesage.case.records import Case
from lumesage.core.records.items import AddPage, Dropped, Item, Reason, decode
from lumesage.core.records.pages import ShownPage
from lumesage.tracks.page_editor import edited_reports


def _exams_used(item: Item, case: Case) -> Iterator[tuple[str, int]]:
    """The visit id and workbook row of each exam that the item rests on.

    These are the exams that its reference lists for the visit asked about, and those that an added
    page names.
    """
    listed = {exam["exam"] for exam in json.loads(item.reference).get("exams", ())}
    asked = {v.visit_id for v in case.visits if str(v.registered_at.date()) in item.question}
    added = [edit for edit in decode(item.edits) if isinstance(edit, AddPage)]
    for exam in case.exams:
        lines = (line for page in added if page.visit_id == exam.visit_id for line in page.lines)
        is_quoted = any(exam.exam in line for line in lines if exam.exam)
        if is_quoted or (exam.exam in listed and exam.visit_id in asked):
            yield exam.visit_id or "", exam.source_row


class _PageFaults:
    def __init__(self, case: Case, shown: Sequence[ShownPage], edited: Iterable[ShownPage]) -> None:
        self._case = case
        self._unread = {page.visit_id for page in edited if page.unverified}
        self._blank = {page[1:3] for page in shown if page.problem}
        self._results = {at.field_id: (at.visit_id, at.report_page) for at in case.locations}
        self._exams = {at[1:3]: (at.visit_id, at.report_page) for at in case.exam_locations}
        self._lost = {(page.visit_id, owner) for page in shown for owner in page.lost}

    def reason_to_drop(self, item: Item) -> Reason | None:
        used = {field_id: self._results[field_id] for field_id in item.field_ids}
        exams = (exam for exam in _exams_used(item, self._case) if exam in self._exams)
        used |= {str(exam[1]): self._exams[exam] for exam in exams}
        # A report that the item withholds is not shown in any case.
        used = {owner: page for owner, page in used.items() if page[0] in item.visit_ids}
        if not self._blank.isdisjoint(used.values()):
            return "blank_page"
        if any((visit_id, owner) in self._lost for owner, (visit_id, _) in used.items()):
            return "burnt"
        return None if self._unread.isdisjoint(edited_reports([item])) else "edit_not_read_back"


def to_drop(
    items: Sequence[Item], case: Case, shown: Sequence[ShownPage], edited: Iterable[ShownPage]
) -> list[Dropped]:
    """The items of one patient or scenario that cannot be shown as they were meant.

    Both items of a pair are dropped together, and a perturbed item is dropped with its base.
    """
    faults = _PageFaults(case, shown, edited)
    reasons = {item.item_id: reason for item in items if (reason := faults.reason_to_drop(item))}
    pairs = {(item.task, item.pair_id) for item in items if item.item_id in reasons}
    for item in items:
        if item.base_id in reasons or (item.pair_id and (item.task, item.pair_id) in pairs):
            reasons.setdefault(item.item_id, "twin")
    return [Dropped(*item[:3], reasons[item.item_id]) for item in items if item.item_id in reasons]
